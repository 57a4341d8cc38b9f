"""Chooses the inputs that a rule is tried with: all of them where they are few."""

import ast
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain, islice, product
from math import ceil, floor, prod
from random import Random
from typing import assert_never

from refgen.engine import Engine
from refgen.model.game import GameModel
from refgen.model.rules import Flowchart, Modifiers, Rule, Table
from refgen.problems import RuleError
from refgen.values.numbers import Number, tidy
from refgen.values.ranges import Span
from refgen.values.runtime import Record, Value, typed
from refgen.values.types import Type

Case = dict[str, Value]

# How far an open range is followed, apart from the numbers that the rules name.
REACH = 30
_CORNERS = 64
_COMPOUNDS = 12
_HUGE = 10**18


class Inputs:
    """The values to try for each input of a rule. Every choice is seeded, so runs repeat."""

    def __init__(self, engine: Engine, rule: Rule, numbers: Iterable[Number] = ()) -> None:
        self.engine, self.rule = engine, rule
        self.random = Random(rule.name)
        self.reach = engine.game.reach([rule.name])
        self.named = sorted(named_numbers(engine.game, self.reach).union(numbers))
        self.examples = [example.given for example in rule.examples if not example.fails]
        self.values = {
            name: self._values(type, [given[name] for given in self.examples if name in given])
            for name, type in rule.inputs.items()
        }
        # A hex means something only on its own board, so those inputs stay as examples have them.
        on_board = any(type.kind == "board" for type in rule.inputs.values())
        self.tied = [n for n, type in rule.inputs.items() if on_board and type.domain is None]

    @property
    def combinations(self) -> int:
        return prod(map(len, self.values.values()))

    @property
    def size(self) -> int | None:
        """The number of cases in the whole domain, or None when it has no end."""
        listed = all(type.domain for type in self.rule.inputs.values())
        return self.combinations if listed else None

    def cases(self, most: int, sample: int) -> Iterator[Case]:
        """Every case if there are at most `most`, otherwise `sample` of them. Edges come first."""
        if not all(self.values.values()):
            return
        fits = self.combinations <= most and not self.tied
        rest = self._product(self.values) if fits else self._random(sample)
        seen: set[tuple[Value, ...]] = set()
        for case in chain(self._telling(), rest):
            if (key := tuple(case.values())) not in seen:
                seen.add(key)
                yield case
                if not fits and len(seen) == sample:
                    return

    @property
    def plainest(self) -> Case:
        """Each input at its default, or else its first value."""
        return {
            name: self.values[name][0] if type.default is None else type.default
            for name, type in self.rule.inputs.items()
        }

    def _telling(self) -> Iterator[Case]:
        """The cases most likely to show a fault."""
        starts = [self.plainest | given for given in self.examples]
        yield from starts
        free = {name: values for name, values in self.values.items() if name not in self.tied}
        base = starts[0] if starts and self.tied else self.plainest
        if self.tied and not starts:
            return
        ends = {name: self._ends(name) for name in free}
        extremes = [case for rule in self.reach for case in self._extremes(rule, base, free)]
        for fixed in (*extremes, {}):
            others = {name: values for name, values in ends.items() if name not in fixed}
            for corner in self._corners(others, _CORNERS // (len(extremes) + 1) + 2):
                yield base | fixed | corner
        for start in (base, *starts):
            for name in free:
                yield from (start | {name: value} for value in self.edges(name))

    def _ends(self, name: str) -> list[Value]:
        own = [value for value in self.values[name] if value not in self.rule.inputs[name].also]
        return list(dict.fromkeys([*own[:1], *own[-1:]])) or self.values[name]

    def edges(self, name: str) -> list[Value]:
        """An input's ends, and its values on and beside each number that the rules name."""
        values = self.values[name]
        if len(values) <= _COMPOUNDS or not self.rule.inputs[name].numeric:
            return values
        near = {number + step for number in (0, *self.named) for step in (-1, 0, 1)}
        inner = [value for value in values if value in near or isinstance(value, str)]
        return list(dict.fromkeys([*self._ends(name), *inner]))

    def _corners(self, ends: dict[str, list[Value]], most: int) -> Iterator[Case]:
        yield {name: values[0] for name, values in ends.items()}
        yield {name: values[-1] for name, values in ends.items()}
        if prod(map(len, ends.values())) <= most:
            yield from self._product(ends)
        else:
            for _ in range(most):
                yield {name: self.random.choice(values) for name, values in ends.items()}

    def _extremes(self, rule: Rule, base: Case, free: Iterable[str]) -> Iterator[Case]:
        """The inputs that give a list of modifiers its lowest and its highest total.

        Chance would almost never tick all the boxes that push a roll the same way.
        """
        if not isinstance(rule.body, Modifiers):
            return
        edges = {name: self.edges(name) for name in free if name in rule.inputs}
        for sign in (-1, 1):
            best = {name: base[name] for name in rule.inputs if name in base}
            for name in (*edges, *edges):
                tries = [best | {name: value} for value in (best[name], *edges[name])]
                best = max(tries, key=lambda case: self._total(rule, case, sign))
            yield best

    def _total(self, rule: Rule, case: Case, sign: int) -> tuple[bool, Number]:
        with suppress(RuleError):
            (total,) = self.engine.answer(rule.name, case).values()
            return True, sign * total
        return False, 0

    def _product(self, values: dict[str, list[Value]]) -> Iterator[Case]:
        every = list(product(*values.values()))
        # A run that is cut short has still seen all parts of the domain.
        self.random.shuffle(every)
        return (dict(zip(values, each, strict=True)) for each in every)

    def _random(self, count: int) -> Iterator[Case]:
        if self.tied and not self.examples:
            return
        edges = {name: self.edges(name) for name in self.values}
        drawn = [
            zip(*(self.random.choices(values, k=count) for values in among.values()), strict=True)
            for among in (self.values, edges)
        ]
        for values in chain.from_iterable(zip(*drawn, strict=True)):
            case = dict(zip(edges, values, strict=True))
            if self.tied:
                start = self.plainest | self.random.choice(self.examples)
                case |= {name: start[name] for name in self.tied}
            yield case

    def _values(self, type: Type, shown: Sequence[Value] = ()) -> list[Value]:
        if type.domain:
            return list(type.domain)
        shown = [*shown, *type.common, *([] if type.default is None else [type.default])]
        own = [value for value in shown if value not in type.also]
        return list(dict.fromkeys([*self._made(type, own), *type.words.values()]))

    def _made(self, type: Type, shown: list[Value]) -> list[Value]:
        match type.kind:
            case "integer" | "number":
                return self._numbers(type, shown)
            case "list":
                return self._lists(type, shown)
            case "record":
                return self._records(type, shown)
            case "text":
                return shown if type.common else ["A", "B", *shown]
            case "hex":
                return ["A1", "B2", "E5", *shown]
            case "yes/no" | "choice" | "board":
                return shown
        assert_never(type.kind)

    def _lists(self, type: Type, shown: list[Value]) -> list[Value]:
        assert type.item
        items = self._values(type.item, [item for value in shown for item in value])
        # Long lists of long lists would grow with every level.
        short = [item for item in items if len(typed(item)) < 200]
        sizes = (1, 1, 2, 2, 3, 3, 4, 5) if short else ()
        lists = (tuple(self.random.choices(short, k=size)) for size in sizes)
        return [(), *((item,) for item in items[:4]), *shown, *lists]

    def _numbers(self, type: Type, shown: Sequence[Number]) -> list[Number]:
        own = Span(type.low, type.high)
        ends = [end for end in own[:2] if end is not None]
        half = Fraction(1, 2) if type.kind == "number" else 1
        found = {end + step for end in ends or [0] for step in range(-REACH, REACH + 1)}
        for number in (0, *ends, *self.named, *shown):
            found |= {number - 1, number - half, number, number + half, number + 1}
        if ends[1:]:
            found |= {self.random.randint(floor(ends[0]), ceil(ends[1])) for _ in range(REACH)}
        fitting = (n for n in map(tidy, found) if type.kind == "number" or isinstance(n, int))
        return sorted(filter(own.holds, fitting))

    def _records(self, type: Type, shown: Sequence[Record]) -> list[Record]:
        fields = {
            name: self._values(inner, [record[name] for record in shown])
            for name, inner in type.fields.items()
        }
        if not all(fields.values()):
            return list(shown)
        corners = islice(self._corners(fields, _COMPOUNDS), _COMPOUNDS + 2)
        return [*map(Record, corners), *shown]


def named_numbers(game: GameModel, rules: Iterable[Rule]) -> set[Number]:
    """The numbers in these rules, where an answer is most likely to change."""
    found: list[Value] = []
    for rule in rules:
        found += literals(rule)
        found += [game.constants.get(name) for each in rule.expressions for name in each.reads]
        if isinstance(rule.body, Table):
            matches = {match for row in rule.body.rows for match in row.matches}
            found += [end for match in matches for span in match.spans for end in span[:2]]
        elif isinstance(rule.body, Flowchart):
            answers = [arrow.answers for box in rule.body.reached for arrow in box.arrows]
            found += [end for each in answers if each for span in each.spans for end in span[:2]]
    numbers = (n for n in within(found, lambda type: type.numbers) if isinstance(n, int | Fraction))
    return {signed for n in numbers if -_HUGE < n < _HUGE for signed in (+n, -n)}


def literals(rule: Rule) -> list[Value]:
    nodes = (node for expression in rule.expressions for node in ast.walk(expression.tree))
    return [node.value for node in nodes if isinstance(node, ast.Constant)]


def within(values: Iterable[Value], of_type: Callable[[Type], Iterable[Value]]) -> list[Value]:
    """These values, all that their lists and records hold, and what their types stand for."""
    found = list(values)
    for value in found:
        if isinstance(value, tuple | dict):
            found += value.values() if isinstance(value, dict) else value
        elif isinstance(value, Type):
            found += of_type(value)
    return found
