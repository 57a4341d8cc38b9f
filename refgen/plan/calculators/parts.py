"""One rule of a calculator, and the cases that stand for all its settings."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import count, product
from math import prod

from refgen import limits
from refgen.engine import Engine, Play
from refgen.engine.account import LookUp
from refgen.frozen import frozen
from refgen.model.cards import Asked, Calculator
from refgen.model.game import GameModel
from refgen.model.rules import Move, Rule, Table
from refgen.plan.calculators.calls import Call, CallGraph
from refgen.plan.calculators.controls import Controls, Picks, place_of
from refgen.plan.calculators.stages import Allowance, Axes, Stage, Stager
from refgen.plan.calculators.totals import Evaluate, Total, tabulate
from refgen.problems import LimitError, listed
from refgen.values.ranges import Cuts
from refgen.values.runtime import OpenEnd, Value

# Up to this many cases are as quick to list as to stage.
FEW_CASES = 1_000


@frozen(eq=False)
class Part:
    rule: Rule
    show: tuple[str, ...]
    # A case is a combination of these and of the totals.
    axes: Axes
    totals: tuple[Total, ...]
    # The rules that give no reason, because settings that they would tell apart share an answer.
    silent: frozenset[str]

    @property
    def form(self) -> Controls:
        return self.axes.form

    @cached_property
    def controls(self) -> list[str]:
        return [control for name in self.rule.inputs for control in self.form.of.get(name, ())]

    @cached_property
    def stages(self) -> list[Stage]:
        """Each after those that it reads."""
        every = (each for stage in self.axes.stages for each in stage.with_those_it_reads())
        return list(dict.fromkeys(every))

    @cached_property
    def cases(self) -> int:
        shared = [name for name in self.axes.controls if any(name in t.shared for t in self.totals)]
        return (self.axes.count // self.form.count(shared)) * sum(
            prod(len(total.reached(picks)) for total in self.totals)
            for picks in self.form.combinations(shared)
        )

    def fits(self, most: int) -> bool:
        # Counting the totals takes longer, so what is plainly too large is refused first.
        return self.axes.count <= most and self.cases <= most

    def every_case(self) -> Iterator[Picks]:
        """Each combination of the axes, with one way to reach each total."""
        for picks in self.axes.every_setting():
            if not self.totals:
                yield picks
                continue
            for ways in product(*(total.reached(picks).values() for total in self.totals)):
                yield picks | {name: pick for way in ways for name, pick in way.items()}

    def inputs(self, picks: Picks) -> dict[str, Value]:
        """What the engine is asked. A summed control that no line depends on has no pick."""
        inputs, form = {}, self.form
        for name in self.rule.inputs:
            value = form.given[name] if name in form.given else form.value(name, picks)
            if value is not None:
                inputs[name] = value
        return inputs

    def settled_look_ups(self, game: GameModel, play: Play) -> list[LookUp]:
        """Those that are the same for all the settings that share this play's answer."""
        calls = (each for stage in self.stages for each in (stage.call, *stage.call.beneath()))
        boiled_down = [call.rule for call in calls if isinstance(call, Call)]
        boiled_down += [total.sum.rule for total in self.totals]
        varying = {rule.name for rule in game.reach(rule.name for rule in boiled_down)}
        return [
            (table, inputs)
            for table, inputs in play.looked_up
            if table not in varying and OpenEnd not in map(type, inputs.values())
        ]

    def alike(self, axis: str) -> list[list[int]]:
        """An axis's positions, with those that no cell of a table tells apart put together."""
        rule = self.rule
        if not isinstance(rule.body, Table) or place_of(axis):
            return [[position] for position in range(self.axes.sizes[axis])]
        column = list(rule.inputs).index(axis)
        cuts = Cuts(rule.inputs[axis], [row.matches[column] for row in rule.body.rows])
        groups: dict[int | None, list[int]] = defaultdict(list)
        for pick, value in enumerate(self.form.offered[axis]):
            groups[None if value is None else cuts.piece_of(value)].append(pick)
        return list(groups.values())


