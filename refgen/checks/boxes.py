"""Sets of inputs, one range for each input: how they merge, and how messages name them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product

from refgen.engine.cases.decisions import Decision
from refgen.engine.cases.space import CaseSpace, value_count
from refgen.language.spelling import english
from refgen.values.ranges import UNNAMED, Cuts, Match, Piece, exactly, union
from refgen.values.runtime import Value, quoted, typed
from refgen.values.types import Type

Box = tuple[Match, ...]
ANY = Match(anything=True)


def just(value: Value) -> Match:
    """`exactly`, for lists, records and boards too."""
    return exactly(value) if isinstance(value, int | str | Fraction) else Match(words=(value,))


def boxes_of(
    space: CaseSpace, inputs: Mapping[str, Type], whole: Decision, leaving_out: Decision, most: int
) -> list[tuple[Box, Value]] | None:
    """The inputs that give each value of a decision, in order. None if there are too many boxes.

    Few cases come one to a box, which `merged` then joins whatever order the rule reads them in.
    """
    found = space.boxes(whole, leaving_out, most)
    if found is None:
        return None
    types = list(inputs.values())
    rows = [([sides.get(n, space.values[n]) for n in inputs], value) for sides, value in found]
    if space.size <= most:
        rows = [([[v] for v in case], value) for sides, value in rows for case in product(*sides)]
    rows.sort(key=lambda row: [t.order(side[0]) for t, side in zip(types, row[0], strict=True)])
    counts = list(map(value_count, types))

    def match(type: Type, count: int | None, side: Sequence[Value]) -> Match:
        if not side[1:]:
            return just(side[0])
        return ANY if len(side) == count else union(type, map(just, side))

    return [(tuple(map(match, types, counts, sides)), value) for sides, value in rows]


def joined(type: Type, pieces: Iterable[Piece]) -> Match:
    return union(type, (piece.match for piece in pieces))


def merged(types: Sequence[Type], boxes: Iterable[Box]) -> list[Box]:
    """The same inputs in few boxes. A side that holds its whole type becomes ANY."""
    found, before = list(dict.fromkeys(boxes)), 0
    wholes = [whole(type) for type in types]
    while len(found) != before:
        before = len(found)
        for axis in reversed(range(len(types))):
            groups: dict[tuple[Box, Box], list[Match]] = {}
            for box in found:
                groups.setdefault((box[:axis], box[axis + 1 :]), []).append(box[axis])
            found = []
            for (left, right), sides in groups.items():
                side = union(types[axis], sides) if sides[1:] else sides[0]
                found.append((*left, ANY if side == wholes[axis] else side, *right))
    return found


def whole(type: Type) -> Match:
    return ANY if type.compound or type.kind in UNNAMED else joined(type, Cuts(type, []).pieces)


def cut(types: Iterable[Type], boxes: Sequence[Sequence[Match]]) -> list[Cuts]:
    """Each input, cut into pieces at the edges of these boxes."""
    return [Cuts(type, [box[axis] for box in boxes]) for axis, type in enumerate(types)]


def holds_some(type: Type, cell: Match) -> bool:
    """Whether any value of the type is in the cell."""
    return any(Cuts(type, [cell]).holders)


def box_text(inputs: Mapping[str, Type], box: Box) -> str:
    """A box in the author's own names, without the inputs that make no difference."""
    sides = zip(inputs.items(), box, strict=True)
    parts = [f"{name} {_side_text(side, type)}" for (name, type), side in sides if side != ANY]
    return " and ".join(parts) or "any input"


def _side_text(side: Match, type: Type) -> str:
    spans = english.match(Match(side.spans), replace(type, labels={}, suffix="", signed=False))
    return ", ".join(filter(None, [spans, *map(typed, side.words)]))


def a_few(boxes: Iterable[str]) -> str:
    """The words of several boxes, which have "and" and commas of their own."""
    texts = list(boxes)
    return "; ".join([*texts[:4], "and others"] if texts[4:] else texts)


def case_text(case: Mapping[str, Value]) -> str:
    """Inputs as `refgen eval` takes them."""
    return " ".join(
        f"{name}={value if isinstance(value, str) else quoted(value)}"
        for name, value in case.items()
    )
