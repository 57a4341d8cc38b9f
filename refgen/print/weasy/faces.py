"""The font families that print's style sheets name, and the font behind each of their faces."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from weasyprint.urls import URLFetcherResponse

from refgen.markup.fonts import font_bytes
from refgen.markup.subsets import at_optical_size
from refgen.model.game import GameModel
from refgen.present.typefaces import SANS, SERIF, SERIF_OPTICAL_SIZE

FONT_FOLDER = SANS["regular"].parent
_FACE_RULES = {"italic": " font-style: italic;", "bold": " font-weight: 700;"}

Family = dict[str, Callable[[], bytes]]


@cache
def _serif(path: Path) -> bytes:
    """With one optical size. A PDF has one font for all sizes, and Pango would vary its widths."""
    return at_optical_size(path.read_bytes(), SERIF_OPTICAL_SIZE)


_SANS: Family = {face: path.read_bytes for face, path in SANS.items()}
_SERIF: Family = {face: partial(_serif, path) for face, path in SERIF.items()}


class Faces:
    """`refgen` is the game's family or its style's, and `refgen sans` fills in what that lacks.

    WeasyPrint fetches each font from this object, by the made-up address that `css` gives it.
    """

    _fail_on_errors = False

    def __init__(self, game: GameModel, style: str) -> None:
        own: Family = {face: partial(font_bytes, font) for face, font in game.fonts.items()}
        heading = own.pop("heading", None)
        families = {"refgen": own or (_SERIF if style == "ledger" else _SANS)}
        if families["refgen"] is not _SANS:
            families["refgen sans"] = _SANS
        if heading:
            families["refgen heading"] = {"regular": heading}
        self._fonts: Family = {}
        self.css = ""
        for family, faces in families.items():
            for face, font in faces.items():
                self._fonts[address := f"font:{len(self._fonts)}"] = font
                rules = "".join(rule for word, rule in _FACE_RULES.items() if word in face)
                self.css += f'@font-face {{ font-family: "{family}"; src: url({address});{rules} }}'

    def __call__(self, url: str) -> URLFetcherResponse:
        return URLFetcherResponse(url, self._fonts[url]())
