"""What someone else's table says: for these inputs, these outputs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from refgen.audit.cells import bare, input_cell, output_cell
from refgen.audit.layouts import FileLayout, Wanted, find_layout
from refgen.audit.spreadsheet import OTHERWISE
from refgen.checks.boxes import Box, holds_some
from refgen.loader.table_text import spreadsheet_number
from refgen.problems import Fault, Place, Problems, RuleError, counted
from refgen.source.nodes import Text, text_at
from refgen.source.rows import Row, bar_rows, csv_rows
from refgen.values.ranges import Match, past_the_die
from refgen.values.types import Type, folded

_BAR_BLOCK = re.compile(r"(?:^[^\n|]*\|.*\n?)+", re.MULTILINE)
_MARKDOWN_RULE = re.compile(r"^[ \t:-]*\|[ \t|:]*-[-\t |:]*$", re.MULTILINE)


@dataclass(frozen=True, eq=False)
class Claim:
    # None for an "otherwise" row, which speaks of whatever the others leave.
    box: Box | None
    cells: dict[str, Text]
    place: Place


@dataclass(frozen=True)
class Claims:
    inputs: dict[str, Type]
    rows: list[Claim]
    place: Place


def read_claims(wanted: Wanted, source: Text, problems: Problems) -> Claims:
    suffix = source.place.file.name.lower().rpartition(".")[2]
    barred = suffix in ("md", "markdown") or bool(_MARKDOWN_RULE.search(source))
    barred = barred or "|" in source.lstrip().partition("\n")[0]
    if barred and suffix not in ("csv", "tsv"):
        tables, separator = _markdown_tables(wanted, source), "|"
    else:
        rows, separator = csv_rows(source, wanted.header_score)
        if rows and not wanted.header_score(rows[0]):
            rows, separator = csv_rows(source, lambda row: sum(map(bool, row)), grid=True)
        tables = [rows]
    tables = [rows for rows in tables if rows[1:]]
    if not tables:
        raise Fault(source.place, "table", "There is no table here with a header and a row.")
    layouts = (find_layout(wanted, rows, problems) for rows in tables)
    readers = [_ClaimReader(wanted, layout, separator, problems) for layout in layouts]
    first = readers[0]
    for other in readers[1:]:
        if list(other.inputs) != list(first.inputs):
            message = f"This table has other inputs than the one on line {first.place.line}."
            raise Fault(other.place, "table", f"{message} Compare one at a time.")
    return Claims(first.inputs, [claim for each in readers for claim in each.claims()], first.place)


def _markdown_tables(wanted: Wanted, source: Text) -> list[list[Row]]:
    """The rule's own table, from a page that may have several. It may be in parts."""
    titles = {folded(wanted.rule.title), folded(wanted.rule.name)}
    ranked, end, titled = [], 0, False
    for block in _BAR_BLOCK.finditer(source):
        above = [line for line in source[end : block.start()].split("\n") if line.strip()]
        if headings := [line for line in above if line.startswith("#")] or above[-1:]:
            titled = any(title in folded(headings[-1]) for title in titles)
        rows, end = bar_rows(source.part(*block.span())), block.end()
        if rows[1:]:
            score = wanted.header_score(rows[0])
            ranked.append(((score > 0 and titled, score, titled), rows))
    best = max((rank for rank, _ in ranked), default=None)
    return [rows for rank, rows in ranked if rank == best]


class _ClaimReader:
    def __init__(
        self, wanted: Wanted, layout: FileLayout, separator: str, problems: Problems
    ) -> None:
        self.outputs, self.separator = wanted.rule.outputs, separator
        self.layout, self.problems, self.place = layout, problems, layout.header[0].place
        held = {*layout.inputs, layout.across}
        self.inputs = {name: type for name, type in wanted.free.items() if name in held}
        self._known: dict[tuple[str, str], Match] = {}

    def claims(self) -> Iterator[Claim]:
        layout = self.layout
        columns = self._grid_columns() if layout.across else [({}, layout.outputs)]
        above: dict[str, Text] = {}
        for row in self._rows():
            keys = {name: row[at] for name, at in layout.inputs.items()}
            rest = any(bare(cell).casefold() == OTHERWISE for cell in keys.values())
            rest = rest and not any(keys[name] in self.inputs[name].words for name in keys)
            # A cell that spans several rows is saved in the first of them.
            spanned = {name: above[name] for name in above if not keys[name] and any(keys.values())}
            above = keys = keys | spanned
            answered = any(row[at] for _, outputs in columns for at in outputs.values())
            sides = {} if rest else self._sides(keys, "row", answered)
            for head, outputs in columns if sides is not None else ():
                box = None if rest else tuple({**(sides or {}), **head}[n] for n in self.inputs)
                cells = {
                    name: spreadsheet_number(row[at], self.outputs[name], self.separator, False)
                    for name, at in outputs.items()
                }
                yield Claim(box, cells, next(iter(cells.values())).place if head else row[0].place)

    def _rows(self) -> Iterator[Row]:
        header = self.layout.header
        for row in self.layout.body:
            if any(row[len(header) :]):
                message = f"This row has {counted(len(row), 'cell')}, and the header has"
                self.problems.error(row[0].place, "table", f"{message} {len(header)}.")
            elif any(row) and row != header:
                yield row + [text_at("", row[-1].place)] * (len(header) - len(row))

    def _grid_columns(self) -> list[tuple[dict[str, Match], dict[str, int]]]:
        layout, columns = self.layout, []
        ((output, start),) = layout.outputs.items()
        for at, cell in enumerate(layout.header[start:], start):
            below = (row[at] for row in layout.body if row[at:])
            answered = any(c and output_cell(c, self.outputs[output]) is not None for c in below)
            if head := self._sides({layout.across: cell}, "column", answered):
                columns.append((head, {output: at}))
        return columns

    def _sides(self, cells: dict[str, Text], noun: str, answered: bool) -> dict[str, Match] | None:
        """The inputs of a row or column, or None when the rule takes no such inputs."""
        for name, cell in cells.items():
            try:
                if (name, cell) not in self._known:
                    spreadsheet_number(cell, self.inputs[name], self.separator, True)
                    self._known[name, cell] = _held(cell, self.inputs[name])
            except RuleError as error:
                if answered:
                    message = f"The rule has no such {noun}. {name}: {error}"
                    self.problems.error(cell.place, "extra", message)
                else:
                    message = f"'{cell}' has no answers, so its {noun} is left out."
                    self.problems.warn(cell.place, noun, message)
                return None
            if fault := past_the_die(self.inputs[name], self._known[name, cell]):
                self.problems.warn(cell.place, "past-die", f"{name}: '{cell}' {fault}.")
        return {name: self._known[name, cell] for name, cell in cells.items()}


def _held(cell: str, type: Type) -> Match:
    match = input_cell(cell, type)
    if match.spans and not holds_some(type, match):
        raise RuleError(f"{cell} is not allowed: it takes {type.described}.")
    return match
