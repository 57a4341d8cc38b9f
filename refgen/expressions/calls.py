"""Checks the calls in an expression: of functions, and of the game's rules."""

import ast
from collections.abc import Iterable
from typing import Any, Protocol

from refgen.expressions import kinds
from refgen.expressions.functions import FUNCTIONS, THROWS
from refgen.expressions.kinds import UNKNOWN, Kind, kind_of
from refgen.expressions.syntax import Expression, called
from refgen.frozen import frozen
from refgen.problems import Fault, did_you_mean
from refgen.source.nodes import Text
from refgen.values.runtime import Scale
from refgen.values.types import Type

LIST_AND_DIE = "'{}' is both a die and a list here. Give the list another name."
_FIRST_TAG = {"has": 2, "place": 2, "tagged": 1, "side_has": 3}


@frozen
class Signature:
    inputs: dict[str, Type]
    outputs: dict[str, Type]
    # Every rule whose inputs this one has adopted, directly or not.
    adopts: frozenset[str] = frozenset()
    # A flow's questions, which a call may leave out if its run does not come to them.
    asked: frozenset[str] = frozenset()

    @property
    def result(self) -> Type:
        """The one output, or a record of them all."""
        only, *more = self.outputs.values()
        return Type("record", fields=self.outputs) if more else only


class Names(Protocol):
    """The game's namespace. A look-up gives None when the name is not of that sort."""

    def named_type(self, name: str) -> Type | None: ...
    def die(self, text: Text) -> Type | None: ...
    def value_type(self, name: str) -> Type | None: ...
    def signature(self, name: str) -> Signature | None: ...
    def scales_with(self, word: str) -> list[Scale]: ...
    def defined(self, sort: str) -> Iterable[str]: ...


class _Checking(Protocol):
    """What a call needs of the checker of the expression around it."""

    names: Names
    expression: Expression
    adopts: frozenset[str]
    rolled: ast.expr | None

    def fault(self, node: ast.AST, message: str, code: str = ...) -> Fault: ...
    def kind(self, node: Any, seen: dict[str, Kind]) -> Kind: ...
    def expect(self, node: ast.expr, wanted: Kind) -> None: ...
    def field(self, node: ast.AST, record: Kind, name: str) -> Kind: ...
    def check_order(self, nodes: list[ast.expr], given: list[Kind]) -> None: ...


def check_call(checker: _Checking, node: ast.Call, seen: dict[str, Kind]) -> Kind:
    name = called(node)
    if node.args and name in FUNCTIONS:
        return _function(checker, node, seen)
    if signature := checker.names.signature(name):
        return _rule(checker, node, signature, seen)
    if name in FUNCTIONS:
        raise checker.fault(node, f"Write it as {FUNCTIONS[name].usage}.")
    if name in THROWS:
        raise checker.fault(node, f"{name} must be the whole right side of a 'roll' line.")
    advice = did_you_mean(name, [*checker.names.defined("rules"), *FUNCTIONS])
    raise checker.fault(node, f"There is no rule or function '{name}'.{advice}", "unknown-name")


def _rule(checker: _Checking, node: ast.Call, rule: Signature, seen: dict[str, Kind]) -> Kind:
    name = called(node)
    if node.args:
        example = f"{name}({next(iter(rule.inputs), 'name')}=…)"
        raise checker.fault(node, f"A rule is called with named inputs: {example}.")
    given = [keyword.arg for keyword in node.keywords]
    for keyword in node.keywords:
        if keyword.arg not in rule.inputs:
            advice = did_you_mean(keyword.arg or "", rule.inputs)
            message = f"'{name}' has no input '{keyword.arg}'.{advice}"
            raise checker.fault(keyword, message, "unknown-name")
        if given.count(keyword.arg) > 1:
            raise checker.fault(keyword, f"'{keyword.arg}' is given twice.", "duplicate")
        checker.kind(keyword.value, seen)
        checker.expect(keyword.value, kind_of(rule.inputs[keyword.arg]))
    for input, type in rule.inputs.items():
        if input in given:
            continue
        if name in checker.adopts and not type.die and input in seen:
            passed = ast.copy_location(ast.Name(input, ast.Load()), node)
            node.keywords.append(ast.copy_location(ast.keyword(input, passed), node))
        elif input in rule.asked and not type.die:
            continue
        elif type.default is None and not type.die:
            message = f"This call of '{name}' needs '{input}'. Name it, or use inputs_from."
            raise checker.fault(node, message)
        elif type.default is None and node is not checker.rolled:
            message = (
                f"This call of '{name}' leaves out its die '{input}'. "
                "Pass the roll, or call it in a 'roll' step."
            )
            raise checker.fault(node, message, "chance")
    return kind_of(rule.result)