class PartPlanner:
    def __init__(
        self, game: GameModel, block: Calculator, form: Controls, evaluate: Evaluate
    ) -> None:
        self.game, self.block, self.form, self.evaluate = game, block, form, evaluate
        self._numbers = count()

    def plan(self, asked: Asked) -> Part:
        """Raises LimitError, naming the inputs to narrow, when there are too many cases."""
        most = limits.DEFAULT_CALCULATOR_CASES if self.block.optional else limits.CALCULATOR_CASES
        graph = CallGraph(self.game, asked.rule, self.form)
        plain = best = self._listed(asked, graph)
        if plain.fits(most if self.block.optional else FEW_CASES) or not self._may_stage(
            asked.rule
        ):
            return _within_limit(plain)
        for part in self._staged(plain, graph, most):
            if part.fits(most):
                return part
            best = min(best, part, key=lambda each: each.axes.count)
            if plain.fits(limits.CALCULATOR_CASES):
                return plain
        return _within_limit(best)

    def _may_stage(self, rule: Rule) -> bool:
        """A table's rows already group its cases, and a diagram shows more than a result."""
        moves = any(isinstance(each.body, Move) for each in self.game.reach([rule.name]))
        return not isinstance(rule.body, Table) and not (self.block.diagram and moves)

    def _staged(self, plain: Part, graph: CallGraph, most: int) -> Iterator[Part]:
        """Each way gives up more than the one before: first nothing, then the reasons that come
        from inside a stage, then the running total of a checklist that lies inside one."""
        work = limits.DEFAULT_CALCULATOR_WORK if self.block.optional else limits.CALCULATOR_WORK
        engine = Engine(self.game)  # a new one, so that it spends the same on every build

        def with_stages(part: Part, graph: CallGraph, is_needed: bool) -> Part:
            results = limits.STAGE_RESULTS if is_needed else limits.STAGE_RESULTS // 4
            allowance = Allowance(most, results, 1.01 if is_needed else 2, work - engine.spent)
            calls = (c for c in graph.root.beneath() if isinstance(c, Call) and c.settled)
            inside = self.game.reach(call.rule.name for call in calls if is_needed)
            silent = part.silent | {rule.name for rule in inside}
            stager = Stager(engine, graph, silent, allowance, self._numbers)
            axes = stager.axes_of(graph.root)
            covered = graph.root.beneath() - set(axes.controls)
            controls = tuple(name for name in part.axes.controls if name not in covered)
            staged = replace(part, axes=Axes(self.form, controls, axes.stages))
            return replace(staged, silent=part.silent | _beneath_stages(staged, silent, self.game))

        def is_small(call: Call) -> bool:
            inputs = {source.input for source in call.sources.values() if source.input}
            cases = self.form.count(control for name in inputs for control in self.form.of[name])
            return call.rule is not plain.rule and cases <= most

        yield with_stages(plain, graph, is_needed=False)
        yield with_stages(plain, graph, is_needed=True)
        if plain.totals:
            graph = CallGraph(self.game, plain.rule, self.form, is_small)
            yield with_stages(self._listed(Asked(plain.rule, plain.show), graph), graph, True)

    def _listed(self, asked: Asked, graph: CallGraph) -> Part:
        """With no stage."""
        totals = self._totals(graph)
        summed = {name for total in totals for name in total.own}
        own = (control for name in asked.rule.inputs for control in self.form.of.get(name, ()))
        axes = Axes(self.form, tuple(name for name in own if name not in summed))
        silent = self.game.reach(total.sum.rule.name for total in totals)
        return Part(asked.rule, asked.show, axes, totals, frozenset(rule.name for rule in silent))

    def _totals(self, graph: CallGraph) -> tuple[Total, ...]:
        sums = graph.sums
        reads = [dict.fromkeys(n for line in sum.lines for n in sum.controls(line)) for sum in sums]
        readers = Counter(name for names in reads for name in names)
        totals = []
        for sum, names in zip(sums, reads, strict=True):
            own = [name for name in names if readers[name] == 1 and name not in graph.read]
            if not own:
                continue
            lines = tuple(tabulate(sum, line, self.evaluate) for line in sum.lines)
            # A total cannot tell a refused case from any other, so that line's controls are listed.
            refusing = {n for line in lines if None in line.amounts.values() for n in line.controls}
            if own := [name for name in own if name not in refusing]:
                shared = tuple(name for name in names if name not in own)
                totals.append(Total(sum, lines, tuple(own), shared))
        return tuple(totals)


def _beneath_stages(part: Part, rules: frozenset[str], game: GameModel) -> frozenset[str]:
    """Those of these rules that a stage calls, or takes a result from."""
    calls = {each for stage in part.stages for each in (stage.call, *stage.call.beneath())}
    reach = game.reach(call.rule.name for call in calls if isinstance(call, Call))
    return rules.intersection(rule.name for rule in reach)


def _within_limit(part: Part) -> Part:
    most = limits.CALCULATOR_CASES
    if part.fits(most):
        return part
    sizes = {name: part.axes.sizes[name] for name in part.axes.controls}
    sizes |= {f"the inputs of {stage.call.rule.name}": stage.size for stage in part.axes.stages}
    for total in part.totals:
        if prod(sizes.values()) <= most:
            sizes[f"the inputs of {total.sum.rule.name}"] = len(total.reachable)
    fewest = f"{'at least ' if part.totals else ''}{part.axes.count:,}"
    cases = fewest if part.axes.count > most else f"{part.cases:,}"
    widest = sorted((name for name in sizes if sizes[name] > 1), key=lambda name: -sizes[name])
    raise LimitError(
        f"This calculator has {cases} cases, and the limit is {most:,}. "
        f"Narrow {listed((f'{name} ({sizes[name]:,})' for name in widest), 'or')} "
        "with 'common', 'offer' or 'given'."
    )
