"""Turns a procedure into a graph of small operations, which both play and odds follow.

    - if: hits > 2               test ─ yes ─► set morale ─┐
      then: [set: morale = 0]      └─── no ────────────────┴─► end

Play takes one set of variables along one path; odds take every state along every path. A traced
program has notes between its operations, so a play that nobody reads pays nothing for its trace.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal, assert_never

from refgen import limits
from refgen.engine.narrator import Narrator
from refgen.engine.throws import MakeToss
from refgen.expressions.closures import RUN, Compiler, Variables, unpack
from refgen.expressions.syntax import Expression
from refgen.frozen import frozen
from refgen.model.rules import Rule
from refgen.model.steps import Line, Step, step_expressions
from refgen.problems import LimitError, Place, RuleError, counted, located
from refgen.values.runtime import items, quoted, whole

Act = Callable[[Variables], object]
# A variable, and what is thrown for it.
Draw = tuple[str, MakeToss]


@dataclass(eq=False, slots=True)
class Op:
    """`act` changes the variables. When it gives a true value `jump` follows, else `next`."""

    kind: Literal["set", "test", "pick", "roll", "queue", "take", "count", "note", "body", "end"]
    act: Act
    place: Place
    next: Op | None = None
    jump: Op | None = None
    expressions: Sequence[Expression] = ()
    # What it reads besides its expressions.
    uses: tuple[str, ...] = ()
    writes: tuple[str, ...] = ()
    # A roll's throws, and the condition under which they stand.
    draws: Sequence[Draw] = ()
    until: Act | None = None
    reads: frozenset[str] = field(init=False)

    def __post_init__(self) -> None:
        self.reads = frozenset(self.uses).union(*(each.reads for each in self.expressions))


def assignment(
    name: str, value: Act, source: Expression, place: Place, after: Op | None = None
) -> Op:
    def assign(variables: Variables) -> None:
        variables[name] = value(variables)

    return Op("set", assign, place, after, expressions=[source], writes=(name,))


def follow(start: Op, variables: Variables) -> None:
    """Play from one operation to the end."""
    op: Op | None = start
    steps = 0
    try:
        while op:
            steps += 1
            if steps == 100:
                variables[RUN].spend(steps)
                steps = 0
            op = op.jump if op.act(variables) else op.next
    except RuleError as error:
        raise located(error, op.place if op else None) from None
    variables[RUN].spend(steps)


@frozen
class _Within:
    """What lies around a step."""

    ref: str
    # Whether a step around it is printed.
    printed: bool = False
    # The notes that close each passage of the trace that is open, outermost first.
    closers: tuple[Act, ...] = ()
    # Where `break_if` leads, and how many passages stay open there.
    exit: Op | None = None
    outside_loop: int = 0


class Program:
    """Built from the end backwards, so each operation is made after the one that follows it."""

    def __init__(
        self,
        rule: Rule,
        compiler: Compiler,
        toss: Callable[[Line], MakeToss],
        narrator: Narrator | None = None,
    ) -> None:
        self.rule, self.toss, self.narrator = rule, toss, narrator
        self.compile, self.exercised = compiler.compile, compiler.exercised
        self.ops: list[Op] = []
        self.end = self.add(Op("end", lambda _: None, rule.place, uses=tuple(rule.outputs)))

    def add(self, op: Op) -> Op:
        self.ops.append(op)
        return op

    def lower(self, steps: Sequence[Step]) -> Op:
        return self._steps(steps, self.end, _Within(self.rule.ref))

    def lower_within(self, steps: Sequence[Step], after: Op, ref: str) -> Op:
        """For steps that stand in something printed, such as a box of a flowchart."""
        return self._steps(steps, after, _Within(ref, printed=True))

    def _steps(self, steps: Sequence[Step], after: Op, within: _Within) -> Op:
        for step in reversed(steps):
            printed = within.printed or bool(step.text)
            here = replace(within, ref=step.ref or within.ref, printed=printed)
            if self.narrator:
                closer = partial(self.narrator.end, step, True)
                here = replace(here, closers=(*here.closers, closer))
            after = self._step(step, after, here)
            if self.narrator:
                after = self.note(partial(self.narrator.begin, step, here.ref), after)
        return after

    def _step(self, step: Step, after: Op, within: _Within) -> Op:
        match step.action:
            case "if" | "break_if" | "stop_if":
                return self._choice(step, after, within)
            case "each" | "repeat":
                return self.mark(id(step), self._loop(step, after, within))
            case "text" | "set" | "roll":
                return self.mark(id(step), self._lines(step, self._end(step, after), within))
        assert_never(step.action)

    def note(self, act: Act, after: Op) -> Op:
        return self.add(Op("note", act, after.place, after))

    def mark(self, what: int, after: Op) -> Op:
        exercised = self.exercised
        return after if exercised is None else self.note(lambda _: exercised.add(what), after)

    def _end(self, step: Step, after: Op, applied: bool = True) -> Op:
        if self.narrator and not applied:
            return self.note(lambda variables: variables[RUN].account.pass_over(), after)
        return self.note(partial(self.narrator.end, step, False), after) if self.narrator else after

    def test(self, condition: Expression, holds: Op, fails: Op) -> Op:
        place = condition.source.place
        return self.add(Op("test", self.compile(condition), place, fails, holds, [condition]))

    def _lines(self, step: Step, after: Op, within: _Within) -> Op:
        if step.guard:
            return self._until(step, after)
        for line in reversed(step.lines):
            if step.action == "roll":
                after = self.roll(line.name, self.toss(line), line.expressions, after)
                after.place = line.place
                continue
            if self.narrator and self.narrator.tells(line, within.printed):
                after = self.note(partial(self.narrator.value, line.name, within.printed), after)
            (value,) = line.expressions
            after = self.add(assignment(line.name, self.compile(value), value, line.place, after))
        return after

    def roll(self, name: str, toss: MakeToss, reads: Sequence[Expression], after: Op) -> Op:
        def throw(variables: Variables) -> None:
            variables[name] = toss(variables).play(variables[RUN], name)

        op = Op("roll", throw, self.rule.place, after, None, reads, (), (name,), [(name, toss)])
        return self.add(op)

    def _until(self, step: Step, after: Op) -> Op:
        assert step.guard
        draws = [(line.name, self.toss(line)) for line in step.lines]
        stands = self.compile(step.guard)

        def throw(variables: Variables) -> None:
            run = variables[RUN]
            for _ in range(limits.LOOP_PASSES):
                run.spend(len(draws))
                # A rejected throw leaves nothing behind for the next one to read.
                attempt = dict(variables)
                for name, toss in draws:
                    attempt[name] = toss(attempt).play(run, name)
                if stands(attempt):
                    variables.update(attempt)
                    return
                if run.account:
                    run.account.add(run.account.language.say("That does not stand: roll again"))
            raise LimitError(f"'until' has not held in {limits.LOOP_PASSES:,} throws, the limit.")

        names = tuple(dict.fromkeys(name for name, _ in draws))
        reads = step_expressions(step)
        op = self.add(Op("roll", throw, step.place, after, None, reads, (), names, draws, stands))
        # What the step reads of its own throws is not needed from before it.
        op.reads = step.guard.reads
        for line in reversed(step.lines):
            op.reads = (op.reads - {line.name}).union(*(each.reads for each in line.expressions))
        return op

    def _choice(self, step: Step, after: Op, within: _Within) -> Op:
        assert step.subject
        fails = self._end(step, after, applied=bool(step.otherwise))
        fails = self.mark(-id(step), self._steps(step.otherwise, fails, within))
        if step.action == "if":
            holds = self._steps(step.steps, self._end(step, after), within)
        else:
            holds, closers = self.end, within.closers
            if step.action == "break_if" and within.exit:
                holds, closers = within.exit, closers[within.outside_loop :]
            # Close each passage that is left. The last is this step's own, which `_end` closes.
            for closer in closers[:-1]:
                holds = self.note(closer, holds)
            holds = self._end(step, holds)
        return self.test(step.subject, self.mark(id(step), holds), fails)

    def _loop(self, step: Step, after: Op, within: _Within) -> Op:
        """The test comes last, so that in odds every state ends a pass before any starts one."""
        assert step.subject
        left, place = f"$left{len(self.ops)}", step.subject.source.place
        done = self._end(step, after)
        if step.guard:
            again = self.test(step.guard, done, done)
        else:
            again = self.add(Op("count", lambda v: v[left], place, done, uses=(left,)))
        inside = replace(within, exit=done, outside_loop=len(within.closers))
        body = again
        if narrator := self.narrator:
            closer = partial(narrator.end_pass, step, True)
            inside = replace(inside, closers=(*inside.closers, closer))
            body = self.note(partial(narrator.end_pass, step, False), body)
        body = self._steps(step.steps, body, inside)
        if narrator:
            body = self.note(partial(narrator.begin_pass, step), body)
        start, take = (self._each if step.action == "each" else self._repeat)(step, left)
        again.jump = self.add(Op("take", take, place, body, None, (), (left,), (*step.names, left)))
        return self.add(Op("queue", start, place, again, None, [step.subject], (), (left,)))

    def _each(self, step: Step, left: str) -> tuple[Act, Act]:
        assert step.subject
        values, names = self.compile(step.subject), list(step.names)

        def start(variables: Variables) -> None:
            variables[left] = variables[RUN].queue(items(values(variables)), step)

        def take(variables: Variables) -> None:
            rest = variables[left]
            variables.update(unpack(names, rest.item))
            variables[left] = rest.rest

        return start, take

    def _repeat(self, step: Step, left: str) -> tuple[Act, Act]:
        assert step.subject
        count = self.compile(step.subject)

        def start(variables: Variables) -> None:
            variables[left] = passes = whole(count(variables))
            if passes < 0:
                raise RuleError(f"A loop cannot make {passes} passes. Use max(0, …).")
            if passes > limits.LOOP_PASSES:
                most = counted(limits.LOOP_PASSES, "time")
                raise LimitError(f"A loop repeats at most {most}, not {quoted(passes)}.")

        def take(variables: Variables) -> None:
            if not variables[left]:
                raise RuleError(
                    "This loop has run out of passes while its 'while' still holds. "
                    "Raise 'repeat', or leave by 'break_if' if it may stop early."
                )
            variables[left] -= 1

        return start, take
