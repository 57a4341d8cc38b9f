"""The states that wait at one operation, with equal ones merged."""

from collections import Counter
from collections.abc import Iterator
from math import gcd, lcm

from refgen import limits
from refgen.engine.odds.hidden import Hidden, Store
from refgen.engine.odds.spreads import OddsLimitError, Row, too_many_states
from refgen.expressions.closures import Variables

# Known variables, hidden ones, and a weight that multiplies the ways of the hidden ones.
State = tuple[Variables, Hidden, int]
_TOO_FINE = 10**limits.ODDS_DIGITS


class States:
    """Weights are whole numbers over one denominator, which is far quicker than fractions."""

    def __init__(self, live: tuple[str, ...], store: Store, denominator: int) -> None:
        self.live, self.store, self.denominator = live, store, denominator
        self._wanted = frozenset(live)
        self._weights: dict[tuple[Row, Hidden], int] = {}
        self._known: dict[Row, Variables] = {}

    def __len__(self) -> int:
        return len(self._weights)

    def __iter__(self) -> Iterator[State]:
        known = self._known
        return ((known[key], hidden, weight) for (key, hidden), weight in self._weights.items())

    def add(self, known: Variables, hidden: Hidden, weight: int) -> None:
        if not hidden.holds <= self._wanted:
            hidden, factor = self.store.keep(hidden, self._wanted)
            weight *= factor
        key = tuple(map(known.get, self.live))
        if self.store.has_words:
            key += (self.store.marks(key),)
        weights, state = self._weights, (key, hidden)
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
            self.store.run.spend(len(self) // 10)
            factor = common // self.denominator
            self._weights = {state: weight * factor for state, weight in self._weights.items()}
            self.denominator = common
        return common // denominator

    def check_digits(self) -> None:
        if self.denominator < _TOO_FINE:
            return
        self.store.run.spend(10 * len(self))
        factor = gcd(self.denominator, *self._weights.values())
        self._weights = {state: weight // factor for state, weight in self._weights.items()}
        self.denominator //= factor
        if self.denominator >= _TOO_FINE:
            raise OddsLimitError(
                f"These odds need fractions of over {limits.ODDS_DIGITS:,} digits, the limit."
            )

    def crowded(self) -> set[int]:
        """The ids of the known variables that go with more than one hidden part."""
        if len(self._weights) == len(self._known):
            return set()
        counts = Counter(id(self._known[key]) for key, _ in self._weights)
        return {known for known, count in counts.items() if count > 1}
