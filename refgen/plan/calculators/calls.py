"""Follows a calculator's inputs through the rules that it calls, to see what reads each.

    odds = find_column(strength=strength, defence=defence)
    result = combat_results(column=odds, roll=die + bonus())

Here `strength` and `defence` bear on the answer through one call alone, which can be a stage, and
the inputs of the checklist `bonus` through its total alone.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from refgen.expressions.syntax import Expression, called, free_names
from refgen.frozen import frozen
from refgen.model.game import GameModel
from refgen.model.prose import SLOT
from refgen.model.rules import Modifier, Modifiers, Procedure, Rule
from refgen.model.steps import Step, assigned, step_expressions, walk
from refgen.plan.calculators.controls import Controls, Picks
from refgen.problems import RuleError
from refgen.values.reading import pass_on
from refgen.values.runtime import Value
from refgen.values.types import Type

# Past this many calls, only those that lead to a checklist are looked into.
_MOST_CALLS = 200


class Source(NamedTuple):
    """Where an input comes from: the calculator's `input`, a `call`'s result, or else `value`."""

    input: str = ""
    value: Value = None
    call: Call | None = None
    # The one of the call's outputs that is meant, if it has several.
    output: str = ""

    @property
    def varies(self) -> bool:
        return bool(self.input or self.call)


# An input that is worked out or rolled on the way has no source.
Sources = dict[str, Source]


@dataclass(eq=False)
class Call:
    """One rule with one set of sources, however often it is called so."""

    rule: Rule
    sources: Sources
    # Whether the controls settle its result: each input has a source, and nothing is rolled.
    settled: bool
    # The controls that it reads itself, and the calls whose results it uses.
    reads: dict[str | Call, None] = field(default_factory=dict)
    # The calls that make it with no later `say` of their own, so that it may give their reason.
    heard_by: list[Call] = field(default_factory=list)

    def beneath(self, without: Call | None = None) -> set[str | Call]:
        """All that it reads, directly or not, except by way of one call."""
        found: set[str | Call] = set()
        waiting = [self]
        while waiting:
            fresh = [each for each in waiting.pop().reads if each not in found]
            found.update(fresh)
            waiting += (each for each in fresh if isinstance(each, Call) and each is not without)
        return found


@frozen(eq=False)
class Sum:
    """One call of a `modifiers` rule, with the lines that the controls alone decide."""

    rule: Rule
    sources: Sources
    lines: tuple[Modifier, ...]
    form: Controls

    @property
    def whole(self) -> bool:
        """Whether these are all its lines, so that they add up to the rule's own total."""
        return isinstance(self.rule.body, Modifiers) and self.lines == self.rule.body.lines

    def controls(self, line: Modifier) -> list[str]:
        """The controls that one line reads."""
        read = {name for expression in line.expressions for name in expression.reads}
        found = (s.input for name, s in self.sources.items() if name in read and s.input)
        return [control for name in dict.fromkeys(found) for control in self.form.of[name]]

    def inputs(self, picks: Picks) -> dict[str, Value]:
        """The rule's inputs that follow from these controls."""
        inputs = {}
        for name, source in self.sources.items():
            if not source.input or self.form.of[source.input][0] in picks:
                value = self.form.value(source.input, picks) if source.input else source.value
                words = self.rule.inputs[name].words
                inputs[name] = words.get(value, value) if isinstance(value, str) else value
        return inputs


