"""Works out which input or output each column of someone else's table holds."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import permutations, zip_longest

from refgen.audit.cells import bare, input_cell
from refgen.checks.boxes import holds_some
from refgen.checks.samples import Case
from refgen.loader.table_text import header_meanings
from refgen.model.rules import Rule
from refgen.problems import Fault, Problems, RuleError, did_you_mean, listed
from refgen.source.nodes import text_at
from refgen.source.rows import Row
from refgen.values.types import Type, folded

# How much it counts, beside the share of cells that fit, that the corner names an edge.
_CAPTION_WEIGHT = 0.3


@dataclass(frozen=True)
class FileLayout:
    header: Row
    body: list[Row]
    # The column of each input and output.
    inputs: dict[str, int]
    outputs: dict[str, int]
    # In a grid, the input whose values head the columns from the one output's column on.
    across: str = ""


@dataclass(frozen=True)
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
    def _fields(self) -> list[tuple[str, Type]]:
        return [*self.free.items(), *self.rule.outputs.items()]

    @cached_property
    def _meanings(self) -> dict[str, list[int]]:
        return header_meanings(self._fields)

    def named(self, header: Sequence[str]) -> tuple[dict[str, int], dict[str, int]]:
        """The columns that this header gives to inputs, and to outputs."""
        columns: dict[int, int] = {}
        for position, cell in enumerate(header):
            # A header may end in a die or unit, as in "Roll (d100)".
            names = (folded(cell), folded(bare(cell)), folded(bare(cell).rpartition(" (")[0]))
            meanings = (index for name in names for index in self._meanings.get(name, ()))
            if (index := next((i for i in meanings if i not in columns), None)) is not None:
                columns[index] = position
        found = [(i, name, columns[i]) for i, (name, _) in enumerate(self._fields) if i in columns]
        inputs = {name: at for index, name, at in found if index < len(self.free)}
        return inputs, {name: at for index, name, at in found if index >= len(self.free)}

    def header_score(self, row: Row) -> int:
        """How many fields a row names. One alone is as likely to be a title, or a result."""
        names = sum(map(len, self.named(row)))
        return names if names > 1 or len(self._fields) == 1 else 0


def find_layout(wanted: Wanted, rows: list[Row], problems: Problems) -> FileLayout:
    # A wide chart repeats its row heads down its right edge.
    if len(rows[0]) > 2 and all(len(row) == len(rows[0]) and row[-1] == row[0] for row in rows):
        rows = [row[:-1] for row in rows]
    header, *body = rows
    inputs, outputs = wanted.named(header)
    if sum(bool(wanted.named([part])[0]) for part in _corner(header)) == 2:
        # The corner names both edges, so a head that is spelt like a field is only a value.
        inputs, outputs = {}, {}
    elif not outputs and all(wanted.named([row[0] for row in rows])):
        # The table lies on its side, with a row for each field.
        turned = zip_longest(*rows, fillvalue=text_at("", header[0].place))
        header, *body = map(list, turned)
        inputs, outputs = wanted.named(header)
    is_list = any(outputs.values()) or (outputs and inputs) or len(header) == 1
    if not is_list and (grid := _grid(wanted, header, body, inputs)):
        return grid
    return _list(wanted, FileLayout(header, body, inputs, outputs), problems)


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
    for name, at in layout.outputs.items():
        unit, said = wanted.rule.outputs[name].unit, re.search(r"\((.+)\)$", header[at])
        if unit and said and not any(folded(form) in folded(header[at]) for form in unit):
            message = f"This column is headed '{said[1]}', but the rule's is in {unit[1]}."
            problems.warn(header[at].place, "column", message)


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
