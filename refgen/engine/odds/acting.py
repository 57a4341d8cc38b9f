"""Takes one state through an operation that rolls nothing."""

from __future__ import annotations

from collections.abc import Iterator

from refgen.engine.odds import pairs
from refgen.engine.odds.clouds import Cloud, Result, Sky, without
from refgen.engine.odds.reading import Reading
from refgen.engine.program import Op
from refgen.expressions.closures import Variables

# Throws that have more rows than this together are first read apart, where that can be done.
FEW_ROWS = 150
# Past this, their values are made known instead of joining the throws.
MANY_ROWS = 25_000


def act(
    sky: Sky, reading: Reading, known: Variables, cloud: Cloud, wanted: frozenset[str]
) -> list[Result]:
    op = reading.op
    if op.kind == "count" and known.get(op.uses[0]) is True:
        return pairs.next_pass(sky, op, known, cloud)
    if cloud.holds.isdisjoint(op.reads):
        return [_plainly(sky, op, known.copy() if op.writes else known, cloud, 1)]
    if reading.combines and (
        _mixes(reading, known, cloud) or cloud.joint_size(op.reads) > FEW_ROWS
    ):
        return _in_parts(sky, reading, known, cloud, wanted)
    return list(_in_cloud(sky, reading, known, cloud, wanted))


def _mixes(reading: Reading, known: Variables, cloud: Cloud) -> bool:
    """A sum of dice and known values would give each state a cloud of its own."""
    return reading.is_sum and not (reading.op.reads - cloud.holds).isdisjoint(known)


def _plainly(sky: Sky, op: Op, known: Variables, cloud: Cloud, factor: int) -> Result:
    if not cloud.holds.isdisjoint(op.writes):
        cloud, more = sky.keep(cloud, cloud.holds.difference(op.writes))
        factor *= more
    return bool(op.act(known)), known, cloud, factor


def _in_cloud(
    sky: Sky, reading: Reading, known: Variables, cloud: Cloud, wanted: frozenset[str]
) -> Iterator[Result]:
    if pairs.suits(reading, cloud, wanted):
        yield from pairs.in_pairs(sky, reading, known, cloud, wanted)
        return
    rest = without(known, reading.op.writes)
    for jumps, left, factor in sky.apply(reading, cloud, known, wanted):
        yield jumps, rest, left, factor


def _in_parts(
    sky: Sky, whole: Reading, known: Variables, cloud: Cloud, wanted: frozenset[str]
) -> list[Result]:
    parts = whole.parts_for(wanted)
    of_dice = (part for part, _ in parts if not cloud.holds.isdisjoint(part.op.reads))
    if all(_mixes(part, known, cloud) for part in of_dice):
        return _one_by_one(sky, whole.op, known, cloud, wanted)
    results: list[Result] = [(False, known, cloud, 1)]
    for part, needed in parts:
        sky.run.spend(len(results) // 2)
        results = [
            (jumps, after, left, factor * more)
            for _, before, cloud, factor in results
            for jumps, after, left, more in _part(sky, part, before, cloud, needed)
        ]
    return results


def _part(
    sky: Sky, part: Reading, known: Variables, cloud: Cloud, wanted: frozenset[str]
) -> Iterator[Result]:
    op = part.op
    if cloud.holds.isdisjoint(op.reads):
        yield _plainly(sky, op, known.copy(), cloud, 1)
    elif _mixes(part, known, cloud) or (part.combines and cloud.joint_size(op.reads) > MANY_ROWS):
        yield from _one_by_one(sky, op, known, cloud, wanted)
    else:
        yield from _in_cloud(sky, part, known, cloud, wanted)


def _one_by_one(
    sky: Sky, op: Op, known: Variables, cloud: Cloud, wanted: frozenset[str]
) -> list[Result]:
    """Make known each way that the dice which it reads may stand, and act on that."""
    cloud, factor = sky.keep(cloud, wanted.difference(op.writes) | op.reads)
    shown, work = sky.reveal(cloud, op.reads), op.act
    sky.run.spend(len(shown) // 2)
    return [
        (bool(work(after := known | values)), after, left, factor * ways)
        for values, left, ways in shown
    ]
