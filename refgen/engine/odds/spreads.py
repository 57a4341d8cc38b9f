"""A spread is a table of the ways in which some variables can stand together.

Ways are kept in lowest terms, so that equal odds are equal spreads. After `hit = roll > 4` on a
d6, {yes: 2, no: 4} is kept as {yes: 1, no: 2}, and the factor of 2 goes into the state's weight.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from math import gcd
from operator import itemgetter
from typing import Any, TypeVar, cast

from refgen import limits
from refgen.engine.program import Op
from refgen.engine.run import Run
from refgen.expressions.closures import Variables
from refgen.problems import LimitError
from refgen.values.runtime import Value, items

T = TypeVar("T")
Method = TypeVar("Method", bound=Callable[..., Any])
Row = tuple[Value, ...]
Rows = dict[Row, int]


@dataclass(eq=False, slots=True)
class Spread:
    names: tuple[str, ...]
    # The ways of each row of values, in lowest terms.
    rows: Rows
    holds: frozenset[str]
    total: int
    # The steps that one row counts as: long lists and long numbers take longer.
    effort: int


CERTAIN = Spread((), {(): 1}, frozenset(), 1, 1)
# A spread, and the factor that its ways were divided by.
Share = tuple[Spread, int]


class OddsLimitError(LimitError):
    """The odds are past a limit. The rule that was being followed adds what to narrow."""


def too_many_states() -> OddsLimitError:
    return OddsLimitError(f"These odds pass through over {limits.STATES:,} states, the limit.")


def effort(values: Iterable[Value], ways: int) -> int:
    lists = (value for value in values if type(value) is tuple and value)
    size = sum(len(each) * (25 if isinstance(each[0], dict | tuple) else 1) for each in lists)
    return 1 + size // 50 + ways.bit_length() // 4000


def _picker(names: tuple[str, ...], wanted: Iterable[str]) -> Callable[[Row], Row]:
    places = [names.index(name) for name in wanted]
    if places[1:]:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))


def remembered(method: Method) -> Method:
    """Work a method out once for the same arguments. Its object keeps the answers in `done`."""

    def once(self: Any, *arguments: Hashable) -> Any:
        key = (method, arguments)
        if (found := self.done.get(key)) is None:
            found = self.done[key] = method(self, *arguments)
        return found

    return cast(Method, once)


class Spreads:
    """Makes the spreads of one question, and remembers all that was done to them.

    In one column of a spread, equal values behave alike: namesakes go into separate spreads.
    """

    def __init__(self, run: Run, has_words: bool = True) -> None:
        self.run, self.has_words = run, has_words
        self._spreads: dict[Hashable, Spread] = {}
        self.done: dict[Hashable, Any] = {}

    def remember(self, key: Hashable, work: Callable[[], T]) -> T:
        found: T | None = self.done.get(key)
        if found is None:
            found = self.done[key] = work()
        return found

    def marks(self, values: Row) -> Hashable:
        """What a key needs beside these values, to tell namesakes apart."""
        return self.run.namesakes.marks(values) if self.has_words else ()

    def thrown(self, names: tuple[str, ...], rows: Rows) -> Spread:
        """The spread of values that no other spread has held."""
        for row in rows if self.has_words else ():
            self.marks(row)
        return self.spread(names, rows)[0]

    def spread(self, names: tuple[str, ...], rows: Rows) -> Share:
        """Equal spreads are one object, so that their states can merge."""
        if not names:
            return CERTAIN, rows[()]
        factor = gcd(*rows.values())
        if factor > 1:
            rows = {row: ways // factor for row, ways in rows.items()}
        looked_at = rows if self.has_words and self.run.namesakes.found else ()
        marked = frozenset((row, marks) for row in looked_at if (marks := self.marks(row)))
        key = (names, hash(frozenset(rows.items())), marked)
        if key not in self._spreads or self._spreads[key].rows != rows:
            total = sum(rows.values())
            cost = effort(next(reversed(rows)), total)
            self._spreads[key] = Spread(names, rows, frozenset(names), total, cost)
        return self._spreads[key], factor

    def _read(self, spread: Spread) -> Iterable[tuple[Row, int]]:
        """Its rows, for work that is quicker than a step."""
        self.run.spend(1 + len(spread.rows) * spread.effort // 4)
        return spread.rows.items()

    @remembered
    def keep(self, spread: Spread, wanted: frozenset[str]) -> Share:
        """The spread without the variables that nothing will read."""
        if spread.holds <= wanted:
            return spread, 1
        if spread.holds.isdisjoint(wanted):
            return CERTAIN, spread.total
        names = tuple(name for name in spread.names if name in wanted)
        pick, rows = _picker(spread.names, names), Rows()
        for row, ways in self._read(spread):
            kept = pick(row)
            rows[kept] = rows.get(kept, 0) + ways
        return self.spread(names, rows)

    @remembered
    def reveal(self, spread: Spread, wanted: frozenset[str]) -> list[tuple[Variables, Spread, int]]:
        """Each way that these variables may stand, with the spread that is then left."""
        if spread.holds.isdisjoint(wanted):
            return [({}, spread, 1)]
        shown = [name for name in spread.names if name in wanted]
        hidden = tuple(name for name in spread.names if name not in wanted)
        show, hide = _picker(spread.names, shown), _picker(spread.names, hidden)
        groups: dict[Row, Rows] = {}
        for row, ways in self._read(spread):
            groups.setdefault(show(row), {})[hide(row)] = ways
        return [
            (dict(zip(shown, values, strict=True)), *self.spread(hidden, rows))
            for values, rows in groups.items()
        ]

    @remembered
    def first_items(self, spread: Spread, name: str) -> list[tuple[Row, Spread, int]]:
        at, groups = spread.names.index(name), dict[Row, Rows]()
        self.run.spend(len(spread.rows) // 2)
        for row, ways in self._read(spread):
            listed = items(row[at])
            groups.setdefault(listed[:1], {})[(*row[:at], listed[1:], *row[at + 1 :])] = ways
        return [(item, *self.spread(spread.names, rows)) for item, rows in groups.items()]

    @remembered
    def join(self, spread: Spread, other: Spread) -> Spread:
        """Two independent spreads as one."""
        size = len(spread.rows) * len(other.rows)
        if size > limits.STATES:
            raise too_many_states()
        self.run.spend(size * (spread.effort + other.effort) // 4)
        new = other.rows.items()
        rows = {a + b: m * n for a, m in spread.rows.items() for b, n in new}
        return self.spread(spread.names + other.names, rows)[0]

    def apply(
        self, op: Op, spread: Spread, known: Variables, wanted: frozenset[str]
    ) -> list[tuple[bool, Spread, int]]:
        """Act on every row. Gives the spreads of the rows that jump, and of those that do not."""
        read = [name for name in spread.names if name in op.reads]
        kept = [name for name in spread.names if name in wanted and name not in op.writes]
        written = [name for name in op.writes if name in wanted]
        look, keep = _picker(spread.names, read), _picker(spread.names, kept)
        results: dict[Row, tuple[Rows, Row]] = {}
        sides: dict[tuple[bool, Hashable], Rows] = {(False, ()): {}, (True, ()): {}}
        for row, ways in self._read(spread):
            seen = look(row)
            if seen not in results:
                self.run.spend(spread.effort)
                variables = known.copy()
                variables.update(zip(read, seen, strict=True))
                jumps, values = bool(op.act(variables)), tuple([variables[n] for n in written])
                results[seen] = sides.setdefault((jumps, self.marks(values)), {}), values
            rows, values = results[seen]
            after = keep(row) + values
            rows[after] = rows.get(after, 0) + ways
        names = (*kept, *written)
        return [(jumps, *self.spread(names, rows)) for (jumps, _), rows in sides.items() if rows]
