"""Fits a sheet's cards to its paper and its budget of sides."""

from collections.abc import Container
from dataclasses import replace
from functools import partial

from refgen.model.game import GameModel
from refgen.model.sheets import CONTENTS_AFTER, LARGE_PRINT_SIZE, PAPERS, Edition, Sheet
from refgen.print.cutting import marked, setting_of
from refgen.print.fitting.budget import Sides, excess, surplus_pages
from refgen.print.fitting.growing import grown, largest_type
from refgen.print.fitting.head_and_foot import HeadAndFoot
from refgen.print.fitting.makeup import Makeup, Pieces, Run
from refgen.print.fitting.measurer import Measurer, millimetres, type_sizes
from refgen.print.placing.columns import GAP, IN_ORDER, ORDERLY, RUNNING_ON, TIGHT, Frame, Manner
from refgen.print.placing.layout import Document, Setting, Side
from refgen.print.placing.packing import pack, untidiness, used
from refgen.print.placing.pieces import CardPiece, Measured
from refgen.problems import Fault, counted

CONTENTS = "contents list"
# How far a piece may run into the gap under it.
_SLACK = GAP / 3
_NEARLY_EMPTY = 0.25
# Points. The sides after a `new_page` may have larger type than the fullest, by this much.
_MOST_DIFFERENCE = 1.5


def pdf_title(game: GameModel, sheet: Sheet) -> str:
    # Translators: The title of a PDF.
    return game.language.say("{game}: {sheet}", game=game.about.title, sheet=sheet.title)


def _cuts(sides: Sides) -> int:
    return sum(bool(each.piece.end) for side in sides for each in side)


def _joined(runs: list[Sides]) -> Sides:
    return [side for run in runs for side in run]


