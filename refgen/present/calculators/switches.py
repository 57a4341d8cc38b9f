"""The CSS by which a stage hands its result on, with nothing but `:has()` and `var()`.

A switch is a custom property that is empty when it is on, and has no value when it is off. So
`var(--a,var(--b))` is on when either is, `var(--a) var(--b)` when both are, and `var(--a) block`
is `block` or nothing. A stage reads its axes one by one, and has a switch for each state that
those so far can leave it in:

    defence is 4                      --way1: var(--way0)
    attack is 8, 9, 10 or 11          --stage0-3: var(--way1,var(--way2))
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from math import prod
from typing import TypeVar

from refgen.plan.calculators import Plan
from refgen.plan.calculators.stages import Stage

T = TypeVar("T")
K = TypeVar("K")
# Browsers give up on brackets that nest far deeper.
_DEEPEST = 12
_ALWAYS = "--way0"
# An axis, and for each state before it, the state that each of its positions leads to.
Level = tuple[str, list[tuple[int, ...]]]


class Switchboard:
    def __init__(self, plan: Plan) -> None:
        self.numbers = plan.numbers
        # What is declared under each condition on the controls, or under none.
        self._declared: dict[str, list[str]] = defaultdict(list)
        self._fresh = count(1)
        self._shows: dict[tuple[str, tuple[int, ...]], str] = {}
        if plan.stages:
            self._declared[""].append(f"{_ALWAYS}: ")
        wired: dict[object, Stage] = {}
        for stage in plan.stages:
            # Two of the form's rules may call the same one.
            twin = wired.setdefault((*stage.axes.sizes, stage.table), stage)
            if twin is stage:
                self._wire(stage)
            else:
                copies = (f"{stage.name}-{n}:var({twin.name}-{n})" for n in range(stage.size))
                self._declared[""] += copies

    def class_for(self, stage: str, positions: Sequence[int]) -> str:
        """The class of a branch that shows when the stage stands at one of these positions."""
        key = stage, tuple(positions)
        if key not in self._shows:
            self._shows[key] = name = f"show{len(self._shows)}"
            any_of = self._any("", (f"{stage}-{position}" for position in positions))
            self._declared[""].append(f"--{name}:{any_of} block")
        return self._shows[key]

    def rules(self, form: str) -> Iterator[str]:
        for condition, declared in self._declared.items():
            yield f"{form} .controls{condition}+*{{{';'.join(declared)}}}"
        for name in self._shows.values():
            yield f"{form} .answers .{name}{{display:var(--{name},none)}}"

    def _wire(self, stage: Stage) -> None:
        before, levels = [_ALWAYS], _levels(stage.axes.sizes, stage.table)
        for depth, (axis, states) in enumerate(levels, 1):
            after = [f"{stage.name}-{position}" for position in range(stage.size)]
            if levels[depth:]:
                after = [self._name() for _ in levels[depth][1]]
            wire = self._by_control if axis in self.numbers else self._by_stage
            wire(axis, dict(zip(before, states, strict=True)), after)
            before = after

    def _by_control(self, axis: str, states: dict[str, tuple[int, ...]], after: list[str]) -> None:
        for leads, picks in _grouped(enumerate(zip(*states.values(), strict=True))).items():
            condition = has_one_of(self.numbers[axis], picks)
            for target, sources in _grouped(zip(states, leads, strict=True)).items():
                self._declared[condition].append(f"{after[target]}:{self._any(condition, sources)}")

    def _by_stage(self, axis: str, states: dict[str, tuple[int, ...]], after: list[str]) -> None:
        ways: dict[int, list[str]] = defaultdict(list)
        for state, leads in states.items():
            for target, positions in _grouped(enumerate(leads)).items():
                any_of = self._any("", (f"{axis}-{position}" for position in positions))
                ways[target].append(self._switch("", f"var({state}) {any_of}"))
        for target, sources in ways.items():
            any_of = self._any("", sources)
            self._declared[""].append(f"{after[target]}:{any_of}")

    def _any(self, condition: str, switches: Iterable[str]) -> str:
        names = list(switches)
        while len(names) > _DEEPEST:
            runs = (names[start : start + _DEEPEST] for start in range(0, len(names), _DEEPEST))
            names = [self._switch(condition, self._any(condition, run)) for run in runs]
        return ",".join(f"var({name}" for name in names) + ")" * len(names)

    def _switch(self, condition: str, value: str) -> str:
        self._declared[condition].append(f"{(name := self._name())}:{value}")
        return name

    def _name(self) -> str:
        return f"--way{next(self._fresh)}"


def has_one_of(control: int, picks: Iterable[int]) -> str:
    return f":has({','.join(f'.c{control}-{pick}:checked' for pick in picks)})"


def _grouped(pairs: Iterable[tuple[T, K]]) -> dict[K, list[T]]:
    """The first of each pair, gathered by the second."""
    groups: dict[K, list[T]] = defaultdict(list)
    for item, key in pairs:
        groups[key].append(item)
    return groups


def _levels(sizes: Mapping[str, int], table: Sequence[int]) -> list[Level]:
    """From the results backwards, each time taking the axis that needs the fewest links."""
    left, levels = dict(sizes), list[Level]()
    while left:
        lines = {axis: _lines_along(axis, left, table) for axis in left}
        axis = min(left, key=lambda axis: len(set(lines[axis])) * left[axis])
        states: dict[tuple[int, ...], int] = {}
        table = [states.setdefault(line, len(states)) for line in lines[axis]]
        levels.insert(0, (axis, list(states)))
        del left[axis]
    return levels


def _lines_along(
    axis: str, sizes: Mapping[str, int], table: Sequence[int]
) -> list[tuple[int, ...]]:
    """For each combination of the other axes, the cells that this one runs through."""
    stride = prod(list(sizes.values())[list(sizes).index(axis) + 1 :])
    block = stride * sizes[axis]
    return [
        tuple(table[start + offset : start + block : stride])
        for start in range(0, len(table), block)
        for offset in range(stride)
    ]
