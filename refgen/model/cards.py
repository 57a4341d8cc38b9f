"""Cards and their blocks, and pages of prose."""

import ast
from collections.abc import Iterable
from dataclasses import field
from typing import Literal, NamedTuple, assert_never

from refgen.expressions.syntax import Expression
from refgen.frozen import frozen
from refgen.model.prose import Note, Prose
from refgen.model.rules import Clause, Example, Flowchart, Move, Rule
from refgen.problems import Place
from refgen.values.runtime import Value
from refgen.values.types import Type


@frozen(eq=False)
class TextBlock:
    prose: Prose


@frozen(eq=False)
class Heading:
    title: str
    ref: str


@frozen(eq=False)
class FactStrip:
    """A row of short facts, such as what an action costs."""

    facts: tuple[Prose, ...]


@frozen
class TableShape:
    """How the author wants a table laid out."""

    # None leaves the Chance column out where it says the same in every row.
    chance: bool | None = None
    merge: bool = True
    span: bool = False
    # The input that heads groups of rows, and the one that runs along the top.
    sections: str = ""
    across: str = ""


@frozen(eq=False)
class RuleBlock:
    rule: Rule
    # Empty where the band just above says the same.
    title: str
    ref: str
    # For a move: print only this group's clauses.
    group: str = ""
    # For a table: print only the rows for these inputs, and only these outputs if any are named.
    given: dict[str, Value] = field(default_factory=dict)
    show: tuple[str, ...] = ()
    shape: TableShape = TableShape()
    # For a procedure: draw this instead of listing its steps.
    steps_chart: Flowchart | None = None

    @property
    def chart(self) -> Flowchart | None:
        return self.rule.body if isinstance(self.rule.body, Flowchart) else self.steps_chart

    @property
    def clauses(self) -> list[Clause]:
        """Those of a move that are printed."""
        every = self.rule.body.clauses if isinstance(self.rule.body, Move) else ()
        return [clause for clause in every if self.group in ("", clause.group)]


@frozen(eq=False)
class Question:
    """A block that asks the engine about a rule, holding some of its inputs fixed."""

    rule: Rule
    title: str
    given: dict[str, Value]
    place: Place = field(repr=False)


@frozen(eq=False)
class Lookup(Question):
    rows: tuple[str, ...]
    columns: str
    offered: dict[str, tuple[Value, ...]]
    show: tuple[str, ...]
    shape: TableShape
    # The inputs in `given` that the block itself fixes. The rest are at their defaults.
    stated: tuple[str, ...] = field(default=(), kw_only=True)
    # The author's own words for what is held fixed and what the cells hold.
    caption: Prose | None = field(default=None, kw_only=True)

    @property
    def is_captioned(self) -> bool:
        """One caption cannot tell several grids apart, so each of those keeps its line."""
        return bool(self.caption) and not (type(self) is Lookup and self.show[1:])

    @property
    def axes(self) -> list[str]:
        """The inputs that vary."""
        return [*self.rows, self.columns] if self.columns else list(self.rows)


class Operand(NamedTuple):
    """What a comparison is made with: the input or output of this name, or else `value`."""

    name: str
    value: Value = None


class Comparison(NamedTuple):
    name: str
    operator: type[ast.cmpop]
    # Several only for `in` and `not in`.
    operands: tuple[Operand, ...]


class Condition(NamedTuple):
    """A `chance` that is simple enough to be put into words. A bare yes/no has only `flag`."""

    comparisons: tuple[Comparison, ...] = ()
    joint: Literal["and", "or"] = "and"
    flag: str = ""


@frozen(eq=False)
class OddsTable(Lookup):
    chance: Expression | None
    mean: str
    condition: Condition | None


class Asked(NamedTuple):
    """A rule that a calculator asks, and the outputs that it shows."""

    rule: Rule
    show: tuple[str, ...]


@frozen(eq=False)
class Calculator(Question):
    offered: dict[str, tuple[Value, ...]]
    show: tuple[str, ...]
    diagram: bool = False
    # A default card's calculator is left out when it does not fit.
    optional: bool = False
    # The rules after the first, when one form serves several.
    more: tuple[Asked, ...] = ()
    by_digit: tuple[str, ...] = ()

    @property
    def asked(self) -> tuple[Asked, ...]:
        return Asked(self.rule, self.show), *self.more

    @property
    def inputs(self) -> dict[str, Type]:
        return shared_inputs(rule for rule, _ in self.asked)

    @property
    def dice(self) -> set[str]:
        return {name for rule, _ in self.asked for name in rule.dice}


def shared_inputs(rules: Iterable[Rule]) -> dict[str, Type]:
    """The inputs of several rules. One that they share has the type that the first gives it."""
    inputs: dict[str, Type] = {}
    for rule in rules:
        inputs |= {name: type for name, type in rule.inputs.items() if name not in inputs}
    return inputs


@frozen(eq=False)
class Diagram(Question):
    path: tuple[str, ...]


@frozen(eq=False)
class WorkedExample:
    rule: Rule
    example: Example
    caption: Prose | None = None


@frozen(eq=False)
class MapKey:
    """The signs that all the diagrams of a move share."""

    rule: Rule


@frozen(eq=False)
class Terms:
    terms: dict[str, Prose]


@frozen(eq=False)
class Rulings:
    rulings: tuple[Note, ...]


Block = (
    TextBlock
    | Heading
    | FactStrip
    | RuleBlock
    | Lookup
    | Calculator
    | Diagram
    | MapKey
    | WorkedExample
    | Terms
    | Rulings
)


def block_texts(block: Block) -> list[Prose]:
    """The prose that a block prints, its notes aside."""
    match block:
        case TextBlock():
            return [block.prose]
        case FactStrip():
            return list(block.facts)
        case Terms():
            return list(block.terms.values())
        case Rulings():
            return [ruling.text for ruling in block.rulings]
        case RuleBlock():
            return [clause.text for clause in block.clauses] if block.group else block.rule.texts()
        case Lookup() | WorkedExample():
            return [block.caption] if block.caption else []
        case Heading() | Question() | MapKey():
            return []
    assert_never(block)


def block_rule(block: Block) -> Rule | None:
    match block:
        case RuleBlock() | Question() | WorkedExample() | MapKey():
            return block.rule
        case TextBlock() | Heading() | FactStrip() | Terms() | Rulings():
            return None
    assert_never(block)


def block_band(block: Block) -> tuple[str, str]:
    """The title that the author gave a block, and its section number. Either may be empty."""
    match block:
        case Heading() | RuleBlock():
            return block.title, block.ref
        case Question():
            return block.title, ""
        case TextBlock() | FactStrip() | WorkedExample() | MapKey() | Terms() | Rulings():
            return "", ""
    assert_never(block)


@frozen(eq=False)
class Card:
    id: str
    # Each title in the band, with its section number.
    titles: tuple[tuple[str, str], ...]
    colour: str
    revision: str
    wide: bool
    notes: dict[str, Note]
    body: tuple[Block, ...]
    place: Place = field(repr=False)
    subtitle: str = ""
    # For the author's own CSS.
    classes: str = ""
    # False when `colour` is the theme's or the palette's next, and so may differ on a sheet.
    has_own_colour: bool = False

    @property
    def title(self) -> str:
        return " / ".join(title for title, _ in self.titles)

    @property
    def is_only_calculators(self) -> bool:
        return bool(self.body) and all(isinstance(block, Calculator) for block in self.body)


@frozen(eq=False)
class Page:
    """A prose page, from a Markdown file."""

    id: str
    title: str
    prose: Prose
