"""Fits a sheet's cards to its paper and its budget of sides."""

from dataclasses import replace
from itertools import groupby

from refgen.model.cards import CONTENTS_AFTER, LARGE_PRINT_SIZE, NEW_PAGE, PAPERS, Edition, Sheet
from refgen.model.game import GameModel
from refgen.print.cutting import marked, setting_of
from refgen.print.fitting.budget import Sides, excess
from refgen.print.fitting.head_and_foot import HeadAndFoot
from refgen.print.fitting.measurer import Measurer, Try, millimetres, type_sizes
from refgen.print.placing.columns import GAP, IN_ORDER, ORDERLY, TIGHT, Frame, Manner
from refgen.print.placing.layout import Document, Setting, Side
from refgen.print.placing.packing import pack, untidiness, used
from refgen.print.placing.pieces import CardPiece, Measured
from refgen.problems import Fault, counted

# The same on A4 and Letter, so that one measuring serves both.
PORTRAIT_WIDTH, _LANDSCAPE_WIDTH = 194.0, 263.0
PAPER_NAMES = {"a4": "A4", "letter": "Letter"}
CONTENTS = "contents list"
# How far a piece may run into the gap under it.
_SLACK = GAP / 3
_NEARLY_EMPTY = 0.25


def pdf_title(game: GameModel, sheet: Sheet) -> str:
    # Translators: The title of a PDF.
    return game.language.say("{game}: {sheet}", game=game.about.title, sheet=sheet.title)


def card_runs(sheet: Sheet) -> list[list[str]]:
    """The ids between one `new_page` and the next."""
    return [list(ids) for is_break, ids in groupby(sheet.entries, NEW_PAGE.__eq__) if not is_break]


