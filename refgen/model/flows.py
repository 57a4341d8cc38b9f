"""The boxes and arrows of a flowchart."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from typing import Literal

from refgen.expressions.syntax import Expression
from refgen.frozen import frozen
from refgen.language.catalogue import Language
from refgen.model.prose import Prose
from refgen.model.steps import Step
from refgen.problems import Place
from refgen.values.ranges import Match, union
from refgen.values.types import Type

# The output of a flow that declares none.
END = "end"

BoxKind = Literal["question", "roll", "action", "end"]


@frozen(eq=False)
class Arrow:
    to: str
    # The answers that take it. None if its box asks nothing.
    answers: Match | None
    # It leads to a box on the way here, so a run ends instead of taking it.
    back: bool
    place: Place = field(repr=False)


@frozen(eq=False)
class FlowBox:
    name: str
    # None for the box that only says that a procedure is over.
    text: Prose | None
    ref: str
    place: Place = field(repr=False)
    arrows: tuple[Arrow, ...] = ()
    # Its `set` and `roll`, in the order written.
    steps: tuple[Step, ...] = ()
    # Its `if` or `on`. Without one, the answer is the input that is named as the box.
    subject: Expression | None = None
    is_condition: bool = False
    # What the answers on its arrows are values of. None if it asks nothing.
    answer_type: Type | None = None
    rolls: bool = False
    # It heads a loop of a procedure, so its answers are not yes and no but next and done.
    loops: bool = False

    @property
    def kind(self) -> BoxKind:
        if not self.arrows:
            return "end"
        return "roll" if self.rolls else "question" if self.answer_type else "action"

    @property
    def drawn_arrows(self) -> list[Arrow]:
        """One for each box that it leads to, with all the answers that lead there."""
        drawn = {arrow.to: arrow for arrow in self.arrows}
        for to, arrow in drawn.items() if self.answer_type else ():
            assert self.answer_type
            answers = (each.answers for each in self.arrows if each.to == to and each.answers)
            drawn[to] = replace(arrow, answers=union(self.answer_type, answers))
        return list(drawn.values())

    def answers_in(self, language: Language) -> Type | None:
        """The type of its answers, with any words of ours for them."""
        if not (self.loops and self.answer_type):
            return self.answer_type
        # Translators: On the arrow that leads into the steps of a loop.
        again = language.say("Next")
        # Translators: On the arrow that leaves a loop.
        return replace(self.answer_type, labels={True: again, False: language.say("Done")})


def reading_order(boxes: Mapping[str, FlowBox]) -> list[FlowBox]:
    """The boxes that the first leads to, each before those that follow it.

    The shorter branch of a question comes first, so that it stays near when the chart is cut.
    """
    onward = {name: [a.to for a in box.arrows if not a.back] for name, box in boxes.items()}
    depth: dict[str, int] = {}
    for name in reversed(follow_arrows(onward)[0]):
        depth[name] = 1 + max((depth[to] for to in onward[name]), default=0)
        # What is followed first ends up last.
        onward[name] = sorted(onward[name], key=depth.__getitem__)[::-1]
    return [boxes[name] for name in follow_arrows(onward)[0]]


def follow_arrows(leads: Mapping[str, Sequence[str]]) -> tuple[list[str], set[tuple[str, str]]]:
    """The boxes that the first one leads to, each before those that follow it; and the ways back.

    With a → b, b → c and c → b, the order is a, b, c, and c → b is a way back.
    """
    finished: dict[str, None] = {}
    ways_back = set()
    trail = {name: iter(leads[name]) for name in list(leads)[:1]}
    while trail:
        here = next(reversed(trail))
        there = next(trail[here], None)
        if there is None:
            del trail[here]
            finished[here] = None
        elif there in trail:
            ways_back.add((here, there))
        elif there in leads and there not in finished:
            trail[there] = iter(leads[there])
    return list(finished)[::-1], ways_back
