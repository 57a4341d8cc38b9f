"""Takes one state through an operation that rolls nothing, in the cheapest of four ways.

- Plainly, if it reads nothing hidden.
- On the hidden part, once for all the states that share it.
- In parts: `sum(a) - sum(b)` adds up each pool alone, and joins only the two sums.
- One by one: `total + roll` makes the roll known, so that equal totals merge.
"""

from collections.abc import Iterator

from refgen.engine.odds import pairs
from refgen.engine.odds.hidden import Hidden, Result, Store, without
from refgen.engine.odds.parts import OpParts
from refgen.engine.program import Op
from refgen.expressions.closures import Variables

# Throws that have more rows than this together are first read apart, where that can be done.
FEW_ROWS = 150
# Past this, their values are made known instead of joining the throws.
MANY_ROWS = 25_000


def act(
    store: Store, parts: OpParts, known: Variables, hidden: Hidden, wanted: frozenset[str]
) -> list[Result]:
    op = parts.op
    # True in place of a loop's remaining items marks that `pairs` keeps them hidden.
    if op.kind == "count" and known.get(op.uses[0]) is True:
        return pairs.next_pass(store, op, known, hidden)
    if hidden.holds.isdisjoint(op.reads):
        return [_plainly(store, op, known.copy() if op.writes else known, hidden, 1)]
    if parts.combines and (_mixes(parts, known, hidden) or hidden.joint_size(op.reads) > FEW_ROWS):
        return _in_parts(store, parts, known, hidden, wanted)
    return list(_on_hidden(store, parts, known, hidden, wanted))


def _mixes(parts: OpParts, known: Variables, hidden: Hidden) -> bool:
    """A sum of dice and known values would give each state a hidden part of its own."""
    return parts.is_sum and not (parts.op.reads - hidden.holds).isdisjoint(known)


def _plainly(store: Store, op: Op, known: Variables, hidden: Hidden, factor: int) -> Result:
    if not hidden.holds.isdisjoint(op.writes):
        hidden, more = store.keep(hidden, hidden.holds.difference(op.writes))
        factor *= more
    return bool(op.act(known)), known, hidden, factor


def _on_hidden(
    store: Store, parts: OpParts, known: Variables, hidden: Hidden, wanted: frozenset[str]
) -> Iterator[Result]:
    if pairs.suits(parts, hidden, wanted):
        yield from pairs.in_pairs(store, parts, known, hidden, wanted)
        return
    rest = without(known, parts.op.writes)
    for jumps, left, factor in store.apply(parts, hidden, known, wanted):
        yield jumps, rest, left, factor


def _in_parts(
    store: Store, whole: OpParts, known: Variables, hidden: Hidden, wanted: frozenset[str]
) -> list[Result]:
    stages = whole.parts_for(wanted)
    of_dice = (part for part, _ in stages if not hidden.holds.isdisjoint(part.op.reads))
    if all(_mixes(part, known, hidden) for part in of_dice):
        return _one_by_one(store, whole.op, known, hidden, wanted)
    results: list[Result] = [(False, known, hidden, 1)]
    for part, needed in stages:
        store.run.spend(len(results) // 2)
        results = [
            (jumps, after, left, factor * more)
            for _, before, hidden, factor in results
            for jumps, after, left, more in _part(store, part, before, hidden, needed)
        ]
    return results


def _part(
    store: Store, part: OpParts, known: Variables, hidden: Hidden, wanted: frozenset[str]
) -> Iterator[Result]:
    op = part.op
    if hidden.holds.isdisjoint(op.reads):
        yield _plainly(store, op, known.copy(), hidden, 1)
    elif _mixes(part, known, hidden) or (part.combines and hidden.joint_size(op.reads) > MANY_ROWS):
        yield from _one_by_one(store, op, known, hidden, wanted)
    else:
        yield from _on_hidden(store, part, known, hidden, wanted)


def _one_by_one(
    store: Store, op: Op, known: Variables, hidden: Hidden, wanted: frozenset[str]
) -> list[Result]:
    """Make known each way that the dice which it reads may stand, and act on that."""
    hidden, factor = store.keep(hidden, wanted.difference(op.writes) | op.reads)
    shown, work = store.reveal(hidden, op.reads), op.act
    store.run.spend(len(shown) // 2)
    return [
        (bool(work(after := known | values)), after, left, factor * ways)
        for values, left, ways in shown
    ]
