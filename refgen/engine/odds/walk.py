"""Carries every state of a rule through its operations."""

from __future__ import annotations

from math import gcd, lcm
from typing import TYPE_CHECKING

from refgen import limits
from refgen.engine.odds.acting import act
from refgen.engine.odds.clouds import CLEAR, Sky, without
from refgen.engine.odds.faces import FaceTests
from refgen.engine.odds.plan import Plan
from refgen.engine.odds.pools import Glimpsed
from refgen.engine.odds.spreads import Rows, Sprawl, Spread, effort, too_many_states
from refgen.engine.odds.states import States
from refgen.engine.program import Draw, Op
from refgen.engine.run import Run
from refgen.engine.throws import Pool, Toss
from refgen.expressions.closures import RUN, Variables
from refgen.problems import LimitError, RuleError, located

if TYPE_CHECKING:
    from refgen.engine.rulebook import Call, CompiledRule

# A pool that falls in more ways than this has its faces grouped where the rule allows.
LARGE_POOL = 150


class Oddsmaker:
    """Remembers the odds of each call, until they add up to more outcomes than STATES."""

    def __init__(self) -> None:
        self._plans: dict[tuple[CompiledRule, tuple[str, ...]], Plan] = {}
        self._known: dict[Call, Rows] = {}
        self._size = 0

    def ways(self, call: Call, run: Run) -> Rows:
        """The ways of each row of outputs, in lowest terms."""
        if (ways := self._known.get(call)) is None:
            ways = self._work_out(call.rule, call.inputs, run)
            self._size += len(ways)
            if self._size > limits.STATES:
                self._known, self._size = {}, len(ways)
            self._known[call] = ways
        return ways

    def plan(self, rule: CompiledRule, rolled: tuple[str, ...]) -> Plan:
        if (rule, rolled) not in self._plans:
            self._plans[rule, rolled] = Plan(rule, rolled)
        return self._plans[rule, rolled]

    def _work_out(self, rule: CompiledRule, inputs: Variables, run: Run) -> Rows:
        rolled = tuple(name for name in rule.dice if name not in inputs)
        if not (rolled or rule.has_roll_step):
            return {tuple(rule.run(run, inputs).values()): 1}
        if rule.rule.name not in run.skies:
            run.skies[rule.rule.name] = Sky(run)
        return _Walk(self.plan(rule, rolled), run.skies[rule.rule.name]).outcomes(inputs)


