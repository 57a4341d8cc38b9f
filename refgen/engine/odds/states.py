"""The states that wait at one operation, with equal ones merged."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from math import gcd, lcm

from refgen import limits
from refgen.engine.odds.clouds import Cloud, Sky
from refgen.engine.odds.spreads import Row, Sprawl, too_many_states
from refgen.expressions.closures import Variables

# Known variables, the cloud of the others, and a weight that multiplies the cloud's ways.
State = tuple[Variables, Cloud, int]
_TOO_FINE = 10**limits.ODDS_DIGITS


class States:
    """Weights are whole numbers over one denominator, which is far quicker than fractions."""

    def __init__(self, live: tuple[str, ...], sky: Sky, denominator: int) -> None:
        self.live, self.sky, self.denominator = live, sky, denominator
        self._wanted = frozenset(live)
        self._weights: dict[tuple[Row, Cloud], int] = {}
        self._known: dict[Row, Variables] = {}

    def __len__(self) -> int:
        return len(self._weights)

    def __iter__(self) -> Iterator[State]:
        known = self._known
        return ((known[key], cloud, weight) for (key, cloud), weight in self._weights.items())

    def add(self, known: Variables, cloud: Cloud, weight: int) -> None:
        if not cloud.holds <= self._wanted:
            cloud, factor = self.sky.keep(cloud, self._wanted)
            weight *= factor
        key = tuple(map(known.get, self.live))
        weights, state = self._weights, (key, cloud)
        if before := weights.get(state):
            weights[state] = before + weight
            return
        weights[state] = weight
        self._known.setdefault(key, known)
        if len(weights) > limits.STATES:
            raise too_many_states()

    def admit(self, denominator: int) -> int:
        """Make room for weights over another denominator, and give the factor for them."""
        common = lcm(self.denominator, denominator)
        if common != self.denominator:
            self.sky.run.spend(len(self) // 10)
            factor = common // self.denominator
            self._weights = {state: weight * factor for state, weight in self._weights.items()}
            self.denominator = common
        return common // denominator

    def check_digits(self) -> None:
        if self.denominator < _TOO_FINE:
            return
        self.sky.run.spend(10 * len(self))
        factor = gcd(self.denominator, *self._weights.values())
        self._weights = {state: weight // factor for state, weight in self._weights.items()}
        self.denominator //= factor
        if self.denominator >= _TOO_FINE:
            raise Sprawl(
                f"These odds need fractions of over {limits.ODDS_DIGITS:,} digits, the limit."
            )

    def crowded(self) -> set[int]:
        """The ids of the known variables that more than one cloud shares."""
        if len(self._weights) == len(self._known):
            return set()
        counts = Counter(id(self._known[key]) for key, _ in self._weights)
        return {known for known, count in counts.items() if count > 1}
