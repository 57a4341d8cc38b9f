"""Calculators: every answer worked out beforehand, and the CSS that picks one."""

from refgen.engine import Engine
from refgen.language.catalogue import message
from refgen.model.cards import Calculator
from refgen.model.rules import Move
from refgen.plan.calculators import Plan, plan_calculator, suits_a_default_card
from refgen.plan.totals import Picks
from refgen.present.calculators.branches import Brancher
from refgen.present.calculators.controls import present_controls
from refgen.present.calculators.printed import PrintedCalculator
from refgen.present.calculators.style import picking_style
from refgen.problems import LimitError, Problems

__all__ = ["PrintedCalculator", "present_calculator"]
_BY_HAND = message(
    "This browser cannot add up the modifiers. Add them yourself, then find the total below."
)
_TOO_OLD = message("This calculator needs a newer browser.")


def present_calculator(
    engine: Engine, block: Calculator, key: str, problems: Problems
) -> PrintedCalculator | None:
    """None after an error, or when an optional calculator does not fit."""
    reached = engine.game.reach([block.rule.name]) if block.diagram else []
    if reached and not any(isinstance(rule.body, Move) for rule in reached):
        message = f"'{block.rule.name}' makes no move on a board, so it has no diagram."
        problems.error(block.place, "shape", message)
        return None
    try:
        plan = plan_calculator(engine.game, block, engine.value)
        if block.optional and not suits_a_default_card(plan, engine.game):
            return None
        return _present(engine, plan, key, problems)
    except LimitError as error:
        if not block.optional:
            problems.error(block.place, "limit", str(error))
        return None


def _present(engine: Engine, plan: Plan, key: str, problems: Problems) -> PrintedCalculator:
    block, id, say = plan.block, f"{key}-form", engine.language.say
    brancher = Brancher(engine, plan)
    tree = brancher.tree()
    if not brancher.answered:
        message = f"'{block.rule.name}' refuses every case that this calculator offers."
        problems.warn(block.place, "unreachable", message)
    given = engine.spell.facts(plan.stated, block.rule.inputs)
    return PrintedCalculator(
        id=id,
        rule=f"{engine.game.id}/{block.rule.name}",
        title=block.title or say("{title} calculator", title=block.rule.title),
        reset=say("Reset"),
        given=given,
        groups=present_controls(engine, plan, _start(plan, brancher)),
        running=tuple(brancher.running_totals()),
        by_hand=say(_BY_HAND) if plan.totals else "",
        too_old=engine.language.translations.get(_TOO_OLD, ("",))[0],
        tree=tree,
        drawn=block.diagram,
        style=picking_style(id, plan),
    )


def _start(plan: Plan, brancher: Brancher) -> Picks:
    """Defaults, then zeros and first options, moved as little as it takes to have an answer."""
    fixed = {name: pick for name in plan.offered if (pick := plan.fixed_start(name)) is not None}
    start = {name: values.index(0) if 0 in values else 0 for name, values in plan.offered.items()}
    start |= fixed
    # Of options that are alike, only the first was asked about.
    asked = {
        name: next(group[0] for group in groups if start[name] in group)
        for name, groups in zip(plan.listed, brancher.alike, strict=True)
    }
    moves = ({n: picks[n] for n in asked if picks[n] != asked[n]} for picks in brancher.answered)
    return start | min(
        (move for move in moves if fixed.keys().isdisjoint(move)), key=len, default={}
    )
