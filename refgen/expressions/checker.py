"""Checks an expression's names, choices and calls against the game, before anything runs.

It also completes the tree: choices learn their order, and calls spell out adopted inputs.
"""

import ast
from dataclasses import dataclass, field, replace
from typing import Any

from refgen.expressions import kinds, orders
from refgen.expressions.calls import Names, check_call
from refgen.expressions.kinds import NUMBER, UNKNOWN, Kind, either, kind_of, list_of
from refgen.expressions.syntax import COMPREHENSIONS, Expression, target_names
from refgen.problems import Fault, Problems, did_you_mean, listed
from refgen.values.dice import NOTATION
from refgen.values.runtime import choice
from refgen.values.types import Type


@dataclass
class Scope:
    names: Names
    problems: Problems
    variables: dict[str, Kind] = field(default_factory=dict)
    adopts: frozenset[str] = frozenset()

    def check(
        self, expression: Expression, wanted: Type | None = None, rolled: bool = False
    ) -> Kind:
        """Report what is wrong with an expression, and say what it gives."""
        kind = UNKNOWN
        with self.problems:
            checker = Checker(self, expression, rolled)
            kind = checker.kind(expression.tree, self.variables)
            if wanted:
                checker.expect(expression.tree, kind_of(wanted))
            expression.type = kind.type
        return kinds.shallow(kind)

    def condition(self, expression: Expression) -> None:
        if self.check(expression).only_words:
            self.problems.error(expression.source.place, "expression", _NOT_A_CONDITION)


_NOT_A_CONDITION = "A choice is neither yes nor no. Compare it, as in cover == 'hard'."