class CallGraph:
    """The calls behind one of a calculator's rules.

    A checklist is added up line by line, unless it lies within a call that `is_taken_whole`.
    """

    def __init__(
        self,
        game: GameModel,
        rule: Rule,
        form: Controls,
        is_taken_whole: Callable[[Call], bool] = lambda call: False,
    ) -> None:
        self.game, self.form, self._is_taken_whole = game, form, is_taken_whole
        self.sums: list[Sum] = []
        self._calls: dict[tuple[str, frozenset[tuple[str, Source]]], Call] = {}
        sources = {name: Source(value=v) for name, v in form.given.items() if name in rule.inputs}
        sources |= {n: Source(n) for n in rule.inputs if n in form.of and n not in rule.dice}
        self.root = self._enter(rule, sources)
        # The controls that anything but a summed line reads.
        self.read = {each for each in self.root.beneath() if isinstance(each, str)}
        for sum in self.sums:
            self.root.reads |= {c: None for line in sum.lines for c in sum.controls(line)}

    def is_heard(self, call: Call) -> bool:
        """Whether the answer's reason may come from inside this call."""
        callers, seen = [call], {call}
        for each in callers:
            callers += (other for other in each.heard_by if other not in seen)
            seen.update(each.heard_by)
        return self.root in seen

    def _enter(self, rule: Rule, sources: Sources) -> Call:
        key = rule.name, frozenset(sources.items())
        if key in self._calls:
            return self._calls[key]
        reach = self.game.reach([rule.name])
        is_known = sources.keys() >= rule.inputs.keys() and not any(map(_rolls, reach))
        call = self._calls[key] = Call(rule, sources, is_known)
        varies = any(source.varies for source in sources.values())
        adds = varies and _has_modifiers(reach) and not (is_known and self._is_taken_whole(call))
        call.settled = is_known and not adds
        # A narrower type would refuse some values, which is a way of reading them.
        kept = {n: s for n, s in sources.items() if self._takes(rule.inputs[n], s)}
        self._read(call, [source for name, source in sources.items() if name not in kept])
        is_plain = varies and not _has_modifiers(reach) and len(self._calls) < _MOST_CALLS
        if isinstance(rule.body, Modifiers) and adds:
            self._modifiers(call, rule.body, kept)
        elif isinstance(rule.body, Procedure) and (adds or is_plain):
            self._procedure(call, rule.body, kept)
        else:
            self._read(call, list(kept.values()))
        if call.settled:
            # It needs every input to be worked out, even one that it passes over.
            beneath = call.beneath()
            unread = (s for s in sources.values() if not beneath.issuperset(self._origins(s)))
            self._read(call, list(unread))
        return call

    def _origins(self, source: Source) -> Sequence[str | Call]:
        return [source.call] if source.call else self.form.of.get(source.input, [])

    def _read(self, call: Call, sources: Sequence[Source]) -> None:
        call.reads |= {each: None for source in sources for each in self._origins(source)}

    def _modifiers(self, call: Call, body: Modifiers, sources: Sources) -> None:
        self._read(call, [source for source in sources.values() if source.call])
        sources = {name: source for name, source in sources.items() if not source.call}
        unknown = call.rule.inputs.keys() - sources.keys()
        lines, made = [], list[Call]()
        for line in body.lines:
            calls = [called(node) for each in line.expressions for node in each.calls]
            nests = _has_modifiers(self.game.reach(calls))
            if nests or any(unknown & each.reads for each in line.expressions):
                for expression in line.expressions:
                    made += self._expression(call, expression, sources)[0]
            else:
                lines.append(line)
        for each in made:
            each.heard_by.append(call)
        self._keep(call, made)
        self.sums.append(Sum(call.rule, sources, tuple(lines), self.form))

    def _procedure(self, call: Call, body: Procedure, sources: Sources) -> None:
        rule, steps = call.rule, body.steps
        changed = assigned(steps) | rule.outputs.keys()
        self._read(call, [source for name, source in sources.items() if name in changed])
        constants = self.game.constants.keys() - rule.inputs.keys()
        known = {name: Source(value=self.game.constants[name]) for name in constants} | sources
        known = {name: source for name, source in known.items() if name not in changed}
        nameable = _set_once(steps) - rule.inputs.keys()
        made: list[Call] = []
        for index, step in enumerate(steps):
            lines = step.lines if step.action == "set" else ()
            names = {line.expressions[0]: line.name for line in lines if line.name in nameable}
            first = len(made)
            for expression in (e for each in walk([step]) for e in step_expressions(each)):
                name = names.get(expression, "")
                calls, result = self._expression(call, expression, known, is_named=bool(name))
                made += calls
                if result:
                    known[name] = result
                    self._read(call, [result] if name in rule.outputs else [])
            for each in () if _is_told_over(steps[index:]) else made[first:]:
                each.heard_by.append(call)
            says = () if _is_told_over(steps[index + 1 :]) and not _may_stop(step) else walk([step])
            for say in filter(None, (each.say for each in says)):
                for expression in say.expressions:
                    made += self._expression(call, expression, known)[0]
        self._keep(call, made)

    def _keep(self, call: Call, made: list[Call]) -> None:
        """A call whose result nothing uses may still refuse the case, or give its reason."""
        beneath = call.beneath()
        for each in reversed(made):
            if each not in beneath:
                call.reads[each] = None
                beneath |= each.beneath()

    def _expression(
        self, call: Call, expression: Expression, sources: Sources, is_named: bool = False
    ) -> tuple[list[Call], Source | None]:
        """The calls in it. If it `is_named` by a variable, also its own source, if it has one."""
        names = free_names(expression.tree)
        # What is left here at the end was not just handed on, so it is read.
        uses: dict[ast.AST, Source] = {n: sources[n.id] for n in names if n.id in sources}
        made = []
        for node in reversed(expression.calls):
            rule = self.game.rules[called(node)]
            written = {keyword.arg: keyword.value for keyword in node.keywords}
            handed: Sources = {}
            for name, type in rule.inputs.items():
                if name in written and (source := _taken(written[name], uses)):
                    handed[name] = _fitted(source, type)
                elif name not in written and type.default is not None:
                    handed[name] = Source(value=type.default)
            made.append(inner := self._enter(rule, handed))
            if inner.settled:
                uses[node] = Source(call=inner)
            else:
                call.reads[inner] = None
        result = _taken(expression.tree, uses) if is_named else None
        self._read(call, list(uses.values()))
        return made, result

    def _takes(self, type: Type, source: Source) -> bool:
        if not source.call:
            return not source.input or _holds(type, self.form.inputs[source.input])
        outputs = source.call.rule.outputs
        own = [outputs[source.output]] if source.output else list(outputs.values())
        return len(own) == 1 and _holds(type, own[0])


