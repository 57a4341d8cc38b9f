"""Notes what one expression can learn of a pool's faces, from its syntax.

`len([f for f in pool if f >= 4])` asks each face one question. `sum(pool[:3])` sees the sum of
a window. A use that is not recognised raises SeesFaces, which costs time but never exactness.
"""

import ast
from copy import copy
from typing import Any, cast

from refgen.engine.odds.findings import Ask, Findings, SeesFaces, Window
from refgen.engine.odds.parts import names_in
from refgen.expressions.closures import RUN, Compiled, Variables
from refgen.expressions.syntax import COMPREHENSIONS, Expression, called, free_names, target_names
from refgen.values.reading import pass_on
from refgen.values.runtime import Value

_FACE = "$face"


class Uses:
    def __init__(self, expression: Expression, found: Findings) -> None:
        self.expression, self.found = expression, found
        nodes = list(ast.walk(expression.tree))
        self.parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        loops = (node for node in nodes if isinstance(node, ast.comprehension))
        self.loop_names = {name for loop in loops for name in target_names(loop.target)}

    def window(self, pool: ast.Name) -> Window:
        """The largest part around the pool's name that only picks places from it."""
        node: ast.expr = pool
        while True:
            parent = self.parents.get(node)
            indexed = isinstance(parent, ast.Subscript) and parent.value is node
            if not (indexed or _is_call(parent, node, "sorted", "min", "max")):
                break
            assert isinstance(parent, ast.expr)
            others = {name.id for name in free_names(parent) if name is not pool}
            if others & {pool.id, *self.loop_names}:
                break
            node = parent
        return Window(node, self._compile(node), names_in(node) - {pool.id})

    def is_summed(self, window: Window) -> bool:
        return _is_call(self.parents.get(window.node), window.node, "sum")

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
        if isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Add):
            self.found.mixed = True
            return self.of_list(parent)
        if _is_call(parent, node, "sorted"):
            self.found.ordered = True
            return self.of_list(parent)
        if not _is_call(parent, node, "len"):
            face = ast.Name(_FACE, ast.Load())
            self._test(_FACE, ast.Compare(face, [ast.Eq()], [_sought(parent, node)]))
        return False

    def _of_loop(self, loop: ast.comprehension) -> bool:
        whole = self.parents[loop]
        assert isinstance(whole, COMPREHENSIONS)
        if whole.generators[1:] or not isinstance(loop.target, ast.Name):
            raise SeesFaces
        name = loop.target.id
        faces = [n for part in (*loop.ifs, whole.elt) for n in free_names(part) if n.id == name]
        for face in faces:
            if face is not whole.elt:
                self.of_face(face)
        return whole.elt in faces and self.of_list(whole)

    def _of_input(self, keyword: ast.keyword) -> None:
        """The list goes to another rule, so that rule's questions are asked too."""
        call, book = self.parents[keyword], self.found.book
        if not isinstance(call, ast.Call) or call.args or not keyword.arg:
            raise SeesFaces
        rule = book.rule(called(call))
        types = rule.rule.inputs
        inner, item = self.found.tests_of_input(rule, keyword.arg), types[keyword.arg].item
        if not inner or inner.found.windows or not item or inner.reads & rule.dice.keys():
            raise SeesFaces
        self.found.mixed |= inner.found.mixed
        self.found.ordered |= inner.found.ordered
        defaults = {name: type.default for name, type in types.items() if type.default is not None}
        given = {k.arg: k.value for k in call.keywords if k.arg and k.arg in inner.reads}
        parts = {name: self._compile(node) for name, node in given.items()}

        def ask(variables: Variables, face: Value) -> object:
            inputs = {name: pass_on(types[name], part(variables)) for name, part in parts.items()}
            return inner.answers(defaults | inputs | {RUN: variables[RUN]}, pass_on(item, face))

        self._add(ask, frozenset().union(*map(names_in, given.values())))

    def of_face(self, face: ast.expr) -> None:
        node = self.parents.get(face)
        while isinstance(node, ast.BinOp | ast.UnaryOp | ast.keyword):
            node = self.parents.get(node)
        if not (isinstance(node, ast.Compare) or (isinstance(node, ast.Call) and not node.args)):
            raise SeesFaces
        if isinstance(face, ast.Name):
            self._test(face.id, node)
        else:
            self._test(_FACE, self._with_any_face(face, node))

    def _with_any_face(self, face: ast.AST, test: ast.AST) -> ast.expr:
        """A copy of `faces[i] > 3` that asks the same of any face."""
        old, new = face, cast(Any, ast.Name(_FACE, ast.Load()))
        while old is not test:
            made = copy(self.parents[old])
            for part, value in ast.iter_fields(made):
                if isinstance(value, list):
                    setattr(made, part, [new if each is old else each for each in value])
                elif value is old:
                    setattr(made, part, new)
            old, new = self.parents[old], made
        return cast(ast.expr, new)

    def _test(self, name: str, node: ast.expr) -> None:
        test = self._compile(node)
        self._add(lambda variables, face: test(variables | {name: face}), names_in(node) - {name})

    def _compile(self, node: ast.expr) -> Compiled:
        return self.found.book.compiler.compile(self.expression, node)

    def _add(self, ask: Ask, reads: frozenset[str]) -> None:
        if reads & self.loop_names or not self.found.asking:
            raise SeesFaces
        self.found.tests.append(ask)
        self.found.reads |= reads


def _is_call(call: ast.AST | None, only: ast.AST, *functions: str) -> bool:
    return isinstance(call, ast.Call) and call.args == [only] and called(call) in functions


def _sought(search: ast.AST, faces: ast.AST) -> ast.expr:
    """The x of `count(faces, x)` or `x in faces`."""
    if isinstance(search, ast.Call) and called(search) == "count" and search.args[0] is faces:
        return search.args[1]
    if (
        isinstance(search, ast.Compare)
        and search.comparators == [faces]
        and isinstance(search.ops[0], ast.In | ast.NotIn)
    ):
        return search.left
    raise SeesFaces
