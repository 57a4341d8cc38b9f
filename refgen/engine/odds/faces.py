"""Finds what a rule can see of a pool, so that falls that look the same are counted as one.

Twenty d6 fall in 53,130 ways, but in 21 for a rule that only asks which are 4 or more, and in 101
for one that adds them up. This follows the pool through the later steps, noting the questions that
they put to single faces, and the places in the pool whose faces they add up or read.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TYPE_CHECKING

from refgen.engine.odds.pools import Glimpsed
from refgen.engine.odds.uses import Findings, SeesFaces, Uses, Window
from refgen.engine.program import Op
from refgen.engine.throws import Pool
from refgen.expressions.closures import RUN, Compiled, Variables
from refgen.expressions.syntax import free_names
from refgen.problems import RuleError
from refgen.values.runtime import Value

if TYPE_CHECKING:
    from refgen.engine.odds.plan import Plan

# A variable, whether it is a list of faces or one face, and where in the pool it came from.
# The pool's own variable has no window.
_Holder = tuple[str, bool, Window | None]


@dataclass(frozen=True)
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

    def simplify(self, pool: Pool, variables: Variables) -> Pool | Glimpsed:
        assert pool.type.die
        # Only neighbours are joined, so the pool stays in order.
        alike = groupby(pool.type.die.ways.items(), lambda side: self.answers(variables, side[0]))
        try:
            runs = tuple(tuple(run) for _, run in alike)
            sums = frozenset(self._sums(pool.count, self._later(variables)))
        except RuleError:
            return pool
        if not sums:
            return replace(pool, sides=tuple((run[0][0], sum(n for _, n in run)) for run in runs))
        if sums.issuperset((place,) for place in range(pool.count)):
            return pool
        return Glimpsed(pool.count, runs, sums)

    def _sums(self, count: int, variables: Variables) -> Iterator[tuple[int, ...]]:
        # Minus each place is a list in the pool's own order, so a window picks the same from it.
        variables[self.pool] = tuple(range(0, -count, -1))
        for window, summed in self.found.windows:
            picked = window.pick(variables)
            places = [-each for each in picked] if isinstance(picked, tuple) else [-picked]
            yield from [tuple(places)] if summed else zip(places, strict=True)


def face_tests(plan: Plan, start: Op, name: str) -> FaceTests | None:
    """What is seen of the faces that `name` holds on the way into `start`."""
    # Questions may turn on a later throw. The places that they are put to may still be few.
    for asking in (True, False):
        follower = _Follower(plan, Findings(plan.rule.book.quiet, asking))
        with suppress(SeesFaces):
            follower.follow(start, name)
            return follower.ready(start, name)
    return None


class _Follower:
    """Follows the faces through each variable that they pass to."""

    def __init__(self, plan: Plan, found: Findings) -> None:
        self.plan, self.found = plan, found
        self.passed: set[Op] = set()

    def follow(self, start: Op, pool: str) -> None:
        due: list[tuple[Op, _Holder]] = [(start, (pool, True, None))]
        seen = set()
        while due:
            op, holder = item = due.pop()
            if item in seen or holder[0] not in self.plan.needs[op]:
                continue
            seen.add(item)
            self.passed.add(op)
            holders = [] if holder[0] in op.writes else [holder]
            holders += self._passed_on(op, holder) if holder[0] in op.reads else []
            due += [(after, each) for after in (op.next, op.jump) if after for each in holders]
        if self.found.mixed and self.found.ordered and self.found.tests:
            raise SeesFaces

    def ready(self, start: Op, pool: str) -> FaceTests:
        """The tests are made at the roll, so what they read must be known by then."""
        writers = Counter(name for op in self.passed for name in op.writes)
        writers[pool] += 2
        wanted = set(self.found.reads)
        straight, early = list(self._straight_on(start)), set()
        ahead: list[tuple[str, Compiled]] = []
        for index, op in reversed(list(enumerate(straight))):
            name = op.writes[0] if op.kind == "set" else ""
            if name in wanted and writers[name] == 1:
                if any(name in before.reads for before in straight[: index + 1]):
                    raise SeesFaces
                ahead.insert(0, (name, self.found.book.compiler.compile(op.expressions[0])))
                wanted |= op.reads
                early.add(name)
        if not (wanted - early).isdisjoint(writers):
            raise SeesFaces
        return FaceTests(pool, self.found, ahead, frozenset(wanted - early))

    def _straight_on(self, op: Op | None) -> Iterator[Op]:
        while op and op in self.passed and not op.jump:
            yield op
            op = op.next

    def _passed_on(self, op: Op, holder: _Holder) -> Iterator[_Holder]:
        name, is_list, source = holder
        if op.kind == "take" and len(op.writes) == 2:
            yield from ((op.writes[0], False, source), (op.writes[1], True, source))
        elif name in op.uses and op.kind != "count":
            self.found.see(source)
        for expression in op.expressions:
            uses = Uses(expression, self.found)
            for node in (node for node in free_names(expression.tree) if node.id == name):
                window = source or uses.window(node)
                if not source and uses.is_summed(window):
                    self.found.see(window, summed=True)
                    continue
                try:
                    if not is_list:
                        uses.of_face(node)
                    elif uses.of_list(node):
                        if op.kind not in ("set", "queue"):
                            raise SeesFaces
                        yield op.writes[0], True, window
                except SeesFaces:
                    self.found.see(window)
