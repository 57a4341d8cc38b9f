"""Finds the faces of a pool that a rule cannot tell apart.

Twenty d6 fall in 53,130 ways, but in 21 for a rule that only asks which are 4 or more. This
follows the pool through the later steps. If they only ever put questions to single faces, faces
that give the same answers are counted as one. Anything else leaves the pool as it is.
"""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from refgen.engine.odds.reading import names_in
from refgen.engine.program import Op
from refgen.engine.throws import Pool
from refgen.expressions.closures import RUN, Compiled, Variables
from refgen.expressions.syntax import COMPREHENSIONS, Expression, called, free_names, target_names
from refgen.problems import RuleError
from refgen.values.reading import accept
from refgen.values.runtime import Value

if TYPE_CHECKING:
    from refgen.engine.odds.plan import Plan

_FACE = "$face"


class Test(NamedTuple):
    """One question about a face, and the variables that it reads."""

    ask: Callable[[Variables, Value], object]
    reads: frozenset[str]


@dataclass(frozen=True)
class FaceTests:
    tests: list[Test]
    # What the tests read that is set only after the roll, to be worked out ahead of time.
    ahead: list[tuple[str, Compiled]]
    reads: frozenset[str]

    def answers(self, variables: Variables, face: Value) -> list[object]:
        variables[RUN].spend(len(self.ahead) + len(self.tests))
        variables = variables.copy()
        for name, value in self.ahead:
            variables[name] = value(variables)
        return [test.ask(variables, face) for test in self.tests]

    def simplify(self, pool: Pool, variables: Variables) -> Pool:
        assert pool.type.die
        # Only neighbours are joined, so the pool stays in order.
        alike = groupby(pool.type.die.ways.items(), lambda side: self.answers(variables, side[0]))
        try:
            runs = [list(run) for _, run in alike]
        except RuleError:
            return pool
        return replace(pool, sides=tuple((run[0][0], sum(n for _, n in run)) for run in runs))


class _SeesFaces(Exception):
    """Something depends on more than questions about single faces."""


def face_tests(plan: Plan, start: Op, name: str) -> FaceTests | None:
    """What is asked of the faces that `name` holds on the way into `start`."""
    follower = _Follower(plan)
    try:
        follower.follow(start, name)
        return follower.ready(start, name)
    except _SeesFaces:
        return None


