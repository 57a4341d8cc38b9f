"""Carries every state of a rule through its operations."""

from __future__ import annotations

from collections.abc import Iterator
from math import gcd, lcm
from typing import TYPE_CHECKING

from refgen import limits
from refgen.engine.odds.clouds import CLEAR, Cloud, Rows, Sky, Sprawl, effort, too_many_states
from refgen.engine.odds.plan import Plan
from refgen.engine.odds.reading import Reading
from refgen.engine.odds.states import States
from refgen.engine.program import Draw, Op
from refgen.engine.run import Run
from refgen.engine.throws import Pool, Toss
from refgen.expressions.closures import RUN, Variables
from refgen.problems import LimitError, RuleError, listed, located

if TYPE_CHECKING:
    from refgen.engine.rulebook import Call, CompiledRule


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

    def _work_out(self, rule: CompiledRule, inputs: Variables, run: Run) -> Rows:
        rolled = tuple(name for name in rule.dice if name not in inputs)
        if not (rolled or rule.has_roll_step):
            return {tuple(rule.run(run, inputs).values()): 1}
        if (rule, rolled) not in self._plans:
            self._plans[rule, rolled] = Plan(rule, rolled)
        # The rules that one question calls share their clouds.
        run.sky = run.sky or Sky(run)
        return _Walk(self._plans[rule, rolled], run.sky).outcomes(inputs)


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
        if not isinstance(error, Sprawl):
            return error
        rule = self.plan.rule.rule
        sizes = [
            n for n, type in rule.inputs.items() if type.item or (type.numeric and not type.die)
        ]
        kept = {name for at in (op, op.next or op) for name in self.plan.live[at] if name[0] != "$"}
        advice = f"In {rule.name}, roll fewer dice or make fewer passes"
        advice += f" (see {listed(sizes)})" if sizes else ""
        advice += f", or keep fewer values in {listed(sorted(kept))}." if kept else "."
        return LimitError(f"{error} {advice}")

    def _at(self, op: Op | None, denominator: int) -> tuple[States, int]:
        """The states that wait at an operation, and the factor for weights that join them."""
        assert op
        if op not in self._waiting:
            self._waiting[op] = States(self.plan.live[op], self.sky, denominator)
        return self._waiting[op], self._waiting[op].admit(denominator)

    def _charge(self, states: States) -> None:
        known, _, weight = next(iter(states))
        self.run.spend(2 + len(states) * effort(map(known.get, states.live), weight))

    def _act(self, op: Op, states: States) -> None:
        self._charge(states)
        sides = [self._at(after, states.denominator) for after in (op.next, op.jump) if after]
        wanted = frozenset().union(*(side.live for side, _ in sides))
        reading = self.plan.reading[op]
        for known, cloud, weight in states:
            for jumps, after, left, factor in self._results(reading, known, cloud, wanted):
                side, scale = sides[jumps]
                side.add(after, left, weight * factor * scale)

    def _results(
        self, reading: Reading, known: Variables, cloud: Cloud, wanted: frozenset[str]
    ) -> Iterator[tuple[bool, Variables, Cloud, int]]:
        """Where one state goes: whether it jumps, its variables, its cloud, and a factor."""
        op = reading.op
        if cloud.holds.isdisjoint(op.reads):
            factor = 1
            if op.writes:
                known = known.copy()
                if not cloud.holds.isdisjoint(op.writes):
                    cloud, factor = self.sky.keep(cloud, cloud.holds.difference(op.writes))
            yield bool(op.act(known)), known, cloud, factor
        elif reading.terms and not (op.reads - cloud.holds).isdisjoint(known):
            yield from self._by_terms(*reading.terms, known, cloud, wanted)
        else:
            rest = _without(known, op.writes)
            for jumps, left, factor in self._apply(reading, known, cloud, wanted):
                yield jumps, rest, left, factor

    def _apply(
        self, reading: Reading, known: Variables, cloud: Cloud, wanted: frozenset[str]
    ) -> list[tuple[bool, Cloud, int]]:
        key = (reading, cloud, wanted, reading.gist(cloud.holds, known))
        return self.sky.remember(key, lambda: self.sky.apply(reading.op, cloud, known, wanted))

    def _by_terms(
        self,
        terms: list[Reading],
        whole: Reading,
        known: Variables,
        cloud: Cloud,
        wanted: frozenset[str],
    ) -> Iterator[tuple[bool, Variables, Cloud, int]]:
        """Look at the terms that read the cloud, then work the whole out from what is known."""
        known, factor = known.copy(), 1
        needed = wanted.difference(whole.op.writes) | whole.op.reads
        for index, term in enumerate(terms):
            if cloud.holds.isdisjoint(term.op.reads):
                term.op.act(known)
                continue
            later = needed.union(*(later.op.reads for later in terms[index + 1 :]))
            ((_, cloud, more),) = self._apply(term, known, cloud, later)
            factor *= more
        shown = self.sky.reveal(cloud, whole.op.reads)
        self.run.spend(len(shown))
        for values, left, ways in shown:
            after = known | values
            whole.op.act(after)
            if not left.holds.isdisjoint(whole.op.writes):
                left, more = self.sky.keep(left, left.holds.difference(whole.op.writes))
                ways *= more
            yield False, after, left, factor * ways

    def _roll(self, op: Op, waiting: States) -> None:
        tests = self.plan.face_tests.get(op)
        states = self._revealed(waiting, op.reads | (tests.reads if tests else frozenset()))
        self._charge(states)
        thrown = [(state, self._thrown(op, state[0])) for state in states]
        total = lcm(*{dice.total for _, dice in thrown})
        after, scale = self._at(op.next, states.denominator * total)
        wanted = frozenset(after.live)
        earlier = wanted.difference(op.writes)
        for (known, cloud, weight), dice in thrown:
            weight *= scale * (total // dice.total)
            if not cloud.holds <= earlier:
                cloud, factor = self.sky.keep(cloud, earlier)
                weight *= factor
            after.add(_without(known, op.writes), self.sky.join(cloud, dice), weight)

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
            self.run.spend(len(shown) * cloud.effort)
            for values, left, ways in shown:
                revealed.add(known | values, left, weight * ways)
        return revealed

    def _thrown(self, op: Op, known: Variables) -> Cloud:
        if op.until:
            key = (op, *map(known.get, op.reads))
            return self.sky.remember(key, lambda: self._conditional(op, known))
        toss = op.draws[0][1](known)
        if isinstance(toss, Pool) and (tests := self.plan.face_tests[op]):
            pool, key = toss, (op, toss, *map(known.get, tests.reads))
            toss = self.sky.remember(key, lambda: tests.simplify(pool, known))
        return self._cloud_of(op.writes[0], toss)

    def _cloud_of(self, name: str, toss: Toss) -> Cloud:
        def work() -> Cloud:
            ways = toss.ways(self.run)
            self.run.spend(len(ways) // 4)
            return self.sky.cloud((name,), {(value,): each for value, each in ways.items()})[0]

        return self.sky.remember((name, toss), work)

    def _conditional(self, op: Op, known: Variables) -> Cloud:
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
        return self.sky.cloud(op.writes, rows)[0]

    def _each_with(
        self, throws: list[tuple[Variables, int]], draw: Draw
    ) -> list[tuple[Variables, int]]:
        name, toss = draw
        clouds = [self._cloud_of(name, toss(variables)) for variables, _ in throws]
        size = sum(len(cloud.rows) for cloud in clouds)
        if size > limits.STATES:
            raise too_many_states()
        self.run.spend(size)
        total = lcm(*{cloud.total for cloud in clouds})
        return [
            (variables | {name: value}, ways * each * (total // cloud.total))
            for (variables, ways), cloud in zip(throws, clouds, strict=True)
            for (value,), each in cloud.rows.items()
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


def _without(known: Variables, names: tuple[str, ...]) -> Variables:
    """A variable is in the cloud or known, never both."""
    if known.keys().isdisjoint(names):
        return known
    return {name: value for name, value in known.items() if name not in names}
