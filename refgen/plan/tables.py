"""Which part of a table is printed, where each input goes, and which rows that leaves."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, compress, product
from typing import NamedTuple

from refgen.frozen import frozen
from refgen.model.cards import Lookup, OddsTable, RuleBlock, TableShape
from refgen.model.prose import Note
from refgen.model.rules import Row, Rule, Table
from refgen.values.ranges import Cuts, Match, Piece, bits, exactly, regions, union
from refgen.values.runtime import Value
from refgen.values.types import Type


class Strip(NamedTuple):
    """The least that one printed row or column may stand for, with a bit for each written row."""

    matches: tuple[Match, ...]
    notes: tuple[tuple[Note, ...], ...]
    rows: int

    @property
    def first(self) -> int:
        return next(bits(self.rows))


@frozen(eq=False)
class TableLayout:
    inputs: Mapping[str, Type]
    body: Table
    shape: TableShape

    @cached_property
    def across(self) -> str:
        """A table whose only input runs along the top is one on its side."""
        names = list(self.inputs)
        if self.shape.across or self.shape.sections:
            return self.shape.across if names[1:] else ""
        return names[1] if self.body.grid_width else ""

    @property
    def on_its_side(self) -> bool:
        is_regrouped = self.across or self.shape.sections
        return not is_regrouped and (self.body.on_its_side or bool(self.shape.across))

    @property
    def sections(self) -> list[str]:
        return [self.shape.sections] if self.shape.sections else []

    @cached_property
    def down(self) -> list[str]:
        """The inputs that have a column."""
        return [name for name in self.inputs if name not in (self.across, self.shape.sections)]

    @property
    def rolled(self) -> str:
        """The die whose chances may stand beside it. Under `match: first` they would mislead."""
        dice = [name for name, type in self.inputs.items() if type.die]
        if (
            self.shape.chance is False
            or self.body.first_wins
            or (dice[1:] and not self.shape.chance)
        ):
            return ""
        return next((name for name in dice if name in self.down), "")

    def strips(self, names: Sequence[str], sections: int = 0) -> list[Strip]:
        """The table as seen along some of its inputs, of which the first may head sections.

        Rows that are regrouped may cut each other: 1–3 in one column and 1–2 in the next leave
        the strips 1–2 and 3.
        """
        rows, width = self.body.rows, self.body.grid_width
        places = [list(self.inputs).index(name) for name in names]

        def strip(held: int, matches: tuple[Match, ...] = ()) -> Strip:
            first = rows[next(bits(held))]
            own = matches or tuple(first.matches[place] for place in places)
            return Strip(own, tuple(first.notes[place] for place in places), held)

        if len(names) == len(self.inputs) and not sections:
            count = len(names)
            return [Strip(row.matches, row.notes[:count], 1 << n) for n, row in enumerate(rows)]
        if width and len(names) == 1:
            starts, line = range(0, len(rows), width), (1 << width) - 1
            column = sum(1 << start for start in starts)
            masks = (
                [column << n for n in range(width)] if places[0] else [line << n for n in starts]
            )
            return list(map(strip, masks))
        types = [self.inputs[name] for name in names]
        cuts = [
            Cuts(t, [row.matches[p] for row in rows]) for p, t in zip(places, types, strict=True)
        ]
        cut = [(region, held) for region, held in regions(cuts, len(rows)) if held]
        grouped: dict[tuple[Match, ...], list[Strip]] = {}
        for region, held in sorted(cut, key=lambda each: next(bits(each[1]))):
            own = tuple(map(_as_written, types, cuts, region, strip(held).matches))
            grouped.setdefault(own[:sections], []).append(strip(held, own))
        return [each for section in grouped.values() for each in section]

    def remark_places(self, strips: Sequence[Strip]) -> list[int]:
        """For each remark, how many of these strips stand above it."""
        starts = (remark.after * (self.body.grid_width or 1) for remark in self.body.remarks)
        firsts = [strip.first for strip in strips] if self.body.remarks else []
        farthest = list(accumulate(firsts, max))
        return [bisect_left(farthest, start) for start in starts]


def _as_written(type: Type, cuts: Cuts, pieces: list[Piece], written: Match) -> Match:
    """The author's own cell, such as "6+" on a d6, if it holds just these pieces."""
    if pieces == [piece for piece in cuts.pieces if written.holds(piece.first)]:
        return written
    return union(type, (piece.match for piece in pieces))