class _Follower:
    """Follows the faces through each variable that they pass to."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.compiler = plan, plan.rule.book.quiet.compiler
        self.tests: list[Test] = []
        self.passed: set[Op] = set()

    def follow(self, start: Op, pool: str) -> None:
        # Each is an operation, a variable on the way into it, and whether that is a list of faces.
        due, seen = [(start, pool, True)], set()
        while due:
            op, name, is_list = item = due.pop()
            if item in seen or name not in self.plan.needs[op]:
                continue
            seen.add(item)
            self.passed.add(op)
            holders = [] if name in op.writes else [(name, is_list)]
            holders += self._passed_on(op, name, is_list) if name in op.reads else []
            due += [(after, *each) for after in (op.next, op.jump) if after for each in holders]

    def ready(self, start: Op, pool: str) -> FaceTests:
        """The tests are made at the roll, so what they read must be known by then."""
        writers = Counter(name for op in self.passed for name in op.writes)
        writers[pool] += 2
        wanted = set().union(*(test.reads for test in self.tests))
        straight, early = list(self._straight_on(start)), set()
        ahead: list[tuple[str, Compiled]] = []
        for index, op in reversed(list(enumerate(straight))):
            name = op.writes[0] if op.kind == "set" else ""
            if name in wanted and writers[name] == 1:
                if any(name in before.reads for before in straight[: index + 1]):
                    raise _SeesFaces
                ahead.insert(0, (name, self.compiler.compile(op.expressions[0])))
                wanted |= op.reads
                early.add(name)
        if not (wanted - early).isdisjoint(writers):
            raise _SeesFaces
        return FaceTests(self.tests, ahead, frozenset(wanted - early))

    def _straight_on(self, op: Op | None) -> Iterator[Op]:
        while op and op in self.passed and not op.jump:
            yield op
            op = op.next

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
    """How one expression uses a list of faces, or one face."""

    def __init__(self, expression: Expression, follower: _Follower) -> None:
        self.expression, self.follower = expression, follower
        nodes = list(ast.walk(expression.tree))
        self.parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        loops = (node for node in nodes if isinstance(node, ast.comprehension))
        self.loop_names = {name for loop in loops for name in target_names(loop.target)}

    def of_list(self, node: ast.AST) -> bool:
        """Note what is asked of a list of faces. True when the whole expression is such a list."""
        parent = self.parents.get(node)
        if parent is None:
            return True
        if isinstance(parent, ast.Subscript) and isinstance(parent.slice, ast.Slice):
            return self.of_list(parent)
        if isinstance(parent, ast.Subscript) and parent.value is node:
            self.of_face(parent)
            return False
        if isinstance(parent, ast.comprehension) and parent.iter is node:
            return self._of_loop(parent)
        if isinstance(parent, ast.keyword):
            self._of_input(parent)
            return False
        if isinstance(parent, ast.Call) and parent.args[0] is node:
            if called(parent) == "sorted":
                return self.of_list(parent)
            if called(parent) == "count":
                face = ast.Name(_FACE, ast.Load())
                self._test(_FACE, ast.Compare(face, [ast.Eq()], [parent.args[1]]))
            if called(parent) in ("len", "count"):
                return False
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

    def _of_input(self, keyword: ast.keyword) -> None:
        """The list goes to another rule, so that rule's questions are asked too."""
        call, book = self.parents[keyword], self.follower.plan.rule.book.quiet
        if not isinstance(call, ast.Call) or call.args or not keyword.arg:
            raise _SeesFaces
        rule = book.rule(called(call))
        types, plan = rule.rule.inputs, book.oddsmaker.plan(rule, ())
        inner, item = plan.face_tests(plan.start, keyword.arg), types[keyword.arg].item
        if not inner or not item or not inner.reads.isdisjoint(rule.dice):
            raise _SeesFaces
        defaults = {name: type.default for name, type in types.items() if type.default is not None}
        given = {k.arg: k.value for k in call.keywords if k.arg and k.arg in inner.reads}
        parts = {name: self._compile(node) for name, node in given.items()}

        def ask(variables: Variables, face: Value) -> object:
            inputs = {name: accept(types[name], part(variables)) for name, part in parts.items()}
            return inner.answers(defaults | inputs | {RUN: variables[RUN]}, accept(item, face))

        self._add(ask, frozenset().union(*map(names_in, given.values())))

    def of_face(self, face: ast.expr) -> None:
        node = self.parents.get(face)
        while isinstance(node, ast.BinOp | ast.UnaryOp | ast.keyword):
            node = self.parents.get(node)
        if not (isinstance(node, ast.Compare) or (isinstance(node, ast.Call) and not node.args)):
            raise _SeesFaces
        if isinstance(face, ast.Name):
            self._test(face.id, node)
        else:
            self._test(_FACE, self._with_any_face(face, node))

    def _with_any_face(self, face: ast.AST, test: ast.AST) -> ast.expr:
        """A copy of `faces[i] > 3` that asks the same of any face."""
        old, new = face, cast(Any, ast.Name(_FACE, ast.Load()))
        while old is not test:
            made = copy(self.parents[old])
            for field, value in ast.iter_fields(made):
                if isinstance(value, list):
                    setattr(made, field, [new if each is old else each for each in value])
                elif value is old:
                    setattr(made, field, new)
            old, new = self.parents[old], made
        return cast(ast.expr, new)

    def _test(self, name: str, node: ast.expr) -> None:
        test = self._compile(node)
        self._add(lambda variables, face: test(variables | {name: face}), names_in(node) - {name})

    def _compile(self, node: ast.expr) -> Compiled:
        return self.follower.compiler.compile(self.expression, node)

    def _add(self, ask: Callable[[Variables, Value], object], reads: frozenset[str]) -> None:
        if reads & self.loop_names:
            raise _SeesFaces
        self.follower.tests.append(Test(ask, reads))
