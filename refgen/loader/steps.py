"""Reads the body of a `formula` or `steps` rule, and checks its variables in order."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from refgen.expressions import kinds
from refgen.expressions.calls import LIST_AND_DIE
from refgen.expressions.checker import Scope, unpacked
from refgen.expressions.functions import THROWS
from refgen.expressions.kinds import Kind, either, kind_of
from refgen.expressions.orders import declared_as
from refgen.expressions.syntax import (
    Expression,
    called,
    check_name,
    logical_lines,
    parse,
    split_assignment,
)
from refgen.loader import scalars
from refgen.loader.context import RuleContext, only_one, refuse_strays
from refgen.model.rules import Procedure
from refgen.model.steps import Action, Line, Step, Throw, assigned
from refgen.problems import AlreadyReported, Fault, Problems, did_you_mean
from refgen.source.nodes import Mapping, Text
from refgen.values.types import Type

_ACTIONS = ("set", "roll", "if", "each", "repeat", "break_if", "stop_if")
_BELONGS_TO: dict[str, tuple[str, ...]] = {
    "until": ("roll",),
    "then": ("if",),
    "else": ("if",),
    "while": ("repeat",),
    "do": ("each", "repeat"),
}
_THROW_FORMS = {
    "explode": ("explode(DIE, depth)", 2),
    "pool": ("pool(n, DIE)", 2),
    "draw": ("draw(n, cup)", 2),
    "successes": ("successes(n, DIE, at_least)", 3),
}
_SET = re.compile(r"\b(\w+)\s*=(?!=)")
_EACH = re.compile(r"\s*\(?(\w+(?:\s*,\s*\w+)*)\)?\s+in\s")


def read_procedure(context: RuleContext, key: str) -> Procedure:
    reader, written = StepReader(context), context.node[key]
    if key == "formula":
        steps: tuple[Step, ...] = (Step("set", written.place, lines=reader.lines(written, False)),)
    else:
        steps = reader.steps(written, in_loop=False)
    checked_in_order(reader, steps)
    return Procedure(steps)


def checked_in_order(reader: StepReader, steps: Sequence[Step]) -> dict[str, Kind]:
    """Report the faults of these steps' expressions, and give what each variable can hold."""
    context = reader.context
    # A first, quiet pass learns what each variable can hold, even from a later pass of a loop.
    first = _InOrder(context, replace(context.scope(), problems=Problems()), {}, reader.unread)
    first.check(steps)
    _InOrder(context, context.scope(), first.scope.variables, reader.unread).check(steps)
    for cup in reader.cups:
        if first.scope.variables.get(cup, kinds.NOTHING).item:
            context.problems.error(cup.place, "duplicate", LIST_AND_DIE.format(cup))
    known = assigned(steps) | set(context.signature.inputs)
    for name in context.node.get("outputs", ()):
        if name not in known and not reader.incomplete:
            message = f"Nothing sets the output '{name}'.{did_you_mean(name, known)}"
            context.problems.error(name.place, "unknown-name", message)
    return first.scope.variables


