"""Hands layouts to WeasyPrint: to be measured, or to become PDFs."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NoReturn

from selectolax.lexbor import LexborHTMLParser

from refgen import bundled
from refgen.collector import collector_paused
from refgen.frozen import frozen
from refgen.language.direction import SPAN, isolated
from refgen.markup.templates import Templates
from refgen.markup.themes import body_classes
from refgen.model.game import GameModel
from refgen.model.themes import Theme
from refgen.print.placing.layout import Document, Setting, Side
from refgen.print.placing.pieces import Measured
from refgen.print.weasy.boxes import MM, Spill, set_pieces, spill
from refgen.print.weasy.characters import Characters
from refgen.print.weasy.elements import for_pdf, handed_over
from refgen.print.weasy.embedding import DocumentFonts, DocumentPictures
from refgen.print.weasy.faces import FONT_FOLDER
from refgen.print.weasy.fetcher import Fetcher
from refgen.print.weasy.greys import to_greys
from refgen.print.weasy.measuring import measure
from refgen.print.weasy.messages import Messages
from refgen.print.weasy.styles import Styles
from refgen.print.weasy.tags import mend_tags
from refgen.problems import Fault, Place, Problems
from refgen.source.files import Folder

# Cards are measured in batches, on pages so long that nothing on them is broken.
_ENDLESS = 1e7
_BATCH = 100


@frozen
class SetResult:
    """How a setting came out on the page."""

    height: float
    spill: Spill
    # False if some of it went to another page, or nowhere.
    whole: bool


def _duplex(sheet: Document) -> str:
    if len(sheet.sides) == 1 or not sheet.has_backs:
        return "/Simplex"
    return "/DuplexFlipShortEdge" if sheet.width > sheet.height else "/DuplexFlipLongEdge"


class Typesetter:
    def __init__(self, game: GameModel, templates: Templates, problems: Problems, language: str):
        self.game, self.templates, self.problems = game, templates, problems
        self._language = game.about.language or language
        self._own_templates = (templates.project / "templates").resolve()
        self._messages = Messages(game.place, problems)
        folders = templates.project, game.folder.path, bundled.TEMPLATES, FONT_FOLDER
        self._fetchers = [Fetcher(folders, self._messages.refuse, grey) for grey in (False, True)]
        self._by_theme: dict[Theme, Styles] = {}
        files = [*game.folder.files.values(), *Folder(self._own_templates).files.values()]
        self._characters = Characters(files, game.place, problems)

    def _styles(self, theme: Theme) -> Styles:
        if theme not in self._by_theme:
            styles = Styles(self.game, theme, self.templates, self._fetchers[0], self._messages)
            self._by_theme[theme] = styles
        return self._by_theme[theme]

    def render(self, name: str, /, **context: Any) -> str:
        return self.templates.render(f"print/{name}.html", words=self.game.language, **context)

    def place(self, id: str) -> Place:
        return self.game.cards[id].place if id in self.game.cards else self.game.place

    def borrowed_files(self) -> list[str]:
        """What templates and style sheets have read from elsewhere in the project."""
        read = {path for fetcher in self._fetchers for path in fetcher.files_read}
        read -= {path.resolve() for path in self.game.pictures.values()}
        usual = self._own_templates, bundled.TEMPLATES, FONT_FOLDER.resolve()
        project = self.templates.project.resolve()
        return sorted(
            path.relative_to(project).as_posix()
            for path in read
            if path.is_relative_to(project) and not any(map(path.is_relative_to, usual))
        )

    def measure(self, settings: Sequence[Setting], blank: Document) -> list[Measured]:
        """Set each alone on a page, styled as it would be in this layout."""
        measured = []
        for start in range(0, len(settings), _BATCH):
            with self._at_work():
                measured += self._set_each(settings[start : start + _BATCH], blank)[1]
        return measured

    def proofs(
        self, settings: Sequence[Setting], blank: Document, will_do: Callable[[Measured], bool]
    ) -> tuple[list[Measured], bytes]:
        """Measure, and make a PDF of those that will do, each on a page of its own size."""
        with self._at_work():
            return self._proofs(settings, blank, will_do)

    def _proofs(
        self, settings: Sequence[Setting], blank: Document, will_do: Callable[[Measured], bool]
    ) -> tuple[list[Measured], bytes]:
        document, measured = self._set_each(settings, blank)
        pages = []
        for page, setting, card in zip(document.pages, settings, measured, strict=True):
            if will_do(card):
                page.width = (card.width + 2 * setting.x) / MM
                page.height = (card.height + 2 * setting.y) / MM
                pages.append(page)
        return measured, self._write(document.copy(pages), blank) if pages else b""

    def _set_each(self, settings: Sequence[Setting], blank: Document) -> tuple[Any, list[Measured]]:
        sides = [Side([setting]) for setting in settings]
        endless = replace(blank, width=_ENDLESS, height=_ENDLESS, sides=sides)
        document = self._lay_out(endless, mono=False)
        pieces, measured = set_pieces(document), []
        for number, each in enumerate(settings):
            if number not in pieces or not pieces[number][1]:
                self._refuse_break(each.id)
            measured.append(measure(pieces[number][0], each, self.game.language))
        if len(document.pages) != len(settings):
            self._refuse_break(settings[0].id)
        return document, measured

    def _refuse_break(self, id: str) -> NoReturn:
        message = (
            f"A template or style sheet hides '{id}' in print, or breaks the page "
            "inside it. Start a new side with 'new_page' among the sheet's cards."
        )
        raise Fault(self.place(id), "overflow", message)

    def pdf(self, layout: Document, mono: bool = False) -> tuple[bytes, list[SetResult]]:
        with self._at_work():
            return self._pdf(layout, mono)

    def _pdf(self, layout: Document, mono: bool) -> tuple[bytes, list[SetResult]]:
        document = self._lay_out(layout, mono)
        outcomes = [SetResult(0, Spill(), False)] * len(layout.settings)
        for number, (box, whole) in set_pieces(document).items():
            outcomes[number] = SetResult(box.border_height() * MM, spill(box), whole)
        return self._write(document, layout, mono), outcomes

    def _write(self, document: Any, layout: Document, mono: bool = False) -> bytes:
        # Any other PDF is drawn as a picture and thrown away.
        is_for_people, styles = layout.kind != "picture", self._styles(layout.theme)

        def finish(document: Any, pdf: Any) -> None:
            if is_for_people:
                mend_tags(pdf)
                pdf.catalog["ViewerPreferences"] |= {
                    "PrintScaling": "/None",
                    "Duplex": _duplex(layout),
                }
            if mono:
                to_greys(document, pdf)

        document.fonts = DocumentFonts(styles.prepared)
        data: bytes = document.write_pdf(pdf_tags=is_for_people, finisher=finish)
        self._characters.check(document.fonts.values(), styles.fonts.families)
        return data

    def page(self, layout: Document, mono: bool) -> LexborHTMLParser:
        html = self.render("sheet", layout=layout, mono=mono, language=self._language)
        page = for_pdf(isolated(html, SPAN) if self.game.right_to_left else html)
        if self.game.right_to_left and page.root:
            page.root.attrs["dir"] = "rtl"
        # Here and not in the template, so that a project's copy of that is themed too.
        if page.body:
            own = page.body.attrs.get("class") or ""
            page.body.attrs["class"] = f"{own} {body_classes(self.game, layout.theme)}"
        return page

    def _lay_out(self, layout: Document, mono: bool) -> Any:
        base = self._own_templates.as_uri() + "/"
        page = handed_over(self.page(layout, mono), base, self._fetchers[mono])
        styles = self._styles(layout.theme)
        sheets = styles.mono if mono else styles.colour
        return page.render(styles.fonts, stylesheets=sheets, cache=DocumentPictures())

    @contextmanager
    def _at_work(self) -> Iterator[None]:
        # fontTools stamps embedded fonts with the time unless this is set.
        epoch, os.environ["SOURCE_DATE_EPOCH"] = os.environ.get("SOURCE_DATE_EPOCH"), "0"
        try:
            # A document is a great many objects that all live to its end: collecting them on the
            # way frees nothing and takes a fifth of the time.
            with collector_paused(), self._messages.about(self.game.place):
                yield
        finally:
            del os.environ["SOURCE_DATE_EPOCH"]
            os.environ.update({} if epoch is None else {"SOURCE_DATE_EPOCH": epoch})
