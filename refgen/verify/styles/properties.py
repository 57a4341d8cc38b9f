"""The properties that can spoil a card, and what their shorthands set."""

import re
from functools import lru_cache

from refgen.verify.styles.measures import BLACK, colour_of, pixels, words_of

SIDES = ("top", "right", "bottom", "left")
INHERITED = frozenset(
    [
        "visibility",
        "line-height",
        "letter-spacing",
        "word-spacing",
        "direction",
        "text-transform",
        "white-space",
        "list-style-type",
        "text-fill-color",
        "text-shadow",
        "text-stroke",
        "text-security",
    ]
)
_WATCHED = re.compile(
    r"--.*|(-webkit-)?(all|display|(content-|backface-)?visibility|opacity|filter|zoom|color|font"
    r"|font-size|line-(height|clamp)|(letter|word)-spacing|white-space|direction|unicode-bidi"
    r"|text-(fill-color|shadow|stroke.*|security|transform|indent|overflow|decoration(-line)?)"
    r"|background(-color|-image|-clip)?|(max-)?(width|height|(inline|block)-size)|overflow(-[xy])?"
    r"|clip(-path)?|mask(-image)?|contain|position|inset.*|top|right|bottom|left|margin.*|float"
    r"|z-index|transform|translate|rotate|scale|order|flex-(direction|wrap|flow)|content"
    r"|grid-(area|(row|column)(-start)?)|list-style(-type)?|counter-.*|animation(-name|-fill-mode)?"
    r"|fill(-opacity)?|stroke(-opacity|-width)?|d)"
)
# Their names in a language that runs from left to right.
_LOGICAL = {"block-start": "top", "inline-end": "right", "block-end": "bottom"}
_LOGICAL |= {"inline-start": "left", "inline-size": "width", "block-size": "height"}
_ALIASES = {"mask-image": "mask", "text-decoration-line": "text-decoration"}
_ALIASES |= {"text-stroke-width": "text-stroke", "flex-direction": "flex-flow"}
FONT_SIZES = {"xx-small": 9, "x-small": 10, "small": 13, "medium": 16, "large": 18, "x-large": 24}


def is_watched(name: str) -> bool:
    return bool(_WATCHED.fullmatch(name))


@lru_cache(maxsize=4096)
def longhands(name: str, value: str) -> dict[str, str]:
    """What one declaration sets, as far as it is watched."""
    for logical, plain in _LOGICAL.items():
        name = name.replace(logical, plain)
    words = words_of(value) or [""]
    if found := re.fullmatch("(margin|inset)(?:-(inline|block))?", name):
        prefix = "margin-" if found[1] == "margin" else ""
        sides = {"inline": ("left", "right"), "block": ("top", "bottom")}.get(found[2], SIDES)
        each = [*words, *words[1:2]] if len(words) == 3 else words * 4
        return {prefix + side: word for side, word in zip(sides, each, strict=False)}
    match name:
        case "overflow":
            return {"overflow-x": words[0], "overflow-y": words[-1]}
        case "background":
            colours = [word for word in words if colour_of(word, BLACK) or word == "inherit"]
            pictured = re.search(r"url\(|gradient\(|image", value)
            return {
                "background-color": colours[-1] if colours else "transparent",
                "background-image": value if pictured else "none",
                "background-clip": "text" if "text" in words else "",
            }
        case "font":
            return _font(words)
        case "list-style":
            kinds = [word for word in words if word not in ("inside", "outside")]
            return {"list-style-type": kinds[0] if kinds else "disc"}
        case "all" if value in ("unset", "initial"):
            unset = {"display": "inline", "text-decoration": "none", "background-color": value}
            return unset | {"color": value, "font-size": value}
    return {_ALIASES.get(name, name.removeprefix("inset-")): value}


def _font(words: list[str]) -> dict[str, str]:
    for at, word in enumerate(words):
        is_weight = word.isdigit() and word != "0"
        if word in FONT_SIZES or (pixels(word) is not None and not is_weight):
            spaced = words[at + 1 : at + 2] == ["/"] and words[at + 2 :]
            return {"font-size": word, "line-height": words[at + 2] if spaced else "normal"}
    return {"font-size": "inherit", "line-height": "inherit"}
