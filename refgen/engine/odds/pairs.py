"""Goes through `zip(a, b)` of two throws one pair at a time, instead of joining the throws.

Two pools of 6d6 fall in 213,444 ways together. But what is left of a pool, once its first dice
are known, depends on little more than the last of them, so the states keep merging.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from refgen.engine.odds.clouds import Cloud, Result, Sky, without
from refgen.engine.odds.reading import PAIRS, Reading, Zipped, side_names
from refgen.engine.program import Op
from refgen.engine.run import Rest
from refgen.expressions.closures import Variables
from refgen.values.numbers import tidy
from refgen.values.runtime import Value

# Throws with no more rows than this together are simply joined.
FEW_PAIRS = 2_000


def suits(reading: Reading, cloud: Cloud, wanted: frozenset[str]) -> bool:
    """Nothing would merge if the lists were read again, or if each pair's work read more dice."""
    op, zipped = reading.op, reading.zipped
    return (
        zipped is not None
        and cloud.joint_size(op.reads) > FEW_PAIRS
        and cloud.holds.isdisjoint(zipped.reads | (wanted.difference(op.writes) & op.reads))
        and not any(cloud.holds.isdisjoint(side.op.reads) for side in zipped.sides)
    )


def in_pairs(
    sky: Sky, reading: Reading, known: Variables, cloud: Cloud, wanted: frozenset[str]
) -> Iterator[Result]:
    """Start an `each` over the pairs, or work out a comprehension over them."""
    op, zipped, factor = reading.op, reading.zipped, 1
    assert zipped
    (name,) = op.writes
    later = wanted.difference(op.writes).union(side_names(name))
    first, second = zipped.sides
    for side, needed in ((first, later | second.op.reads), (second, later)):
        ((_, cloud, more),) = sky.apply(side, cloud, known, needed)
        factor *= more
    if op.kind == "queue":
        # In place of its remaining items, the loop has a mark that they are in the cloud.
        yield False, without(known, side_names(name)) | {name: True}, cloud, factor
        return
    for (total, left), ways in _totals(sky, op, zipped, known, cloud).items():
        left, more = sky.keep(left, left.holds.difference(side_names(name)))
        value = total if isinstance(total, tuple) else tidy(total)
        yield False, known | {name: value}, left, factor * ways * more


def next_pass(sky: Sky, op: Op, known: Variables, cloud: Cloud) -> list[Result]:
    """The test of an `each` whose items are in the cloud."""
    (name,) = op.uses
    sides = side_names(name)
    if cloud.holds.isdisjoint(sides):
        # A roll inside the loop has made them known.
        rest = sky.run.queue(tuple(zip(*(known[side] for side in sides), strict=False)), op)
        return [(bool(rest), without(known, sides) | {name: rest}, cloud, 1)]
    pairs = _first_pairs(sky, op, name, cloud)
    sky.run.spend(len(pairs) // 2)
    return [(bool(rest), known | {name: rest}, left, ways) for rest, left, ways in pairs]


def _totals(
    sky: Sky, op: Op, zipped: Zipped, known: Variables, cloud: Cloud
) -> dict[tuple[Value, Cloud], int]:
    """A sum, length or list over all the pairs is those of each pair alone, added up."""
    assert zipped.value
    done, worth = defaultdict[tuple[Value, Cloud], int](int), {}
    states = {(zipped.value(known | {PAIRS: ()}), cloud): 1}
    while states:
        before, states = states, defaultdict(int)
        for (total, cloud), weight in before.items():
            pairs = _first_pairs(sky, op, op.writes[0], cloud)
            sky.run.spend(1 + len(pairs) // 3)
            for rest, left, ways in pairs:
                if rest is None:
                    done[total, left] += weight * ways
                    continue
                if rest not in worth:
                    worth[rest] = zipped.value(known | {PAIRS: (rest.item,)})
                states[total + worth[rest], left] += weight * ways
    return done


def _first_pairs(sky: Sky, op: Op, name: str, cloud: Cloud) -> list[tuple[Rest | None, Cloud, int]]:
    """Each first pair, or None if a list has run out, with the cloud that is then left."""

    def rest(pair: tuple[Value, ...]) -> Rest | None:
        return sky.remember(("pair", op, pair), lambda: Rest(pair, True)) if pair[1:] else None

    def work() -> list[tuple[Rest | None, Cloud, int]]:
        first, second = side_names(name)
        pairs = [
            (rest(one + other), left, ways * more)
            for one, between, ways in sky.first_items(cloud, first)
            for other, left, more in sky.first_items(between, second)
        ]
        sky.run.spend(len(pairs) // 2)
        return pairs

    return sky.remember(("pairs", op, cloud), work)
