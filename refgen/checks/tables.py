"""Gaps, overlaps and rows that nothing reaches, at a cost that follows the table's size."""

import re
from collections.abc import Sequence
from itertools import islice
from math import prod

from refgen.checks.boxes import Box, a_few, box_text, cut, holds_some, joined, merged
from refgen.frozen import frozen
from refgen.model.rules import Rule, Table
from refgen.problems import LimitError, Place, Problems, counted
from refgen.values.dice import Die, digit_die
from refgen.values.ranges import UNNAMED, Cuts, Piece, bits, past_the_die, regions
from refgen.values.types import Type

MOST_GAPS = 10
MOST_OVERLAPS = 20
_LIKE_DIGITS = re.compile("d[468]{2,3}")
Region = list[list[Piece]]
# By the numbers of the earlier and the later row.
Overlaps = dict[tuple[int, int], list[Region]]


@frozen
class _Lines:
    """The rows of a table, or the rows or the columns of a grid."""

    noun: str
    inputs: dict[str, Type]
    boxes: list[Box]
    places: list[Place]

    def text(self, found: Sequence[Region]) -> list[str]:
        types = list(self.inputs.values())
        boxes = (tuple(map(joined, types, region)) for region in found)
        return [box_text(self.inputs, box) for box in merged(types, boxes)]

    def name(self, index: int) -> str:
        if self.noun == "column":
            return f"column {index + 1}"
        return f"the row on line {self.places[index].line}"


def check_table(rule: Rule, table: Table, problems: Problems) -> int:
    """Report the table's faults, and give the number of cases that it was cut into."""
    try:
        return prod(_check(rule, table, lines, problems) for lines in _lines(rule, table))
    except LimitError as error:
        problems.error(rule.place, "limit", str(error))
        return 0


def _lines(rule: Rule, table: Table) -> list[_Lines]:
    if not table.grid_width:
        rows = table.rows
        return [_Lines("row", rule.inputs, [r.matches for r in rows], [r.place for r in rows])]
    # A grid is sound when both of its edges are, and one fault is then told only once.
    edges = {"row": table.rows[:: table.grid_width], "column": table.rows[: table.grid_width]}
    return [
        _Lines(noun, {name: type}, [(c.matches[axis],) for c in cells], [c.place for c in cells])
        for axis, ((noun, cells), (name, type)) in enumerate(
            zip(edges.items(), rule.inputs.items(), strict=True)
        )
    ]


def _check(rule: Rule, table: Table, lines: _Lines, problems: Problems) -> int:
    columns = cut(lines.inputs.values(), lines.boxes)
    gaps: list[Region] = []
    overlaps: Overlaps = {}
    cases = reached = clashing = 0
    for region, rows in regions(columns, len(lines.boxes), [-1] if table.first_wins else []):
        first = rows & -rows  # `rows` has a bit for each row, and this is the lowest
        cases, reached = cases + 1, reached | rows
        if not rows and table.otherwise is None:
            gaps += [] if table.refuses else _possible(lines, region)
        elif rows != first:
            clashing |= rows ^ first
            _note_overlaps(overlaps, region, rows)
    if gaps:
        _report_gaps(rule, lines, columns, gaps, problems)
    _report_overlaps(rule, lines, overlaps, clashing, problems)
    _report_unreached(rule, lines, reached, problems)
    _report_past_the_die(rule, lines, problems)
    _report_digits(rule, lines, columns, bool(gaps), problems)
    return cases


def _possible(lines: _Lines, gap: Region) -> list[Region]:
    """The texts in a column are all that there are, so no other can be missing."""
    kept = [
        [piece for piece in side if type.kind != "text" or piece.first != UNNAMED["text"]]
        for type, side in zip(lines.inputs.values(), gap, strict=True)
    ]
    return [kept] if all(kept) else []


def _note_overlaps(overlaps: Overlaps, region: Region, rows: int) -> None:
    """Only the first pairs are followed, since every row may overlap every other."""
    first = next(bits(rows))
    for later in islice(bits(rows), 1, 1 + MOST_OVERLAPS):
        if len(overlaps) < MOST_OVERLAPS:
            overlaps.setdefault((first, later), [])
    for (earlier, later), found in overlaps.items():
        if earlier == first and rows >> later & 1:
            found.append(region)


