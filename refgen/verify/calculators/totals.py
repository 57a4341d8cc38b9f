"""Proves that the style adds up each sum as the engine does, and prints its total."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

from refgen.engine import Engine
from refgen.plan.calculators.controls import Picks
from refgen.plan.calculators.totals import SummedLine, Total
from refgen.problems import RuleError
from refgen.values.numbers import Number
from refgen.values.runtime import number, typed
from refgen.values.types import Type
from refgen.verify.calculators.amounts import Amounts
from refgen.verify.calculators.answers import Wrong
from refgen.verify.calculators.controls import Classes
from refgen.verify.calculators.read_form import Node, Running
from refgen.verify.calculators.read_style import Addition, Style
from refgen.verify.read.text import Mismatch, quote
from refgen.verify.words.values import Said, Wording, expect, reads


class TotalCheck:
    """One total. Each line is proved on its own, so every combination of them adds up right."""

    def __init__(
        self,
        engine: Engine,
        total: Total,
        index: int,
        amounts: Amounts,
        classes: Classes,
        style: Style,
    ) -> None:
        self.engine, self.total, self.classes, self.style = engine, total, classes, style
        self.amounts = amounts
        self.variable, self._sum = f"--total{index}", f"--sum{index}"
        self.type, self.language = self.total.type, engine.game.language
        self.label = self.total.sum.rule.title
        if not self.total.sum.whole:
            self.label = self.language.say("{title}, subtotal", title=self.label)
        self._running: dict[int, str] | None = None
        self._under: dict[Node, dict[Node, set[Number]]] = defaultdict(lambda: defaultdict(set))

        self._names = [f"--line{index}-{place}" for place in range(len(total.lines))]
        self._check_addition(self.variable, total.count, total.limit[:2])
        for name, line in zip(self._names, total.lines, strict=True):
            self._check_line(name, line)

    def _check_addition(
        self, variable: str, count: Callable[[Number], int], ends: Iterable[Number | None]
    ) -> None:
        low, high = (None if end is None else count(end) for end in ends)
        wanted = Addition(count(0), self._names, low, high)
        if self.style.totals.get(variable) != wanted or variable not in self.style.registered:
            raise Mismatch(f"The calculator's style does not add up {quote(self.label)}.")

    def _check_line(self, variable: str, line: SummedLine) -> None:
        where = f"The calculator's line {quote(self.engine.words(line.modifier.text))}"
        own = {option for name in line.controls for option in self.classes[name]}
        rules = self.style.lines.get(variable, ())
        if any(not options <= own for condition, _ in rules for options in condition):
            raise Mismatch(f"{where} depends on a control that it should not.")
        for picks, amount in self.amounts[line].items():
            chosen = list(zip(line.controls, picks, strict=True))
            added = self.style.line(variable, {self.classes[name][pick] for name, pick in chosen})
            if added != amount * self.total.scale:
                case = " ".join(f"{n}={typed(self.total.offered[n][pick])}" for n, pick in chosen)
                adds = f"adds {Fraction(added, self.total.scale)} for {case or 'every case'}"
                raise Mismatch(f"{where} {adds}, but the engine adds {amount}.")

    def read_running(self, values: Running) -> None:
        self._running = self._figures(values, self.variable, self.label)

    def check_past_limit(self, values: Running) -> None:
        """The sum itself shows whenever the limit changes it, and only then."""
        total, language = self.total, self.language
        self._check_addition(self._sum, total.sum_count, total.told_ends)
        label = language.say("{title}, before the limit", title=self.label)
        figures, (low, high) = self._figures(values, self._sum, label), total.told_ends
        for sum in total.sums:
            held = min(max(sum, low), high)
            wording: Wording = [Said(held, Type("number", signed=self.type.signed))]
            if held == low != total.sums[0]:
                wording = language.weave("{high} or less", high=wording)
            elif held == high != total.sums[-1]:
                wording = language.weave("{low} or more", low=wording)
            shown = figures.get(total.sum_count(held), "")
            is_limited = total.limit.nearest(sum) != sum
            expect(shown, wording if is_limited else [], language, f"{quote(label)} at {sum}")

    def _figures(self, values: Running, variable: str, label: str) -> dict[int, str]:
        """What a running line shows at each count of a variable."""
        figures: dict[int, str] = {}
        for classes, printed, figure in values:
            ways = self.style.counted.get(classes[-1], []) if len(classes) == 2 else []
            axis, count = ways[0] if len(ways) == 1 else ("", 0)
            if classes[:1] != ["case"] or axis != variable or count in figures:
                raise Mismatch(f"The calculator's running total {quote(figure)} shows out of turn.")
            expect(printed, [label], self.language, "The label of a running total")
            figures[count] = figure
        return figures

    def count(self, picks: Picks) -> int:
        """What a browser works out."""
        checked = {options[picks.get(name, 0)] for name, options in self.classes.items()}
        return self.style.total(self.variable, checked)

    def check_case(self, picks: Picks, count: int, path: list[Node]) -> None:
        value = self._engines_total(picks)
        shown = None if self._running is None else self._running.get(count, "")
        if shown is not None and not reads(shown, [Said(value, self.type)], self.language):
            raise Wrong(f"shows a running total of {quote(shown)}, but the engine's is {value}")
        steps = [(fork, below) for fork, below in pairwise(path) if fork.axis == self.variable]
        if len(steps) != 1:
            raise Wrong(f"does not pick its answer by {quote(self.label)}")
        self._under[steps[0][0]][steps[0][1]].add(value)

    def _engines_total(self, picks: Picks) -> Number:
        total = self.total
        if total.sum.whole:
            with suppress(RuleError):
                inputs = total.sum.inputs(dict.fromkeys(total.offered, 0) | picks)
                return number(*self.engine.answer(total.sum.rule.name, inputs).values())
        # The rule gives no total for some of its lines, nor one that its type refuses.
        added = (self.amounts[line][tuple(picks[n] for n in line.controls)] for line in total.lines)
        return total.limit.nearest(sum(added))

    def check_captions(self) -> None:
        """Once every case is walked: what a browser that cannot add shows above each answer."""
        for branches in self._under.values():
            spans = sorted(((min(v), max(v), n) for n, v in branches.items()), key=lambda s: s[0])
            for index, (low, high, node) in enumerate(spans):
                first, last = [Said(low, self.type)], [Said(high, self.type)]
                both = self.language.weave("{low} to {high}", low=first, high=last)
                lead = self.language.label(self.label)
                wording = [lead, " ", *(first if low == high else both)]
                expect(node.caption, wording, self.language, "A caption in the table of totals")
                if index and spans[index - 1][1] >= low:
                    raise Mismatch(f"The calculator's totals overlap at {quote(node.caption)}.")
