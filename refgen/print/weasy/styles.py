"""The fonts and style sheets of a game, parsed once for all its documents."""

from pathlib import Path
from typing import Any

import fontpkg_source_sans_3
from weasyprint import CSS
from weasyprint.text.fonts import FontConfiguration

from refgen.markup.templates import CUSTOM_CSS, Templates
from refgen.model.game import GameModel
from refgen.print.weasy.fetcher import Fetcher
from refgen.print.weasy.messages import Messages
from refgen.source.files import read_text

FONT_FOLDER = Path(fontpkg_source_sans_3.ROOT) / "files"
COLOUR_CSS = ("card.css", "diagram.css", "print/sheet.css", CUSTOM_CSS)
MONO_CSS = "print/mono.css"

_FACE_RULES = {"italic": " font-style: italic;", "bold": " font-weight: 700;"}
_PACKAGED_FONTS = {
    "regular": FONT_FOLDER / "SourceSans3[wght].ttf",
    "italic": FONT_FOLDER / "SourceSans3-Italic[wght].ttf",
}


def font_faces(game: GameModel) -> str:
    """The family `refgen` is the game's; `refgen sans` fills in what a game's own font lacks."""
    families = {"refgen": game.fonts or _PACKAGED_FONTS}
    if game.fonts:
        families["refgen sans"] = _PACKAGED_FONTS
    return "".join(
        f'@font-face {{ font-family: "{family}"; src: url("{path.resolve().as_uri()}");'
        f"{''.join(rule for word, rule in _FACE_RULES.items() if word in face)} }}"
        for family, faces in families.items()
        for face, path in faces.items()
    )


class Fonts(FontConfiguration):  # type: ignore[misc]
    """Remembers which families came from the project's or the package's own files."""

    def __init__(self) -> None:
        super().__init__()
        self.families: set[str] = set()

    def add_font_face(self, rule_descriptors: dict[str, Any], url_fetcher: Fetcher) -> None:
        if all(kind != "local" for kind, _ in rule_descriptors["src"]):
            self.families.add(rule_descriptors["font_family"].casefold())
        super().add_font_face(rule_descriptors, url_fetcher)


class Styles:
    def __init__(
        self, game: GameModel, templates: Templates, fetcher: Fetcher, messages: Messages
    ) -> None:
        self.fonts = Fonts()
        self._templates, self._fetcher, self._messages = templates, fetcher, messages
        with messages.about(game.place):
            faces = CSS(string=font_faces(game), font_config=self.fonts, url_fetcher=fetcher)
        self.colour = [faces, *(sheet for name in COLOUR_CSS for sheet in self._parse(name))]
        self.mono = [*self.colour, *self._parse(MONO_CSS)]

    def _parse(self, name: str) -> list[CSS]:
        if not (path := self._templates.path(name)):
            return []
        text = read_text(path)
        with self._messages.about(text.place, style_sheet=True):
            sheet = CSS(
                string=str(text),
                base_url=path.resolve().as_uri(),
                font_config=self.fonts,
                url_fetcher=self._fetcher,
            )
        return [sheet]