def _report_overlaps(
    rule: Rule, lines: _Lines, overlaps: Overlaps, clashing: int, problems: Problems
) -> None:
    for (earlier, later), found in overlaps.items():
        message = (
            f"In '{rule.name}', {'this row' if lines.noun == 'row' else lines.name(later)} and "
            f"{lines.name(earlier)} both hold {a_few(lines.text(found))}."
        )
        problems.error(lines.places[later], "overlap", message)
    if untold := set(bits(clashing)) - {later for _, later in overlaps}:
        message = f"'{rule.name}' has {counted(len(untold), f'more overlapping {lines.noun}')}."
        problems.error(lines.places[min(untold)], "overlap", message)


def _report_unreached(rule: Rule, lines: _Lines, reached: int, problems: Problems) -> None:
    for index in bits(~reached & ((1 << len(lines.boxes)) - 1)):
        cause = _outside(lines, index) or f"earlier {lines.noun}s hold all of it"
        own = box_text(lines.inputs, lines.boxes[index])
        message = f"Nothing reaches the {lines.noun} of '{rule.name}' for {own}: {cause}."
        problems.warn(lines.places[index], "unreachable", message)


def _report_past_the_die(rule: Rule, lines: _Lines, problems: Problems) -> None:
    """An input that is a die takes nothing but its faces, so no modifier can make these count."""
    for axis, (name, type) in enumerate(lines.inputs.items()):
        for box, place in zip(lines.boxes, lines.places, strict=True) if type.die else ():
            if fault := past_the_die(type, box[axis]):
                message = (
                    f"The {lines.noun} of '{rule.name}' for {box_text({name: type}, (box[axis],))} "
                    f"{fault}. Correct it, or make '{name}' an integer if the roll is modified."
                )
                problems.warn(place, "past-die", message)


def _report_digits(
    rule: Rule, lines: _Lines, columns: list[Cuts], has_gaps: bool, problems: Problems
) -> None:
    """Rows that leave out just what two dice cannot show were most likely written for two dice."""
    for axis, (name, type) in enumerate(lines.inputs.items()):
        die, cuts = type.die, columns[axis]
        if not (die and _LIKE_DIGITS.fullmatch(die.name)) or all(cuts.holders):
            continue
        sides = [int(digit) for digit in die.name[1:]]
        ends = {end for box in lines.boxes for span in box[axis].spans for end in span[:2]} - {None}
        if not ends or not ends <= digit_die(sides).ways.keys():
            continue
        orders = ("", "ascending", "descending") if has_gaps else ()
        if order := next((o for o in orders if _covers(cuts, digit_die(sides, o))), ""):
            seen, cure = f"digits in {order} order", f"{{digits: {sides}, order: {order}}}"
        elif 1 in die.ways:
            seen, cure = f"digits, but {die.name} has {die.top} sides", f"{{digits: {sides}}}"
        else:
            continue
        message = (
            f"The {lines.noun}s of '{rule.name}' suit dice that are read as {seen}. "
            f"If that is meant, make '{name}' {cure}."
        )
        problems.warn(lines.places[0], "digits", message)


def _covers(cuts: Cuts, die: Die) -> bool:
    return all(map(cuts.holding, die.ways))


def _outside(lines: _Lines, index: int) -> str:
    causes = (
        f"{name} takes {type.described}"
        for (name, type), cell in zip(lines.inputs.items(), lines.boxes[index], strict=True)
        if not holds_some(type, cell)
    )
    return next(causes, "")


def _report_gaps(
    rule: Rule, lines: _Lines, columns: list[Cuts], gaps: list[Region], problems: Problems
) -> None:
    place, texts = _beside(gaps[0], columns, lines), lines.text(gaps)
    for text in texts[:MOST_GAPS]:
        message = f"No {lines.noun} of '{rule.name}' holds {text}. Add one, or 'otherwise'."
        problems.error(place, "gap", message)
    if more := len(texts[MOST_GAPS:]):
        problems.error(place, "gap", f"'{rule.name}' has {counted(more, 'more gap')}.")


def _beside(gap: Region, columns: list[Cuts], lines: _Lines) -> Place:
    """The row that borders a gap, since that is usually the mistyped one."""
    at = [cuts.pieces.index(pieces[0]) for cuts, pieces in zip(columns, gap, strict=True)]
    for axis in reversed(range(len(columns))):
        others = -1
        for other, cuts in enumerate(columns):
            others &= -1 if other == axis else cuts.holders[at[other]]
        holders = columns[axis].holders
        for rows in (*holders[at[axis] :], *reversed(holders[: at[axis]])):
            if rows & others:
                return lines.places[next(bits(rows & others))]
    return lines.places[0]
