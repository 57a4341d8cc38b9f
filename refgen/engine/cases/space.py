"""The cases of a rule: every value of each input, and how to pick some out of a decision."""

import ast
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import prod

from refgen import limits
from refgen.engine.cases.decisions import LEAF, Decision, Decisions, TooManyCases, parts_of
from refgen.expressions.syntax import called
from refgen.model.game import GameModel
from refgen.model.rules import Rule
from refgen.values.runtime import Record, Value
from refgen.values.types import Type

# The branch that one case takes at each level.
Answers = dict[int, int]
# Some values of each input. An input that is left out may have any.
Sides = dict[str, list[Value]]


def value_count(type: Type) -> int | None:
    """None when its values have no end."""
    if type.domain:
        return len(type.domain)
    if type.kind == "integer" and type.low is not None and type.high is not None:
        return int(type.high - type.low) + 1 + len(type.also)
    if type.kind == "record" and (records := case_count(type.fields)):
        return records + len(type.also)
    return None


def case_count(inputs: Mapping[str, Type]) -> int | None:
    counts = [value_count(type) for type in inputs.values()]
    return None if None in counts else prod(filter(None, counts))


def every_value(type: Type) -> Sequence[Value]:
    if type.domain:
        return type.domain
    if (count := value_count(type)) is None or count > limits.INPUT_VALUES:
        raise TooManyCases
    if type.low is not None and type.high is not None:
        return [*range(int(type.low), int(type.high) + 1), *type.words.values()]
    rows = product(*map(every_value, type.fields.values()))
    return [*(Record(zip(type.fields, row, strict=True)) for row in rows), *type.words.values()]


def every_case(inputs: Mapping[str, Type]) -> dict[str, Sequence[Value]]:
    return {name: every_value(type) for name, type in inputs.items()}


def _reading_order(game: GameModel, rule: Rule) -> list[str]:
    """A rule's inputs as it first reads them, which keeps together those that merge together."""
    orders: dict[str, list[str]] = {}

    def of_rule(rule: Rule) -> list[str]:
        if rule.name not in orders:
            read = [name for each in rule.expressions for name in names(each.tree)]
            every = dict.fromkeys([*read, *rule.inputs])
            orders[rule.name] = [name for name in every if name in rule.inputs]
        return orders[rule.name]

    def names(node: ast.AST) -> Iterator[str]:
        inner = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.Name):
            yield node.id
        elif isinstance(node, ast.Call):
            inner = passed(node)
        for each in inner:
            yield from names(each)

    def passed(call: ast.Call) -> list[ast.AST]:
        if call.args:
            return [*call.args, *call.keywords]
        given = {keyword.arg: keyword for keyword in call.keywords}
        return [given[name] for name in of_rule(game.rules[called(call)]) if name in given]

    return of_rule(rule)


