"""Walks every case of a calculator as a browser would, and compares what shows with the engine."""

from collections.abc import Iterator
from itertools import product
from math import prod
from random import Random

from selectolax.lexbor import LexborNode

from refgen.engine import Engine
from refgen.model.rules import Table
from refgen.plan.calculators import Plan
from refgen.plan.totals import Picks
from refgen.values.runtime import typed
from refgen.verify.calculators.answers import Wrong, check_answer
from refgen.verify.calculators.expected import Expected, Inputs, ask
from refgen.verify.calculators.forks import Forks
from refgen.verify.calculators.read_form import Node, children
from refgen.verify.calculators.totals import TotalCheck
from refgen.verify.details import DetailCheck
from refgen.verify.read.html import read_parts
from refgen.verify.read.text import Mismatch, quote

_SAMPLES = 100


class Walk:
    def __init__(
        self,
        engine: Engine,
        plan: Plan,
        forks: Forks,
        totals: list[TotalCheck],
        details: DetailCheck,
    ) -> None:
        self.engine, self.plan, self.forks, self.totals = engine, plan, forks, totals
        self.details = details
        self._proved: dict[Node, Expected] = {}
        self._proved_html: dict[str | None, Expected] = {}

    def check_all(self) -> None:
        for picks in self._cases():
            inputs = self.plan.inputs(picks)
            try:
                self._check(picks, inputs)
            except Wrong as wrong:
                case = " ".join(f"{n}={typed(inputs[n])}" for n in self.plan.offered if n in inputs)
                raise Mismatch(f"For {case or 'no roll'}, the calculator {wrong}.") from None
        for node in self.forks.nodes:
            if node.answer is not None and node not in self._proved:
                words = quote(node.answer.text(separator=" "))
                raise Mismatch(f"The calculator holds an answer that belongs to no case: {words}.")
        for total in self.totals:
            total.check_captions()

    def _cases(self) -> Iterator[Picks]:
        plan = self.plan
        if isinstance(plan.block.rule.body, Table):
            # One case stands for all that both the table's rows and the forks treat alike.
            groups = (self.forks.alike(name, plan.alike(name)) for name in plan.listed)
            for firsts in product(*([group[0] for group in each] for each in groups)):
                yield dict(zip(plan.listed, firsts, strict=True))
            return
        yield from plan.every_case()
        if plan.totals:
            yield from self._other_ways()

    def _other_ways(self) -> Iterator[Picks]:
        """Whole settings, which would show it if a total did not settle the answer after all."""
        random, offered = Random(0), self.plan.offered
        fixed = [
            dict(zip(line.controls, picks, strict=True))
            for total in self.plan.totals
            for line in total.lines
            for picks in random.sample(list(line.amounts), min(len(line.amounts), _SAMPLES))
        ]
        for picks in [*fixed, *[{}] * min(_SAMPLES, prod(map(len, offered.values())))]:
            yield {name: random.randrange(len(values)) for name, values in offered.items()} | picks

    def _check(self, picks: Picks, inputs: Inputs) -> None:
        counts = {total.variable: total.count(picks) for total in self.totals}
        path = self.forks.path(picks | counts)
        if (answer := path[-1].answer) is None:
            raise Wrong("shows no answer")
        for total in self.totals:
            total.check_case(picks, counts[total.variable], path)
        expected = ask(self.engine, self.plan, inputs)
        if expected.drawn or self._proved.get(path[-1]) != expected:
            self._compare(answer, expected, inputs)
            self._proved[path[-1]] = expected

    def _compare(self, answer: LexborNode, expected: Expected, inputs: Inputs) -> None:
        html = answer.html
        if self._proved_html.get(html) != expected:
            check_answer(self.plan, answer, expected, self.details)
            self._proved_html[html] = expected
        if expected.drawn:
            from refgen.verify.diagrams import check_diagram

            parts = read_parts(children(answer)[-1])
            try:
                check_diagram(self.engine, self.plan.block.rule, inputs, (), parts)
            except Mismatch as mismatch:
                raise Wrong(f"has a wrong diagram. {str(mismatch).rstrip('.')}") from None