class _Walk:
    def __init__(self, plan: Plan, sky: Sky) -> None:
        self.plan, self.sky, self.run = plan, sky, sky.run
        self._waiting: dict[Op, States] = {}

    def outcomes(self, inputs: Variables) -> Rows:
        plan, waiting = self.plan, self._waiting
        self._at(plan.start, 1)[0].add({**inputs, RUN: self.run}, CLEAR, 1)
        while True:
            op = min(waiting, key=plan.order.__getitem__)
            states = waiting.pop(op)
            try:
                states.check_digits()
                if op is plan.end:
                    return self._finish(states)
                (self._roll if op.kind == "roll" else self._act)(op, states)
            except RuleError as error:
                raise located(self._advised(error, op), op.place) from None
            for empty in [op for op, states in waiting.items() if not states]:
                del waiting[empty]

    def _advised(self, error: RuleError, op: Op) -> RuleError:
        """Past a limit of the odds, say what to narrow."""
        if isinstance(error, LimitError) and self.run.left < 0:
            error = Sprawl(f"These odds take over {self.run.work:,} steps, the limit.")
        return LimitError(f"{error} {self.plan.advice(op)}") if isinstance(error, Sprawl) else error

    def _at(self, op: Op | None, denominator: int) -> tuple[States, int]:
        """The states that wait at an operation, and the factor for weights that join them."""
        assert op
        if op not in self._waiting:
            self._waiting[op] = States(self.plan.live[op], self.sky, denominator)
        return self._waiting[op], self._waiting[op].admit(denominator)

    def _charge(self, states: States) -> None:
        known, _, weight = next(iter(states))
        self.run.spend(5 + len(states) * effort(map(known.get, states.live), weight))

    def _act(self, op: Op, states: States) -> None:
        self._charge(states)
        sides = [self._at(after, states.denominator) for after in (op.next, op.jump) if after]
        wanted = frozenset().union(*(side.live for side, _ in sides))
        reading = self.plan.reading[op]
        for known, cloud, weight in states:
            for jumps, after, left, factor in act(self.sky, reading, known, cloud, wanted):
                side, scale = sides[jumps]
                side.add(after, left, weight * factor * scale)

    def _roll(self, op: Op, waiting: States) -> None:
        states = self._revealed(waiting, op.reads)
        self._charge(states)
        if tests := self._face_tests(op, states):
            states = self._revealed(states, tests.reads)
        thrown = [(state, self._thrown(op, state[0], tests)) for state in states]
        total = lcm(*{dice.total for _, dice in thrown})
        after, scale = self._at(op.next, states.denominator * total)
        wanted = frozenset(after.live)
        earlier = wanted.difference(op.writes)
        for (known, cloud, weight), dice in thrown:
            cloud, factor = self.sky.keep(cloud, earlier)
            weight *= factor * scale * (total // dice.total)
            after.add(without(known, op.writes), self.sky.beside(cloud, dice), weight)

    def _revealed(self, states: States, names: frozenset[str]) -> States:
        """The states with these variables known.

        Those that differ only in their clouds become fully known, or they would never merge.
        """
        crowded = states.crowded()
        if not crowded and all(cloud.holds.isdisjoint(names) for _, cloud, _ in states):
            return states
        revealed = States(states.live, self.sky, states.denominator)
        for known, cloud, weight in states:
            shown = self.sky.reveal(cloud, cloud.holds if id(known) in crowded else names)
            for values, left, ways in shown:
                revealed.add(known | values, left, weight * ways)
        return revealed

    def _face_tests(self, op: Op, states: States) -> FaceTests | None:
        """What is asked of a pool's faces, if the pool is large enough for that to matter."""
        assert op.next
        for known, _, _ in () if op.until else states:
            toss = op.draws[0][1](known)
            if not isinstance(toss, Pool):
                break
            if toss.size > LARGE_POOL:
                return self.plan.face_tests(op.next, op.writes[0])
        return None

    def _thrown(self, op: Op, known: Variables, tests: FaceTests | None) -> Spread:
        if op.until:
            key = (op, *map(known.get, op.reads))
            return self.sky.remember(key, lambda: self._conditional(op, known))
        toss = op.draws[0][1](known)
        if tests and isinstance(toss, Pool):
            key = (op, toss, *map(known.get, tests.reads))
            seen = self.sky.remember(key, lambda: tests.simplify(toss, known))
            return self._spread_of(op.writes[0], seen)
        return self._spread_of(op.writes[0], toss)

    def _spread_of(self, name: str, toss: Toss | Glimpsed) -> Spread:
        def work() -> Spread:
            ways = toss.ways(self.run)
            self.run.spend(len(ways) // 4)
            return self.sky.spreads.spread(
                (name,), {(value,): each for value, each in ways.items()}
            )[0]

        return self.sky.remember((name, toss), work)

    def _conditional(self, op: Op, known: Variables) -> Spread:
        """The throws of a step that stand. Rolling again leaves them in the same proportions."""
        assert op.until
        throws = [(known, 1)]
        for draw in op.draws:
            throws = self._each_with(throws, draw)
        rows: Rows = {}
        for variables, ways in throws:
            if op.until(variables):
                row = tuple([variables[name] for name in op.writes])
                rows[row] = rows.get(row, 0) + ways
        if not rows:
            raise RuleError("No throw can meet this 'until', so it would be rolled for ever.")
        return self.sky.spreads.spread(op.writes, rows)[0]

    def _each_with(
        self, throws: list[tuple[Variables, int]], draw: Draw
    ) -> list[tuple[Variables, int]]:
        name, toss = draw
        spreads = [self._spread_of(name, toss(variables)) for variables, _ in throws]
        size = sum(len(spread.rows) for spread in spreads)
        if size > limits.STATES:
            raise too_many_states()
        self.run.spend(size)
        total = lcm(*{spread.total for spread in spreads})
        return [
            (variables | {name: value}, ways * each * (total // spread.total))
            for (variables, ways), spread in zip(throws, spreads, strict=True)
            for (value,), each in spread.rows.items()
        ]

    def _finish(self, waiting: States) -> Rows:
        states = self._revealed(waiting, frozenset(waiting.live))
        self._charge(states)
        rows: Rows = {}
        for known, _, weight in states:
            row = tuple(self.plan.rule.outputs(known).values())
            rows[row] = rows.get(row, 0) + weight
        factor = gcd(*rows.values())
        return {row: ways // factor for row, ways in rows.items()}
