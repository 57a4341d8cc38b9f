"""The steps of a procedure."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import field
from typing import Literal

from refgen.expressions.syntax import Expression
from refgen.frozen import frozen
from refgen.model.prose import Prose
from refgen.problems import Place
from refgen.values.types import Type

Action = Literal["text", "set", "roll", "if", "each", "repeat", "break_if", "stop_if"]


@frozen(eq=False)
class Throw:
    """The right side of a `roll` line. Its die is a type, or `die(n)` with n to work out."""

    kind: Literal["die", "explode", "pool", "successes", "draw"]
    # None for a draw from a list.
    die: Type | Expression | None
    # explode's depth, pool's n, successes' n and at_least, or draw's n and any list.
    numbers: tuple[Expression, ...] = ()


@frozen(eq=False)
class Line:
    """`name = …`. In a `roll`, an expression is the call of a rule."""

    name: str
    value: Expression | Throw
    place: Place = field(repr=False)

    @property
    def expressions(self) -> list[Expression]:
        if isinstance(self.value, Expression):
            return [self.value]
        return [e for e in (self.value.die, *self.value.numbers) if isinstance(e, Expression)]


@frozen(eq=False)
class Step:
    action: Action
    place: Place = field(repr=False)
    text: Prose | None = None
    say: Prose | None = None
    ref: str = ""
    lines: tuple[Line, ...] = ()
    # The condition, the list of `each`, or the count of `repeat`.
    subject: Expression | None = None
    # `until` or `while`.
    guard: Expression | None = None
    names: tuple[str, ...] = ()
    # `then` or `do`.
    steps: tuple[Step, ...] = ()
    otherwise: tuple[Step, ...] = ()


def walk(steps: Sequence[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        yield from walk(step.steps)
        yield from walk(step.otherwise)


def step_expressions(step: Step) -> list[Expression]:
    own = [each for line in step.lines for each in line.expressions]
    return own + [each for each in (step.subject, step.guard) if each]


def assigned(steps: Sequence[Step]) -> set[str]:
    every = list(walk(steps))
    return {line.name for s in every for line in s.lines} | {n for s in every for n in s.names}


def with_text(steps: Sequence[Step]) -> Iterator[Step]:
    """The outermost steps that are printed."""
    for step in steps:
        if step.text:
            yield step
        else:
            yield from with_text((*step.steps, *step.otherwise))
