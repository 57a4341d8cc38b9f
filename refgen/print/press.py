"""Makes a game's PDFs and pictures."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from urllib.parse import quote

from refgen.markup.templates import Templates
from refgen.model.game import GameModel, SiteSettings
from refgen.model.sheets import Edition, Sheet
from refgen.output import paths
from refgen.output.outlines import Outline
from refgen.present.printed import PrintedCard
from refgen.print.fitting.decks import DeckFitter
from refgen.print.fitting.measurer import Measurements, Measurer
from refgen.print.fitting.overflow import outlines, report_overflow, too_tall
from refgen.print.fitting.sheets import SheetFitter
from refgen.print.pictures import card_pictures, side_picture
from refgen.print.weasy.typesetter import Typesetter
from refgen.problems import Problems

_REPACKINGS = 3


class Press:
    """Files are made even when errors are reported, if they can be; the caller discards them."""

    def __init__(
        self,
        game: GameModel,
        cards: Mapping[str, PrintedCard],
        templates: Templates,
        problems: Problems,
        site: SiteSettings | None = None,
        measured: Measurements | None = None,
    ) -> None:
        self._game, self._cards, self._templates = game, cards, templates
        self._problems, self._site = problems, site or SiteSettings()
        # Where each PDF that has been made overflows, by its output path.
        self.outlines: dict[str, list[Outline]] = {}
        # A project's own templates may set a card differently on each sheet.
        self._measured = {} if measured is None or templates.has_own else measured

    @cached_property
    def typesetter(self) -> Typesetter:
        return Typesetter(self._game, self._templates, self._problems, self._site.language)

    @cached_property
    def _measurer(self) -> Measurer:
        address = self._site.url and f"{self._site.url}{quote(self._game.id)}/"
        return Measurer(self.typesetter, self._cards, address, self._measured)

    def sheet(self, sheet: Sheet) -> dict[str, bytes]:
        """Every edition of a sheet and a picture of its first side, by output path."""
        files: dict[str, bytes] = {}
        with self._problems:
            fitters: dict[tuple[bool, float], SheetFitter | DeckFitter] = {}
            for edition in (each for each in sheet.editions if not each.mono):
                if (key := (edition.large, sheet.span(edition.paper))) not in fitters:
                    fitters[key] = self.fitter(sheet, edition.large, edition.paper)
                files |= self._both_inks(sheet, edition, fitters[key])
            first = files[paths.sheet_pdf(self._game.id, sheet.id, sheet.editions[0])]
            files[paths.sheet_picture(self._game.id, sheet.id)] = side_picture(first)
        return files

    def pictures(self, card_ids: Iterable[str]) -> dict[str, bytes]:
        files = {}
        with self._problems:
            for id, picture in card_pictures(self._measurer, list(card_ids)):
                files[paths.card_picture(self._game.id, id)] = picture
        return files

    def fitter(self, sheet: Sheet, large: bool, paper: str) -> SheetFitter | DeckFitter:
        """It serves every paper on which the cards have the same span."""
        if sheet.deck:
            return DeckFitter(self._measurer, sheet, sheet.deck, sheet.span(paper))
        return SheetFitter(self._measurer, sheet, large, sheet.span(paper))

    def _both_inks(
        self, sheet: Sheet, edition: Edition, fitter: SheetFitter | DeckFitter
    ) -> dict[str, bytes]:
        layout = fitter.layout(edition.paper)
        colour, outcomes = self.typesetter.pdf(layout)
        # The heights of cut and folded cards are reckoned, and may prove short.
        for _ in range(_REPACKINGS):
            excess = too_tall(layout, outcomes)
            if not excess or fitter.misfits or isinstance(fitter, DeckFitter):
                break
            fitter.allow(excess)
            layout = fitter.layout(edition.paper)
            colour, outcomes = self.typesetter.pdf(layout)
        inks, files = {edition: (colour, outcomes)}, {}
        if sheet.mono:
            inks[replace(edition, mono=True)] = self.typesetter.pdf(layout, mono=True)
        for each, (pdf, outcomes) in inks.items():
            report_overflow(self.typesetter, layout, outcomes, fitter.misfits)
            files[path := paths.sheet_pdf(self._game.id, sheet.id, each)] = pdf
            self.outlines[path] = [*outlines(layout, outcomes, fitter.misfits, fitter.surplus)]
        return files
