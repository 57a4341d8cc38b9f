"""Follows a printed flowchart from its start, as a player does, beside the chart of the rule."""

from typing import NamedTuple

from refgen.engine.flows import text_alternative
from refgen.model.flows import Arrow, FlowBox
from refgen.model.rules import Flowchart
from refgen.values.ranges import union
from refgen.verify.blocks.proof import Proof
from refgen.verify.details import Where
from refgen.verify.flowcharts.drawn import read_chart
from refgen.verify.flowcharts.seen import SeenArrow, SeenBox, SeenChart
from refgen.verify.flowcharts.walked import read_walker
from refgen.verify.read.parts import ReadFigure
from refgen.verify.read.text import Mismatch, folded, quote
from refgen.verify.words.ranges import RangeReader
from refgen.verify.words.values import Said, Wording, cited, described, joined, reads

_KINDS = {"question": "a question", "roll": "a roll", "action": "an action", "end": "an end"}


def check_flowchart(proof: Proof, chart: Flowchart) -> None:
    cursor, figures = proof.cursor, list[ReadFigure]()
    continued = proof.say("The flowchart, continued.")
    while isinstance(figure := cursor.next, ReadFigure) and figure.writings:
        if figures and folded(figure.alt) != folded(continued):
            break
        figures.append(figure)
        cursor.position += 1
    if not figures:
        raise Mismatch(f"the chart is missing. In its place there is {cursor.found()}.")
    _Comparison(proof, chart, is_walked=False).check(read_chart(figures))
    alt = text_alternative(chart, proof.engine.book.wording)
    if folded(figures[0].alt) != folded(alt):
        raise Mismatch(
            f"the chart's text alternative is {quote(figures[0].alt)}, not {quote(alt)}."
        )
    if not proof.details.links.on_paper and any(box.answer_type for box in chart.reached):
        if (form := cursor.form()) is None:
            raise Mismatch("the form that asks one question at a time is missing.")
        _Comparison(proof, chart, is_walked=True).check(read_walker(form, proof.language))
    proof.counts["flowchart"] += 1


class _Stop(NamedTuple):
    """A box of the rule. In the form, an arrow that leads back only `returns` to it."""

    box: FlowBox
    returns: bool = False


class _Comparison:
    def __init__(self, proof: Proof, chart: Flowchart, is_walked: bool) -> None:
        self.proof, self.chart, self.is_walked = proof, chart, is_walked
        self.where = "asked one question at a time, " if is_walked else ""
        self.paired: dict[SeenBox, _Stop] = {}

    def check(self, seen: SeenChart) -> None:
        waiting = [("the start", seen.first, _Stop(self.chart.reached[0]))]
        found: set[_Stop] = set()
        for way, printed, stop in waiting:
            if self.paired.get(printed) == stop:
                continue
            wording = self._wording(stop)
            meant = quote(described(wording, self.proof.language))
            if not reads(printed.text, wording, self.proof.language):
                raise self._wrong(f"{way} should lead to {meant}, but leads to {printed.name}")
            if printed in self.paired or stop in found:
                raise self._wrong(f"{way} leads to the wrong one of the boxes that read {meant}")
            where: Where = "text" if self.is_walked else "chart"
            self.proof.details.compare(printed.text, wording, where, printed.name)
            self.paired[printed] = stop
            found.add(stop)
            kind = "end" if stop.returns else stop.box.kind
            if printed.kind != kind:
                raise self._wrong(f"{printed.name} should have the shape of {_KINDS[kind]}")
            waiting += self._onward(printed, stop)
        for box in (box for box in seen.boxes if box not in self.paired):
            raise self._wrong(f"no arrow leads to {box.name}")
        self.proof.counts["flowchart arrow"] += len(waiting) - 1

    def _wrong(self, what: str) -> Mismatch:
        return Mismatch(f"{self.where}{what}.")

    def _wording(self, stop: _Stop) -> Wording:
        box, proof = stop.box, self.proof
        words = [*(proof.phrase(box.text) if box.text else [proof.say("End")]), cited(box.ref)]
        return proof.language.weave("Go back to: {box}", box=words) if stop.returns else words

    def _onward(self, printed: SeenBox, stop: _Stop) -> list[tuple[str, SeenBox, _Stop]]:
        due = [] if stop.returns else list({arrow.to: arrow for arrow in stop.box.arrows}.values())
        onward = []
        for drawn in printed.arrows:
            way = f"the arrow{f' {quote(drawn.label)}' if drawn.label else ''} from {printed.name}"
            arrow = next((each for each in due if self._is_for(drawn, stop.box, each)), None)
            if arrow is None:
                raise self._wrong(f"the rule has nothing like {way}")
            due.remove(arrow)
            there = _Stop(self.chart.boxes[arrow.to], arrow.back and self.is_walked)
            onward.append((way, drawn.to, there))
        for arrow in due:
            there = _Stop(self.chart.boxes[arrow.to])
            meant = quote(described(self._wording(there), self.proof.language))
            raise self._wrong(f"{printed.name} has no arrow to {meant}")
        return onward

    def _is_for(self, drawn: SeenArrow, box: FlowBox, arrow: Arrow) -> bool:
        """Whether its label holds just the answers that lead where this arrow does."""
        if not (type := box.answers_in(self.proof.language)):
            return not drawn.label
        due = union(
            type, (each.answers for each in box.arrows if each.answers and each.to == arrow.to)
        )
        reader = RangeReader(type, self.proof.language, due.words)
        read = reader.read(drawn.label)
        if read is None or reader.has_two_readings(drawn.label) or union(type, [read]) != due:
            return False
        self.proof.owe(type, due.words)
        ends = (end for span in due.spans for end in dict.fromkeys(span[:2]) if end is not None)
        said = ([Said(value, type, unit=False)] for value in (*ends, *due.words))
        wording = joined(said, ", ") or [self.proof.say("Any")]
        where: Where = "calculator" if self.is_walked else "chart"
        self.proof.details.compare(drawn.label, wording, where, f"the label {quote(drawn.label)}")
        return True