class StepReader:
    def __init__(self, context: RuleContext) -> None:
        self.context, self.problems = context, context.problems
        self.incomplete = False
        # Variables whose lines could not be read; their uses are not reported as well.
        self.unread: set[str] = set()
        # The dice that are drawn from, as written.
        self.cups: list[Text] = []

    def steps(self, nodes: Sequence[Mapping], in_loop: bool) -> tuple[Step, ...]:
        steps = []
        for node in nodes:
            with self.problems:
                steps.append(self._step(node, in_loop))
                continue
            self.incomplete = True
            self.unread.update(_SET.findall(str(node).replace("\\n", " ")))
        return tuple(steps)

    def _step(self, node: Mapping, in_loop: bool) -> Step:
        if node.damaged:
            raise AlreadyReported
        action = only_one(node, _ACTIONS, "A step") or "text"
        refuse_strays(node, action, _BELONGS_TO)
        inner = {"if": "then", "each": "do", "repeat": "do"}.get(action)
        if inner and inner not in node:
            raise Fault(node.place, "missing-key", f"'{action}' needs '{inner}'.")
        if action == "text" and not {"text", "say"} & node.keys():
            raise Fault(node.place, "missing-key", "This step has no text and does nothing.")
        if action == "break_if" and not in_loop:
            raise Fault(node.place, "shape", "'break_if' is for loops. 'stop_if' ends the rule.")
        prose, notes = self.context.prose, self.context.notes
        names: tuple[str, ...] = ()
        subject = None
        if action == "each":
            names, subject = _each(node["each"])
        elif action not in ("text", "set", "roll"):
            subject = parse(node[action])
        guard = node.get("until", node.get("while"))
        return Step(
            cast(Action, action),
            node.place,
            text=prose.phrase(node["text"], notes) if node.get("text") else None,
            say=prose.phrase(node["say"], notes, self.context.scope()) if "say" in node else None,
            ref=scalars.ref(node),
            lines=self.lines(node[action], action == "roll") if action in ("set", "roll") else (),
            subject=subject,
            guard=None if guard is None else parse(guard),
            names=names,
            steps=self.steps(node.get(inner, []), in_loop or inner == "do"),
            otherwise=self.steps(node.get("else", []), in_loop),
        )

    def lines(self, block: Text, rolled: bool) -> tuple[Line, ...]:
        lines = []
        for text in logical_lines(block) or [block]:
            with self.problems:
                name, right = split_assignment(text)
                value = self._rolled(right) if rolled else parse(right)
                lines.append(Line(str(name), value, text.place))
                continue
            self.incomplete = True
            self.unread.update(_SET.findall(text))
        return tuple(lines)

    def _rolled(self, text: Text) -> Throw | Expression:
        if die := self._die_type(text):
            return Throw("die", die)
        expression = parse(text)
        call = expression.tree
        is_rule = isinstance(call, ast.Call) and called(call) in self.context.names.written["rules"]
        if isinstance(call, ast.Call) and (
            called(call) not in THROWS or (is_rule and not call.args)
        ):
            if is_rule or not call.args:
                return expression
        elif isinstance(call, ast.Call) and called(call) != "die":
            usage, count = _THROW_FORMS[called(call)]
            parts = [expression.text_of(part) for part in call.args]
            parts += [expression.text_of(keyword.value) for keyword in call.keywords]
            last = usage.rstrip(")").rpartition(" ")[2]
            if len(parts) != count or any(keyword.arg != last for keyword in call.keywords):
                raise Fault(text.place, "expression", f"Write it as {usage}.")
            if called(call) == "draw":
                return self._draw(*parts)
            thrown = self._die(parts.pop(0 if called(call) == "explode" else 1))
            if called(call) == "explode" and isinstance(thrown, Type) and not thrown.numeric:
                raise Fault(text.place, "expression", "Only a die of numbers can explode.")
            return Throw(called(call), thrown, tuple(map(parse, parts)))  # type: ignore[arg-type]
        return Throw("die", self._die(text))

    def _draw(self, count: Text, cup: Text) -> Throw:
        names = self.context.names
        if cup.isdigit():
            raise Fault(count.place, "expression", "Write it as draw(n, cup).")
        if die := names.die(cup):
            self.cups.append(cup)
            return Throw("draw", die, (parse(count),))
        tree = (listed := parse(cup)).tree
        if isinstance(tree, ast.Call) and called(tree) == "die":
            return Throw("draw", self._die(cup), (parse(count),))
        return Throw("draw", None, (parse(count), listed))

    def _die_type(self, text: Text) -> Type | None:
        names = self.context.names
        die = names.die(text)
        if not die and text in names.written["types"]:
            raise Fault(text.place, "chance", f"The type '{text}' is not a die.")
        return die

    def _die(self, text: Text) -> Type | Expression:
        if die := self._die_type(text):
            return die
        expression = parse(text)
        call = expression.tree
        if isinstance(call, ast.Call) and called(call) == "die":
            if len(call.args) != 1 or call.keywords:
                raise Fault(text.place, "expression", "Write it as die(n), with n sides.")
            return parse(expression.text_of(call.args[0]))
        advice = did_you_mean(text, self.context.names.defined("types"))
        message = (
            f"'{text}' cannot be rolled. Roll a die, die(n), explode, pool, successes, draw or "
            f"a rule, and do the sums in a 'set' step.{advice}"
        )
        raise Fault(text.place, "unknown-type" if text.isidentifier() else "chance", message)


