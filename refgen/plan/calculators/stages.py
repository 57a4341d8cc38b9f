"""Stages: called rules that count as their results, in place of the controls that only they read.

Attack 1–40 against defence 1–20 is 800 settings but six columns. So the column is worked out once
for each of the 800, and all that follows only once for each of the six.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from itertools import product
from math import prod
from typing import NamedTuple

from refgen.engine import Engine
from refgen.frozen import frozen
from refgen.plan.calculators.calls import Call, CallGraph
from refgen.plan.calculators.controls import Controls, NoSuchNumber, Picks
from refgen.problems import LimitError, RuleError
from refgen.values.runtime import Record, Value


@frozen(eq=False)
class Axes:
    """Controls and stages whose every combination is a case. A stage follows those it reads."""

    form: Controls
    controls: tuple[str, ...]
    stages: tuple[Stage, ...] = ()

    @cached_property
    def sizes(self) -> dict[str, int]:
        sizes = {name: len(self.form.offered[name]) for name in self.controls}
        return sizes | {stage.name: stage.size for stage in self.stages}

    @property
    def count(self) -> int:
        return prod(self.sizes.values())

    def setting(self, positions: Sequence[int]) -> Picks:
        """One way to set the controls so that the axes stand at these positions."""
        picks = dict(zip(self.sizes, positions, strict=True))
        for stage in self.stages:
            picks |= stage.way_to(picks)
        return picks

    def every_setting(self) -> Iterator[Picks]:
        return map(self.setting, product(*map(range, self.sizes.values())))

    def positions(self, picks: Picks) -> Picks:
        """Where each axis stands when the controls are set so."""
        own = {name: picks.get(name, 0) for name in self.controls}
        return own | {stage.name: stage.position(picks) for stage in self.stages}


@frozen(eq=False)
class Stage:
    """It stands in for the axes that are its own. It also reads the `shared` ones.

    Its results are numbered afresh for each setting of those, so a position tells a result only
    together with them. That keeps the positions few, and nearly every combination possible.
    """

    number: int
    call: Call
    axes: Axes
    shared: tuple[str, ...]
    # The position of the result for each combination of its axes, the last changing fastest.
    table: tuple[int, ...]
    # By the positions of the shared axes: for each result, one way to set its own controls.
    ways: dict[tuple[int, ...], list[Picks]]

    @property
    def name(self) -> str:
        """As an axis. No control can have such a name."""
        return f"--stage{self.number}"

    @cached_property
    def size(self) -> int:
        return max(map(len, self.ways.values()))

    def way_to(self, picks: Picks) -> Picks:
        """A position that the shared axes rule out is taken for the first."""
        ways, position = self.ways[tuple(picks[name] for name in self.shared)], picks[self.name]
        return ways[position if position < len(ways) else 0]

    def position(self, picks: Picks) -> int:
        index = 0
        for name, position in self.axes.positions(picks).items():
            index = index * self.axes.sizes[name] + position
        return self.table[index]

    def with_those_it_reads(self) -> list[Stage]:
        return [*(s for inner in self.axes.stages for s in inner.with_those_it_reads()), self]


class Allowance(NamedTuple):
    """What one stage may take. A call that would take more is no stage."""

    cases: int
    results: int
    # The least by which it must divide the cases.
    gain: float
    # For all the stages together, in the engine's steps.
    work: int


class _Outcome(NamedTuple):
    """All that the rest of a play can tell of a call. A refused one has no outputs."""

    outputs: Record | None
    grounds: Hashable = None
    # Of the calls that hand it their results: whether each is refused, and its grounds.
    before: tuple[Hashable, ...] = ()


class _NoStage(Exception):
    pass


class Stager:
    """Finds the stages behind one of a calculator's rules.

    Two results that may give the answer different reasons are told apart, unless they come from
    the `silent` rules.
    """

    def __init__(
        self,
        engine: Engine,
        graph: CallGraph,
        silent: frozenset[str],
        allowance: Allowance,
        numbers: Iterator[int],
    ) -> None:
        self.engine, self.graph, self.form, self.silent = engine, graph, graph.form, silent
        self.allowance, self._numbers = allowance, numbers
        self._most_spent = engine.spent + allowance.work
        self._stands_for: dict[Call, Axes] = {}
        self._outcomes: dict[tuple[Call, tuple[Value, ...]], _Outcome] = {}
        self._heard: dict[Call, bool] = {}

    def axes_of(self, call: Call) -> Axes:
        """What the call's result depends on: a stage if it makes one, or else all that it reads."""
        if call not in self._stands_for:
            inner = [self.axes_of(each) for each in call.reads if isinstance(each, Call)]
            controls = {each for each in call.reads if isinstance(each, str)}
            controls.update(*(each.controls for each in inner))
            stages = {stage for each in inner for stage in each.stages}
            axes = Axes(
                self.form,
                tuple(name for name in self.form.offered if name in controls),
                tuple(sorted(stages, key=lambda stage: stage.number)),
            )
            try:
                self._stands_for[call] = self._staged(call, axes) if call.settled else axes
            except _NoStage:
                self._stands_for[call] = axes
        return self._stands_for[call]

    def _staged(self, call: Call, axes: Axes) -> Axes:
        root = self.graph.root
        elsewhere = set() if call is root else root.beneath(without=call)
        controls = tuple(name for name in axes.controls if name in elsewhere)
        stages = tuple(stage for stage in axes.stages if stage.call in elsewhere)
        shared = Axes(self.form, controls, stages)
        most = min(self.allowance.results, int(axes.count / shared.count / self.allowance.gain))
        if axes.count > self.allowance.cases or not most:
            raise _NoStage
        own = [each for each in call.beneath() - elsewhere if isinstance(each, str)]
        table = []
        found: dict[tuple[int, ...], dict[Hashable, int]] = {}
        ways: dict[tuple[int, ...], list[Picks]] = {}
        for picks in axes.every_setting():
            beside = tuple(picks[name] for name in shared.sizes)
            results = found.setdefault(beside, {})
            result = self._result(call, picks)
            if result not in results:
                if len(results) == most:
                    raise _NoStage
                results[result] = len(results)
                ways.setdefault(beside, []).append({name: picks[name] for name in own})
            table.append(results[result])
        stage = Stage(next(self._numbers), call, axes, tuple(shared.sizes), tuple(table), ways)
        return Axes(self.form, controls, (*stages, stage))

    def _result(self, call: Call, picks: Picks) -> _Outcome | None:
        try:
            return self._outcome(call, picks)
        except NoSuchNumber:
            return None

    def _outcome(self, call: Call, picks: Picks) -> _Outcome:
        inputs: dict[str, Value] = {}
        before: list[Hashable] = []
        for name, (input, value, earlier, output) in call.sources.items():
            if input:
                value = self.form.value(input, picks)
            elif earlier:
                outputs, *effects = self._outcome(earlier, picks)
                before.append((outputs is None, *effects))
                value = outputs and _result_of(outputs, output)
            inputs[name] = value
        if any(value is None for value in inputs.values()):
            return _Outcome(None, None, tuple(before))
        key = call, tuple(inputs.values())
        if key not in self._outcomes:
            self._outcomes[key] = self._ask(call, inputs)
        return self._outcomes[key]._replace(before=tuple(before)) if before else self._outcomes[key]

    def _ask(self, call: Call, inputs: dict[str, Value]) -> _Outcome:
        if self.engine.spent > self._most_spent:
            raise _NoStage
        try:
            play = self.engine.play(call.rule.name, inputs, ())
        except LimitError:
            # The calculator's own cases may never make this call. If they do, they will say so.
            raise _NoStage from None
        except RuleError:
            return _Outcome(None)
        if call not in self._heard:
            self._heard[call] = call.rule.name not in self.silent and self.graph.is_heard(call)
        try:
            grounds = play.grounds_outside(self.silent) if self._heard[call] else None
        except RuleError:
            raise _NoStage from None
        return _Outcome(Record(play.outputs), grounds)


def _result_of(outputs: Record, name: str) -> Value:
    """What a call gives in an expression, or one output of that."""
    if name:
        return outputs[name]
    return next(iter(outputs.values())) if len(outputs) == 1 else outputs
