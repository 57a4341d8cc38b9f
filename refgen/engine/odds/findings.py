"""What a rule was found to see of a pool, and the simpler pool that gives it the same odds."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from refgen.engine.hands import Hand
from refgen.engine.odds.pools import PartlySeenPool
from refgen.engine.rolls import die_of
from refgen.engine.rulebook import CompiledRule, Rulebook
from refgen.engine.throws import Pool
from refgen.expressions.closures import RUN, Compiled, Variables
from refgen.frozen import frozen
from refgen.problems import RuleError
from refgen.values.runtime import Value

# One question about a face.
Ask = Callable[[Variables, Value], object]
# What another rule asks of the faces that it is given as one of its inputs.
TestsOfInput = Callable[[CompiledRule, str], "FaceTests | None"]


class SeesFaces(Exception):
    """Something depends on more than questions about single faces."""


@frozen
class Window:
    """Places that are picked from a pool whatever their faces, as in `pool[:3]` or `max(pool)`."""

    node: ast.expr
    pick: Compiled = field(compare=False)
    reads: frozenset[str]


@dataclass
class Findings:
    book: Rulebook
    tests_of_input: TestsOfInput
    # Whether questions about faces are noted. If not, to ask about a face is to see it.
    asking: bool
    tests: list[Ask] = field(default_factory=list)
    # Each window that is seen, and whether only its sum is.
    windows: list[tuple[Window, bool]] = field(default_factory=list)
    reads: set[str] = field(default_factory=set)
    # Among other values, faces that answer alike may yet sort differently.
    mixed: bool = False
    ordered: bool = False

    def see(self, window: Window | None, summed: bool = False) -> None:
        if not window or (isinstance(window.node, ast.Name) and not summed):
            raise SeesFaces
        self.windows.append((window, summed))
        self.reads |= window.reads


@frozen
class FaceTests:
    pool: str
    found: Findings
    # What they read that is set only after the roll, to be worked out ahead of time.
    ahead: list[tuple[str, Compiled]]
    reads: frozenset[str]

    def _later(self, variables: Variables) -> Variables:
        variables[RUN].spend(len(self.ahead) + len(self.found.tests))
        variables = variables.copy()
        for name, value in self.ahead:
            variables[name] = value(variables)
        return variables

    def answers(self, variables: Variables, face: Value) -> list[object]:
        variables = self._later(variables)
        return [ask(variables, face) for ask in self.found.tests]

    def simplify(self, pool: Pool | Hand, variables: Variables) -> Pool | Hand | PartlySeenPool:
        if isinstance(pool, Hand) and not (pool.is_ranked and pool.count):
            return pool
        sides = pool.sides if isinstance(pool, Hand) else die_of(pool.type).ways.items()
        # Only neighbours are joined, so the pool stays in order.
        alike = groupby(sides, lambda side: self.answers(variables, side[0]))
        try:
            runs = tuple(tuple(run) for _, run in alike)
            sums = frozenset(self._sums(pool.count, self._later(variables)))
        except RuleError:
            return pool
        if not sums:
            return replace(pool, sides=tuple((run[0][0], sum(n for _, n in run)) for run in runs))
        if sums.issuperset((place,) for place in range(pool.count)):
            return pool
        return PartlySeenPool(pool.count, runs, sums, is_drawn=isinstance(pool, Hand))

    def _sums(self, count: int, variables: Variables) -> Iterator[tuple[int, ...]]:
        # Minus each place is a list in the pool's own order, so a window picks the same from it.
        variables[self.pool] = tuple(range(0, -count, -1))
        for window, summed in self.found.windows:
            picked = window.pick(variables)
            places = [-each for each in picked] if isinstance(picked, tuple) else [-picked]
            yield from [tuple(places)] if summed else zip(places, strict=True)
