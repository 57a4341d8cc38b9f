"""What someone else's table says: for these inputs, these outputs."""

from collections.abc import Iterator
from pathlib import Path

from refgen.audit.cells import bare, input_cell, output_cell
from refgen.audit.layouts import FileLayout, Wanted, find_layout
from refgen.audit.spreadsheet import OTHERWISE
from refgen.checks.boxes import Box, holds_some
from refgen.frozen import frozen
from refgen.problems import Fault, Place, Problems, RuleError, counted, whole_file
from refgen.source.nodes import Text
from refgen.tables.cells import spreadsheet_number, with_tens
from refgen.tables.files import tables_in
from refgen.tables.shapes import Arranged, filled_down, remark_in
from refgen.tables.written import Row, Spoilt, padded
from refgen.values.ranges import Match, past_the_die
from refgen.values.types import Type, folded


@frozen(eq=False)
class Claim:
    # None for an "otherwise" row, which speaks of whatever the others leave.
    box: Box | None
    cells: dict[str, Text]
    place: Place


@frozen
class Claims:
    inputs: dict[str, Type]
    rows: list[Claim]
    place: Place


def read_claims(wanted: Wanted, file: Path, problems: Problems) -> Claims:
    readers = [
        _ClaimReader(wanted, find_layout(wanted, table, problems), separator, problems)
        for table, separator in _own_tables(wanted, file)
    ]
    if not readers:
        raise Fault(whole_file(file), "table", "There is no table here with a header and a row.")
    first = readers[0]
    for other in readers[1:]:
        if list(other.inputs) != list(first.inputs):
            message = f"This table has other inputs than the one on line {first.place.line}."
            raise Fault(other.place, "table", f"{message} Compare one at a time.")
    return Claims(first.inputs, [claim for each in readers for claim in each.claims()], first.place)


def _own_tables(wanted: Wanted, file: Path) -> list[tuple[Arranged, str]]:
    """The rule's own table, from a page or workbook that may have several. It may be in parts."""
    titles = {folded(wanted.rule.title), folded(wanted.rule.name)}
    ranked = []
    for written in tables_in(file, wanted.header_score):
        if (table := wanted.arranged(written)).body:
            titled = any(title in folded(written.title or written.lead) for title in titles)
            score = wanted.header_score(table.header, table.groups)
            # Outside CSV files too, other people write 0,5.
            ranked.append(((score > 0 and titled, score, titled), table, written.separator or "|"))
    best = max((rank for rank, _, _ in ranked), default=None)
    return [(table, separator) for rank, table, separator in ranked if rank == best]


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
        for row in self._rows():
            keys = {name: row[at] for name, at in layout.inputs.items()}
            rest = any(bare(cell).casefold() == OTHERWISE for cell in keys.values())
            rest = rest and not any(keys[name] in self.inputs[name].words for name in keys)
            answered = any(row[at] for _, outputs in columns for at in outputs.values())
            sides = {} if rest else self._sides(keys, "row", answered)
            for head, outputs in columns if sides is not None else ():
                box = None if rest else tuple({**(sides or {}), **head}[n] for n in self.inputs)
                cells = {
                    name: spreadsheet_number(row[at], self.outputs[name], self.separator, False)
                    for name, at in outputs.items()
                }
                yield Claim(box, cells, next(iter(cells.values())).place if head else row[0].place)

    def _rows(self) -> list[Row]:
        header, rows = self.layout.header, []
        keys = [(at, self.inputs[name]) for name, at in self.layout.inputs.items()]
        for row in self.layout.body:
            if any(row[len(header) :]):
                message = f"This row has {counted(len(row), 'cell')}, and the header has"
                self.problems.error(row[0].place, "table", f"{message} {len(header)}.")
            elif not remark_in(row, keys):
                rows.append(padded(row, len(header)))
        # A row with no inputs at all is a footnote or a total, and not more of the row above.
        keyed = [row for row in rows if any(row[at] for at, _ in keys)]
        filled = dict(zip(map(id, keyed), filled_down(keyed, [at for at, _ in keys]), strict=True))
        return with_tens([filled.get(id(row), row) for row in rows], keys)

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
                if isinstance(cell, Spoilt):
                    raise RuleError(cell.fault)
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
