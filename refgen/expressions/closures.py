"""Compiles a checked expression, once, to closures over a dict of variables."""

import ast
import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from refgen import limits
from refgen.expressions import functions
from refgen.expressions.syntax import COMPREHENSIONS, Expression, called, target_names
from refgen.problems import LimitError, RuleError, located
from refgen.values.numbers import Number, tidy
from refgen.values.runtime import (
    OpenEnd,
    Record,
    Value,
    as_word,
    items,
    number,
    quoted,
    weight,
    whole,
)

Variables = dict[str, Any]
Compiled = Callable[[Variables], Value]

# The variables hold the current run under this key, which no author can spell.
RUN = "$run"
_SMALL = 1 << 60


class Budget:
    """Counts the work of one question, so that every question ends soon."""

    __slots__ = ("left",)

    def __init__(self) -> None:
        self.left = limits.WORK

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise LimitError(
                f"This takes over {limits.WORK:,} steps, the limit. "
                "Use fewer dice, fewer passes or shorter lists."
            )


def _exact_division(a: Number, b: Number) -> Number:
    return Fraction(a) / b


_ARITHMETIC: dict[type[ast.AST], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: _exact_division,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}


def _within(value: Value, values: Value) -> bool:
    if value in items(values):
        return True
    is_band = getattr(value, "scales", None) or type(value) is OpenEnd
    return bool(is_band or OpenEnd in map(type, values)) and functions.count(values, value) > 0


_COMPARISONS: dict[type[ast.AST], Callable[[Any, Any], Any]] = {
    ast.Eq: functions.equal,
    ast.NotEq: lambda a, b: not functions.equal(a, b),
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: _within,
    ast.NotIn: lambda a, b: not _within(a, b),
}


