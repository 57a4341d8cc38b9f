"""Dice that have been thrown but not yet looked at.

A state is its known variables and a cloud: every way that the other variables may stand. Many
states share one cloud, so what a step does to it is worked out once for them all.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from math import gcd
from operator import itemgetter
from typing import Any, TypeVar

from refgen import limits
from refgen.engine.program import Op
from refgen.engine.run import Run
from refgen.expressions.closures import Variables
from refgen.problems import LimitError
from refgen.values.runtime import Value

T = TypeVar("T")
Row = tuple[Value, ...]
Rows = dict[Row, int]


@dataclass(eq=False, slots=True)
class Cloud:
    names: tuple[str, ...]
    # The ways of each row of values, in lowest terms.
    rows: Rows
    holds: frozenset[str]
    total: int
    # The steps that one row counts as: long lists and long numbers take longer.
    effort: int


CLEAR = Cloud((), {(): 1}, frozenset(), 1, 1)
# A cloud, and the factor that was taken out of its ways.
Share = tuple[Cloud, int]


class Sprawl(LimitError):
    """The odds are past a limit. The rule that was being followed adds what to narrow."""


def too_many_states() -> Sprawl:
    return Sprawl(f"These odds pass through over {limits.STATES:,} states, the limit.")


def effort(values: Iterable[Value], ways: int) -> int:
    items = sum(len(value) for value in values if type(value) is tuple)
    return 1 + items // 50 + ways.bit_length() // 4000


def _picker(names: tuple[str, ...], wanted: Iterable[str]) -> Callable[[Row], Row]:
    places = [names.index(name) for name in wanted]
    if places[1:]:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))


class Sky:
    """Makes the clouds of one question, and remembers all that was done to them."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self._clouds: dict[tuple[tuple[str, ...], int], Cloud] = {}
        self._done: dict[Hashable, Any] = {}

    def remember(self, key: Hashable, work: Callable[[], T]) -> T:
        found: T | None = self._done.get(key)
        if found is None:
            found = self._done[key] = work()
        return found

    def cloud(self, names: tuple[str, ...], rows: Rows) -> Share:
        """Equal clouds are one object, so that their states can merge."""
        if not names:
            return CLEAR, rows[()]
        factor = gcd(*rows.values())
        if factor > 1:
            rows = {row: ways // factor for row, ways in rows.items()}
        key = (names, hash(frozenset(rows.items())))
        if key not in self._clouds or self._clouds[key].rows != rows:
            total = sum(rows.values())
            cost = effort(next(reversed(rows)), total)
            self._clouds[key] = Cloud(names, rows, frozenset(names), total, cost)
        return self._clouds[key], factor

    def _read(self, cloud: Cloud) -> Iterable[tuple[Row, int]]:
        """Its rows, for work that is quicker than a step."""
        self.run.spend(1 + len(cloud.rows) * cloud.effort // 4)
        return cloud.rows.items()

    def keep(self, cloud: Cloud, wanted: frozenset[str]) -> Share:
        """The cloud without the variables that nothing will read."""

        def work() -> Share:
            names = tuple(name for name in cloud.names if name in wanted)
            pick, rows = _picker(cloud.names, names), Rows()
            for row, ways in self._read(cloud):
                kept = pick(row)
                rows[kept] = rows.get(kept, 0) + ways
            return self.cloud(names, rows)

        if cloud.holds.isdisjoint(wanted):
            return CLEAR, cloud.total
        return self.remember(("keep", cloud, wanted), work)

    def reveal(self, cloud: Cloud, wanted: frozenset[str]) -> list[tuple[Variables, Cloud, int]]:
        """Each way that these variables may stand, with the cloud that is then left."""

        def work() -> list[tuple[Variables, Cloud, int]]:
            shown = [name for name in cloud.names if name in wanted]
            hidden = tuple(name for name in cloud.names if name not in wanted)
            show, hide = _picker(cloud.names, shown), _picker(cloud.names, hidden)
            groups: dict[Row, Rows] = {}
            for row, ways in self._read(cloud):
                groups.setdefault(show(row), {})[hide(row)] = ways
            return [
                (dict(zip(shown, values, strict=True)), *self.cloud(hidden, rows))
                for values, rows in groups.items()
            ]

        return self.remember(("reveal", cloud, wanted), work)

    def join(self, cloud: Cloud, thrown: Cloud) -> Cloud:
        """The cloud with a new throw beside it."""

        def work() -> Cloud:
            size = len(cloud.rows) * len(thrown.rows)
            if size > limits.STATES:
                raise too_many_states()
            self.run.spend(size * (cloud.effort + thrown.effort) // 4)
            new = thrown.rows.items()
            rows = {a + b: m * n for a, m in cloud.rows.items() for b, n in new}
            return self.cloud(cloud.names + thrown.names, rows)[0]

        return thrown if cloud is CLEAR else self.remember(("join", cloud, thrown), work)

    def apply(
        self, op: Op, cloud: Cloud, known: Variables, wanted: frozenset[str]
    ) -> list[tuple[bool, Cloud, int]]:
        """Act on every row. Gives the cloud of the rows that jump, and of those that do not."""
        read = [name for name in cloud.names if name in op.reads]
        kept = [name for name in cloud.names if name in wanted and name not in op.writes]
        written = [name for name in op.writes if name in wanted]
        look, keep = _picker(cloud.names, read), _picker(cloud.names, kept)
        results: dict[Row, tuple[bool, Row]] = {}
        sides: dict[bool, Rows] = {False: {}, True: {}}
        for row, ways in self._read(cloud):
            seen = look(row)
            if seen not in results:
                self.run.spend(cloud.effort)
                variables = known.copy()
                variables.update(zip(read, seen, strict=True))
                results[seen] = bool(op.act(variables)), tuple([variables[n] for n in written])
            jumps, values = results[seen]
            rows, after = sides[jumps], keep(row) + values
            rows[after] = rows.get(after, 0) + ways
        names = (*kept, *written)
        return [(jumps, *self.cloud(names, rows)) for jumps, rows in sides.items() if rows]
