"""Dice that have been thrown but not yet looked at, and what was worked out from them.

After `roll: a = d6` and `roll: b = d6` there is one state, not 36: its hidden part holds a spread
for `a` and one for `b`. They are joined only when a step reads both. Many states share one hidden
part, so what a step does to it is worked out once for them all.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from itertools import product
from math import prod

from refgen import limits
from refgen.engine.odds.parts import OpParts
from refgen.engine.odds.spreads import CERTAIN, Row, Spread, Spreads, remembered, too_many_states
from refgen.engine.run import Run
from refgen.expressions.closures import Variables


@dataclass(eq=False, slots=True)
class Hidden:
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
NONE_HIDDEN = Hidden((), frozenset())
# Whether the state jumps, its known variables, its hidden part, and the factor for its weight.
Result = tuple[bool, Variables, Hidden, int]
Revealed = tuple[Variables, Hidden, int]


def without(known: Variables, names: tuple[str, ...]) -> Variables:
    """A variable is hidden or known, never both."""
    if known.keys().isdisjoint(names):
        return known
    return {name: value for name, value in known.items() if name not in names}


class Store:
    """Makes the hidden parts of one question, and remembers what each operation did to them.

    Spreads are kept in lowest terms, so a method also gives the factor for the state's weight.
    """

    def __init__(self, run: Run, has_words: bool = True) -> None:
        self.run, self.spreads = run, Spreads(run, has_words)
        self.remember, self.done = self.spreads.remember, self.spreads.done
        self.has_words, self.marks = has_words, self.spreads.marks

    def of(self, spreads: Iterable[Spread]) -> Hidden:
        """Equal hidden parts are one object, so that their states can merge."""
        parts = tuple(sorted((s for s in spreads if s is not CERTAIN), key=lambda s: s.names))
        if not parts:
            return NONE_HIDDEN
        return self.remember(
            parts, lambda: Hidden(parts, frozenset().union(*(s.holds for s in parts)))
        )

    @remembered
    def beside(self, hidden: Hidden, thrown: Spread) -> Hidden:
        return self.of([*hidden.spreads, thrown])

    @remembered
    def keep(self, hidden: Hidden, wanted: frozenset[str]) -> tuple[Hidden, int]:
        """The same without the variables that nothing will read."""
        if hidden.holds <= wanted:
            return hidden, 1
        kept = [self.spreads.keep(spread, wanted) for spread in hidden.spreads]
        return self.of(spread for spread, _ in kept), prod(factor for _, factor in kept)

    def reveal(self, hidden: Hidden, wanted: frozenset[str]) -> list[Revealed]:
        """Each way that these variables may stand, with what then stays hidden."""
        spreads = hidden.spreads
        if len(spreads) == 1 and hidden.holds <= wanted and len(spreads[0].rows) > _KEPT:
            # This is as quick to make as to read, and large to keep.
            names, rows = spreads[0].names, spreads[0].rows.items()
            shown = [(dict(zip(names, row, strict=True)), NONE_HIDDEN, ways) for row, ways in rows]
        else:
            shown = self._revealed(hidden, wanted)
        self.run.spend(len(shown))
        return shown

    @remembered
    def _revealed(self, hidden: Hidden, wanted: frozenset[str]) -> list[Revealed]:
        each = [self.spreads.reveal(spread, wanted) for spread in hidden.spreads]
        if prod(map(len, each)) > limits.STATES:
            raise too_many_states()
        return [
            (
                {name: value for values, _, _ in way for name, value in values.items()},
                self.of(left for _, left, _ in way),
                prod(factor for _, _, factor in way),
            )
            for way in product(*each)
        ]

    @remembered
    def first_items(self, hidden: Hidden, name: str) -> list[tuple[Row, Hidden, int]]:
        """Each way that a list may start, as one item or none, with the rest still hidden."""
        (held,) = hidden.holding(frozenset([name]))
        others = [spread for spread in hidden.spreads if spread is not held]
        starts = self.spreads.first_items(held, name)
        self.run.spend(len(starts))
        return [(item, self.of([*others, rest]), ways) for item, rest, ways in starts]

    def apply(
        self, parts: OpParts, hidden: Hidden, known: Variables, wanted: frozenset[str]
    ) -> list[tuple[bool, Hidden, int]]:
        """Act on what is hidden. Gives the part of it that jumps, and the part that does not."""
        op, values = parts.op, parts.known_values(hidden.holds, known)
        if self.has_words:
            values += (self.marks(values),)

        def work() -> list[tuple[bool, Hidden, int]]:
            needed, factor = self.keep(hidden, wanted.difference(op.writes) | op.reads)
            read = needed.holding(op.reads)
            others = [spread for spread in needed.spreads if spread not in read]
            joint = reduce(self.spreads.join, read)
            sides = self.remember(
                (op, joint, wanted, values), lambda: self.spreads.apply(op, joint, known, wanted)
            )
            return [(jumps, self.of([*others, s]), factor * more) for jumps, s, more in sides]

        return self.remember((op, hidden, wanted, values), work)
