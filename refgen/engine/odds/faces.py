"""Finds the faces of a pool that a rule cannot tell apart.

Twenty d6 fall in 53,130 ways, but in 21 for a rule that only asks which are 4 or more.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby

from refgen.engine.odds.reading import names_in
from refgen.engine.program import Op
from refgen.engine.throws import Pool
from refgen.expressions.closures import Compiled, Compiler, Variables
from refgen.expressions.syntax import COMPREHENSIONS, Expression, called, free_names, target_names
from refgen.problems import RuleError

_FACE = "$face"


@dataclass(frozen=True)
class FaceTests:
    """Every question that later steps ask of one face, under the name that they give it."""

    tests: list[tuple[str, Compiled]]
    reads: frozenset[str]

    def simplify(self, pool: Pool, variables: Variables) -> Pool:
        assert pool.type.die

        def answers(side: tuple[object, int]) -> list[object]:
            return [test(variables | {name: side[0]}) for name, test in self.tests]

        try:
            # Only neighbours are joined, so the pool stays in order.
            runs = [list(run) for _, run in groupby(pool.type.die.ways.items(), answers)]
        except RuleError:
            return pool
        return replace(pool, sides=tuple((run[0][0], sum(n for _, n in run)) for run in runs))


class _SeesFaces(Exception):
    """Something depends on more than comparisons of the faces."""


def face_tests(
    roll: Op, live: Mapping[Op, tuple[str, ...]], compiler: Compiler
) -> FaceTests | None:
    follower = _Follower(live)
    try:
        follower.follow(roll)
    except _SeesFaces:
        return None
    reads = frozenset().union(*(names_in(test.tree) - {name} for name, test in follower.tests))
    # The tests are made at the roll, so what they read must not change before they are due.
    if reads & follower.changed:
        return None
    return FaceTests([(name, compiler.compile(test)) for name, test in follower.tests], reads)


@dataclass
class _Follower:
    """Follows the faces from their roll through each variable that they pass to."""

    live: Mapping[Op, tuple[str, ...]]
    tests: list[tuple[str, Expression]] = field(default_factory=list)
    changed: set[str] = field(default_factory=set)

    def follow(self, roll: Op) -> None:
        self.changed.update(roll.writes)
        # Each is an operation, a variable on the way into it, and whether that is a list of faces.
        due, seen = [(roll.next, roll.writes[0], True)], set()
        while due:
            op, name, is_list = item = due.pop()
            if op is None or item in seen or name not in self.live[op]:
                continue
            seen.add(item)
            self.changed.update(op.writes)
            holders = [] if name in op.writes else [(name, is_list)]
            holders += self._passed_on(op, name, is_list) if name in op.reads else []
            due += [(after, *holder) for after in (op.next, op.jump) for holder in holders]

    def _passed_on(self, op: Op, name: str, is_list: bool) -> Iterator[tuple[str, bool]]:
        if op.kind == "take" and len(op.writes) == 2:
            yield from zip(op.writes, (False, True), strict=True)
        elif name in op.uses and op.kind != "count":
            raise _SeesFaces
        for expression in op.expressions:
            uses = _Uses(expression, self)
            for node in (node for node in free_names(expression.tree) if node.id == name):
                if not is_list:
                    uses.of_face(node)
                elif uses.of_list(node):
                    if op.kind not in ("set", "queue"):
                        raise _SeesFaces
                    yield op.writes[0], True


class _Uses:
    def __init__(self, expression: Expression, follower: _Follower) -> None:
        self.expression, self.follower = expression, follower
        nodes = list(ast.walk(expression.tree))
        self.parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        self.loop_names = {
            name
            for node in nodes
            if isinstance(node, ast.comprehension)
            for name in target_names(node.target)
        }

    def of_list(self, node: ast.AST) -> bool:
        """Note what is asked of a list of faces. True when it is the value of the whole."""
        parent = self.parents.get(node)
        if parent is None:
            return True
        if isinstance(parent, ast.Subscript) and isinstance(parent.slice, ast.Slice):
            return self.of_list(parent)
        if isinstance(parent, ast.Call) and parent.args and parent.args[0] is node:
            if called(parent) == "sorted":
                return self.of_list(parent)
            if called(parent) == "count":
                face = ast.Name(_FACE, ast.Load())
                self._test(_FACE, ast.Compare(face, [ast.Eq()], [parent.args[1]]))
            if called(parent) in ("len", "count"):
                return False
        if isinstance(parent, ast.comprehension) and parent.iter is node:
            return self._of_loop(parent)
        raise _SeesFaces

    def _of_loop(self, loop: ast.comprehension) -> bool:
        whole = self.parents[loop]
        assert isinstance(whole, COMPREHENSIONS)
        if whole.generators[1:] or not isinstance(loop.target, ast.Name):
            raise _SeesFaces
        name = loop.target.id
        faces = [n for part in (*loop.ifs, whole.elt) for n in free_names(part) if n.id == name]
        for face in faces:
            if face is not whole.elt:
                self.of_face(face)
        return whole.elt in faces and self.of_list(whole)

    def of_face(self, face: ast.Name) -> None:
        node = self.parents.get(face)
        while isinstance(node, ast.BinOp | ast.UnaryOp):
            node = self.parents.get(node)
        if not isinstance(node, ast.Compare):
            raise _SeesFaces
        self._test(face.id, node)

    def _test(self, name: str, node: ast.Compare) -> None:
        if (names_in(node) - {name}) & self.loop_names:
            raise _SeesFaces
        self.follower.tests.append((name, Expression(self.expression.source, node)))
