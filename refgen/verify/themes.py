"""Checks what a theme asks for: its style, its logo, its capitals and its background."""

import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from refgen.model.game import GameModel
from refgen.model.themes import Theme
from refgen.output import paths
from refgen.verify.read.visibility import is_shown

# By the property that says how strongly a background shows: the ground under it, and the
# faintest type on that.
_MODES = {"--by-day": ("#f4f2ec", "#53585f"), "--by-night": ("#141619", "#b0b5bc")}
_LEAST_CONTRAST = 4.5
# Of a background's longer side. Anything finer is texture, which does not hide a letter.
_PATCHES = 120


def logo_name(game: GameModel) -> str:
    return game.language.say("The logo of {game}", game=game.about.title)


def small_letters(band: str, title: str, cased: frozenset[str]) -> list[str]:
    """The words of a title that its band should have in capitals, and has not."""
    # Spaced capitals may be read back with gaps between them.
    printed = "".join(band.split())
    words = (
        word for word in re.findall(r"[^\W\d_]+", title) if word.upper().casefold() not in cased
    )
    return [word for word in words if word.upper() not in printed]


def theme_faults(game: GameModel, path: str, page: LexborHTMLParser) -> Iterator[str]:
    """Of a web page. What a project's own CSS does to it is left to the check of styles."""
    theme, body = game.theme, page.body.attributes if page.body else {}

    def naming(selector: str, attribute: str, file: str) -> list[LexborNode]:
        def leads_to(node: LexborNode) -> str:
            address = unquote((node.attributes[attribute] or "").partition("?")[0])
            return posixpath.normpath(posixpath.join(posixpath.dirname(path), address))

        return [node for node in page.css(f"{selector}[{attribute}]") if leads_to(node) == file]

    def shown(picture: str) -> list[LexborNode]:
        return list(filter(is_shown, naming("img", "src", paths.author_picture(game.id, picture))))

    sheet = paths.style_sheet(theme.style)
    if theme.style != Theme.style and not naming("link[rel~=stylesheet i]", "href", sheet):
        yield f"This page should have the style sheet {sheet}, for the {theme.style} style."
    if theme.capitals and "titles-in-capitals" not in (body.get("class") or "").split():
        yield "The titles should be in capitals, but <body> lacks the class 'titles-in-capitals'."
    if theme.logo and path == paths.game_page(game.id):
        names = [node.attributes.get("alt") for node in shown(theme.logo)]
        if logo_name(game) not in names:
            yield f"This page should show the logo '{theme.logo}', named '{logo_name(game)}'."
    if theme.background and not shown(theme.background):
        yield f"This page should show the background '{theme.background}'."
    for name, (ground, ink) in _MODES.items() if theme.background else ():
        stated = re.search(rf"{name}:\s*(\d*\.?\d+)", body.get("style") or "")
        strength = min(1, float(stated[1])) if stated else 1
        if _contrast(game.pictures[theme.background], strength, ground, ink) < _LEAST_CONTRAST:
            yield f"The background shows too strongly for the type on it ({name} is {strength:g})."


@lru_cache(maxsize=4)
def _contrast(picture: Path, strength: float, ground: str, ink: str) -> float:
    """At the worst patch. A drawing is taken to hold both black and white."""
    from PIL import Image, ImageColor

    if picture.suffix.lower() == ".svg":
        patches = Image.frombytes("L", (2, 1), b"\0\xff").convert("RGBA")
    else:
        patches = Image.open(BytesIO(picture.read_bytes()))
        patches.draft("RGB", (_PATCHES, _PATCHES))
        if patches.mode == "I;16":
            patches = patches.point(lambda shade: shade / 257)
        patches = patches.convert("RGBA")
        patches.thumbnail((_PATCHES, _PATCHES), Image.Resampling.BOX)
    under = Image.new("RGBA", patches.size, ground)
    seen = Image.blend(under, Image.alpha_composite(under, patches), strength).convert("RGB")
    data, own = seen.tobytes(), _light(*ImageColor.getrgb(ink)[:3])
    lights = {_light(*data[at : at + 3]) for at in range(0, len(data), 3)}
    return min(max(own, light) / min(own, light) for light in lights)


def _light(*channels: int) -> float:
    """WCAG's luminance, with its allowance for flare."""
    red, green, blue = (
        c / 3294.6 if c <= 10 else ((c + 14.025) / 269.025) ** 2.4 for c in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
