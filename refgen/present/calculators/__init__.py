"""Calculators: every answer worked out beforehand, and the CSS that picks one."""

from refgen.engine import Engine
from refgen.language.catalogue import message
from refgen.model.cards import Calculator
from refgen.model.rules import Move
from refgen.plan.calculators import Plan, plan_calculator, suits_a_default_card
from refgen.plan.calculators.controls import Picks
from refgen.present.calculators.answers import Answerer, Framer
from refgen.present.calculators.branches import Brancher
from refgen.present.calculators.controls import present_controls
from refgen.present.calculators.printed import Branch, PrintedCalculator
from refgen.present.calculators.running import running_totals
from refgen.present.calculators.style import picking_style
from refgen.present.calculators.switches import Switchboard
from refgen.problems import LimitError, Problems

__all__ = ["PrintedCalculator", "present_calculator"]
_BY_HAND = message(
    "This browser cannot add up the modifiers. Add them yourself, then find the total below."
)
_TOO_OLD = message("This calculator needs a newer browser.")


def present_calculator(
    engine: Engine, block: Calculator, key: str, problems: Problems, frames: Framer = lambda _: ()
) -> PrintedCalculator | None:
    """None after an error, or when an optional calculator does not fit."""
    reached = engine.game.reach(rule.name for rule, _ in block.asked) if block.diagram else []
    if reached and not any(isinstance(rule.body, Move) for rule in reached):
        message = f"'{block.rule.name}' makes no move on a board, so it has no diagram."
        problems.error(block.place, "shape", message)
        return None
    try:
        plan = plan_calculator(engine, block)
        if block.optional and not suits_a_default_card(plan, engine.game):
            return None
        return _present(engine, plan, key, problems, frames)
    except LimitError as error:
        if not block.optional:
            problems.error(block.place, "limit", str(error))
        return None


def _present(
    engine: Engine, plan: Plan, key: str, problems: Problems, frames: Framer
) -> PrintedCalculator:
    block, id, say = plan.block, f"{key}-form", engine.language.say
    switchboard = Switchboard(plan)
    start = {name: each.index(0) if 0 in each else 0 for name, each in plan.form.offered.items()}
    start |= plan.fixed_start
    trees = []
    for part in plan.parts:
        brancher = Brancher(Answerer(engine, plan, part, frames), switchboard)
        trees.append(brancher.tree("part" if block.more else ""))
        start |= _move_to_an_answer(start, brancher)
        if not brancher.answered:
            message = f"'{part.rule.name}' refuses every case that this calculator offers."
            problems.warn(block.place, "unreachable", message)
    given = engine.spell.facts(plan.stated, block.inputs)
    title = (
        engine.language.listed(r.title for r, _ in block.asked) if block.more else block.rule.title
    )
    return PrintedCalculator(
        id=id,
        rule=f"{engine.game.id}/{block.rule.name}",
        title=block.title or say("{title} calculator", title=title),
        reset=say("Reset"),
        given=given,
        groups=present_controls(engine, plan, start),
        running=tuple(running_totals(plan, engine.spell)),
        by_hand=say(_BY_HAND) if plan.totals else "",
        too_old=engine.language.translations.get(_TOO_OLD, ("",))[0],
        tree=Branch("", "", None, tuple(trees)) if block.more else trees[0],
        drawn=block.diagram,
        style=picking_style(id, plan, switchboard),
    )


def _move_to_an_answer(start: Picks, brancher: Brancher) -> Picks:
    """The fewest changes that give the form an answer at its start, leaving defaults alone."""
    part, fixed = brancher.part, brancher.plan.fixed_start
    positions = part.axes.positions(start)
    # Of options that are alike, only the first was asked about.
    asked = {
        axis: next(group[0] for group in groups if positions[axis] in group)
        for axis, groups in zip(brancher.axes, brancher.alike, strict=True)
    }
    if any(asked.items() <= picks.items() for picks in brancher.answered):
        return {}
    summed = {name for total in part.totals for name in total.own}
    now = {name: asked.get(name, start[name]) for name in part.controls if name not in summed}
    moves = ({n: p[n] for n in now if p.get(n, now[n]) != now[n]} for p in brancher.answered)
    return min((move for move in moves if fixed.keys().isdisjoint(move)), key=len, default={})
