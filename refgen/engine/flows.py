"""Lowers a flowchart to the operations of a procedure, which gives it play, odds and checks.

A box is its steps, and then one test for each arrow. No run follows an arrow that leads back, so
the boxes can be taken from the last to the first, as `Program` needs.
"""

from functools import partial
from typing import NoReturn

from refgen.engine.program import Op, Program, assignment
from refgen.engine.wording import Wording
from refgen.expressions.closures import RUN, Variables
from refgen.model.flows import END, Arrow, FlowBox
from refgen.model.rules import Flowchart
from refgen.problems import RuleError
from refgen.values.runtime import quoted

_ANSWER = "$answer"


class NoArrow(RuleError):
    """A box has been given an answer that none of its arrows is for."""


def lower_flow(program: Program, chart: Flowchart) -> Op:
    lowering = _Lowering(program, chart)
    for box in reversed(chart.reached):
        lowering.add(box)
    return lowering.entries[chart.reached[0].name]


class _Lowering:
    def __init__(self, program: Program, chart: Flowchart) -> None:
        self.program, self.chart = program, chart
        self.entries: dict[str, Op] = {}

    def add(self, box: FlowBox) -> None:
        program, ref = self.program, box.ref or self.program.rule.ref
        exits = [self._leave(box, arrow) for arrow in box.arrows] or [self._leave(box, None)]
        first = self._choose(box, exits) if box.answer_type else exits[0]
        first = program.mark(id(box), program.lower_within(box.steps, first, ref))
        if program.narrator:
            first = program.note(partial(self._begin, box, ref), first)
        self.entries[box.name] = first

    def _leave(self, box: FlowBox, arrow: Arrow | None) -> Op:
        program = self.program
        after = self.entries[arrow.to] if arrow and not arrow.back else self._stop(box)
        if program.narrator:
            after = program.note(partial(self._end, box, arrow), after)
        return program.mark(id(arrow), after) if arrow else after

    def _stop(self, box: FlowBox) -> Op:
        program = self.program
        if not self.chart.names_its_end:
            return program.end
        name = program.rule.outputs[END].words[box.name]
        end = Op("body", lambda v: v.update({END: name}), box.place, program.end, writes=(END,))
        return program.add(end)

    def _choose(self, box: FlowBox, exits: list[Op]) -> Op:
        program, subject = self.program, box.subject
        if subject and box.is_condition:
            taken = (arrow.answers and arrow.answers.holds(True) for arrow in box.arrows)
            by_answer = dict(zip(taken, exits, strict=True))
            return program.test(subject, by_answer[True], by_answer[False])
        name = _ANSWER if subject else box.name
        refuse = partial(self._refuse, box, name)
        after = program.add(Op("pick", refuse, box.place, program.end, program.end, uses=(name,)))
        for arrow, exit in reversed(list(zip(box.arrows, exits, strict=True))):
            takes = partial(_takes, arrow, name)
            after = program.add(Op("pick", takes, box.place, after, exit, uses=(name,)))
        if subject:
            value, place = program.compile(subject), subject.source.place
            after = program.add(assignment(name, value, subject, place, after))
        return after

    def _refuse(self, box: FlowBox, name: str, variables: Variables) -> NoReturn:
        assert box.answer_type
        if name not in variables:
            rule, takes = self.program.rule.name, box.answer_type.described
            raise RuleError(f"{rule} has come to the question '{name}', and needs it ({takes}).")
        raise NoArrow(f"The box '{box.name}' has no arrow for {quoted(variables[name])}.")

    def _words(self, box: FlowBox) -> str:
        assert self.program.narrator
        return self.program.narrator.wording.words(box.text) if box.text else ""

    def _begin(self, box: FlowBox, ref: str, variables: Variables) -> None:
        account = variables[RUN].account
        account.open(self._words(box), ref)
        account.decided(self._words(box), ref)

    def _end(self, box: FlowBox, arrow: Arrow | None, variables: Variables) -> None:
        account = variables[RUN].account
        passage, spell = account.close(), account.spell
        if arrow and arrow.answers and box.answer_type:
            passage.text += f" → {spell.match(arrow.answers, box.answer_type)}"
        if arrow and arrow.back:
            there = self._words(self.chart.boxes[arrow.to])
            account.add(account.language.say("Go back to: {box}", box=there))


def _takes(arrow: Arrow, name: str, variables: Variables) -> bool:
    if arrow.answers is None or name not in variables:
        return False
    answer = variables[name]
    # In a sum yes is 1, so a worked-out answer may be either.
    alike = (answer, int(answer)) if isinstance(answer, bool) else (answer,)
    return not isinstance(answer, tuple | dict) and any(map(arrow.answers.holds, alike))


def text_alternative(chart: Flowchart, wording: Wording) -> str:
    """The whole chart in words, with its boxes numbered."""
    spell, say = wording.spell, wording.spell.say
    numbers = {box.name: number for number, box in enumerate(chart.reached, 1)}
    sentences = [say("A flowchart.")]
    for box in chart.reached:
        words = wording.words(box.text) if box.text else say("End")
        sentences.append(say("Box {number}: {words}", number=numbers[box.name], words=words))
        for arrow in box.drawn_arrows:
            to = numbers[arrow.to]
            if arrow.answers and (type := box.answers_in(spell.language)):
                answer = spell.match(arrow.answers, type)
                sentences.append(say("{answer}: go to box {number}.", answer=answer, number=to))
            else:
                sentences.append(say("Go to box {number}.", number=to))
    return str(" ".join(sentences))