class SheetFitter:
    """Lays out the ordinary editions of a sheet, or its large-print ones, on papers of one span."""

    def __init__(self, measurer: Measurer, sheet: Sheet, large: bool, width: float) -> None:
        self._typesetter = typesetter = measurer.typesetter
        self._measurer, self._sheet, self._width = measurer, sheet, width
        self._game, self._problems = typesetter.game, typesetter.problems
        floor = sheet.floor(Edition("a4", large=large))
        self._blank = Document(pdf_title(self._game, sheet), "sheet", floor, sheet.theme)
        self._sizes = type_sizes(LARGE_PRINT_SIZE if large else sheet.type_size, floor)
        self._grows = sheet.grows and not large
        edition = "large-print edition of the " if large else ""
        self._name = f"the {edition}sheet '{sheet.id}'"
        self._budget = None if large else sheet.pages
        self._columns = min(sheet.columns, 2 if sheet.landscape else 1) if large else sheet.columns
        self._edges = HeadAndFoot(typesetter, sheet, self._blank, width)
        papers = (paper for paper in sheet.papers if sheet.span(paper) == width)
        frames = (self._frame(paper, page) for paper in papers for page in (1, 2))
        least = min(frames, key=lambda each: each.height)
        self._makeup = Makeup(measurer, sheet, large, least, self._blank, self._sizes[0])
        self._contents: dict[float, Measured] = {}
        self._allowances: dict[str, float] = {}
        # The cards that have been reported as too wide or too tall.
        self.misfits: set[str] = set()
        # The pages of the last layout that are past the budget.
        self.surplus: Container[int] = ()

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
            if self._game.right_to_left:
                cards = [replace(each, x=blank.width - each.x - each.width) for each in cards]
            cards = self._makeup.rulings.linked(cards, number)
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
        for index, size in enumerate(self._sizes):
            pieces = self._makeup.measure(self._sizes[index:])
            manner, runs = self._best_way(pieces, size, paper)
            if self._within_budget(runs):
                break
        else:
            self._report_budget(runs, paper)
        self.surplus = surplus_pages(runs, self._budget) if self._budget else ()
        self._report_misfits(pieces, _joined(runs), paper)
        is_short = len(_joined(runs)) <= CONTENTS_AFTER
        if self._grows and is_short and self._within_budget(runs) and not self.misfits:
            runs = self._grown(pieces, runs, paper, manner)
        return _joined(runs)

    def _best_way(self, pieces: Pieces, size: float, paper: str) -> tuple[Manner, list[Sides]]:
        """The author's order gives way only to save a side or to level columns."""
        frame = self._frame(paper)
        ways = {each: self._runs(pieces, size, paper, each) for each in (IN_ORDER, ORDERLY)}
        all_sides = {manner: _joined(runs) for manner, runs in ways.items()}
        best = min(ways, key=lambda way: (len(all_sides[way]), untidiness(all_sides[way], frame)))
        sides = all_sides[best]
        wasteful = 1 < len(sides) <= CONTENTS_AFTER and used(sides[-1], frame) < _NEARLY_EMPTY
        if wasteful or not self._within_budget(ways[best]):
            tight = self._runs(pieces, size, paper, TIGHT)
            if self._sheet.theme.style == "compact" and not self._within_budget(tight):
                return RUNNING_ON, self._runs(pieces, size, paper, RUNNING_ON)
            if len(_joined(tight)) < len(sides):
                return TIGHT, tight
        return best, ways[best]

    def _within_budget(self, runs: list[Sides]) -> bool:
        return self._budget is None or sum(map(len, runs)) <= self._budget

    def _runs(self, pieces: Pieces, size: float, paper: str, manner: Manner) -> list[Sides]:
        """The sides, parted where the sheet says `new_page`."""
        first, *later = self._makeup.runs
        rest = [self._pack(run, pieces, paper, manner) for run in later]
        runs = [self._pack(first, pieces, paper, manner), *rest]
        if sum(map(len, runs)) > CONTENTS_AFTER:
            contents = self._measure_contents(size, self._frame(paper))
            runs[0] = self._pack(first, pieces, paper, manner, contents)
        return runs

    def _pack(
        self, run: Run, pieces: Pieces, paper: str, manner: Manner, contents: Measured | None = None
    ) -> Sides:
        entries = self._makeup.entries(run, pieces, self._allowances)
        if contents:
            entries.insert(0, CardPiece(contents, allowance=self._allowances.get(CONTENTS, 0)))
        first = self._frame(paper, 1 if run is self._makeup.runs[0] else 2)
        footnotes = partial(self._makeup.footnotes, pieces=pieces)
        return pack(entries, self._frame(paper), manner, first, footnotes)

    def _grown(self, pieces: Pieces, runs: list[Sides], paper: str, manner: Manner) -> list[Sides]:
        """In larger type, where that takes no more sides, cuts no more cards and is as tidy."""
        frame, largest, runs = self._frame(paper), largest_type(paper), list(runs)

        def will_do(index: int, own: Pieces) -> bool:
            before, now = runs[index], self._pack(self._makeup.runs[index], own, paper, manner)
            if len(now) > len(before) or _cuts(now) > _cuts(before):
                return False
            overruns = self._overruns(now, paper, 2 if index else 1)
            return not overruns and untidiness(now[:-1], frame) <= untidiness(before[:-1], frame)

        fullness = [sum(used(side, frame) for side in run) / len(run) for run in runs]
        for index in sorted(range(len(runs)), key=lambda index: -fullness[index]):
            run = self._makeup.runs[index]
            own = self._makeup.part_for(run, pieces)
            own = grown(own, largest, partial(will_do, index), self._measurer, self._blank)
            runs[index] = self._pack(run, own, paper, manner)
            largest = min(largest, max(each.size for each in own.values()) + _MOST_DIFFERENCE)
        return runs

    def _overruns(self, sides: Sides, paper: str, first: int = 1) -> dict[str, float]:
        """For each side that runs past its foot, its tallest card and the millimetres."""
        found = {}
        for page, side in enumerate(sides, first):
            over = max(each.bottom for each in side) - self._frame(paper, page).height
            if over > _SLACK:
                cards = (each.piece for each in side if each.piece.card.id in self._game.cards)
                tallest = max(cards, key=lambda piece: piece.height, default=side[0].piece)
                found[tallest.card.id] = over
        return found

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

    def _report_misfits(self, pieces: Pieces, sides: Sides, paper: str) -> None:
        overruns = self._overruns(sides, paper)
        for slot, card in pieces.items():
            id, turn = slot.id, "" if self._sheet.landscape else ", or set 'orientation: landscape'"
            if id not in self._game.cards:
                continue  # The check of the final pages tells of titles and rulings.
            where = f"The card '{id}' does not fit {self._name}, even across the page"
            if slot.width:
                turn = f", or give the column more 'width'{turn}"
                where = f"The card '{id}' does not fit its column in {self._name}, even"
            if self._sheet.papers != Sheet.papers:
                where = f"On {paper.capitalize()}, t{where[1:]}"
            where += f" at {card.size:g} pt"
            if card.too_wide_by:
                message = (
                    f"{where}: it is {millimetres(card.too_wide_by)} too wide. "
                    f"Split its widest table or shorten the headers{turn}."
                )
            elif id in overruns:
                message = (
                    f"{where}: a paragraph, row or picture in it is {millimetres(overruns[id])} "
                    "taller than a side. Break it up."
                )
            else:
                continue
            if id not in self.misfits:
                self.misfits.add(id)
                self._problems.error(self._typesetter.place(id), "overflow", message)

    def _report_budget(self, runs: list[Sides], paper: str) -> None:
        budget = self._budget or 0
        message = (
            f"On {paper.capitalize()} the sheet '{self._sheet.id}' needs "
            f"{counted(sum(map(len, runs)), 'side')} even at {self._blank.floor:g} pt, and 'pages' "
            f"allows {budget}. {excess(runs, budget, self._frame(paper))}"
        )
        self._problems.error(self._sheet.place, "overflow", message)