class Checker:
    def __init__(self, scope: Scope, expression: Expression, rolled: bool) -> None:
        self.scope, self.names, self.expression = scope, scope.names, expression
        self.adopts, self.rolled = scope.adopts, expression.tree if rolled else None

    def fault(self, node: ast.AST, message: str, code: str = "expression") -> Fault:
        return Fault(self.expression.place_of(node), code, message)

    def kind(self, node: Any, seen: dict[str, Kind]) -> Kind:
        """The kind of a node. A fault in it is reported, and its neighbours are still checked."""
        with self.scope.problems:
            name = "comprehension" if isinstance(node, COMPREHENSIONS) else type(node).__name__
            found: Kind = getattr(self, f"_{name.lower()}")(node, seen)
            return found
        return UNKNOWN

    def expect(self, node: ast.expr, wanted: Kind) -> None:
        """Check the choices written in `node` against those that can be meant there."""
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            if wanted.type and node.value in wanted.type.words:
                node.value = wanted.type.words[node.value]
            elif wanted.closed and node.value not in wanted.words:
                known = wanted.type.words if wanted.type else sorted(wanted.words)
                advice = did_you_mean(node.value, known)
                advice = advice or (f" It can be {listed(known, 'or')}." if known else "")
                message = f"'{node.value}' is not a choice here.{advice}"
                self.scope.problems.error(self.expression.place_of(node), "unknown-choice", message)
        elif isinstance(node, ast.IfExp):
            self.expect(node.body, wanted)
            self.expect(node.orelse, wanted)
        elif isinstance(node, ast.List | ast.Tuple) and wanted.item:
            for item in node.elts:
                self.expect(item, wanted.item)
        elif isinstance(node, COMPREHENSIONS) and wanted.item:
            self.expect(node.elt, wanted.item)
        elif isinstance(node, ast.BinOp) and wanted.item:
            self.expect(node.left, wanted)
            self.expect(node.right, wanted)
        elif isinstance(node, ast.Dict) and wanted.fields:
            for key, value in zip(node.keys, node.values, strict=True):
                self.expect(value, self.field(key or node, wanted, getattr(key, "value", "")))

    def _constant(self, node: Any, seen: dict[str, Kind]) -> Kind:
        if isinstance(node.value, Type):
            return kind_of(node.value)
        if not isinstance(node.value, str):
            return NUMBER
        scales = self.names.scales_with(node.value)
        if scales:
            node.value = choice(node.value, scales)
        return Kind(number=any(s.numbers for s in scales), words=frozenset([str(node.value)]))

    def _name(self, node: Any, seen: dict[str, Kind]) -> Kind:
        if kind := seen.get(node.id):
            if not kind.reordered_by:
                return kind
            node.words = kind.reordered_by.words
            return replace(kind, reordered_by=None)
        if value_type := self.names.value_type(node.id):
            return kind_of(value_type)
        written = self.expression.text_of(node)
        if NOTATION.fullmatch(written):
            advice = " Dice are rolled only as inputs and in a 'roll' step."
        elif node.id in self.names.defined("rules"):
            advice = f" To use the rule, call it: {node.id}()."
        elif self.names.scales_with(node.id) or any(node.id in k.words for k in seen.values()):
            advice = f" A choice goes in quotes: '{node.id}'."
        else:
            advice = did_you_mean(node.id, [*seen, *self.names.defined("values")])
        raise self.fault(node, f"'{written}' is not known here.{advice}", "unknown-name")

    def _number(self, node: ast.expr, kind: Kind) -> None:
        if kind.only_words:
            advice = "Plain choices and text never are."
        elif kind.number or kind.unknown:
            return
        elif kind.item:
            advice = "Two lists can be joined with +; for the rest, use sum() or a comprehension."
        elif kind.fields:
            advice = f"It has {listed(kind.fields)}; name one after a dot."
        else:
            return
        raise self.fault(node, f"{self.expression.text_of(node)} is not a number. {advice}")

    def _binop(self, node: ast.BinOp, seen: dict[str, Kind]) -> Kind:
        left, right = self.kind(node.left, seen), self.kind(node.right, seen)
        if isinstance(node.op, ast.Add) and (left.item or right.item):
            return either([left, right])
        self._number(node.left, left)
        self._number(node.right, right)
        return UNKNOWN if left.unknown and right.unknown else NUMBER

    def _unaryop(self, node: ast.UnaryOp, seen: dict[str, Kind]) -> Kind:
        if isinstance(node.op, ast.Not):
            self._truth(node.operand, seen)
        else:
            self._number(node.operand, self.kind(node.operand, seen))
        return NUMBER

    def _truth(self, node: ast.expr, seen: dict[str, Kind]) -> Kind:
        kind = self.kind(node, seen)
        if kind.only_words and not kind.text:
            raise self.fault(node, _NOT_A_CONDITION)
        return kind

    def _boolop(self, node: ast.BoolOp, seen: dict[str, Kind]) -> Kind:
        return replace(either([self._truth(value, seen) for value in node.values]), type=None)

    def _ifexp(self, node: ast.IfExp, seen: dict[str, Kind]) -> Kind:
        self._truth(node.test, seen)
        return self._one_of([node.body, node.orelse], seen)

    def _one_of(self, nodes: list[ast.expr], seen: dict[str, Kind]) -> Kind:
        """Choices that are written beside a value of their type take its order."""
        kind = either([self.kind(node, seen) for node in nodes])
        for node in nodes if kind.type and kind.type.choices else ():
            self.expect(node, kind)
        return kind

    def _compare(self, node: ast.Compare, seen: dict[str, Kind]) -> Kind:
        sides = [(side, self.kind(side, seen)) for side in (node.left, *node.comparators)]
        for index, op in enumerate(node.ops):
            (left, left_kind), (right, right_kind) = sides[index : index + 2]
            if isinstance(op, ast.Lt | ast.LtE | ast.Gt | ast.GtE):
                self.check_order([left, right], [left_kind, right_kind])
                left_kind, right_kind = (self._widened(*side) for side in sides[index : index + 2])
            if isinstance(op, ast.In | ast.NotIn):
                if not isinstance(left, ast.Constant):
                    self.expect(right, list_of(left_kind))
                self.expect(left, right_kind.item or UNKNOWN)
                right_kind = right_kind.item or UNKNOWN
            elif isinstance(left, ast.Constant) == isinstance(right, ast.Constant):
                if left_kind.type and left_kind.only_words:
                    self.expect(right, left_kind)
            elif isinstance(right, ast.Constant):
                self.expect(right, left_kind)
            else:
                self.expect(left, right_kind)
            for word, other in ((left_kind, right_kind), (right_kind, left_kind)):
                if word.only_words and word.type and replace(other, type=None) == NUMBER:
                    message = "This compares a choice with a number. Put a choice in quotes."
                    raise self.fault(node, message)
            self._check_variable(left, left_kind, right_kind)
            self._check_variable(right, right_kind, left_kind)
        return NUMBER

    def check_order(self, nodes: list[ast.expr], given: list[Kind]) -> None:
        """Where two orders meet, neither declared type has the better claim."""
        if orders.are_mixed(given):
            self.scope.problems.warn(self.expression.place_of(nodes[0]), "order", orders.MIXED)
            for node in nodes:
                vars(node).pop("words", None)

    def _widened(self, node: ast.expr, kind: Kind) -> Kind:
        """A variable of bare choices may be put in order with any other choice of their type."""
        if kind.type or not kind.only_words or isinstance(node, ast.Constant):
            return kind
        scales = {scale for word in kind.words for scale in self.names.scales_with(word)}
        return replace(kind, words=kind.words.union(*(scale.ranks for scale in scales)))

    def _check_variable(self, node: ast.expr, kind: Kind, other: Kind) -> None:
        """A variable may hold any word, but one nearly like the other side's is a slip."""
        if isinstance(node, ast.Name) and other.type and other.closed and not kind.type:
            for word in sorted(kind.words - other.words - {"none"}):
                if not self.names.scales_with(word) and (advice := did_you_mean(word, other.words)):
                    message = f"'{node.id}' may hold '{word}', which is not a choice here.{advice}"
                    place = self.expression.place_of(node)
                    self.scope.problems.warn(place, "unknown-choice", message)

    def _list(self, node: ast.List | ast.Tuple, seen: dict[str, Kind]) -> Kind:
        return list_of(self._one_of(node.elts, seen))

    _tuple = _list

    def _dict(self, node: ast.Dict, seen: dict[str, Kind]) -> Kind:
        fields = {}
        for key, value in zip(node.keys, node.values, strict=True):
            if not isinstance(key, ast.Constant) or not isinstance(key.value, str):
                raise self.fault(key or node, "A field's name goes in quotes: {'field': value}.")
            if key.value in fields:
                raise self.fault(key, f"The field '{key.value}' is written twice.", "duplicate")
            fields[key.value] = self.kind(value, seen)
        return kinds.shallow(Kind(fields=fields))

    def field(self, node: ast.AST, record: Kind, name: str) -> Kind:
        if record.fields and name in record.fields:
            return record.fields[name]
        if record.unknown or record == kinds.NOTHING:
            return UNKNOWN
        advice = " It is not a record."
        if record.fields:
            advice = did_you_mean(name, record.fields) or f" It has {listed(record.fields)}."
        raise self.fault(node, f"There is no field '{name}' here.{advice}", "unknown-name")

    def _attribute(self, node: ast.Attribute, seen: dict[str, Kind]) -> Kind:
        return self.field(node, self.kind(node.value, seen), node.attr)

    def _subscript(self, node: ast.Subscript, seen: dict[str, Kind]) -> Kind:
        whole = self.kind(node.value, seen)
        if isinstance(node.slice, ast.Slice):
            for end in filter(None, (node.slice.lower, node.slice.upper, node.slice.step)):
                self.kind(end, seen)
            return whole
        self.kind(node.slice, seen)
        if whole.fields:
            if isinstance(node.slice, ast.Constant):
                return self.field(node, whole, str(node.slice.value))
            return either(whole.fields.values())
        return whole.item or UNKNOWN

    def _slice(self, node: ast.Slice, seen: dict[str, Kind]) -> Kind:
        raise self.fault(node, "Expressions do not allow this.")

    def _comprehension(self, node: ast.ListComp, seen: dict[str, Kind]) -> Kind:
        for loop in node.generators:
            parts = loop.target.elts if isinstance(loop.target, ast.Tuple) else [loop.target]
            if not all(isinstance(part, ast.Name) for part in parts):
                raise self.fault(loop.target, "After 'for' comes a name, or names with commas.")
            seen = seen | unpacked(target_names(loop.target), self.kind(loop.iter, seen))
            for condition in loop.ifs:
                self._truth(condition, seen)
        return list_of(self.kind(node.elt, seen))

    def _call(self, node: ast.Call, seen: dict[str, Kind]) -> Kind:
        return check_call(self, node, seen)


def unpacked(names: list[str], values: Kind) -> dict[str, Kind]:
    """The kinds of the names that a loop over `values` binds."""
    item = values.item or UNKNOWN
    return dict.fromkeys(names, (item.item or UNKNOWN) if names[1:] else item)
