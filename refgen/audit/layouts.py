"""Works out which input or output each column of someone else's table holds."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import field
from functools import cached_property
from itertools import permutations

from refgen.audit.cells import bare, input_cell
from refgen.checks.boxes import holds_some
from refgen.checks.samples import Case
from refgen.frozen import frozen
from refgen.model.rules import Rule, Table
from refgen.problems import Fault, Problems, RuleError, did_you_mean, listed
from refgen.source.nodes import text_at
from refgen.tables.cells import BLANKS, with_tens
from refgen.tables.headers import Headers, disagreement
from refgen.tables.shapes import Arranged, as_grid, as_list
from refgen.tables.written import Row, WrittenTable, is_across, padded
from refgen.values.types import Type, folded

# How much it counts, beside the share of cells that fit, that the corner names an edge.
_CAPTION_WEIGHT = 0.3


@frozen
class FileLayout:
    header: Row
    body: list[Row]
    # The column of each input and output.
    inputs: dict[str, int]
    outputs: dict[str, int]
    # In a grid, the input whose values head the columns from the one output's column on.
    across: str = ""


@frozen
class Wanted:
    """The rule that a file is compared with, and what the caller says about the file."""

    rule: Rule
    given: Case = field(default_factory=dict)
    columns: str = ""
    show: str = ""

    @cached_property
    def free(self) -> dict[str, Type]:
        return {name: type for name, type in self.rule.inputs.items() if name not in self.given}

    @cached_property
    def needed(self) -> list[str]:
        return [name for name, type in self.free.items() if type.default is None]

    @cached_property
    def headers(self) -> Headers:
        return Headers(self.free, self.rule.outputs)

    def named(
        self, header: Sequence[str], groups: Sequence[str] = ()
    ) -> tuple[dict[str, int], dict[str, int]]:
        """The columns that this header gives to inputs, and to outputs."""
        columns, fields = self.headers.columns(header, groups), self.headers.fields
        found = [(i, name, columns[i]) for i, (name, _) in enumerate(fields) if i in columns]
        inputs = {name: at for index, name, at in found if index < len(self.free)}
        return inputs, {name: at for index, name, at in found if index >= len(self.free)}

    def header_score(self, row: Row, groups: Sequence[str] = ()) -> int:
        """How many fields a row names. One alone is as likely to be a title, or a result."""
        names = self.headers.score(row, groups)
        return names if names > 1 or len(self.headers.fields) == 1 else 0

    def arranged(self, written: WrittenTable) -> Arranged:
        """As a list if its header names enough, and else under its first full row."""
        table = as_list(written, self.headers)
        return table if self.header_score(table.header, table.groups) else as_grid(written, bool)


def find_layout(wanted: Wanted, table: Arranged, problems: Problems) -> FileLayout:
    header, body = table.header, table.body
    inputs, outputs = wanted.named(header, table.groups)
    if sum(bool(wanted.named([part])[0]) for part in _corner(header)) == 2:
        # The corner names both edges, so a head that is spelt like a field is only a value.
        inputs, outputs = {}, {}
    if ranges := _of_ranges(wanted, table, inputs):
        return ranges
    is_list = any(outputs.values()) or (outputs and inputs) or len(header) == 1
    if not is_list and (grid := _grid(wanted, header, body, inputs)):
        return grid
    return _list(wanted, FileLayout(header, body, inputs, outputs), problems)


def _of_ranges(wanted: Wanted, table: Arranged, named: dict[str, int]) -> FileLayout | None:
    """A grid with ranges in its cells, like the rule's own, as a row for each range."""
    own, (corner, *heads) = wanted.rule.body, table.header
    if not (isinstance(own, Table) and own.cells) or named or len(wanted.free) != 2:
        return None
    (across,), (output,) = wanted.free.keys() - {own.cells}, wanted.rule.outputs
    if _share(heads, wanted.free[across]) < 0.5:
        return None
    lines = [padded(line, len(table.header)) for line in table.body if not is_across(line)]
    rows = [
        [cell, head, line[0]]
        for line in with_tens(lines, [(at + 1, wanted.free[own.cells]) for at in range(len(heads))])
        for cell, head in zip(line[1:], heads, strict=False)
        if bare(cell) not in BLANKS
    ]
    header = [text_at(name, corner.place) for name in (own.cells, across, output)]
    return FileLayout(header, rows, {own.cells: 0, across: 1}, {output: 2})