def _paid(variables: Variables, value: Value) -> Value:
    """The value, after a list or record has been bounded and its size charged to the run."""
    if type(value) in (tuple, Record) and (size := weight(value)) > 20:
        variables[RUN].spend(size // 20)
    return value


def unpack(names: list[str], item: Value) -> Variables:
    """Bind a loop's names to one item."""
    if not names[1:]:
        return {names[0]: item}
    if len(items(item)) != len(names):
        raise RuleError(f"{quoted(item)} cannot be split into {len(names)} names.")
    return dict(zip(names, item, strict=True))


@dataclass
class Compiler:
    constants: dict[str, Value]
    # Gives the function that calls a rule with a run and its named inputs.
    caller: Callable[[str], Callable[[Any, Variables], Value]]
    # Names that are worked out only when they are read.
    lazy: dict[str, Compiled] = field(default_factory=dict)
    # When set, it collects the id of each branch, row, line, step and clause that takes effect.
    exercised: set[int] | None = None

    def compile(self, expression: Expression, node: ast.expr | None = None) -> Compiled:
        """The expression, or one node of it, with its errors located."""
        run, place = self._node(node or expression.tree), expression.source.place

        def guarded(variables: Variables) -> Value:
            try:
                return run(variables)
            except RuleError as error:
                raise located(error, place) from None
            except ZeroDivisionError:
                message = "This divides by zero."
            except KeyError as error:
                message = f"{error} has no value yet."
            except TypeError:
                message = f"'{expression.source}' puts things in order that have no common order."
            raise located(RuleError(message), place)

        return guarded

    def _node(self, node: Any) -> Compiled:
        name = "comprehension" if isinstance(node, COMPREHENSIONS) else type(node).__name__
        compiled: Compiled = getattr(self, f"_{name.lower()}")(node)
        return compiled

    def _constant(self, node: ast.Constant) -> Compiled:
        value = node.value
        return lambda _: value

    def _name(self, node: ast.Name) -> Compiled:
        name = node.id
        if name in self.lazy:
            return self.lazy[name]
        if words := getattr(node, "words", None):
            read = self._name(ast.Name(name))
            return lambda variables: words.get(value := read(variables), value)
        if name in self.constants:
            constant = self.constants[name]
            return lambda variables: variables.get(name, constant)
        return operator.itemgetter(name)

    def _binop(self, node: ast.BinOp) -> Compiled:
        left, right, op = self._node(node.left), self._node(node.right), _ARITHMETIC[type(node.op)]

        def arithmetic(variables: Variables) -> Value:
            a, b = left(variables), right(variables)
            if type(a) is int and type(b) is int:
                result = op(a, b)
                return result if type(result) is int and -_SMALL < result < _SMALL else tidy(result)
            if op is operator.add and type(a) is tuple and type(b) is tuple:
                return _paid(variables, a + b)
            return tidy(op(number(a), number(b)))

        return arithmetic

    def _unaryop(self, node: ast.UnaryOp) -> Compiled:
        operand = self._node(node.operand)
        if isinstance(node.op, ast.Not):
            return lambda variables: not operand(variables)
        sign = -1 if isinstance(node.op, ast.USub) else 1
        return lambda variables: sign * number(operand(variables))

    def _boolop(self, node: ast.BoolOp) -> Compiled:
        parts, stop_when = [self._node(part) for part in node.values], isinstance(node.op, ast.Or)

        def first_deciding(variables: Variables) -> Value:
            for part in parts:
                if bool(value := part(variables)) is stop_when:
                    break
            return value

        return first_deciding

    def _compare(self, node: ast.Compare) -> Compiled:
        first = self._node(node.left)
        links = [
            (_COMPARISONS[type(op)], self._compared(side))
            for op, side in zip(node.ops, node.comparators, strict=True)
        ]
        if not links[1:]:
            compare, second = links[0]
            if isinstance(node.comparators[0], ast.Constant):
                value = node.comparators[0].value
                return lambda variables: compare(first(variables), value)
            return lambda variables: compare(first(variables), second(variables))

        def chain(variables: Variables) -> bool:
            left = first(variables)
            return all(holds(left, (left := side(variables))) for holds, side in links)

        return chain

    def _compared(self, node: ast.expr) -> Compiled:
        """Comparing with a list, or looking in one, takes as long as the list is."""
        run = self._node(node)
        if isinstance(node, ast.Constant | ast.List):
            return run
        return lambda variables: v if type(v := run(variables)) is int else _paid(variables, v)

    def _ifexp(self, node: ast.IfExp) -> Compiled:
        test, yes, no = self._node(node.test), self._branch(node.body), self._branch(node.orelse)
        return lambda variables: yes(variables) if test(variables) else no(variables)

    def _branch(self, node: ast.expr) -> Compiled:
        run, exercised = self._node(node), self.exercised
        if exercised is None:
            return run

        def recorded(variables: Variables) -> Value:
            exercised.add(id(node))
            return run(variables)

        return recorded

    def _list(self, node: ast.List | ast.Tuple) -> Compiled:
        if all(isinstance(item, ast.Constant) for item in node.elts):
            values = tuple(item.value for item in node.elts if isinstance(item, ast.Constant))
            return lambda _: values
        parts = [self._node(item) for item in node.elts]
        return lambda variables: _paid(variables, tuple([part(variables) for part in parts]))

    _tuple = _list

    def _dict(self, node: Any) -> Compiled:
        parts = [(str(k.value), self._node(v)) for k, v in zip(node.keys, node.values, strict=True)]
        return lambda variables: _paid(variables, Record({n: part(variables) for n, part in parts}))

    def _attribute(self, node: ast.Attribute) -> Compiled:
        record, name = self._node(node.value), node.attr
        return lambda variables: functions.field(record(variables), name)

    def _subscript(self, node: ast.Subscript) -> Compiled:
        subject = self._node(node.value)
        if isinstance(node.slice, ast.Slice):
            parts = (node.slice.lower, node.slice.upper, node.slice.step)
            ends = [self._node(part) if part else None for part in parts]

            def sliced(variables: Variables) -> Value:
                start, stop, step = (whole(end(variables)) if end else None for end in ends)
                if step == 0:
                    raise RuleError("A slice cannot count in steps of 0.")
                part = items(subject(variables))[start:stop:step]
                variables[RUN].spend(len(part) // 100)
                return part

            return sliced
        position = self._node(node.slice)

        def indexed(variables: Variables) -> Value:
            values, index = subject(variables), position(variables)
            if isinstance(values, Record):
                return functions.field(values, as_word(index))
            if not -len(items(values)) <= whole(index) < len(values):
                raise RuleError(f"{quoted(values)} has no item {index}; the first is item 0.")
            return values[whole(index)]

        return indexed

    def _comprehension(self, node: ast.ListComp) -> Compiled:
        bound = {name for loop in node.generators for name in target_names(loop.target)}
        lazy = {name: part for name, part in self.lazy.items() if name not in bound}
        inner = Compiler(self.constants, self.caller, lazy, self.exercised)
        loops = [
            (
                target_names(loop.target),
                (inner if index else self)._node(loop.iter),
                [inner._node(test) for test in loop.ifs],
            )
            for index, loop in enumerate(node.generators)
        ]
        element = inner._node(node.elt)
        cost = 1 + sum(isinstance(part, ast.expr) for part in ast.walk(node)) // 40

        def passes(local: Variables, depth: int, made: list[Value]) -> list[Value]:
            names, source, tests = loops[depth]
            values = items(source(local))
            local[RUN].spend(cost * len(values))
            only, innermost = len(names) == 1 and names[0], depth + 1 == len(loops)
            for value in values:
                if only:
                    local[only] = value
                else:
                    local.update(unpack(names, value))
                for test in tests:
                    if not test(local):
                        break
                else:
                    if innermost:
                        made.append(element(local))
                    else:
                        passes(local, depth + 1, made)
            return made

        return lambda variables: _paid(variables, tuple(passes(variables.copy(), 0, [])))

    def _call(self, node: ast.Call) -> Compiled:
        named = [(keyword.arg or "", self._node(keyword.value)) for keyword in node.keywords]
        if not node.args:
            call = self.caller(called(node))
            return lambda variables: call(variables[RUN], {n: v(variables) for n, v in named})
        run, parts = functions.FUNCTIONS[called(node)].run, [self._node(a) for a in node.args]
        nests, walks = called(node) == "zip", called(node) != "len"
        if called(node) in ("min", "max") and len(parts) == 2:
            pick, (one, other) = min if called(node) == "min" else max, parts
            return lambda variables: pick(one(variables), other(variables))

        def function(variables: Variables) -> Value:
            given = [part(variables) for part in parts]
            result = run(*given, **{n: v(variables) for n, v in named}) if named else run(*given)
            for value in (given[0], result):
                if type(value) is tuple and len(value) > 20 and walks:
                    variables[RUN].spend(len(value) // 20)
            return _paid(variables, result) if nests else result

        return function
