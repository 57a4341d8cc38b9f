"""Two arrows for one answer, and boxes and arrows that no run can come to.

An answer with no arrow is a case with no answer, so `domains` finds it: an earlier question may
have ruled it out.
"""

from contextlib import suppress

from refgen.engine import Engine
from refgen.engine.cases.at_once import can_fail
from refgen.engine.cases.decisions import TooManyCases
from refgen.engine.cases.space import every_case, space_for
from refgen.engine.cases.sweep import Sweep, sweeping
from refgen.language.spelling import english
from refgen.model.flows import Arrow, FlowBox
from refgen.model.game import GameModel
from refgen.model.rules import Flowchart, Rule
from refgen.problems import Problems
from refgen.values.ranges import Cuts, bits, union


def arrow_name(box: FlowBox, arrow: Arrow) -> str:
    if not (arrow.answers and box.answer_type):
        return f"the arrow from '{box.name}' to '{arrow.to}'"
    return f"the arrow '{english.match(arrow.answers, box.answer_type)}' from '{box.name}'"


def check_flow(game: GameModel, rule: Rule, chart: Flowchart, problems: Problems) -> None:
    reached = set(chart.reached)
    for box in chart.boxes.values():
        _report_overlaps(box, problems)
        if box not in reached:
            # It could not be drawn, so this is more than a warning.
            message = (
                f"No arrows lead from the start of '{rule.name}' to the box '{box.name}'. "
                "The first box is the start."
            )
            problems.error(box.place, "unreachable", message)
    if (taken := _taken_in_some_case(game, rule)) is not None:
        for box in (box for box in chart.reached if id(box) in taken):
            for arrow in (arrow for arrow in box.arrows if id(arrow) not in taken):
                message = f"No case of '{rule.name}' takes {arrow_name(box, arrow)}"
                if id(chart.boxes[arrow.to]) not in taken:
                    message += f", so nothing reaches the box '{arrow.to}'"
                problems.warn(arrow.place, "unreachable", f"{message}.")


def _report_overlaps(box: FlowBox, problems: Problems) -> None:
    if not (type := box.answer_type):
        return
    cuts = Cuts(type, [arrow.answers for arrow in box.arrows if arrow.answers])
    for index, arrow in enumerate(box.arrows):
        shared = [
            piece.match
            for piece, holders in zip(cuts.pieces, cuts.holders, strict=True)
            if index in list(bits(holders))[1:]
        ]
        if shared:
            answers = english.match(union(type, shared), type)
            message = f"The box '{box.name}' has two arrows for {answers}."
            problems.error(arrow.place, "overlap", message)


def _taken_in_some_case(game: GameModel, rule: Rule) -> set[int] | None:
    """The ids of those boxes and arrows. None if the cases are too many to follow."""
    taken: set[int] = set()
    with suppress(TooManyCases), sweeping():
        book, values = Engine(game, taken).book, every_case(rule.inputs)
        if can_fail(book.rule(rule.name), values) is not False:
            space = space_for(game, rule, values)
            Sweep(book, space).rule(book.rule(rule.name), space.inputs)
        return taken
    return None
