"""Takes an operation's expression apart into what reads the dice and what reads the rest."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from copy import copy
from functools import cached_property
from operator import methodcaller
from typing import TYPE_CHECKING, Any

from refgen.engine.program import Op
from refgen.expressions.closures import Compiled, Variables
from refgen.expressions.syntax import COMPREHENSIONS, Expression, called, free_names, target_names
from refgen.problems import RuleError

if TYPE_CHECKING:
    from refgen.engine.rulebook import Rulebook


def names_in(node: ast.AST) -> frozenset[str]:
    return frozenset(name.id for name in free_names(node))


class Reading:
    def __init__(self, op: Op, book: Rulebook) -> None:
        self.op, self.book = op, book
        self._gists: dict[frozenset[str], list[Compiled]] = {}

    def gist(self, dice: frozenset[str], variables: Variables) -> tuple[object, ...]:
        """All that the operation learns from variables other than `dice`.

        In `a[:min(2, left)]` that is `min(2, left)`, which many values of `left` share.
        """
        if dice not in self._gists:
            self._gists[dice] = list(self._gist_parts(dice))
        try:
            return tuple([part(variables) for part in self._gists[dice]])
        except RuleError:
            # The part that fails may be one that the whole expression never reaches.
            return (None, *map(variables.get, sorted(self.op.reads - dice)))

    def _gist_parts(self, dice: frozenset[str]) -> Iterator[Compiled]:
        yield from (methodcaller("get", name) for name in self.op.uses if name not in dice)
        for expression in self.op.expressions:
            for node in _without(expression.tree, dice):
                yield self.book.compiler.compile(expression, node)

    @cached_property
    def terms(self) -> tuple[list[Reading], Reading] | None:
        """A `set` of sums as an operation for each term, and one that puts them together.

        In `left = left - count(faces, 6)`, the count is then made once for every `left`.
        """
        if self.op.kind != "set" or not _is_sum(self.op.expressions[0].tree):
            return None
        terms: list[Reading] = []
        whole = self._part(self.op.writes[0], self._with_terms(self.op.expressions[0].tree, terms))
        return terms, whole

    def _with_terms(self, node: Any, terms: list[Reading]) -> Any:
        if not _is_sum(node):
            if not names_in(node):
                return node
            terms.append(self._part(f"$term{len(terms)}", node))
            return ast.copy_location(ast.Name(terms[-1].op.writes[0], ast.Load()), node)
        made = copy(node)
        if isinstance(node, ast.BinOp):
            made.left, made.right = (self._with_terms(x, terms) for x in (node.left, node.right))
        elif isinstance(node, ast.IfExp):
            made.test = self._with_terms(node.test, terms)
        else:
            made.args = [self._with_terms(argument, terms) for argument in node.args]
            made.keywords = [
                ast.keyword(keyword.arg, self._with_terms(keyword.value, terms))
                for keyword in node.keywords
            ]
        return made

    def _part(self, name: str, node: ast.expr) -> Reading:
        expression = Expression(self.op.expressions[0].source, node)
        value = self.book.compiler.compile(expression)

        def assign(variables: Variables) -> None:
            variables[name] = value(variables)

        op = Op("set", assign, self.op.place, None, None, [expression], (), (name,))
        return Reading(op, self.book)


def _is_sum(node: ast.AST) -> bool:
    """Whether a node puts small values together, having always worked out these parts first."""
    if isinstance(node, ast.Call):
        return not node.args or (called(node) in ("min", "max", "clamp") and len(node.args) > 1)
    return isinstance(node, ast.BinOp | ast.IfExp)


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