class SheetFitter:
    """Lays out the ordinary editions of a sheet, or its large-print ones."""

    def __init__(self, measurer: Measurer, sheet: Sheet, large: bool) -> None:
        self._typesetter = typesetter = measurer.typesetter
        self._measurer, self._sheet, self._runs = measurer, sheet, card_runs(sheet)
        self._game, self._problems = typesetter.game, typesetter.problems
        floor = sheet.floor(Edition("a4", large=large))
        self._blank = Document(pdf_title(self._game, sheet), "sheet", floor)
        self._sizes = type_sizes(LARGE_PRINT_SIZE if large else sheet.type_size, floor)
        edition = "large-print edition of the " if large else ""
        self._name = f"the {edition}sheet '{sheet.id}'"
        self._budget = None if large else sheet.pages
        self._width = _LANDSCAPE_WIDTH if sheet.landscape else PORTRAIT_WIDTH
        self._columns = min(sheet.columns, 2 if sheet.landscape else 1) if large else sheet.columns
        self._edges = HeadAndFoot(typesetter, sheet, self._blank, self._width)
        self._contents: dict[float, Measured] = {}
        self._allowances: dict[str, float] = {}
        # The cards that have been reported as too wide or too tall.
        self.misfits: set[str] = set()

    def allow(self, extra: dict[str, float]) -> None:
        """From now on, give the pieces of these cards so many millimetres more."""
        for id, more in extra.items():
            self._allowances[id] = self._allowances.get(id, 0) + more + _SLACK

    def layout(self, paper: str) -> Document:
        blank, sides = self._paper(paper), self._fit(paper)
        sides = self._with_page_numbers(sides)
        left, edges = (blank.width - self._width) / 2, self._edges
        pages, language = [], self._game.language
        for number, side in enumerate(sides, 1):
            cards = [setting_of(each, left, edges.top(number), _SLACK, language) for each in side]
            pages.append(Side(edges.around(cards, number, len(sides), blank)))
        return replace(blank, sides=pages)

    def _paper(self, paper: str) -> Document:
        width, height = sorted(PAPERS[paper], reverse=self._sheet.landscape)
        return replace(self._blank, width=width, height=height)

    def _frame(self, paper: str, page: int = 2) -> Frame:
        height = self._paper(paper).height - self._edges.top(page) - self._edges.bottom
        if height < self._paper(paper).height / 2:
            message = "The page's head and foot take over half of a side. Shorten the credit."
            raise Fault(self._sheet.place, "overflow", message)
        return Frame(self._width, height, self._columns)

    def _fit(self, paper: str) -> Sides:
        frame = self._frame(paper)
        for size in self._sizes:
            cards = self._measure(size)
            # The author's order gives way only to save a side or to level columns.
            ways = (self._sides(cards, size, paper, manner) for manner in (IN_ORDER, ORDERLY))
            sides = min(ways, key=lambda way: (len(way), untidiness(way, frame)))
            wasteful = 1 < len(sides) <= CONTENTS_AFTER and used(sides[-1], frame) < _NEARLY_EMPTY
            if wasteful or not self._within_budget(sides):
                sides = min(sides, self._sides(cards, size, paper, TIGHT), key=len)
            if self._within_budget(sides):
                break
        else:
            self._report_budget(sides, frame, paper)
        self._report_misfits(cards, min(frame, self._frame(paper, 1), key=lambda f: f.height))
        return sides

    def _within_budget(self, sides: Sides) -> bool:
        return self._budget is None or len(sides) <= self._budget

    def _sides(self, cards: dict[str, Measured], size: float, paper: str, manner: Manner) -> Sides:
        sides = self._pack(cards, [], paper, manner)
        if len(sides) <= CONTENTS_AFTER:
            return sides
        return self._pack(cards, [self._measure_contents(size, self._frame(paper))], paper, manner)

    def _measure(self, size: float) -> dict[str, Measured]:
        """A card that does not fit its column goes across the page, and there its type shrinks."""
        frames = (self._frame(paper, page) for paper in PAPERS for page in (1, 2))
        frame = min(frames, key=lambda each: each.height)
        across = [(frame.width, each) for each in self._sizes if each <= size]

        def tries(id: str) -> list[Try]:
            wide = self._game.cards[id].wide or frame.columns == 1
            return across if wide else [(frame.column_width, size), *across]

        def fits(card: Measured) -> bool:
            return not card.too_wide_by and card.least_height <= frame.height

        return self._measurer.fit(self._sheet.card_ids, tries, fits, self._blank)

    def _pack(
        self, cards: dict[str, Measured], opening: list[Measured], paper: str, manner: Manner
    ) -> Sides:
        sides: Sides = []
        for ids in self._runs:
            run = [*([] if sides else opening), *(cards[id] for id in ids)]
            pieces = [CardPiece(card, allowance=self._allowances.get(card.id, 0)) for card in run]
            sides += pack(pieces, self._frame(paper), manner, self._frame(paper, len(sides) + 1))
        return sides

    def _contents_html(self, pages: dict[str, int]) -> str:
        entries = [(self._game.cards[id], pages[id]) for id in dict.fromkeys(self._sheet.card_ids)]
        return marked(self._typesetter.render("contents", entries=entries))

    def _measure_contents(self, size: float, frame: Frame) -> Measured:
        if size not in self._contents:
            html = self._contents_html(dict.fromkeys(self._sheet.card_ids, 999))
            setting = Setting(CONTENTS, html, frame.column_width, size)
            [self._contents[size]] = self._typesetter.measure([setting], self._blank)
        return self._contents[size]

    def _with_page_numbers(self, sides: Sides) -> Sides:
        pages: dict[str, int] = {}
        for number, side in enumerate(sides, 1):
            for placed in side:
                pages.setdefault(placed.piece.card.id, number)
        html = self._contents_html(pages) if CONTENTS in pages else ""

        def numbered(piece: CardPiece) -> CardPiece:
            is_contents = piece.card.id == CONTENTS
            return replace(piece, card=replace(piece.card, html=html)) if is_contents else piece

        return [[replace(each, piece=numbered(each.piece)) for each in side] for side in sides]

    def _report_misfits(self, cards: dict[str, Measured], frame: Frame) -> None:
        for id, card in cards.items():
            where = f"The card '{id}' does not fit {self._name}"
            where += f", even across the page at {card.size:g} pt"
            if card.too_wide_by:
                turn = "" if self._sheet.landscape else ", or set 'orientation: landscape'"
                message = (
                    f"{where}: it is {millimetres(card.too_wide_by)} too wide. "
                    f"Split its widest table or shorten the headers{turn}."
                )
            elif (over := card.least_height - frame.height) > 0:
                message = (
                    f"{where}: a paragraph, row or picture in it is {millimetres(over)} "
                    "taller than a side. Break it up."
                )
            else:
                continue
            self.misfits.add(id)
            self._problems.error(self._typesetter.place(id), "overflow", message)

    def _report_budget(self, sides: Sides, frame: Frame, paper: str) -> None:
        budget = self._budget or 0
        message = (
            f"On {PAPER_NAMES[paper]} the sheet '{self._sheet.id}' needs "
            f"{counted(len(sides), 'side')} even at {self._blank.floor:g} pt, and 'pages' allows "
            f"{budget}. {excess(self._by_run(sides), budget, frame)}"
        )
        self._problems.error(self._sheet.place, "overflow", message)

    def _by_run(self, sides: Sides) -> list[Sides]:
        """The sides again, parted where the sheet says `new_page`."""
        runs: list[Sides] = []
        following = iter(sides)
        for ids in self._runs:
            runs.append([])
            waiting = len(ids)
            while waiting:
                runs[-1].append(side := next(following))
                waiting -= sum(not e.piece.end and e.piece.card.id != CONTENTS for e in side)
        return runs
