"""Rules and their bodies. `repr` leaves out places, so it can stand behind a fingerprint."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Literal

from refgen.expressions.syntax import Expression, called
from refgen.model.prose import Note, Prose
from refgen.model.steps import Step, step_expressions, walk
from refgen.problems import Place
from refgen.values.numbers import Number
from refgen.values.ranges import Match, Span
from refgen.values.runtime import Value
from refgen.values.types import Type


@dataclass(frozen=True, eq=False)
class Row:
    """A row of a table, or one cell of a grid. `notes` holds those of each input, then output."""

    matches: tuple[Match, ...]
    outputs: tuple[Value, ...]
    notes: tuple[tuple[Note, ...], ...]
    ref: str
    place: Place = field(repr=False)


@dataclass(frozen=True, eq=False)
class Table:
    rows: tuple[Row, ...]
    first_wins: bool
    otherwise: dict[str, Value] | None
    # Notes cited in the header, by input or output name.
    header_notes: dict[str, tuple[Note, ...]]
    # A grid has this many columns, and its cells are the rows, line by line.
    grid_width: int = 0
    caption: str = ""
    # What an empty output cell means, as it is written.
    blank: str = ""

    @property
    def grid_lines(self) -> list[tuple[Row, ...]]:
        width = self.grid_width
        return [self.rows[start : start + width] for start in range(0, len(self.rows), width)]


@dataclass(frozen=True, eq=False)
class Modifier:
    # The name of a table when `add` is one, and then `amount` is its call.
    table: str
    amount: Number | Expression
    when: Expression | None
    per: Expression | None
    text: Prose
    group: str
    ref: str
    place: Place = field(repr=False)

    @property
    def expressions(self) -> list[Expression]:
        return [e for e in (self.amount, self.when, self.per) if isinstance(e, Expression)]


@dataclass(frozen=True, eq=False)
class Modifiers:
    lines: tuple[Modifier, ...]
    limit: Span | None


@dataclass(frozen=True, eq=False)
class Procedure:
    """Steps. A formula is one step that sets."""

    steps: tuple[Step, ...]


Effect = Literal["text", "longest", "never", "priority", "end", "never_end", "fact", "cost"]


@dataclass(frozen=True, eq=False)
class Clause:
    effect: Effect
    # The fact that it defines, or the field that it adds to.
    name: str
    test: Expression | None
    when: Expression | None
    off: Expression | None
    shortest: Expression | None
    once: bool
    text: Prose
    label: str
    group: str
    ref: str
    depth: int
    place: Place = field(repr=False)


@dataclass(frozen=True, eq=False)
class Move:
    board: str
    start: str
    toward: str
    goal_label: str
    lets: dict[str, Expression]
    # The lets and facts whose value differs from step to step.
    of_step: tuple[str, ...]
    clauses: tuple[Clause, ...]


Body = Table | Modifiers | Procedure | Move


@dataclass(frozen=True, eq=False)
class Example:
    title: str
    # Still as written when `fails`, since refusing them may be the point.
    given: dict[str, Value]
    rolls: list[Value]
    expect: dict[str, Value]
    odds: dict[str, dict[Value, Fraction]]
    mean: dict[str, Number]
    fails: bool
    place: Place = field(repr=False)


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    title: str
    ref: str
    text: Prose | None
    inputs: dict[str, Type]
    outputs: dict[str, Type]
    body: Body
    notes: dict[str, Note]
    examples: tuple[Example, ...] = field(repr=False)
    place: Place = field(repr=False)

    @cached_property
    def expressions(self) -> list[Expression]:
        """Every expression that decides something."""
        body = self.body
        if isinstance(body, Modifiers):
            return [each for line in body.lines for each in line.expressions]
        if isinstance(body, Procedure):
            return [each for step in walk(body.steps) for each in step_expressions(step)]
        if isinstance(body, Move):
            tests = (test for c in body.clauses for test in (c.test, c.when, c.off, c.shortest))
            return [*body.lets.values(), *filter(None, tests)]
        return []

    @cached_property
    def calls(self) -> list[str]:
        return list(dict.fromkeys(called(c) for each in self.expressions for c in each.calls))

    @property
    def dice(self) -> list[str]:
        """The inputs that are rolled when they are left out."""
        return [name for name, type in self.inputs.items() if type.die and type.default is None]

    def texts(self) -> Iterator[Prose]:
        """All the prose that can be printed with the rule."""
        body = self.body
        if self.text:
            yield self.text
        if isinstance(body, Modifiers):
            yield from (line.text for line in body.lines)
        elif isinstance(body, Procedure):
            yield from (step.text for step in walk(body.steps) if step.text)
        elif isinstance(body, Move):
            yield from (clause.text for clause in body.clauses)

    def cell_notes(self) -> Iterator[Note]:
        if isinstance(self.body, Table):
            for notes in self.body.header_notes.values():
                yield from notes
            yield from (note for row in self.body.rows for notes in row.notes for note in notes)