def printed_rule(block: RuleBlock) -> Rule:
    """A block's rule, cut down to the rows, inputs and outputs that the block prints."""
    rule, body, shape = block.rule, block.rule.body, block.shape
    is_regrouped = block.given or shape.sections or shape.across
    if not isinstance(body, Table) or not (is_regrouped or (block.show and not body.cells)):
        return rule
    inputs = {name: type for name, type in rule.inputs.items() if name not in block.given}
    outputs = {name: rule.outputs[name] for name in block.show} or rule.outputs
    width = 0 if block.given or shape.sections else body.grid_width
    kept = [row.holds(rule.inputs, block.given) for row in body.rows]
    above = [0, *accumulate(kept)]
    rows = list(compress(body.rows, kept))
    shared = inputs if shape.across and not width else [shape.sections]
    staying = {name: _staying(rule, rows, name) if name in shared else None for name in inputs}
    notes = {n: cited for n, cited in body.header_notes.items() if n in inputs or n in outputs}
    if shape.sections in notes:
        first = next(name for name in inputs if name not in (shape.sections, shape.across))
        notes[first] = notes.get(first, ()) + notes.pop(shape.sections)
    remarks = (replace(each, after=above[_rows_above(body, each.after)]) for each in body.remarks)
    table = replace(
        body,
        rows=tuple(_cut(row, rule, staying, outputs) for row in rows),
        otherwise=body.otherwise and {name: body.otherwise[name] for name in outputs},
        header_notes=notes,
        grid_width=width,
        caption=body.caption if width and shape.across != next(iter(inputs)) else "",
        remarks=body.remarks if width else tuple(remarks),
        cells="",
        cell_lines=(),
    )
    return replace(rule, inputs=inputs, outputs=outputs, body=table)


def _rows_above(body: Table, lines: int) -> int:
    if body.cells:
        return sum(Match() not in row.matches for line in body.cell_lines[:lines] for row in line)
    return lines * (body.grid_width or 1)


def _staying(rule: Rule, rows: Sequence[Row], name: str) -> set[Note]:
    """The notes that may stand on a header which several rows share, since all of them cite it."""
    place = list(rule.inputs).index(name)
    citers: dict[Note, int] = {}
    for number, row in enumerate(rows):
        for note in row.notes[place]:
            citers[note] = citers.get(note, 0) | 1 << number
    holders = Cuts(rule.inputs[name], [row.matches[place] for row in rows]).holders
    return {n for n, own in citers.items() if all(held & own in (0, held) for held in holders)}


def _cut(
    row: Row, rule: Rule, staying: Mapping[str, set[Note] | None], outputs: Mapping[str, Type]
) -> Row:
    """A note that cannot stay on its input moves to the row's first result. None lets all stay."""
    matches, notes, moved = [], [], list[Note]()
    for name, match, cited in zip(rule.inputs, row.matches, row.notes, strict=False):
        own = staying.get(name, set())
        moved += (note for note in cited if own is not None and note not in own)
        if name in staying:
            matches.append(match)
            notes.append(tuple(note for note in cited if own is None or note in own))
    places = list(map(list(rule.outputs).index, outputs))
    first, *rest = (row.notes[len(rule.inputs) + place] for place in places)
    notes += [tuple(dict.fromkeys([*moved, *first])), *rest]
    results = tuple(row.outputs[place] for place in places)
    return Row(tuple(matches), results, tuple(notes), row.ref, row.place)


def lookup_cases(block: Lookup) -> Iterator[dict[str, Value]]:
    for values in product(*(block.offered[name] for name in block.axes)):
        yield block.given | dict(zip(block.axes, values, strict=True))


def lookup_layout(block: Lookup, results: Sequence[Sequence[Value]], is_grid: bool) -> TableLayout:
    """A table with a row for each of `lookup_cases`, which holds its results."""
    axes = block.axes
    uncited = ((),) * len(axes)
    rows = tuple(
        Row(tuple(exactly(case[name]) for name in axes), tuple(own), uncited, "", block.place)
        for case, own in zip(lookup_cases(block), results, strict=True)
    )
    shape = replace(block.shape, across=block.columns if is_grid and block.rows else "")
    if isinstance(block, OddsTable) and not shape.chance:
        shape = replace(shape, chance=False)
    width = len(block.offered[axes[1]]) if shape.across and len(axes) == 2 else 0
    inputs = {name: block.rule.inputs[name] for name in axes}
    return TableLayout(inputs, Table(rows, False, None, {}, width), shape)
