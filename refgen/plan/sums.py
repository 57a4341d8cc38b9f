"""Finds the `modifiers` rules that a calculator can add up instead of enumerating.

An input may be summed only if it reaches one such rule unchanged and nothing else reads it, so
that the answer depends on it through the total alone.
"""

import ast
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from refgen.expressions.syntax import Expression, called, free_names
from refgen.model.cards import Calculator
from refgen.model.game import GameModel
from refgen.model.rules import Modifier, Modifiers, Procedure, Rule
from refgen.model.steps import assigned
from refgen.problems import RuleError
from refgen.values.reading import pass_on
from refgen.values.runtime import Value
from refgen.values.types import Type


class Source(NamedTuple):
    """Where a rule's input comes from: the calculator's control of this name, or else `value`."""

    control: str
    value: Value = None


# An input that is worked out or rolled on the way has no source.
Sources = dict[str, Source]


@dataclass(frozen=True, eq=False)
class Sum:
    """One call of a `modifiers` rule, with the lines that the controls alone decide."""

    rule: Rule
    sources: Sources
    lines: tuple[Modifier, ...]

    @property
    def whole(self) -> bool:
        """Whether these are all its lines, so that they add up to the rule's own total."""
        return isinstance(self.rule.body, Modifiers) and self.lines == self.rule.body.lines

    def controls(self, line: Modifier) -> list[str]:
        """The controls that one line reads."""
        read = {name for expression in line.expressions for name in expression.reads}
        found = (source.control for name, source in self.sources.items() if name in read)
        return [control for control in dict.fromkeys(found) if control]

    def inputs(self, chosen: dict[str, Value]) -> dict[str, Value]:
        """The rule's inputs that follow from these controls."""
        inputs = {}
        for name, (control, fixed) in self.sources.items():
            if not control or control in chosen:
                value = chosen[control] if control else fixed
                words = self.rule.inputs[name].words
                inputs[name] = words.get(value, value) if isinstance(value, str) else value
        return inputs


def find_sums(game: GameModel, block: Calculator) -> tuple[list[Sum], set[str]]:
    """The sums behind a calculator, and the controls that anything else reads."""
    rule = block.rule
    sources = {name: Source("", value) for name, value in block.given.items()}
    sources |= {name: Source(name) for name in block.offered if name not in rule.dice}
    tracer = _Tracer(game, rule.inputs)
    tracer.enter(rule, sources)
    return tracer.sums, tracer.read


class _Tracer:
    def __init__(self, game: GameModel, types: dict[str, Type]) -> None:
        self.game, self.types = game, types
        self.sums: list[Sum] = []
        self.read: set[str] = set()
        self._seen: set[tuple[str, frozenset[tuple[str, Source]]]] = set()

    def enter(self, rule: Rule, sources: Sources) -> None:
        call = rule.name, frozenset(sources.items())
        if call in self._seen or not any(source.control for source in sources.values()):
            return
        self._seen.add(call)
        if isinstance(rule.body, Modifiers):
            self._modifiers(rule, rule.body, sources)
        elif isinstance(rule.body, Procedure) and self._leads_to_modifiers(rule.calls):
            self._procedure(rule, rule.body, sources)
        else:
            self.read.update(source.control for source in sources.values())

    def _leads_to_modifiers(self, names: list[str]) -> bool:
        return any(isinstance(rule.body, Modifiers) for rule in self.game.reach(names))

    def _modifiers(self, rule: Rule, body: Modifiers, sources: Sources) -> None:
        unknown = rule.inputs.keys() - sources.keys()
        lines = []
        for line in body.lines:
            calls = [called(call) for each in line.expressions for call in each.calls]
            if self._leads_to_modifiers(calls) or any(unknown & e.reads for e in line.expressions):
                for expression in line.expressions:
                    self._expression(expression, sources)
            else:
                lines.append(line)
        self.sums.append(Sum(rule, sources, tuple(lines)))

    def _procedure(self, rule: Rule, body: Procedure, sources: Sources) -> None:
        changed = assigned(body.steps) | rule.outputs.keys()
        self.read.update(source.control for name, source in sources.items() if name in changed)
        kept = {name: source for name, source in sources.items() if name not in changed}
        said = (mark for prose in body.said for mark in prose.expressions)
        for expression in (*rule.expressions, *said):
            self._expression(expression, kept)

    def _expression(self, expression: Expression, sources: Sources) -> None:
        uses = {
            node: sources[node.id] for node in free_names(expression.tree) if node.id in sources
        }
        for call in expression.calls:
            callee = self.game.rules[called(call)]
            written = {keyword.arg: keyword.value for keyword in call.keywords}
            handed: Sources = {}
            for name, type in callee.inputs.items():
                node = written.get(name)
                if node is None and type.default is not None:
                    handed[name] = Source("", type.default)
                elif isinstance(node, ast.Constant):
                    handed[name] = Source("", node.value)
                elif isinstance(node, ast.Name) and node in uses and self._takes(type, uses[node]):
                    handed[name] = uses.pop(node)
            self.enter(callee, {n: _fitted(s, callee.inputs[n]) for n, s in handed.items()})
        self.read.update(source.control for source in uses.values())

    def _takes(self, type: Type, source: Source) -> bool:
        """A narrower type would refuse some values, which is a way of reading them."""
        return not source.control or _holds(type, self.types[source.control])


def _fitted(source: Source, type: Type) -> Source:
    """A fixed value as the called rule sees it: to an input of numbers, a band is a number."""
    with suppress(RuleError):
        return source if source.control else Source("", pass_on(type, source.value))
    return source


def _holds(wide: Type, narrow: Type) -> bool:
    if wide is narrow:
        return True
    if wide.kind not in (narrow.kind, "number" if narrow.numeric else ""):
        return False
    if wide.compound or (wide.die and wide.die is not narrow.die):
        return False
    above = wide.low is None or (narrow.low is not None and narrow.low >= wide.low)
    below = wide.high is None or (narrow.high is not None and narrow.high <= wide.high)
    return above and below and narrow.words.keys() <= wide.words.keys()