def _taken(node: ast.AST, uses: dict[ast.AST, Source]) -> Source | None:
    """The source of a node that is just a constant, a name, a call, or one output of a call."""
    if isinstance(node, ast.Constant):
        return Source(value=node.value)
    if isinstance(node, ast.Attribute) and (whole := uses.get(node.value)) and whole.call:
        outputs = whole.call.rule.outputs
        if not whole.output and len(outputs) > 1 and node.attr in outputs:
            return uses.pop(node.value)._replace(output=node.attr)
    return uses.pop(node, None)


def _rolls(rule: Rule) -> bool:
    steps = rule.body.steps if isinstance(rule.body, Procedure) else ()
    return any(step.action == "roll" for step in walk(steps))


def _has_modifiers(rules: list[Rule]) -> bool:
    return any(isinstance(rule.body, Modifiers) for rule in rules)


def _set_once(steps: Sequence[Step]) -> set[str]:
    names = [name for step in walk(steps) for name in (*step.names, *(n.name for n in step.lines))]
    return {name for name in names if names.count(name) == 1}


def _is_told_over(steps: Sequence[Step]) -> bool:
    """Whether every play that starts on these steps comes to a `say`, which is then its reason."""
    for step in steps:
        has_words = step.say and SLOT.sub("", step.say.markdown).strip()
        if has_words and step.action in ("text", "set", "roll"):
            return True
        if _may_stop(step):
            return False
    return False


def _may_stop(step: Step) -> bool:
    return any(each.action == "stop_if" for each in walk([step]))


def _fitted(source: Source, type: Type) -> Source:
    """A fixed value as the called rule sees it: to an input of numbers, a band is a number."""
    with suppress(RuleError):
        return source if source.varies else Source(value=pass_on(type, source.value))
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
