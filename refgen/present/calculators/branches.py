"""Answers every case of a calculator and arranges the answers as the page nests them."""

from collections.abc import Iterator
from itertools import groupby, product

from refgen import limits
from refgen.engine import Engine
from refgen.plan.calculators import Plan
from refgen.plan.totals import Picks, Total
from refgen.present.calculators.answers import Answerer
from refgen.present.calculators.printed import Answer, Branch, RunningTotal
from refgen.present.calculators.tree import Fork, fold
from refgen.problems import LimitError, listed
from refgen.values.numbers import Number
from refgen.values.runtime import typed


class Brancher:
    def __init__(self, engine: Engine, plan: Plan) -> None:
        self.plan, self.answerer, self.spell = plan, Answerer(engine, plan), engine.spell
        self.alike = [plan.alike(name) for name in plan.listed]
        self.numbers = [list(plan.offered).index(name) for name in plan.listed]
        # The cases that have an answer, by their listed controls.
        self.answered: list[Picks] = []
        self._ends: list[Branch] = []
        self._figures: list[int] = []
        self._printed, self._spent_before = 0, engine.spent

    def tree(self) -> Branch:
        ends: dict[Branch, int] = {}
        cells = []
        for firsts in product(*([group[0] for group in groups] for groups in self.alike)):
            picks = dict(zip(self.plan.listed, firsts, strict=True))
            cells.append(ends.setdefault(self._by_totals(picks, 0), len(ends)))
        self._ends = list(ends)
        self._figures = list(map(_figures, ends))
        return self._branch("", fold(list(map(len, self.alike)), tuple(cells)))

    def _branch(self, classes: str, tree: Fork | int) -> Branch:
        if isinstance(tree, int):
            self._count(self._figures[tree])
            return Branch(classes, "", *self._ends[tree][2:])
        number, groups = self.numbers[tree.axis], self.alike[tree.axis]
        branches = []
        for positions, below in tree.branches:
            shown = (f"v{number}-{pick}" for position in positions for pick in groups[position])
            branches.append(self._branch(f"case {' '.join(shown)}", below))
        return Branch(classes, "", None, tuple(branches))

    def _count(self, figures: int) -> None:
        self._printed += figures
        if self._printed > limits.CALCULATOR_FIGURES:
            raise self._past(f"prints over {limits.CALCULATOR_FIGURES:,} results and bars")

    def _answer(self, picks: Picks) -> Answer:
        inputs = self.plan.inputs(picks)
        try:
            answer = self.answerer.answer(inputs)
        except LimitError as error:
            case = " ".join(f"{n}={typed(inputs[n])}" for n in self.plan.offered if n in inputs)
            raise LimitError(f"With {case}: {error}" if case else str(error)) from None
        # An optional calculator was weighed beforehand, in a way that the verifier can repeat.
        spent = self.answerer.engine.spent - self._spent_before
        if spent > limits.CALCULATOR_WORK and not self.plan.block.optional:
            raise self._past(f"takes over {limits.CALCULATOR_WORK:,} steps to work out")
        return answer

    def _past(self, limit: str) -> LimitError:
        return LimitError(
            f"This calculator {limit}, the limit. "
            f"Narrow {listed(self.plan.offered, 'or')} with 'common', 'offer' or 'given'."
        )

    def _by_totals(self, picks: Picks, index: int) -> Branch:
        """What lies under one combination of the listed controls: a level for each total."""
        if index == len(self.plan.totals):
            answer = self._answer(picks)
            if answer.results:
                self.answered.append(picks)
            return Branch("", "", answer, ())
        total = self.plan.totals[index]
        below = {
            value: self._by_totals(picks | way, index + 1)
            for value, way in total.reached(picks).items()
        }
        branches = []
        for end, run in groupby(below, key=below.__getitem__):
            values = list(run)
            classes = " ".join(self._class(index, value) for value in values)
            low, high = (self.spell.value(end, total.type) for end in (values[0], values[-1]))
            words = self.spell.say("{low} to {high}", low=low, high=high) if values[1:] else low
            caption = f"{self.spell.language.label(self._label(total))} {words}"
            branches.append(Branch(f"unless-adds {classes}", caption, end.answer, end.branches))
        return Branch("", "", None, tuple(branches))

    def _class(self, index: int, value: Number) -> str:
        return f"t{index}-{self.plan.totals[index].count(value)}"

    def _label(self, total: Total) -> str:
        title = total.sum.rule.title
        return title if total.sum.whole else self.spell.say("{title}, subtotal", title=title)

    def running_totals(self) -> Iterator[RunningTotal]:
        for index, total in enumerate(self.plan.totals):
            if self.plan.shows_running(total):
                words = {value: self.spell.value(value, total.type) for value in total.reachable}
                values = tuple((self._class(index, value), words[value]) for value in words)
                yield RunningTotal(self._label(total), values)


def _figures(branch: Branch) -> int:
    answer = branch.answer
    own = sum(len(result.bars) or 1 for result in answer.results) if answer else 0
    return own + sum(map(_figures, branch.branches))
