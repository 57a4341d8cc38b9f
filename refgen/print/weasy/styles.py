"""The fonts and style sheets of a game in one theme, parsed once for all its documents."""

from functools import lru_cache
from typing import Any

from weasyprint import CSS
from weasyprint.text.fonts import FontConfiguration

from refgen import bundled
from refgen.language.direction import mirrored
from refgen.markup.templates import CUSTOM_CSS, Templates
from refgen.markup.themes import body_properties, showing, style_sheets
from refgen.model.game import GameModel
from refgen.model.themes import Theme
from refgen.print.weasy.embedding import Prepared
from refgen.print.weasy.faces import Faces
from refgen.print.weasy.fetcher import Fetcher
from refgen.print.weasy.messages import Messages
from refgen.source.files import read_text

CARDS_CSS = ("card.css", "diagram.css", "flowchart.css", "print/sheet.css")
MONO_CSS = "print/mono.css"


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
        self,
        game: GameModel,
        theme: Theme,
        templates: Templates,
        fetcher: Fetcher,
        messages: Messages,
    ) -> None:
        self.fonts = Fonts()
        self.prepared: Prepared = {}
        self._is_mirrored = game.right_to_left
        self._templates, self._fetcher, self._messages = templates, fetcher, messages
        with messages.about(game.place):
            faces = Faces(game, theme.style)
            shared = [CSS(string=faces.css, font_config=self.fonts, url_fetcher=faces)]
            paint = CSS(string=_paint(game, theme), url_fetcher=fetcher)
        shared += self._parse(*CARDS_CSS, *style_sheets(theme.style, "print"))
        custom = self._parse(CUSTOM_CSS)
        self.colour = [*shared, paint, *custom]
        self.mono = [*shared, *custom, *self._parse(MONO_CSS)]

    def _parse(self, *names: str) -> list[CSS]:
        sheets = []
        for name in names:
            if not (path := self._templates.path(name)):
                continue
            text = read_text(path)
            with self._messages.about(text.place, style_sheet=True):
                is_turned = self._is_mirrored and path.is_relative_to(bundled.TEMPLATES)
                css = mirrored(text) if is_turned else str(text)
                if self._templates.is_own(name):
                    own = {"font_config": self.fonts, "url_fetcher": self._fetcher}
                    sheets.append(CSS(string=css, base_url=path.resolve().as_uri(), **own))
                else:
                    sheets.append(_packaged(css))
        return sheets


@lru_cache(maxsize=32)
def _packaged(css: str) -> CSS:
    """These name no font or file, so one reading serves every game."""
    return CSS(string=css)


def _paint(game: GameModel, theme: Theme) -> str:
    """The theme's colour and background. Mono goes without, so nothing here may change a size."""
    css = f"body {{ {body_properties(theme)} }}"
    if theme.background:
        file = game.pictures[theme.background]
        picture = f'url("{file.resolve().as_uri()}") center / cover no-repeat'
        veil = f"rgba(255, 255, 255, {1 - showing(file, '#ffffff'):.2f})"
        paled = f"linear-gradient({veil}, {veil})"
        css += f"body.sheet {{ background: {paled} fixed, {picture} fixed }}"
        alone = f"background: {paled}, {picture}; --paper: transparent"
        css += f".deck .card, .picture .card {{ {alone} }}"
    return css
