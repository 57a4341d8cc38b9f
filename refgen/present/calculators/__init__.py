"""Calculators: every answer worked out beforehand, and the CSS that picks one."""

from __future__ import annotations

from refgen.engine import Engine
from refgen.model import phrases
from refgen.model.calculators import BY_HAND, RESET, Plan, plan_calculator
from refgen.model.cards import Calculator
from refgen.model.totals import Picks
from refgen.present.calculators.branches import Brancher
from refgen.present.calculators.controls import present_controls
from refgen.present.calculators.printed import PrintedCalculator
from refgen.present.calculators.style import picking_style
from refgen.problems import LimitError, Problems
from refgen.values.wording import named_words

__all__ = ["PrintedCalculator", "present_calculator"]


def present_calculator(
    engine: Engine, block: Calculator, key: str, problems: Problems
) -> PrintedCalculator | None:
    """None when it is past a limit, which is an error unless the calculator is optional."""
    try:
        return _present(engine, plan_calculator(engine.game, block, engine.value), key, problems)
    except LimitError as error:
        if not block.optional:
            problems.error(block.place, "limit", str(error))
        return None


def _present(engine: Engine, plan: Plan, key: str, problems: Problems) -> PrintedCalculator:
    block, id = plan.block, f"{key}-form"
    brancher = Brancher(engine, plan)
    tree = brancher.tree()
    if not brancher.answered:
        message = f"'{block.rule.name}' refuses every case that this calculator offers."
        problems.warn(block.place, "unreachable", message)
    given = named_words(plan.stated, block.rule.inputs)
    return PrintedCalculator(
        id=id,
        rule=f"{engine.game.id}/{block.rule.name}",
        title=plan.title,
        reset=RESET,
        given=given and f"{phrases.GIVEN} {given}",
        groups=present_controls(engine, plan, _start(plan, brancher.answered)),
        running=brancher.running_totals(),
        by_hand=BY_HAND if plan.totals else "",
        tree=tree,
        style=picking_style(id, plan),
    )


def _start(plan: Plan, answered: list[Picks]) -> Picks:
    """Defaults, then zeros and first options, moved as little as it takes to have an answer."""
    start = {name: values.index(0) if 0 in values else 0 for name, values in plan.offered.items()}
    fixed = {name: pick for name in start if (pick := plan.fixed_start(name)) is not None}
    free = [name for name in plan.listed if name not in fixed]
    kept = [(name, pick) for name, pick in fixed.items() if name in plan.listed]
    nearest = min(
        (picks for picks in answered if all(picks[name] == pick for name, pick in kept)),
        key=lambda picks: sum(picks[name] != start[name] for name in free),
        default=start,
    )
    return start | {name: nearest[name] for name in free} | fixed
