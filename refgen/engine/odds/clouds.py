"""Dice that have been thrown but not yet looked at.

A state is its known variables and a cloud: every way that the other variables may stand. Many
states share one cloud, so what a step does to it is worked out once for them all. Throws stay
apart in it until a step reads them together.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from itertools import product
from math import prod

from refgen import limits
from refgen.engine.odds.reading import Reading
from refgen.engine.odds.spreads import CERTAIN, Row, Spread, Spreads, too_many_states
from refgen.engine.run import Run
from refgen.expressions.closures import Variables


@dataclass(eq=False, slots=True)
class Cloud:
    spreads: tuple[Spread, ...]
    holds: frozenset[str]

    def holding(self, names: frozenset[str]) -> list[Spread]:
        return [spread for spread in self.spreads if not spread.holds.isdisjoint(names)]

    def joint_size(self, names: frozenset[str]) -> int:
        """The rows that it takes to read these together; 0 if they are together already."""
        spreads = self.holding(names)
        return prod(len(spread.rows) for spread in spreads) if spreads[1:] else 0


# The most rows of a lone throw that are kept once revealed.
_KEPT = 100
CLEAR = Cloud((), frozenset())
# Whether the state jumps, its known variables, its cloud, and the factor for its weight.
Result = tuple[bool, Variables, Cloud, int]


def without(known: Variables, names: tuple[str, ...]) -> Variables:
    """A variable is in the cloud or known, never both."""
    if known.keys().isdisjoint(names):
        return known
    return {name: value for name, value in known.items() if name not in names}


class Sky:
    """Makes the clouds of one question. Each comes with the factor that was taken out of it."""

    def __init__(self, run: Run) -> None:
        self.run, self.spreads = run, Spreads(run)
        self.remember = self.spreads.remember

    def cloud(self, spreads: Iterable[Spread]) -> Cloud:
        """Equal clouds are one object, so that their states can merge."""
        parts = tuple(sorted((s for s in spreads if s is not CERTAIN), key=lambda s: s.names))
        if not parts:
            return CLEAR
        return self.remember(
            parts, lambda: Cloud(parts, frozenset().union(*(s.holds for s in parts)))
        )

    def beside(self, cloud: Cloud, thrown: Spread) -> Cloud:
        return self.remember((cloud, thrown), lambda: self.cloud([*cloud.spreads, thrown]))

    def keep(self, cloud: Cloud, wanted: frozenset[str]) -> tuple[Cloud, int]:
        """The cloud without the variables that nothing will read."""

        def work() -> tuple[Cloud, int]:
            kept = [self.spreads.keep(spread, wanted) for spread in cloud.spreads]
            return self.cloud(spread for spread, _ in kept), prod(factor for _, factor in kept)

        return (cloud, 1) if cloud.holds <= wanted else self.remember(("keep", cloud, wanted), work)

    def reveal(self, cloud: Cloud, wanted: frozenset[str]) -> list[tuple[Variables, Cloud, int]]:
        """Each way that these variables may stand, with the cloud that is then left."""

        def work() -> list[tuple[Variables, Cloud, int]]:
            each = [self.spreads.reveal(spread, wanted) for spread in cloud.spreads]
            if prod(map(len, each)) > limits.STATES:
                raise too_many_states()
            return [
                (
                    {name: value for values, _, _ in way for name, value in values.items()},
                    self.cloud(left for _, left, _ in way),
                    prod(factor for _, _, factor in way),
                )
                for way in product(*each)
            ]

        if len(cloud.spreads) == 1 and cloud.holds <= wanted and len(cloud.spreads[0].rows) > _KEPT:
            # This is as quick to make as to read, and large to keep.
            names, rows = cloud.spreads[0].names, cloud.spreads[0].rows.items()
            shown = [(dict(zip(names, row, strict=True)), CLEAR, ways) for row, ways in rows]
        else:
            shown = self.remember(("reveal", cloud, wanted), work)
        self.run.spend(len(shown))
        return shown

    def first_items(self, cloud: Cloud, name: str) -> list[tuple[Row, Cloud, int]]:
        """Each way that a list may start, as one item or none, with the cloud of its rest."""

        def work() -> list[tuple[Row, Cloud, int]]:
            (held,) = cloud.holding(frozenset([name]))
            others = [spread for spread in cloud.spreads if spread is not held]
            starts = self.spreads.first_items(held, name)
            self.run.spend(len(starts))
            return [(item, self.cloud([*others, rest]), ways) for item, rest, ways in starts]

        return self.remember(("first", cloud, name), work)

    def apply(
        self, reading: Reading, cloud: Cloud, known: Variables, wanted: frozenset[str]
    ) -> list[tuple[bool, Cloud, int]]:
        """Act on the cloud. Gives the part of it that jumps, and the part that does not."""
        op, gist = reading.op, reading.gist(cloud.holds, known)

        def work() -> list[tuple[bool, Cloud, int]]:
            needed, factor = self.keep(cloud, wanted.difference(op.writes) | op.reads)
            read = needed.holding(op.reads)
            others = [spread for spread in needed.spreads if spread not in read]
            joint = reduce(self.spreads.join, read)
            sides = self.remember(
                (op, joint, wanted, gist), lambda: self.spreads.apply(op, joint, known, wanted)
            )
            return [(jumps, self.cloud([*others, s]), factor * more) for jumps, s, more in sides]

        return self.remember((op, cloud, wanted, gist), work)
