"""Carries every state of a rule through its operations.

The earliest operation at which states wait always goes next, so the two sides of an `if` have
both arrived, and merged, before anything after it is worked out.
"""

from math import gcd, lcm

from refgen import limits
from refgen.engine.hands import Hand
from refgen.engine.odds.acting import act
from refgen.engine.odds.faces import face_tests
from refgen.engine.odds.findings import FaceTests
from refgen.engine.odds.flow import Flow
from refgen.engine.odds.hidden import NONE_HIDDEN, Store, without
from refgen.engine.odds.pools import PartlySeenPool
from refgen.engine.odds.spreads import OddsLimitError, Row, Rows, Spread, effort, too_many_states
from refgen.engine.odds.states import States
from refgen.engine.program import Op
from refgen.engine.rulebook import Call, CompiledRule
from refgen.engine.run import Run
from refgen.engine.throws import DiceToss, Exploding, Pool, Toss
from refgen.expressions.closures import RUN, Variables
from refgen.problems import LimitError, RuleError, located
from refgen.values.dice import Ways

# A pool that falls in more ways than this has its faces grouped where the rule allows.
LARGE_POOL = 150


class Oddsmaker:
    """Remembers the odds of each call, until they add up to more outcomes than STATES."""

    def __init__(self) -> None:
        self._flows: dict[tuple[CompiledRule, tuple[str, ...]], Flow] = {}
        self._known: dict[Call, Rows] = {}
        self._size = 0
        self._tests: dict[tuple[Op, str], FaceTests | None] = {}
        # The exploding dice behind the odds of each call that has any.
        self.exploded: dict[Toss, set[Exploding]] = {}

    def ways(self, run: Run, call: Call, stores: dict[str, Store] | None = None) -> Rows:
        """The ways of each row of outputs. Within a question, a rule's calls share one store."""
        if (ways := self._known.get(call)) is None:
            ways = self._work_out(call, run, stores or {})
            self._size += len(ways)
            if self._size > limits.STATES:
                self._known, self._size = {}, len(ways)
            self._known[call] = ways
        return ways

    def flow(self, rule: CompiledRule, rolled: tuple[str, ...]) -> Flow:
        if (rule, rolled) not in self._flows:
            self._flows[rule, rolled] = Flow(rule, rolled)
        return self._flows[rule, rolled]

    def face_tests(self, flow: Flow, start: Op, name: str) -> FaceTests | None:
        if (start, name) not in self._tests:
            self._tests[start, name] = face_tests(flow, start, name, self._tests_of_input)
        return self._tests[start, name]

    def _tests_of_input(self, rule: CompiledRule, name: str) -> FaceTests | None:
        flow = self.flow(rule, ())
        return self.face_tests(flow, flow.start, name)

    def _work_out(self, call: Call, run: Run, stores: dict[str, Store]) -> Rows:
        rule, inputs = call.rule, call.inputs
        rolled = tuple(name for name in rule.dice if name not in inputs)
        if not (rolled or rule.has_roll_step):
            return {tuple(rule.run(run, inputs).values()): 1}
        flow = self.flow(rule, rolled)
        if rule.rule.name not in stores:
            stores[rule.rule.name] = Store(run, flow.has_words)
        walk = _OddsWalk(self, flow, stores)
        rows = walk.outcomes(inputs)
        if walk.exploded:
            self.exploded[call] = walk.exploded
        return rows


