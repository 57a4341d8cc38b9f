"""Takes the `chance` of an odds table apart, since no expression may reach a reader."""

import ast

from refgen.loader.namespace import Namespace
from refgen.model.cards import Comparison, Condition, Operand
from refgen.values.types import Type


class _NeedsTitle(Exception):
    pass


def read_condition(tree: ast.expr, fields: dict[str, Type], names: Namespace) -> Condition | None:
    """None when only the table's title can say what is meant."""

    def is_flag(name: str) -> bool:
        return name in fields and fields[name].kind == "yes/no"

    def comparison(node: ast.expr) -> Comparison:
        match node:
            case ast.Name(name) if is_flag(name):
                return Comparison(name, ast.Eq, (Operand("", True),))
            case ast.UnaryOp(ast.Not(), ast.Name(name)) if is_flag(name):
                return Comparison(name, ast.Eq, (Operand("", False),))
            case ast.Compare(ast.Name(name), [operator], [other]) if name in fields:
                listed = isinstance(other, ast.List | ast.Tuple)
                if listed == isinstance(operator, ast.In | ast.NotIn):
                    operands = map(operand, getattr(other, "elts", [other]))
                    return Comparison(name, type(operator), tuple(operands))
        raise _NeedsTitle

    def operand(node: ast.expr) -> Operand:
        match node:
            case ast.Name(name) if name in fields:
                return Operand(name)
            case ast.Name(name) if constant := names.constant(name):
                return Operand("", constant.value)
            case ast.Constant(value):
                return Operand("", value)
            case ast.UnaryOp(ast.USub(), ast.Constant(int() as size)):
                return Operand("", -size)
        raise _NeedsTitle

    try:
        match tree:
            case ast.Name(name) if is_flag(name):
                return Condition(flag=name)
            case ast.BoolOp(joint, parts):
                comparisons = tuple(map(comparison, parts))
                return Condition(comparisons, "and" if isinstance(joint, ast.And) else "or")
        return Condition((comparison(tree),))
    except _NeedsTitle:
        return None