class CaseSpace:
    """Each input is one level, in `order`. All later levels are rolls."""

    def __init__(
        self,
        values: Mapping[str, Sequence[Value]],
        order: Sequence[str] = (),
        defaults: Mapping[str, Value] | None = None,
    ) -> None:
        self.decisions = made = Decisions(limits.WHOLE_WORK)
        self.values, self.defaults = values, defaults or {}
        self.names = [name for name in dict.fromkeys([*order, *values]) if name in values]
        self.size = prod(map(len, values.values()))
        self.inputs = {
            name: made.question(level, tuple(map(made.leaf, values[name])))
            for level, name in enumerate(self.names)
        }
        # The ways of each branch of a roll, by its level.
        self.ways: dict[int, dict[Hashable, int]] = {}
        self._levels: dict[Hashable, int] = {}

    def roll(
        self,
        number: int,
        falls: Mapping[Value, int],
        shown: Callable[[Value], Hashable] = lambda fall: fall,
    ) -> Decision:
        """A case's first roll is number 1. Two versions that roll alike share their levels.

        `shown` is what a fall looks like on the table, which is the same in either version.
        """
        self.decisions.spend(len(falls) // 2)
        own = {shown(fall): fall for fall in falls}
        ways = dict(zip(own, falls.values(), strict=True))
        key = number, frozenset(ways.items())
        level = self._levels.setdefault(key, (number << 32) + len(self._levels))
        branches = (self.decisions.leaf(own[each]) for each in self.ways.setdefault(level, ways))
        return self.decisions.question(level, tuple(branches))

    def is_input(self, part: Decision) -> bool:
        return part.level < len(self.names)

    def case(self, answers: Answers) -> dict[str, Value]:
        picked = {name: answers[level] for level, name in enumerate(self.names)}
        return {name: values[picked[name]] for name, values in self.values.items()}

    def by_inputs(self, work: Callable[..., Value], *parts: Decision) -> Decision:
        """Call `work` with what is left of the parts once the inputs are known: their rolls."""
        made, done = self.decisions, dict[tuple[Decision, ...], Decision]()

        def rolled(parts: tuple[Decision, ...]) -> Decision | None:
            if parts not in done and not any(map(self.is_input, parts)):
                done[parts] = made.leaf(work(*parts))
            return done.get(parts)

        return made.combine(bool, *parts, short_cut=rolled)

    def on_some_roll(self, holds: Decision) -> Decision:
        """The inputs for which something can hold."""
        return self.by_inputs(lambda rolls: rolls is not self.decisions.no, holds)

    def chances(self, rolls: Decision) -> dict[Value, Fraction]:
        """The chance of each value, in a decision that asks only about rolls."""
        reached, found = {rolls: Fraction(1)}, dict[Value, Fraction]()
        for part in parts_of(rolls):
            self.decisions.spend(1 + len(part.branches))
            if not part.branches:
                found[part.value] = found.get(part.value, 0) + reached[part]
                continue
            ways = self.ways[part.level].values()
            share = reached[part] / sum(ways)
            for branch, each in zip(part.branches, ways, strict=True):
                reached[branch] = reached.get(branch, 0) + share * each
        return found

    def count(self, holds: Decision) -> int:
        """The cases in which something holds that does not depend on a roll."""
        cases = {holds: self.size}
        for part in parts_of(holds):
            for branch in part.branches:
                cases[branch] = cases.get(branch, 0) + cases[part] // len(part.branches)
        return cases.get(self.decisions.yes, 0)

    def plainest(self, whole: Decision) -> list[tuple[Value, Answers]]:
        """Each value, with the case for it that has most inputs at their defaults, then lowest.

        That is the shortest path to its leaf, where a branch is as long as it is unusual.
        """
        lengths = self._branch_lengths()
        best: dict[Decision, tuple[int, Decision, int]] = {whole: (0, whole, 0)}
        parts = parts_of(whole)
        for part in parts:
            for index, branch in enumerate(part.branches):
                length = best[part][0] + (lengths[part.level][index] if self.is_input(part) else 0)
                if branch not in best or length < best[branch][0]:
                    best[branch] = length, part, index
        usual = {level: each.index(0) for level, each in enumerate(lengths)}
        found = []
        for leaf in sorted((p for p in parts if p.level == LEAF), key=lambda p: best[p][0]):
            answers, part = dict(usual), leaf
            while part is not whole:
                _, part, index = best[part]
                answers[part.level] = index
            found.append((leaf.value, answers))
        return found

    def _branch_lengths(self) -> list[list[int]]:
        lengths, step = {}, self.size
        for name, values in self.values.items():
            step //= len(values)
            default = self.defaults.get(name)
            own = [
                index * step + (0 if default in (None, value) else self.size)
                for index, value in enumerate(values)
            ]
            least = min(own)
            lengths[name] = [length - least for length in own]
        return [lengths[name] for name in self.names]

    def boxes(
        self, whole: Decision, leaving_out: Decision, most: int
    ) -> list[tuple[Sides, Value]] | None:
        """The inputs that give each value, or None if that takes more than `most` boxes."""
        found: list[tuple[Sides, Value]] = []
        due: list[tuple[Sides, Decision]] = [({}, whole)] if whole is not leaving_out else []
        while due:
            sides, part = due.pop()
            if not part.branches:
                found.append((sides, part.value))
                continue
            name, groups = self.names[part.level], dict[Decision, list[Value]]()
            for value, branch in zip(self.values[name], part.branches, strict=True):
                groups.setdefault(branch, []).append(value)
            groups.pop(leaving_out, None)
            due += [(sides | {name: values}, branch) for branch, values in groups.items()]
            if len(found) + len(due) > most:
                return None
        return found


def space_for(game: GameModel, rule: Rule, values: Mapping[str, Sequence[Value]]) -> CaseSpace:
    defaults = {name: type.default for name, type in rule.inputs.items()}
    return CaseSpace(values, _reading_order(game, rule), defaults)
