"""Lays out a table of any shape: plain, with an input across, in sections or on its side."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from refgen.model import rules
from refgen.model.prose import Note, Prose
from refgen.plan.tables import Strip, TableLayout
from refgen.present import matrix
from refgen.present.cells import Cells, chance_of
from refgen.present.matrix import Headers, Matrix
from refgen.present.printed import Cell, CellTable, Row, Stretch
from refgen.present.prose import joined
from refgen.values.ranges import Match, bits, union
from refgen.values.types import Type


class _PrintedRow(NamedTuple):
    """Its inputs are the one that heads its section, if any, and those that have a column."""

    matches: tuple[Match, ...]
    notes: tuple[tuple[Note, ...], ...]
    results: Row
    # Those that stand above it.
    remarks: list[Prose]


@dataclass
class Tabulator:
    layout: TableLayout
    cells: Cells
    # The title of each input, and the headers over each result.
    titles: Mapping[str, str]
    results: Sequence[Headers]
    # The cells of a written row, or of None for a case that no row holds.
    worded: Callable[[rules.Row | None], Row]
    style: str = "table"

    def __post_init__(self) -> None:
        layout = self.layout
        self._names = [*layout.sections, *layout.down]
        self._types = [layout.inputs[name] for name in self._names]
        self._columns = layout.strips([layout.across]) if layout.across else []

    @property
    def has_otherwise_row(self) -> bool:
        """Under a section, or with no column of its own, the row would be misread."""
        layout = self.layout
        return bool(layout.body.otherwise) and not (layout.across or layout.sections)

    def table(self) -> CellTable:
        layout = self.layout
        rows, last_remarks = self._rows()
        chances = self._chances(rows)
        margin = len(layout.down) + bool(chances)
        body = self._body(rows, chances, last_remarks)
        head = self._head(bool(chances))
        stretches = tuple(self._stretches(rows, body, margin))
        if layout.on_its_side:
            return self._turned(head, body, margin, stretches)
        wordy = matrix.wordy_columns(body)
        if layout.shape.span and layout.across:
            wordy[margin:] = [False] * len(wordy[margin:])  # a joined cell belongs in the middle
        if any(wordy):
            body = matrix.sentences_unbolded([matrix.from_the_left(line, wordy) for line in body])
            head = matrix.head_from_the_left(head, wordy)
        if layout.shape.span:
            body = [matrix.spanned(line, slice(margin, None)) for line in body]
        style, share = "grid" if layout.across else self.style, 0
        if style != "table" and head[1:]:
            share = 200 // (2 * len(wordy) + 1 + 4 * sum(wordy[:margin]))
        lines = tuple(
            matrix.with_spans([line])[0] if len(set(map(id, line))) < len(line) else tuple(line)
            for line in body
        )
        repeats = bool(layout.down[1:]) and layout.shape.merge
        style = self._ruled(style)
        return CellTable(style, matrix.with_spans(head), lines, repeats, share, stretches)

    def _stretches(
        self, rows: Sequence[_PrintedRow], body: Matrix, margin: int
    ) -> Iterator[Stretch]:
        layout, wide = self.layout, len(self.results)
        lines = [at for at, line in enumerate(body) if line[0].style not in ("section", "remark")]
        # The first of several inputs may span other rows.
        start = margin if layout.on_its_side else min(1, len(layout.down) - 1)
        for row, at in zip(rows, lines, strict=False):
            down = dict(zip(self._names, row.matches, strict=True))
            for number, column in enumerate(self._columns):
                left, both = margin + number * wide, down | {layout.across: column.matches[0]}
                yield Stretch(both, (at, left), (at, left + wide - 1))
            if not self._columns:
                yield Stretch(down, (at, start), (at, margin + wide - 1))
        if self.has_otherwise_row:
            anything = dict.fromkeys(self._names, Match(anything=True))
            yield Stretch(anything, (lines[-1], start), (lines[-1], margin + wide - 1))

    def _ruled(self, style: str) -> str:
        """Without lines between them, there is no seeing how far a joined cell reaches."""
        return f"{style} ruled" if self.layout.shape.span else style

    def _rows(self) -> tuple[list[_PrintedRow], list[Prose]]:
        """With equal neighbours merged; and the remarks that stand under them all."""
        layout, sections = self.layout, len(self.layout.sections)
        strips = layout.strips(self._names, sections)
        remarks: dict[int, list[Prose]] = {}
        for remark, place in zip(layout.body.remarks, layout.remark_places(strips), strict=True):
            if not layout.on_its_side:
                remarks.setdefault(place, []).append(remark.text)
        kept: list[_PrintedRow] = []
        for place, strip in enumerate(strips):
            row = _PrintedRow(*strip[:2], self._results(strip), remarks.get(place, []))
            while layout.shape.merge and kept and not row.remarks and kept[-1][1:3] == row[1:3]:
                both = _both(self._types, kept[-1].matches, row.matches)
                if not both or both[:sections] != row.matches[:sections]:
                    break
                row = kept.pop()._replace(matches=both)
            kept.append(row)
        return kept, remarks.get(len(strips), [])

    def _results(self, strip: Strip) -> Row:
        rows = self.layout.body.rows
        if not self._columns:
            return self.worded(rows[strip.first])
        held = (next(bits(strip.rows & column.rows), None) for column in self._columns)
        return tuple(c for row in held for c in self.worded(None if row is None else rows[row]))

    def _chances(self, rows: Sequence[_PrintedRow]) -> list[Fraction]:
        """Of each row, and of the Otherwise row where that is all the other rolls."""
        layout = self.layout
        if not (die := layout.rolled and layout.inputs[layout.rolled].die):
            return []
        index = self._names.index(layout.rolled)
        chances = [chance_of(die, row.matches[index]) for row in rows]
        if self.has_otherwise_row and len(self._names) == 1:
            chances.append(1 - sum(chances, Fraction()))
        return chances if layout.shape.chance or len(set(chances)) > 1 else []

    def _head(self, has_chance: bool) -> Matrix:
        layout, cells, notes = self.layout, self.cells, self.layout.body.header_notes
        titles = {
            name: cells.title(words, notes.get(name, ())) for name, words in self.titles.items()
        }
        columns: list[Headers] = [[titles[name]] for name in layout.down]
        if has_chance:
            title = Cell(cells.spell.say("Chance"), "chance", header=True)
            columns.insert(layout.down.index(layout.rolled) + 1, [title])
        for (match,), (cited,), _ in self._columns:
            above = [titles[layout.across], cells.input(match, layout.inputs[layout.across], cited)]
            columns += [[*above, *own] for own in self.results] if self.results[1:] else [above]
        return matrix.head_of(columns if self._columns else [*columns, *self.results])

    def _body(
        self, rows: Sequence[_PrintedRow], chances: Sequence[Fraction], last_remarks: list[Prose]
    ) -> Matrix:
        layout, cells, sections = self.layout, self.cells, len(self.layout.sections)
        after_die = layout.down.index(layout.rolled) + 1 if chances else 0
        percents = [Cell(cells.spell.percent(chance), "chance") for chance in chances]
        margin = len(layout.down) + bool(chances)
        width = margin + len(rows[0].results)
        body: Matrix = []
        for number, row in enumerate(rows):
            line = [*map(cells.input, row.matches, self._types, row.notes)]
            if sections and (not number or rows[number - 1].matches[0] != row.matches[0]):
                lead = cells.spell.language.label(self.titles[self._names[0]])
                body.append(
                    [Cell(joined(lead, " ", line[0].words), "section", header=True)] * width
                )
            body += ([cells.remark(text)] * width for text in row.remarks)
            line = line[sections:]
            line[after_die:after_die] = percents[number : number + 1]
            body.append([*line, *row.results])
        body += ([cells.remark(text)] * width for text in last_remarks)
        if self.has_otherwise_row:
            rest = percents[len(rows) :]
            otherwise = [Cell(cells.spell.say("Otherwise"), header=True)] * (margin - len(rest))
            body.append([*otherwise, *rest, *self.worded(None)])
        return body

    def _turned(
        self, head: Matrix, body: Matrix, margin: int, stretches: Sequence[Stretch]
    ) -> CellTable:
        layout, tiers = self.layout, len(head)
        lines = [list(line) for line in zip(*head, *body, strict=True)]
        if layout.down[1:] and layout.shape.merge:
            lines[0] = matrix.spanned(lines[0], slice(tiers, None), headers=True)
        if layout.shape.span:
            lines[margin:] = (matrix.spanned(line, slice(tiers, None)) for line in lines[margin:])
        # A cell cannot reach from a table's head into its body, as "Otherwise" would.
        top = margin if layout.down[1:] else 1
        return CellTable(
            self._ruled("table on-its-side"),
            matrix.with_spans(lines[:top]),
            matrix.with_spans(lines[top:]),
            stretches=tuple(
                Stretch(matches, *((column - top, row + tiers) for row, column in ends))
                for matches, *ends in stretches
            ),
        )


def _both(
    types: Sequence[Type], first: tuple[Match, ...], second: tuple[Match, ...]
) -> tuple[Match, ...]:
    """The inputs of one row for two that differ in one input, or else none."""
    differing = [index for index, match in enumerate(first) if match != second[index]]
    # Free text may hold commas, so a list of it could not be read.
    if len(differing) != 1 or types[index := differing[0]].kind == "text":
        return ()
    type = types[index]
    match = union(type, [first[index], second[index]])
    if types[1:] and not type.numeric and len(match.words) == len(type.domain or ()):
        match = Match(anything=True)
    return (*first[:index], match, *first[index + 1 :])
