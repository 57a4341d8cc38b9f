"""Reads the `chance` of an odds table from the very expression that the engine runs."""

import ast
from collections.abc import Sequence
from functools import reduce

from refgen.language.catalogue import message
from refgen.model.game import GameModel
from refgen.model.rules import Rule
from refgen.verify.words.values import Said, Wording

_BOTH, _EITHER = message("{first} and {last}"), message("{first} or {last}")
_IS, _IS_NOT = message("{label} is {value}"), message("{label} is not {value}")
_AGAINST_A_LIST: dict[type[ast.cmpop], str] = {ast.In: _IS, ast.NotIn: _IS_NOT}
_AGAINST_ONE: dict[type[ast.cmpop], str] = {
    ast.Eq: _IS,
    ast.NotEq: _IS_NOT,
    ast.Lt: message("{label} is under {value}"),
    ast.LtE: message("{label} is at most {value}"),
    ast.Gt: message("{label} is over {value}"),
    ast.GtE: message("{label} is at least {value}"),
}


class _Unsayable(Exception):
    """Only the author's title can say what such a condition means."""


class ConditionReader:
    def __init__(self, game: GameModel, rule: Rule) -> None:
        self.language, self.constants = game.language, game.constants
        self.types = rule.inputs | rule.outputs

    def wording(self, tree: ast.expr) -> Wording:
        if isinstance(tree, ast.Name) and self._is_flag(tree.id):
            return [self.language.say("Chance of “{label}”", label=self._label(tree.id))]
        tests = tree.values if isinstance(tree, ast.BoolOp) else [tree]
        joint = _EITHER if isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.Or) else _BOTH
        try:
            condition = self._chained([self._test(test) for test in tests], joint)
        except _Unsayable:
            return [self.language.say("Chance")]
        return self.language.weave("Chance that {condition}", condition=condition)

    def _test(self, node: ast.expr) -> Wording:
        match node:
            case ast.Name(name) if self._is_flag(name):
                return self._said(_IS, name, [ast.Constant(True)])
            case ast.UnaryOp(ast.Not(), ast.Name(name)) if self._is_flag(name):
                return self._said(_IS, name, [ast.Constant(False)])
            case ast.Compare(ast.Name(name), [sign], [ast.List(sides) | ast.Tuple(sides)]):
                return self._said(_AGAINST_A_LIST.get(type(sign)), name, sides)
            case ast.Compare(ast.Name(name), [sign], [side]):
                return self._said(_AGAINST_ONE.get(type(sign)), name, [side])
        raise _Unsayable

    def _said(self, verb: str | None, name: str, sides: Sequence[ast.expr]) -> Wording:
        if not (verb and sides and name in self.types):
            raise _Unsayable
        values = self._chained([self._side(name, side) for side in sides], _EITHER)
        return self.language.weave(verb, label=[self._label(name)], value=values)

    def _side(self, name: str, node: ast.expr) -> Wording:
        match node:
            case ast.Name(other) if other in self.types:
                return [self._label(other)]
            case ast.Name(other) if other in self.constants:
                return [Said(self.constants[other], self.types[name])]
            case ast.Constant(value):
                return [Said(value, self.types[name])]
            case ast.UnaryOp(ast.USub(), ast.Constant(int() as size)):
                return [Said(-size, self.types[name])]
        raise _Unsayable

    def _chained(self, parts: list[Wording], joint: str) -> Wording:
        return reduce(lambda first, last: self.language.weave(joint, first=first, last=last), parts)

    def _is_flag(self, name: str) -> bool:
        return name in self.types and self.types[name].kind == "yes/no"

    def _label(self, name: str) -> str:
        return self.types[name].label_for(name)
