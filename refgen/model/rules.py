"""Rules and their bodies."""

from collections.abc import Iterable
from dataclasses import field
from fractions import Fraction
from functools import cached_property
from typing import Literal

from refgen.expressions.syntax import Expression, called
from refgen.frozen import frozen
from refgen.model.flows import FlowBox, reading_order
from refgen.model.prose import Note, Prose
from refgen.model.steps import Step, step_expressions, walk
from refgen.problems import Place
from refgen.values.numbers import Number
from refgen.values.ranges import Match, Span
from refgen.values.runtime import Value
from refgen.values.types import Type


class _Body:
    """What a body tells of itself, so that callers need not ask its kind. By default, nothing."""

    @property
    def expressions(self) -> list[Expression]:
        """Those that decide something."""
        return []

    @property
    def texts(self) -> list[Prose]:
        """The prose that is printed with it."""
        return []

    @property
    def said(self) -> list[Prose]:
        """The prose that only a trace tells."""
        return []

    @property
    def refs(self) -> list[str]:
        """The section number of each printed line, or ''."""
        return []

    @property
    def notes(self) -> list[Note]:
        """Those that are cited outside its prose."""
        return []

    @property
    def cell_texts(self) -> list[str]:
        """The words that are written in its cells."""
        return []

    @property
    def asked(self) -> list[str]:
        """The inputs that are needed only by a run that comes to them."""
        return []


@frozen(eq=False)
class Row:
    """A row of a table, or one cell of a grid. `notes` holds those of each input, then output."""

    matches: tuple[Match, ...]
    outputs: tuple[Value, ...]
    notes: tuple[tuple[Note, ...], ...]
    ref: str
    place: Place = field(repr=False)

    def holds(self, inputs: Iterable[str], given: dict[str, Value]) -> bool:
        """Whether it is for these values of some of its rule's inputs."""
        cells = zip(inputs, self.matches, strict=True)
        return all(match.holds(given[name]) for name, match in cells if name in given)


@frozen(eq=False)
class Remark:
    """A line that is printed across a table, and is never a result."""

    text: Prose
    # How many rows of the table, or lines of the grid, stand above it.
    after: int


@frozen(eq=False)
class Table(_Body):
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
    remarks: tuple[Remark, ...] = ()
    # It is written, and printed, with a line for each input and output and a column for each row.
    on_its_side: bool = False
    # The cases in no row cannot happen, so they are no gap.
    refuses: bool = False
    # The input whose ranges fill the cells of a grid that has the output down its side.
    cells: str = ""
    # That grid as it is written. A dash is a row whose match for `cells` holds nothing, and the
    # others are `rows`. They are looked up like any table's, so `grid_width` is 0.
    cell_lines: tuple[tuple[Row, ...], ...] = ()

    @property
    def grid_lines(self) -> list[tuple[Row, ...]]:
        width = self.grid_width
        return [self.rows[start : start + width] for start in range(0, len(self.rows), width)]

    @property
    def texts(self) -> list[Prose]:
        return [remark.text for remark in self.remarks]

    @property
    def refs(self) -> list[str]:
        return [row.ref for row in self.rows]

    @property
    def notes(self) -> list[Note]:
        rows = [row for line in self.cell_lines for row in line] or self.rows
        cells = [*self.header_notes.values(), *(cell for row in rows for cell in row.notes)]
        return [note for notes in cells for note in notes]

    @property
    def cell_texts(self) -> list[str]:
        values = [*(self.otherwise or {}).values()]
        for row in self.rows:
            values += [*row.outputs, *(word for match in row.matches for word in match.words)]
        items = (item for each in values for item in (each if isinstance(each, tuple) else [each]))
        return [item for item in items if isinstance(item, str)]


@frozen(eq=False)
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


@frozen(eq=False)
class Modifiers(_Body):
    lines: tuple[Modifier, ...]
    limit: Span | None

    @property
    def expressions(self) -> list[Expression]:
        return [each for line in self.lines for each in line.expressions]

    @property
    def texts(self) -> list[Prose]:
        return [line.text for line in self.lines]

    @property
    def refs(self) -> list[str]:
        return [line.ref for line in self.lines]


@frozen(eq=False)
class Procedure(_Body):
    """Steps. A formula is one step that sets."""

    steps: tuple[Step, ...]

    @property
    def expressions(self) -> list[Expression]:
        return [each for step in walk(self.steps) for each in step_expressions(step)]

    @property
    def texts(self) -> list[Prose]:
        return [step.text for step in walk(self.steps) if step.text]

    @property
    def said(self) -> list[Prose]:
        return [step.say for step in walk(self.steps) if step.say]

    @property
    def refs(self) -> list[str]:
        return [step.ref for step in walk(self.steps) if step.text]


@frozen(eq=False)
class Flowchart(_Body):
    """Boxes joined by arrows. The first is the start."""

    boxes: dict[str, FlowBox]
    # The rule declares no outputs, so it gives the name of the box at which a run ends.
    names_its_end: bool = False

    @cached_property
    def reached(self) -> list[FlowBox]:
        return reading_order(self.boxes)

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(step for box in self.boxes.values() for step in box.steps)

    @property
    def expressions(self) -> list[Expression]:
        subjects = [box.subject for box in self.boxes.values() if box.subject]
        return subjects + [each for step in self.steps for each in step_expressions(step)]

    @property
    def texts(self) -> list[Prose]:
        return [box.text for box in self.boxes.values() if box.text]

    @property
    def refs(self) -> list[str]:
        return [box.ref for box in self.boxes.values()]

    @property
    def asked(self) -> list[str]:
        return [name for name, box in self.boxes.items() if box.answer_type and not box.subject]


Effect = Literal["text", "longest", "never", "priority", "end", "never_end", "fact", "cost"]


@frozen(eq=False)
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


@frozen(eq=False)
class Move(_Body):
    board: str
    start: str
    toward: str
    goal_label: str
    lets: dict[str, Expression]
    # The lets and facts whose value differs from step to step.
    of_step: tuple[str, ...]
    clauses: tuple[Clause, ...]

    @property
    def expressions(self) -> list[Expression]:
        tests = (test for c in self.clauses for test in (c.test, c.when, c.off, c.shortest))
        return [*self.lets.values(), *filter(None, tests)]

    @property
    def texts(self) -> list[Prose]:
        return [clause.text for clause in self.clauses]

    @property
    def refs(self) -> list[str]:
        return [clause.ref for clause in self.clauses]


Body = Table | Modifiers | Procedure | Flowchart | Move


@frozen(eq=False)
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

    @property
    def seed(self) -> int | None:
        """With no rolls of its own, an example is always walked with the same sample of dice."""
        return None if self.rolls else 1


@frozen(eq=False)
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
        return self.body.expressions

    @cached_property
    def calls(self) -> list[str]:
        return list(dict.fromkeys(called(c) for each in self.expressions for c in each.calls))

    @property
    def steps(self) -> tuple[Step, ...]:
        """Those of a procedure, or of the boxes of a flowchart."""
        return self.body.steps if isinstance(self.body, Procedure | Flowchart) else ()

    @property
    def dice(self) -> list[str]:
        """The inputs that are rolled when they are left out."""
        return [name for name, type in self.inputs.items() if type.die and type.default is None]

    @cached_property
    def codes(self) -> set[str]:
        """The words, other than figures, that can stand in its cells and answers."""
        types = (*self.inputs.values(), *self.outputs.values())
        return set(self.body.cell_texts).union(*(type.codes for type in types))

    def texts(self) -> list[Prose]:
        """All the prose that can be printed with the rule."""
        return [*filter(None, [self.text]), *self.body.texts]
