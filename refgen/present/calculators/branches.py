"""Answers every case of a calculator and arranges the answers as the page nests them."""

from itertools import groupby, product

from refgen import limits
from refgen.plan.calculators.controls import Picks, input_of
from refgen.present.calculators.answers import Answerer
from refgen.present.calculators.printed import Answer, Branch
from refgen.present.calculators.running import total_class, total_label
from refgen.present.calculators.switches import Switchboard
from refgen.present.calculators.tree import Fork, fold
from refgen.problems import LimitError, listed


class Brancher:
    """For one of the calculator's rules."""

    def __init__(self, answerer: Answerer, switchboard: Switchboard) -> None:
        engine, part = answerer.engine, answerer.part
        self.plan, self.part, self.switchboard = answerer.plan, part, switchboard
        self.answerer, self.spell = answerer, engine.spell
        self.axes = list(part.axes.sizes)
        self.alike = [part.alike(name) for name in self.axes]
        # One setting for each case that has an answer.
        self.answered: list[Picks] = []
        self._ends: list[Branch] = []
        self._figures: list[int] = []
        self._printed, self._spent_before = 0, engine.spent

    def tree(self, classes: str) -> Branch:
        ends: dict[Branch, int] = {}
        cells = []
        for firsts in product(*([group[0] for group in groups] for groups in self.alike)):
            end = self._by_totals(self.part.axes.setting(firsts), 0)
            cells.append(ends.setdefault(end, len(ends)))
        self._ends = list(ends)
        self._figures = list(map(_figures, ends))
        return self._branch(classes, fold(list(map(len, self.alike)), tuple(cells)))

    def _branch(self, classes: str, tree: Fork | int) -> Branch:
        if isinstance(tree, int):
            self._count(self._figures[tree])
            return Branch(classes, "", *self._ends[tree][2:])
        axis, groups = self.axes[tree.axis], self.alike[tree.axis]
        branches = []
        for positions, below in tree.branches:
            picks = [pick for position in positions for pick in groups[position]]
            if axis in self.plan.numbers:
                shown = " ".join(f"v{self.plan.numbers[axis]}-{pick}" for pick in picks)
            else:
                shown = self.switchboard.class_for(axis, picks)
            branches.append(self._branch(f"case {shown}", below))
        return Branch(classes, "", None, tuple(branches))

    def _count(self, figures: int) -> None:
        self._printed += figures
        if self._printed > limits.CALCULATOR_FIGURES:
            raise self._past(f"prints over {limits.CALCULATOR_FIGURES:,} results and bars")

    def _answer(self, picks: Picks) -> Answer:
        try:
            answer = self.answerer.answer(picks)
        except LimitError as error:
            case = self.part.form.case(self.part.controls, picks)
            raise LimitError(f"With {case}: {error}" if case else str(error)) from None
        # An optional calculator was weighed beforehand, in a way that the verifier can repeat.
        spent = self.answerer.engine.spent - self._spent_before
        if spent > limits.CALCULATOR_WORK and not self.plan.block.optional:
            raise self._past(f"takes over {limits.CALCULATOR_WORK:,} steps to work out")
        return answer

    def _past(self, limit: str) -> LimitError:
        inputs = dict.fromkeys(map(input_of, self.part.controls))
        return LimitError(
            f"This calculator {limit}, the limit. "
            f"Narrow {listed(inputs, 'or')} with 'common', 'offer' or 'given'."
        )

    def _by_totals(self, picks: Picks, index: int) -> Branch:
        """What lies under one combination of the axes: a level for each total."""
        if index == len(self.part.totals):
            answer = self._answer(picks)
            if answer.results:
                self.answered.append(picks)
            return Branch("", "", answer, ())
        total = self.part.totals[index]
        below = {
            value: self._by_totals(picks | way, index + 1)
            for value, way in total.reached(picks).items()
        }
        branches = []
        for end, run in groupby(below, key=below.__getitem__):
            values = list(run)
            classes = " ".join(total_class(self.plan, total, value) for value in values)
            low, high = (self.spell.value(end, total.type) for end in (values[0], values[-1]))
            words = self.spell.say("{low} to {high}", low=low, high=high) if values[1:] else low
            caption = f"{self.spell.language.label(total_label(total, self.spell))} {words}"
            branches.append(Branch(f"unless-adds {classes}", caption, end.answer, end.branches))
        return Branch("", "", None, tuple(branches))


def _figures(branch: Branch) -> int:
    answer = branch.answer
    own = sum(len(result.bars) or 1 for result in answer.results) if answer else 0
    return own + sum(map(_figures, branch.branches))