def _each(text: Text) -> tuple[tuple[str, ...], Expression]:
    found = _EACH.match(text)
    if not found:
        raise Fault(text.place, "expression", "Write 'each' as: name in list.")
    names = [text.part(*word.span()) for word in re.finditer(r"\w+", text[: found.end(1)])]
    for name in names:
        check_name(name, "a variable")
    return tuple(map(str, names)), parse(text.part(found.end()))


class _InOrder:
    """Walks the steps in order, so that a name is known only after something sets it."""

    def __init__(
        self, context: RuleContext, scope: Scope, learnt: dict[str, Kind], unread: set[str]
    ) -> None:
        self.scope, self.learnt = scope, learnt
        self.inputs, self.outputs = context.signature.inputs, context.signature.outputs
        scope.variables |= dict.fromkeys(unread, kinds.UNKNOWN)

    def _assign(self, name: str, kind: Kind) -> None:
        declared = kind_of(self.outputs[name]) if name in self.outputs else kinds.NOTHING
        before = self.scope.variables.get(name, kinds.NOTHING)
        joined = either([declared, before, self.learnt.get(name, kinds.NOTHING), kind])
        kind = replace(joined, type=declared.type or joined.type)
        self.scope.variables[name] = declared_as(kind, declared.type or self.inputs.get(name))

    def check(self, steps: Sequence[Step]) -> None:
        for step in steps:
            for line in step.lines:
                self._assign(line.name, self._line(line, step.action == "roll"))
            if step.subject and step.action in ("each", "repeat"):
                values = self.scope.check(step.subject)
                for name, kind in unpacked(list(step.names), values).items():
                    self._assign(name, kind)
                for name in assigned(step.steps) & self.learnt.keys():
                    self._assign(name, kinds.NOTHING)
            elif step.subject:
                self.scope.condition(step.subject)
            if step.guard:
                self.scope.condition(step.guard)
            self.check(step.steps)
            self.check(step.otherwise)
            for expression in step.say.expressions if step.say else ():
                self.scope.check(expression)

    def _line(self, line: Line, rolled: bool) -> Kind:
        if isinstance(line.value, Expression):
            kind = self.scope.check(line.value, self.outputs.get(line.name), rolled)
            if line.name in self.inputs and line.name not in self.outputs:
                self._check_spelling(line, kind, self.inputs[line.name])
            return kind
        throw, face = line.value, kinds.NUMBER
        if throw.die is None:
            return self._drawn(*throw.numbers)
        if isinstance(throw.die, Expression):
            self.scope.check(throw.die)
        elif not throw.die.numeric:
            face = kind_of(throw.die)
        for index, number in enumerate(throw.numbers):
            self.scope.check(number, face.type if index else None)
        if throw.kind in ("pool", "draw"):
            return kinds.list_of(face)
        return face if throw.kind == "die" else kinds.NUMBER

    def _drawn(self, count: Expression, cup: Expression) -> Kind:
        self.scope.check(count)
        names, written = self.scope.names, cup.source
        lists = [*self.scope.variables, *names.defined("values")]
        if written.isidentifier() and written not in lists:
            others = (name for name in [*lists, *names.defined("types")] if name != written)
            message = f"'{written}' is not a die or a list.{did_you_mean(written, [*others])}"
            self.scope.problems.error(written.place, "unknown-name", message)
            return kinds.list_of(kinds.UNKNOWN)
        kind = self.scope.check(cup)
        if not (kind.item or kind.unknown):
            message = f"'{written}' is not a die or a list."
            self.scope.problems.error(written.place, "expression", message)
        # A list that is put together in the rule has no type of its own, though its items may.
        cup.type = Type("list", item=kind.item.type) if kind.item and kind.item.type else None
        return kinds.list_of(kind.item or kinds.UNKNOWN)

    def _check_spelling(self, line: Line, kind: Kind, type: Type) -> None:
        """An input may be set to any word, but one that is nearly its own choice is a slip."""
        nodes = ast.walk(line.expressions[0].tree)
        written = {node.value for node in nodes if isinstance(node, ast.Constant)}
        for word in sorted((kind.words & written).difference(type.words)):
            advice = did_you_mean(word, type.words)
            if advice and not self.scope.names.scales_with(word):
                message = f"'{word}' is not a choice here.{advice}"
                self.scope.problems.error(line.place, "unknown-choice", message)
