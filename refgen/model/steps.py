"""The steps of a procedure."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from refgen.expressions.syntax import Expression
from refgen.model.prose import Prose
from refgen.problems import Place
from refgen.values.types import Type

Action = Literal["text", "set", "roll", "if", "each", "repeat", "break_if", "stop_if"]
_OTHERWISE = r"(?i)\W*\b(otherwise|else|or else|if not|failing that)\b"


@dataclass(frozen=True, eq=False)
class Throw:
    """The right side of a `roll` line. Its die is a type, or `die(n)` with n to work out."""

    kind: Literal["die", "explode", "pool", "successes"]
    die: Type | Expression
    # explode's depth, pool's n, or successes' n and at_least.
    numbers: tuple[Expression, ...] = ()


@dataclass(frozen=True, eq=False)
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


@dataclass(frozen=True, eq=False)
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


class PrintedStep(NamedTuple):
    # 1, 2, 2a, 2a.1
    number: str
    depth: int
    text: Prose
    ref: str
    # It starts an `else`, and its own words do not say so.
    opens_else: bool


def printed_steps(steps: Sequence[Step], language: str) -> Iterator[PrintedStep]:
    """In another `language` than English there is no telling what the author has said."""
    english = language.lower().partition("-")[0] in ("", "en")
    openers = {_unmarked_else(step) for step in walk(steps) if english}
    for number, depth, step in _numbered(steps):
        assert step.text
        yield PrintedStep(number, depth, step.text, step.ref, step in openers)


def _unmarked_else(step: Step) -> Step | None:
    first = next(with_text(step.otherwise), None)
    if not (first and first.text) or re.match(_OTHERWISE, first.text.markdown):
        return None
    if any(with_text(step.steps)):
        return first
    # With no word of the condition either, "otherwise" would answer nothing.
    return first if step.text and not re.search(_OTHERWISE, step.text.markdown) else None


def _numbered(steps: Sequence[Step], prefix: str = "") -> Iterator[tuple[str, int, Step]]:
    depth = 0 if not prefix else 1 if prefix.isdigit() else 2 + prefix.count(".")
    for index, step in enumerate(with_text(steps)):
        if depth == 1:
            number = prefix + chr(ord("a") + index % 26) * (index // 26 + 1)
        else:
            number = f"{prefix}.{index + 1}" if prefix else str(index + 1)
        yield number, depth, step
        yield from _numbered((*step.steps, *step.otherwise), number)


def with_text(steps: Sequence[Step]) -> Iterator[Step]:
    """The outermost steps that are printed."""
    for step in steps:
        if step.text:
            yield step
        else:
            yield from with_text((*step.steps, *step.otherwise))
