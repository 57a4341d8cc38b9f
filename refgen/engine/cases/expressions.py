"""Works out an expression for every case, one piece at a time.

`attack + support == defence + fort` adds 440 pairs, then 240, then compares 50 sums with 45. Each
piece is run by the same code that plays a rule, so the two cannot disagree about what it means.
"""

import ast
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any

from refgen import limits
from refgen.engine.cases.decisions import ABSENT, Decision, Decisions, Failure, TooManyCases
from refgen.engine.odds.parts import names_in
from refgen.engine.rolls import NO_DICE
from refgen.engine.run import Run
from refgen.expressions.closures import RUN, Compiled, Compiler, Variables
from refgen.expressions.syntax import COMPREHENSIONS, Expression, called
from refgen.values.runtime import Value

# Each variable, for every case.
Scope = dict[str, Decision]
# The functions for which f([a, b, c]) is f([f([a, b]), c]).
_RUNNING = ("sum", "any", "all", "min", "max")
# What else costs the work of a sweep: starting on a piece, and the steps that play counts in it.
_SETTING_OUT = 20
PLAY_STEPS_A_STEP = 4


class ExpressionSweep:
    def __init__(
        self,
        decisions: Decisions,
        compiler: Compiler,
        call: Callable[[Expression, ast.Call, Scope], Decision],
    ) -> None:
        self.decisions, self.compiler, self.call = decisions, compiler, call
        self.run = Run(NO_DICE)
        # The steps that a case has left, had it been the costliest one at every point so far.
        self._left = limits.WORK

    def value(self, expression: Expression, scope: Scope, node: Any = None) -> Decision:
        node = node or expression.tree
        varying = [name for name in names_in(node) if name in scope and scope[name].branches]
        if len(varying) < 2 or isinstance(node, COMPREHENSIONS):
            return self._in_one_piece(expression, node, scope, {})
        if isinstance(node, ast.IfExp):
            sides = (node.test, node.body, node.orelse)
            return self.decisions.choose(*(self.value(expression, scope, side) for side in sides))
        if isinstance(node, ast.Call) and not node.args:
            return self.call(expression, node, scope)
        pieces: Scope = {}

        def named(inner: ast.expr) -> ast.expr:
            if isinstance(inner, ast.Name) or scope.keys().isdisjoint(names_in(inner)):
                return inner
            name = f"$piece{len(pieces)}"
            pieces[name] = self.value(expression, scope, inner)
            return ast.Name(name, ast.Load())

        return self._in_one_piece(expression, _rebuilt(_in_twos(node), named), scope, pieces)

    def spend(self, steps: int) -> None:
        """Count steps of play. A case that might pass its own limit has to be played by itself."""
        self._left -= steps
        if self._left < 0:
            raise TooManyCases

    def act(self, act: Callable[[Variables], Value], parts: Scope, present: Decision) -> Decision:
        """Call `act` with these parts as its variables, for the cases that are present."""
        names, run, made, most = list(parts), self.run, self.decisions, 0

        def acted(*values: Value) -> Value:
            nonlocal most
            variables = {n: v for n, v in zip(names, values, strict=True) if v is not ABSENT}
            variables[RUN], run.left = run, limits.WORK
            try:
                return act(variables)
            finally:
                if steps := limits.WORK - run.left:
                    most = max(most, steps)
                    made.spend(steps // PLAY_STEPS_A_STEP)

        result = made.where(present, acted, *parts.values())
        made.spend(_SETTING_OUT)
        self.spend(1 + most)
        return result

    def _in_one_piece(
        self, expression: Expression, node: ast.expr, scope: Scope, pieces: Scope
    ) -> Decision:
        # A piece that has failed counts only if it is read, which `a and b` may not do.
        lazy: dict[str, Compiled] = {
            name: partial(_unless_failed, name) for name, piece in pieces.items() if piece.fails
        }
        work = replace(self.compiler, lazy=lazy).compile(expression, node)
        parts = {name: scope[name] for name in sorted(names_in(node)) if name in scope} | pieces
        return self.act(work, parts, self.decisions.yes)


def _unless_failed(name: str, variables: Variables) -> Value:
    if isinstance(value := variables[name], Failure):
        raise copy(value.error)
    return value


def _in_twos(node: Any) -> Any:
    """`a and b and c` as `(a and b) and c`, so that cases merge before `c` is read."""
    made = copy(node)
    if isinstance(node, ast.BoolOp) and node.values[2:]:
        made.values = [ast.BoolOp(node.op, node.values[:-1]), node.values[-1]]
    elif isinstance(node, ast.Call) and called(node) in _RUNNING and not node.keywords:
        first, earlier = node.args[0], copy(node)
        if node.args[2:]:
            earlier.args, made.args = node.args[:-1], [earlier, node.args[-1]]
        elif isinstance(first, ast.List) and first.elts[2:] and not node.args[1:]:
            earlier.args = [ast.List(first.elts[:-1], ast.Load())]
            made.args = [ast.List([earlier, first.elts[-1]], ast.Load())]
    return made


def _rebuilt(node: Any, change: Callable[[ast.expr], ast.expr]) -> Any:
    """A copy of the node with each value that it reads changed."""

    def changed(part: Any) -> Any:
        if isinstance(part, list):
            return [changed(each) for each in part]
        if isinstance(part, ast.keyword | ast.Slice):
            return _rebuilt(part, change)
        return change(part) if isinstance(part, ast.expr) else part

    made = copy(node)
    for name, part in ast.iter_fields(node):
        setattr(made, name, changed(part))
    return made
