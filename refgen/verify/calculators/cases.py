"""Walks every case of a calculator as a browser would, and compares what shows with the engine."""

from collections.abc import Iterator
from itertools import product
from random import Random

from selectolax.lexbor import LexborNode

from refgen.engine import Engine
from refgen.model.rules import Table
from refgen.plan.calculators import Plan
from refgen.plan.calculators.controls import Picks
from refgen.plan.calculators.parts import Part
from refgen.verify.calculators.answers import Wrong, check_answer, check_frames
from refgen.verify.calculators.expected import Expected, ask
from refgen.verify.calculators.forks import Forks
from refgen.verify.calculators.read_form import Node, children
from refgen.verify.calculators.totals import TotalCheck
from refgen.verify.details import DetailCheck
from refgen.verify.frames import CardTables
from refgen.verify.read.html import read_parts
from refgen.verify.read.text import Mismatch, quote

_SAMPLES = 100


class Walk:
    """Through the tree of one of the calculator's rules."""

    def __init__(
        self,
        engine: Engine,
        plan: Plan,
        part: Part,
        forks: Forks,
        totals: list[TotalCheck],
        details: DetailCheck,
        tables: CardTables | None,
    ) -> None:
        self.engine, self.plan, self.part = engine, plan, part
        self.forks, self.totals, self.details, self.tables = forks, totals, details, tables
        self._proved: dict[Node, Expected] = {}
        self._unseen: set[Node] = set()
        self._proved_html: dict[str | None, Expected] = {}

    def check_all(self) -> None:
        for picks in self._cases():
            try:
                self._check(picks)
            except Wrong as wrong:
                names = (name for name in self.plan.numbers if name in self.part.controls)
                case = self.part.form.case(names, picks)
                raise Mismatch(f"For {case or 'no roll'}, the calculator {wrong}.") from None
        for node in self.forks.nodes:
            if node.answer is not None and node not in self._proved and node not in self._unseen:
                words = quote(node.answer.text(separator=" "))
                raise Mismatch(f"The calculator holds an answer that belongs to no case: {words}.")
        for total in self.totals:
            total.check_captions()

    def _cases(self) -> Iterator[Picks]:
        part = self.part
        if isinstance(part.rule.body, Table):
            # One case stands for all that both the table's rows and the forks treat alike.
            groups = (self.forks.alike(name, part.alike(name)) for name in part.axes.controls)
            yield from map(part.axes.setting, product(*([g[0] for g in each] for each in groups)))
            return
        yield from part.every_case()
        if part.totals or part.stages:
            yield from self._other_ways()

    def _other_ways(self) -> Iterator[Picks]:
        """Whole settings, which would show it if a total or stage did not settle the answer."""
        random, form, controls = Random(0), self.part.form, self.part.controls
        fixed = [
            dict(zip(line.controls, picks, strict=True))
            for total in self.part.totals
            for line in total.lines
            for picks in random.sample(list(line.amounts), min(len(line.amounts), _SAMPLES))
        ]
        for picks in [*fixed, *[{}] * min(_SAMPLES, form.count(controls))]:
            yield {name: random.randrange(len(form.offered[name])) for name in controls} | picks

    def _check(self, picks: Picks) -> None:
        counts = {total.variable: total.count(picks) for total in self.totals}
        positions = self.part.axes.positions(picks)
        path = self.forks.path(positions | counts)
        if (answer := path[-1].answer) is None:
            raise Wrong("shows no answer")
        for total in self.totals:
            total.check_case(picks, counts[total.variable], path)
        expected = ask(self.engine, self.plan, self.part, picks, self.tables)
        if expected.drawn or self._proved.get(path[-1]) != expected:
            self._compare(answer, expected, picks)
            self._proved[path[-1]] = expected
        # A stage's position that its shared axes rule out has a branch that no browser shows.
        listed = {axis: picks.get(axis, position) for axis, position in positions.items()}
        if listed != positions:
            self._unseen.update(self.forks.path(listed | counts))

    def _compare(self, answer: LexborNode, expected: Expected, picks: Picks) -> None:
        html = answer.html
        if self._proved_html.get(html) != expected:
            check_answer(self.part, answer, expected, self.details)
            if self.tables:
                check_frames(answer, expected, self.tables)
            self._proved_html[html] = expected
        if expected.drawn:
            from refgen.verify.diagrams import check_diagram

            parts = read_parts(children(answer)[-1])
            try:
                check_diagram(self.engine, self.part.rule, self.part.inputs(picks), (), parts)
            except Mismatch as mismatch:
                raise Wrong(f"has a wrong diagram. {str(mismatch).rstrip('.')}") from None
