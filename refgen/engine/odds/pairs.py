"""Goes through `zip(a, b)` of two throws one pair at a time, instead of joining the throws.

Two pools of 6d6 fall in 213,444 ways together. But what is left of a pool, once its first dice
are known, depends on little more than the last of them, so the states keep merging.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from refgen.engine.odds.hidden import Hidden, Result, Store, without
from refgen.engine.odds.parts import PAIRS, OpParts, Zipped, side_names
from refgen.engine.program import Op
from refgen.engine.run import Rest
from refgen.expressions.closures import Variables
from refgen.values.numbers import tidy
from refgen.values.runtime import Value

# Throws with no more rows than this together are simply joined.
FEW_PAIRS = 2_000
# The total so far, its marks, and what is left of the throws.
_SoFar = tuple[Value, Hashable, Hidden]


def suits(parts: OpParts, hidden: Hidden, wanted: frozenset[str]) -> bool:
    """Nothing would merge if the lists were read again, or if each pair's work read more dice."""
    op, zipped = parts.op, parts.zipped
    return (
        zipped is not None
        and hidden.joint_size(op.reads) > FEW_PAIRS
        and hidden.holds.isdisjoint(zipped.reads | (wanted.difference(op.writes) & op.reads))
        and not any(hidden.holds.isdisjoint(side.op.reads) for side in zipped.sides)
    )


def in_pairs(
    store: Store, parts: OpParts, known: Variables, hidden: Hidden, wanted: frozenset[str]
) -> Iterator[Result]:
    """Start an `each` over the pairs, or work out a comprehension over them."""
    op, zipped = parts.op, parts.zipped
    assert zipped
    (name,) = op.writes
    later = wanted.difference(op.writes).union(side_names(name))
    first, second = zipped.sides
    for _, between, factor in store.apply(first, hidden, known, later | second.op.reads):
        for _, both, more in store.apply(second, between, known, later):
            yield from _through(store, op, zipped, known, both, factor * more)


def _through(
    store: Store, op: Op, zipped: Zipped, known: Variables, hidden: Hidden, factor: int
) -> Iterator[Result]:
    (name,) = op.writes
    if op.kind == "queue":
        # In place of its remaining items, the loop has a mark that they are hidden.
        yield False, without(known, side_names(name)) | {name: True}, hidden, factor
        return
    for (total, _, left), ways in _totals(store, op, zipped, known, hidden).items():
        left, more = store.keep(left, left.holds.difference(side_names(name)))
        value = total if isinstance(total, tuple) else tidy(total)
        yield False, known | {name: value}, left, factor * ways * more


def next_pass(store: Store, op: Op, known: Variables, hidden: Hidden) -> list[Result]:
    """The test of an `each` whose items are hidden."""
    (name,) = op.uses
    sides = side_names(name)
    if hidden.holds.isdisjoint(sides):
        # A roll inside the loop has made them known.
        rest = store.run.queue(tuple(zip(*(known[side] for side in sides), strict=False)), op)
        return [(bool(rest), without(known, sides) | {name: rest}, hidden, 1)]
    pairs = _first_pairs(store, op, name, hidden)
    store.run.spend(len(pairs) // 2)
    return [(bool(rest), known | {name: rest}, left, ways) for rest, left, ways in pairs]


def _totals(
    store: Store, op: Op, zipped: Zipped, known: Variables, hidden: Hidden
) -> dict[_SoFar, int]:
    """A sum, length or list over all the pairs is those of each pair alone, added up."""
    assert zipped.value
    done, worth = defaultdict[_SoFar, int](int), {}
    states: dict[_SoFar, int] = {(zipped.value(known | {PAIRS: ()}), (), hidden): 1}
    while states:
        before, states = states, defaultdict(int)
        for (total, marks, hidden), weight in before.items():
            pairs = _first_pairs(store, op, op.writes[0], hidden)
            store.run.spend(1 + len(pairs) // 3)
            for rest, left, ways in pairs:
                if rest is None:
                    done[total, marks, left] += weight * ways
                    continue
                if rest not in worth:
                    worth[rest] = zipped.value(known | {PAIRS: (rest.item,)})
                after = total + worth[rest]
                states[after, store.marks(after) if store.has_words else (), left] += weight * ways
    return done


def _first_pairs(
    store: Store, op: Op, name: str, hidden: Hidden
) -> list[tuple[Rest | None, Hidden, int]]:
    """Each first pair, or None if a list has run out, with what then stays hidden."""

    def rest(pair: tuple[Value, ...]) -> Rest | None:
        key = ("pair", op, pair, store.marks(pair))
        return store.remember(key, lambda: Rest(pair, True)) if pair[1:] else None

    def work() -> list[tuple[Rest | None, Hidden, int]]:
        first, second = side_names(name)
        pairs = [
            (rest(one + other), left, ways * more)
            for one, between, ways in store.first_items(hidden, first)
            for other, left, more in store.first_items(between, second)
        ]
        store.run.spend(len(pairs) // 2)
        return pairs

    return store.remember(("pairs", op, hidden), work)
