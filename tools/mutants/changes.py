"""The small changes that can be made to a module: an operator, a constant or a word."""

import ast
import re
from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

_OPERATORS = {
    **{ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.In: ast.NotIn, ast.NotIn: ast.In},
    **{ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt},
    **{ast.Is: ast.IsNot, ast.IsNot: ast.Is, ast.And: ast.Or, ast.Or: ast.And},
    **{ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add, ast.Mod: ast.FloorDiv},
    **{ast.Div: ast.Mult, ast.FloorDiv: ast.Mult, ast.Pow: ast.Mult, ast.LShift: ast.RShift},
    **{ast.BitAnd: ast.BitOr, ast.BitOr: ast.BitAnd},
}
_PAIRS = [("min", "max"), ("any", "all"), ("under", "over"), ("most", "least"), ("and", "or")]
_PAIRS += [("more", "less"), ("+", "−"), ("≤", "≥"), ("<", ">")]
_OPPOSITES = dict(_PAIRS) | {second: first for first, second in _PAIRS}
# Neither runs when a card is printed, or it is only said to the author.
_SKIPPED_NODES = (ast.Raise, ast.Assert, ast.Import, ast.ImportFrom)
_SKIPPED_FIELDS = ("annotation", "returns", "decorator_list", "format_spec", "pattern")


class Change(NamedTuple):
    module: str
    # Its place among the module's changes.
    number: int
    line: int
    # A folded constant has no line of its own when it runs, so its statement's line counts too.
    statement_line: int
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.module}:{self.line}: {self.before}  ->  {self.after}"


def changes_in(module: str, source: str) -> list[Change]:
    return [
        Change(module, number, old.lineno, line, _short(old), _short(new))
        for number, (old, new, line) in enumerate(_replacements(ast.parse(source), 1))
    ]


def changed_tree(source: str, change: Change) -> ast.Module:
    tree = ast.parse(source)
    old, new, _ = list(_replacements(tree, 1))[change.number]

    class Replacing(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            return ast.copy_location(new, old) if node is old else self.generic_visit(node)

    return ast.fix_missing_locations(Replacing().visit(tree))


def _replacements(node: ast.AST, line: int) -> Iterator[tuple[ast.AST, ast.AST, int]]:
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if is_docstring or isinstance(node, _SKIPPED_NODES):
        return
    line = node.lineno if isinstance(node, ast.stmt) else line
    if new := _replacement(node):
        yield node, new, line
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and field not in _SKIPPED_FIELDS:
                yield from _replacements(child, line)


def _replacement(node: ast.AST) -> ast.AST | None:
    new = copy(node)
    match new:
        case ast.Compare(ops=[first, *rest]):
            new.ops = [_OPERATORS[type(first)](), *rest]
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op) if type(op) in _OPERATORS:
            new.op = _OPERATORS[type(op)]()
        case ast.UnaryOp(ast.Not() | ast.USub(), operand):
            return operand
        case ast.Name("min" | "max" | "any" | "all" as name, ast.Load()):
            new.id = _OPPOSITES[name]
        case ast.Constant(bool() as flag):
            new.value = not flag
        case ast.Constant(int() | float() as figure):
            new.value = figure + 1
        case ast.Constant(str() as words):
            new.value = _reworded(words)
        case _:
            return None
    return new


def _reworded(words: str) -> str:
    """So "is under" becomes "is over". Words with no opposite gain a letter."""
    pieces = re.split(r"( )", words)
    for place, piece in enumerate(pieces):
        if piece in _OPPOSITES:
            return "".join([*pieces[:place], _OPPOSITES[piece], *pieces[place + 1 :]])
    return words + "x"


def _short(node: ast.AST) -> str:
    text = ast.unparse(node)
    return text if len(text) <= 90 else f"{text[:60]} … {text[-27:]}"