def _function(checker: _Checking, node: ast.Call, seen: dict[str, Kind]) -> Kind:
    name = called(node)
    function = FUNCTIONS[name]
    if not function.fewest <= len(node.args) <= function.most or any(
        keyword.arg not in function.keywords for keyword in node.keywords
    ):
        raise checker.fault(node, f"Write it as {function.usage}.")
    if name in ("column", "shift"):
        _name_type(checker, node)
    elif name == "without":
        _name_cup(checker, node, seen)
    given = [checker.kind(argument, seen) for argument in node.args]
    ordered = [kind.item or kind for kind in given]
    for keyword in node.keywords:
        checker.kind(keyword.value, seen)
        if keyword.arg in ("below", "above"):
            checker.expect(keyword.value, given[0])
        elif keyword.arg == "by" and isinstance(keyword.value, ast.Constant):
            by = str(keyword.value.value)
            ordered = [checker.field(keyword.value, given[0].item or UNKNOWN, by)]
    if name in ("min", "max", "clamp", "sorted"):
        checker.check_order(node.args, ordered)
    if name in ("count", "shift"):
        checker.expect(node.args[1], given[0] if name == "shift" else given[0].item or UNKNOWN)
    elif name == "without":
        return _without(checker, node, given)
    elif name in ("min", "max", "clamp"):
        for argument in node.args:
            checker.expect(argument, next((kind for kind in given if kind.type), UNKNOWN))
    elif name in _FIRST_TAG and (board := given[0].type):
        tags = kinds.words(*(board.side_tags if name == "side_has" else board.hex_tags))
        for argument in node.args[_FIRST_TAG[name] :]:
            checker.expect(argument, tags)
    return function.gives if isinstance(function.gives, Kind) else function.gives(given)


def _name_type(checker: _Checking, node: ast.Call) -> None:
    first = node.args[0]
    if isinstance(getattr(first, "value", None), Type):  # checked once already
        return
    written = checker.expression.text_of(first)
    type = checker.names.named_type(written)
    if type is None or not type.choices:
        advice = "" if type else did_you_mean(written, checker.names.defined("types"))
        message = f"'{written}' is not a named type of ordered choices.{advice}"
        raise checker.fault(first, message, "unknown-type")
    if called(node) == "column" and not type.numbers:
        raise checker.fault(first, f"column needs ratios or bands; '{written}' has plain choices.")
    node.args[0] = ast.copy_location(ast.Constant(type), first)  # type: ignore[arg-type]


def _name_cup(checker: _Checking, node: ast.Call, seen: dict[str, Kind]) -> None:
    """A die stands for the list of all its faces."""
    first = node.args[0]
    written = checker.expression.text_of(first)
    if type := checker.names.die(written):
        if seen.get(written, kinds.NOTHING).item:
            raise checker.fault(first, LIST_AND_DIE.format(written), "duplicate")
        node.args[0] = ast.copy_location(ast.Constant(type), first)  # type: ignore[arg-type]


def _without(checker: _Checking, node: ast.Call, given: list[Kind]) -> Kind:
    cup, taken = given
    if isinstance(getattr(node.args[0], "value", None), Type):
        cup = kinds.list_of(cup)
    if not all(each.item or each.unknown for each in (cup, taken)):
        message = "Write it as without(list, items), with two lists. One item is written [item]."
        raise checker.fault(node, message)
    checker.expect(node.args[1], cup)
    return cup
