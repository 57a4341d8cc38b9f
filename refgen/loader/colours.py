"""The palette of card colours."""

import re
from collections.abc import Mapping

from refgen.problems import Fault, did_you_mean, listed
from refgen.source.nodes import Text

# All are dark enough for white type.
PALETTE = {
    "olive": "#56622b",
    "navy": "#23426b",
    "rust": "#9a4220",
    "teal": "#1b6468",
    "plum": "#6a3566",
    "slate": "#46525f",
    "forest": "#2a6140",
    "crimson": "#962233",
    "ochre": "#86600f",
    "brown": "#63472f",
    "blue": "#1f5aa6",
    "green": "#2b7033",
    "red": "#ad2a22",
    "orange": "#ad4f08",
    "purple": "#573c96",
    "grey": "#595959",
    "black": "#1c1c1c",
}
_DEFAULTS = list(PALETTE.values())[:9]


def default_colour(index: int) -> str:
    return _DEFAULTS[index % len(_DEFAULTS)]


def read_colour(text: Text, palette: Mapping[str, str]) -> str:
    if re.fullmatch("#[0-9a-fA-F]{6}", text):
        return text.lower()
    if text.lower() in palette:
        return palette[text.lower()]
    advice = did_you_mean(text, palette) or f" The names are {listed(palette, most=30)}."
    message = f"'{text}' is not a colour. Write '#rrggbb' in quotes, or a palette name.{advice}"
    raise Fault(text.place, "colour", message)
