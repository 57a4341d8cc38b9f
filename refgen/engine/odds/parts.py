"""Takes an operation's expression apart into what reads the dice and what reads the rest."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from copy import copy
from functools import cached_property
from operator import methodcaller
from typing import Any, NamedTuple

from refgen.engine.program import Op, assignment
from refgen.expressions.closures import Compiled, Compiler, Variables
from refgen.expressions.syntax import COMPREHENSIONS, Expression, called, free_names, target_names
from refgen.problems import RuleError

PAIRS = "$pairs"


def names_in(node: ast.AST) -> frozenset[str]:
    return frozenset(name.id for name in free_names(node))


def side_names(name: str) -> tuple[str, str]:
    """The variables that hold what is left of two zipped lists while `name` is worked out."""
    return f"$first{name}", f"$second{name}"


class Zipped(NamedTuple):
    """An operation that goes through `zip(a, b)`."""

    sides: list[OpParts]
    # For a comprehension, its result over the list in PAIRS, and what else that reads.
    value: Compiled | None = None
    reads: frozenset[str] = frozenset()


class OpParts:
    def __init__(self, op: Op, compiler: Compiler) -> None:
        self.op, self.compiler = op, compiler
        self._known_parts: dict[frozenset[str], list[Compiled]] = {}
        self._staged: dict[frozenset[str], list[tuple[OpParts, frozenset[str]]]] = {}

    def known_values(self, dice: frozenset[str], variables: Variables) -> tuple[object, ...]:
        """All that the operation learns from variables other than `dice`.

        In `a[:min(2, left)]` that is `min(2, left)`, which many values of `left` share.
        """
        if dice not in self._known_parts:
            self._known_parts[dice] = list(self._compile_known_parts(dice))
        try:
            return tuple([part(variables) for part in self._known_parts[dice]])
        except RuleError:
            # The part that fails may be one that the whole expression never reaches.
            return (None, *map(variables.get, sorted(self.op.reads - dice)))

    def _compile_known_parts(self, dice: frozenset[str]) -> Iterator[Compiled]:
        yield from (methodcaller("get", name) for name in self.op.uses if name not in dice)
        for expression in self.op.expressions:
            for node in _without(expression.tree, dice):
                yield self.compiler.compile(expression, node)

    @cached_property
    def combines(self) -> bool:
        """Whether it only puts together the values of some parts, always working those out."""
        return self.op.kind in ("set", "test") and _combines(self.op.expressions[0].tree)

    @cached_property
    def is_sum(self) -> bool:
        return self.combines and not isinstance(self.op.expressions[0].tree, ast.Compare)

    @cached_property
    def zipped(self) -> Zipped | None:
        if self.op.kind not in ("set", "queue"):
            return None
        (expression,), (name,) = self.op.expressions, self.op.writes
        whole = source = expression.tree
        if self.op.kind == "set":
            whole, source = _over_pairs(whole)
        if not (isinstance(source, ast.Call) and called(source) == "zip" and len(source.args) == 2):
            return None
        sides = list(map(self._part, source.args, side_names(name)))
        if self.op.kind == "queue":
            return Zipped(sides)
        return Zipped(sides, self.compiler.compile(expression, whole), names_in(whole))

    def parts_for(self, wanted: frozenset[str]) -> list[tuple[OpParts, frozenset[str]]]:
        """The same work in operations that each read less, with what is wanted after each.

        In `left = left - count(faces, 6)`, the count is then made once for every `left`.
        """
        if wanted not in self._staged:
            self._staged[wanted], needed = [], wanted
            for part in reversed(self._parts):
                self._staged[wanted].insert(0, (part, needed))
                needed = needed.difference(part.op.writes) | part.op.reads
        return self._staged[wanted]

    @cached_property
    def _parts(self) -> list[OpParts]:
        parts: list[OpParts] = []
        whole = self._with_parts(self.op.expressions[0].tree, parts)
        return [*parts, self._part(whole, *self.op.writes)]

    def _with_parts(self, node: Any, parts: list[OpParts]) -> Any:
        def named(inner: ast.expr) -> ast.expr:
            if isinstance(inner, ast.Name) or not names_in(inner):
                return inner
            inner = self._with_parts(inner, parts) if _combines(inner) else inner
            name = f"$part{len(parts)}"
            parts.append(self._part(inner, name))
            return ast.copy_location(ast.Name(name, ast.Load()), inner)

        made = copy(node)
        if isinstance(node, ast.BinOp):
            made.left, made.right = named(node.left), named(node.right)
        elif isinstance(node, ast.Compare):
            made.left, made.comparators = named(node.left), [named(node.comparators[0])]
        elif isinstance(node, ast.IfExp):
            made.test = named(node.test)
        else:
            made.args = [named(argument) for argument in node.args]
            made.keywords = [ast.keyword(each.arg, named(each.value)) for each in node.keywords]
        return made

    def _part(self, node: ast.expr, name: str = "") -> OpParts:
        expression = Expression(self.op.expressions[0].source, node)
        value, place = self.compiler.compile(expression), self.op.place
        op = assignment(name, value, expression, place) if name else None
        return OpParts(op or Op("test", value, place, expressions=[expression]), self.compiler)


def _combines(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return not node.args or (called(node) in ("min", "max", "clamp") and len(node.args) > 1)
    if isinstance(node, ast.Compare):
        return len(node.ops) == 1
    return isinstance(node, ast.BinOp | ast.IfExp)


def _over_pairs(node: Any) -> tuple[Any, Any]:
    """A comprehension, or its sum or length, made to run over PAIRS; and what it ran over."""
    made, source = copy(node), None
    if isinstance(node, ast.Call) and node.args and called(node) in ("sum", "len"):
        if isinstance(node.args[0], COMPREHENSIONS):
            inner, source = _over_pairs(node.args[0])
            made.args = [inner]
    elif isinstance(node, COMPREHENSIONS) and len(node.generators) == 1:
        made.generators = [loop := copy(node.generators[0])]
        source, loop.iter = loop.iter, ast.Name(PAIRS, ast.Load())
    return made, source


def _without(node: ast.AST, dice: frozenset[str]) -> Iterator[ast.expr]:
    """The largest parts of a node that read variables, but none of these."""
    reads = names_in(node)
    if reads <= dice:
        return
    if isinstance(node, ast.expr) and not reads & dice and _is_plain(node):
        yield node
        return
    if isinstance(node, COMPREHENSIONS):
        bound = {name for loop in node.generators for name in target_names(loop.target)} - dice
        # A name may be read from outside before a loop hides it.
        yield from (name for name in free_names(node) if name.id in bound)
        dice |= bound
    for child in ast.iter_child_nodes(node):
        if not (isinstance(node, ast.Call) and child is node.func):
            yield from _without(child, dice)


def _is_plain(node: ast.expr) -> bool:
    """Whether it has a value of its own, and working it out exercises no row or branch."""
    return not isinstance(node, ast.Slice) and not any(
        isinstance(inner, ast.IfExp) or (isinstance(inner, ast.Call) and not inner.args)
        for inner in ast.walk(node)
    )
