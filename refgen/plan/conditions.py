"""The condition of an odds table as words and values, since no expression may reach a reader."""

from __future__ import annotations

import ast
from collections import defaultdict
from typing import Any

from refgen.model.cards import OddsTable
from refgen.values.runtime import Value
from refgen.values.types import YES_NO, Type

# Words, or a value for the caller to spell.
Piece = str | tuple[Value, Type]

_VERBS: dict[type[ast.AST], str] = {
    ast.Eq: "is",
    ast.NotEq: "is not",
    ast.Lt: "is under",
    ast.LtE: "is at most",
    ast.Gt: "is over",
    ast.GtE: "is at least",
    ast.In: "is",
    ast.NotIn: "is not",
}


class _TooInvolved(Exception):
    pass


def condition_pieces(block: OddsTable, constants: dict[str, Value]) -> list[Piece]:
    """Pieces to join with spaces; none when only the block's title can say what is meant."""
    fields = block.rule.inputs | block.rule.outputs
    tree = block.chance.tree if block.chance else None
    tests, joint = [tree], ""
    if isinstance(tree, ast.BoolOp):
        tests, joint = list(tree.values), "and" if isinstance(tree.op, ast.And) else "or"
    if isinstance(tree, ast.Name) and tree.id in fields and fields[tree.id].kind == YES_NO.kind:
        return ["of", f"“{fields[tree.id].label_for(tree.id)}”"]
    try:
        return ["that", *_joined([_test(test, fields, constants) for test in tests], joint)]
    except _TooInvolved:
        return []


def can_be_worded(block: OddsTable) -> bool:
    return bool(condition_pieces(block, defaultdict(int)))


def _joined(parts: list[list[Piece]], joint: str) -> list[Piece]:
    return [piece for part in parts for piece in (joint, *part)][1:]


def _test(node: Any, fields: dict[str, Type], constants: dict[str, Value]) -> list[Piece]:
    denied = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
    subject = node.operand if denied else getattr(node, "left", node)
    if not isinstance(subject, ast.Name) or subject.id not in fields:
        raise _TooInvolved
    type = fields[subject.id]
    label = type.label_for(subject.id)
    if not isinstance(node, ast.Compare):
        if type.kind != YES_NO.kind or isinstance(node, ast.BinOp):
            raise _TooInvolved
        return [label, "is", (not denied, type)]
    (op, *more), other = node.ops, node.comparators[0]
    many = isinstance(op, ast.In | ast.NotIn)
    if more or many != isinstance(other, ast.List | ast.Tuple):
        raise _TooInvolved
    sides = getattr(other, "elts", [other])
    values = [[_side(side, type, fields, constants)] for side in sides]
    return [label, _VERBS[op.__class__], *_joined(values, "or")]


def _side(
    node: ast.expr, type: Type, fields: dict[str, Type], constants: dict[str, Value]
) -> Piece:
    if isinstance(node, ast.Name):
        if node.id in fields:
            return fields[node.id].label_for(node.id)
        return constants[node.id], type
    if isinstance(node, ast.Constant):
        return node.value, type
    match node:
        case ast.UnaryOp(ast.USub(), ast.Constant(int() as size)):
            return -size, type
    raise _TooInvolved