def _list(wanted: Wanted, layout: FileLayout, problems: Problems) -> FileLayout:
    header, rule = layout.header, wanted.rule
    _check_header(wanted, layout, problems)
    taken = {*layout.inputs.values(), *layout.outputs.values()}
    spare = [at for at, cell in enumerate(header) if at not in taken and folded(cell) != "ref"]
    lacking = [(layout.inputs, name) for name in wanted.needed if name not in layout.inputs]
    if not layout.outputs:
        lacking += [(layout.outputs, n) for n in rule.outputs if wanted.show in ("", n)]
    if lacking and len(lacking) != len(spare):
        found = listed(f"'{cell}'" for cell in header if cell)
        message = (
            f"The header has {found}, but no column for {listed(name for _, name in lacking)}. "
            "Head each column with its name or label, or fix an input with name=value."
        )
        raise Fault(header[0].place, "table", message)
    for at, (columns, name) in zip(spare, lacking, strict=False):
        columns[name] = at
        message = f"The column '{header[at]}' is taken to be '{name}', from its position."
        problems.warn(header[at].place, "column", message)
    unseen = [name for name in (*wanted.free, *rule.outputs) if name not in layout.inputs]
    for at in () if lacking else spare:
        advice = did_you_mean(header[at], set(unseen) - layout.outputs.keys())
        message = f"The column '{header[at]}' is left out: the rule has no such input or output."
        problems.warn(header[at].place, "column", message + advice)
    return layout


def _check_header(wanted: Wanted, layout: FileLayout, problems: Problems) -> None:
    header, first = layout.header, next(iter(wanted.free.values()), None)
    if (
        not (layout.inputs or layout.outputs)
        and first
        and first.numeric
        and _share(header[:1], first)
    ):
        message = "The first row is taken for the header. If it is not one, add one above it."
        problems.warn(header[0].place, "row", message)
    for columns, types in ((layout.inputs, wanted.free), (layout.outputs, wanted.rule.outputs)):
        for name, at in columns.items():
            if untrue := disagreement(header[at], types[name]):
                problems.warn(header[at].place, "column", untrue)


def _grid(wanted: Wanted, header: Row, body: list[Row], named: dict[str, int]) -> FileLayout | None:
    edges = max(_edges(wanted, header, body, named), key=lambda each: each[0], default=None)
    if edges is None:
        return None
    (_, inputs, across), outputs = edges, wanted.rule.outputs
    in_corner = [name for part in _corner(header) for name in wanted.named([part])[1]]
    shown = [wanted.show] if wanted.show else in_corner or list(outputs)
    if shown[1:]:
        message = f"Say with --show which output this grid holds: {listed(outputs, 'or')}."
        raise Fault(header[0].place, "table", message)
    return FileLayout(header, body, inputs, {shown[0]: len(inputs)}, across)


def _corner(header: Row) -> list[str]:
    """What it says runs down, and then across. An arrow overrules the order of its parts."""
    parts = re.split(r"[\\/]+", header[0])
    if "→" in parts[0] and "↓" not in parts[0]:
        parts = [*(parts[1:] or [""]), parts[0]]
    return [part.strip(" ↓→") for part in parts]


def _edges(
    wanted: Wanted, header: Row, body: list[Row], named: dict[str, int]
) -> Iterator[tuple[float, dict[str, int], str]]:
    """Each way to read the table as a grid: how well it fits, what runs down, and across."""
    free = {name: type for name, type in wanted.free.items() if not type.compound}
    ways = [({down: 0}, across) for down, across in permutations(free, 2)]
    if len(named) > 1 and set(named.values()) == set(range(len(named))):
        ways = [(named, across) for across in free if across not in named]
    corner = [[*wanted.named([part])[0]] for part in _corner(header)] + [[]]
    for inputs, across in ways:
        down = next(iter(inputs))
        if wanted.columns in ("", across) and {*inputs, across}.issuperset(wanted.needed):
            heads = _share(header[len(inputs) :], free[across])
            sides = _share([row[0] for row in body[:50]], wanted.free[down])
            if heads >= 0.5:
                captioned = (corner[0] == [down]) + (corner[1] == [across])
                yield heads + sides + _CAPTION_WEIGHT * captioned, inputs, across


def _share(cells: Sequence[str], type: Type) -> float:
    """The share of these cells that hold some value of the type."""
    fitting = 0
    for cell in cells:
        with suppress(RuleError):
            fitting += holds_some(type, input_cell(cell, type))
    return fitting / max(1, len(cells))