class _OddsWalk:
    def __init__(self, maker: Oddsmaker, flow: Flow, stores: dict[str, Store]) -> None:
        self.maker, self.flow, self.stores = maker, flow, stores
        self.store = stores[flow.rule.rule.name]
        self.run = self.store.run
        self._waiting: dict[Op, States] = {}
        self.exploded: set[Exploding] = set()

    def outcomes(self, inputs: Variables) -> Rows:
        flow, waiting = self.flow, self._waiting
        self._at(flow.start, 1)[0].add({**inputs, RUN: self.run}, NONE_HIDDEN, 1)
        while True:
            op = min(waiting, key=flow.order.__getitem__)
            states = waiting.pop(op)
            try:
                states.check_digits()
                if op is flow.end:
                    return self._finish(states)
                (self._roll if op.kind == "roll" else self._act)(op, states)
            except RuleError as error:
                raise located(self._advised(error, op), op.place) from None
            for empty in [op for op, states in waiting.items() if not states]:
                del waiting[empty]

    def _advised(self, error: RuleError, op: Op) -> RuleError:
        """Past a limit of the odds, say what to narrow."""
        if isinstance(error, LimitError) and self.run.left < 0:
            error = OddsLimitError(f"These odds take over {self.run.work:,} steps, the limit.")
        if isinstance(error, OddsLimitError):
            return LimitError(f"{error} {self.flow.advice(op)}")
        return error

    def _at(self, op: Op | None, denominator: int) -> tuple[States, int]:
        """The states that wait at an operation, and the factor for weights that join them."""
        assert op
        if op not in self._waiting:
            self._waiting[op] = States(self.flow.live[op], self.store, denominator)
        return self._waiting[op], self._waiting[op].admit(denominator)

    def _charge(self, states: States) -> None:
        known, _, weight = next(iter(states))
        self.run.spend(5 + len(states) * effort(map(known.get, states.live), weight))

    def _act(self, op: Op, states: States) -> None:
        self._charge(states)
        sides = [self._at(after, states.denominator) for after in (op.next, op.jump) if after]
        wanted = frozenset().union(*(side.live for side, _ in sides))
        parts = self.flow.parts[op]
        for known, hidden, weight in states:
            for jumps, after, left, factor in act(self.store, parts, known, hidden, wanted):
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
        for (known, hidden, weight), dice in thrown:
            hidden, factor = self.store.keep(hidden, earlier)
            weight *= factor * scale * (total // dice.total)
            after.add(without(known, op.writes), self.store.beside(hidden, dice), weight)

    def _revealed(self, states: States, names: frozenset[str]) -> States:
        """The states with these variables known.

        Those that differ only in what is hidden become fully known, or they would never merge.
        """
        crowded = states.crowded()
        if not crowded and all(hidden.holds.isdisjoint(names) for _, hidden, _ in states):
            return states
        revealed = States(states.live, self.store, states.denominator)
        for known, hidden, weight in states:
            shown = self.store.reveal(hidden, hidden.holds if id(known) in crowded else names)
            for values, left, ways in shown:
                revealed.add(known | values, left, weight * ways)
        return revealed

    def _face_tests(self, op: Op, states: States) -> FaceTests | None:
        """What is asked of a pool's faces, if the pool is large enough for that to matter."""
        assert op.next
        for known, _, _ in () if op.until else states:
            toss = op.draws[0][1](known)
            if not isinstance(toss, Pool | Hand):
                break
            if toss.size > LARGE_POOL:
                return self.maker.face_tests(self.flow, op.next, op.writes[0])
        return None

    def _thrown(self, op: Op, known: Variables, tests: FaceTests | None) -> Spread:
        if op.until:
            key = self._key(op, known, op.reads)
            spread, tosses = self.store.remember(key, lambda: self._conditional(op, known))
            for each in tosses:
                self._note_explosions(each)
            return spread
        toss = op.draws[0][1](known)
        if tests and isinstance(toss, Pool | Hand):
            key = self._key((op, toss), known, tests.reads)
            seen = self.store.remember(key, lambda: tests.simplify(toss, known))
            return self._spread_of(op.writes[0], seen)
        return self._spread_of(op.writes[0], toss)

    def _key(self, work: object, known: Variables, reads: frozenset[str]) -> Row:
        values = tuple(map(known.get, reads))
        return work, values, self.store.marks(values)

    def _spread_of(self, name: str, toss: Toss | PartlySeenPool) -> Spread:
        def work() -> Spread:
            ways = self._ways(toss)
            self.run.spend(len(ways) // 4)
            rows = {(value,): each for value, each in ways.items()}
            return self.store.spreads.thrown((name,), rows)

        spread = self.store.remember((name, toss), work)
        self._note_explosions(toss)
        return spread

    def _note_explosions(self, toss: Toss | PartlySeenPool) -> None:
        if isinstance(toss, Exploding):
            self.exploded.add(toss)
        elif self.maker.exploded and isinstance(toss, Call):
            self.exploded.update(self.maker.exploded.get(toss, ()))

    def _ways(self, toss: Toss | PartlySeenPool) -> Ways:
        if isinstance(toss, DiceToss | PartlySeenPool):
            return toss.ways(self.run)
        assert isinstance(toss, Call)
        rule, rows = toss.rule, self.maker.ways(self.run, toss, self.stores).items()
        return {rule.result(dict(zip(rule.rule.outputs, r, strict=True))): n for r, n in rows}

    def _conditional(self, op: Op, known: Variables) -> tuple[Spread, set[Toss]]:
        """The throws of a step that stand, and all that was tossed for them.

        Rolling again leaves them in the same proportions.
        """
        assert op.until
        throws, tossed = [(known, 1)], set[Toss]()
        for name, make in op.draws:
            tosses = [make(variables) for variables, _ in throws]
            throws = self._each_with(throws, name, tosses)
            tossed.update(tosses)
        rows: Rows = {}
        for variables, ways in throws:
            if op.until(variables):
                row = tuple([variables[name] for name in op.writes])
                rows[row] = rows.get(row, 0) + ways
        if not rows:
            raise RuleError("No throw can meet this 'until', so it would be rolled for ever.")
        return self.store.spreads.thrown(op.writes, rows), tossed

    def _each_with(
        self, throws: list[tuple[Variables, int]], name: str, tosses: list[Toss]
    ) -> list[tuple[Variables, int]]:
        spreads = [self._spread_of(name, toss) for toss in tosses]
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
            row = tuple(self.flow.rule.outputs(known).values())
            rows[row] = rows.get(row, 0) + weight
        factor = gcd(*rows.values())
        return {row: ways // factor for row, ways in rows.items()}
