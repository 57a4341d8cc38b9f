"""The buttons and menus of a calculator."""

from __future__ import annotations

from itertools import groupby

from refgen.engine import Engine
from refgen.model.calculators import NOT_ROLLED, Plan, label, meaning
from refgen.model.phrases import unit_in_header
from refgen.model.totals import Picks
from refgen.present.calculators.printed import Control, ControlGroup, Option
from refgen.values.runtime import typed
from refgen.values.wording import number_words, value_words

# Up to two rows of buttons on a phone.
_MOST_BUTTONS = 8
_MOST_LETTERS = 72


def present_controls(engine: Engine, plan: Plan, start: Picks) -> tuple[ControlGroup, ...]:
    numbered = groupby(enumerate(plan.offered), key=lambda each: plan.group(each[1]))
    return tuple(
        ControlGroup(title, tuple(_control(engine, plan, n, name, start[name]) for n, name in each))
        for title, each in numbered
    )


def _control(engine: Engine, plan: Plan, number: int, name: str, start: int) -> Control:
    type, line = plan.block.rule.inputs[name], plan.named_by(name)
    title = engine.words(line.text) if line else label(name, type, with_unit=True)
    unit_in_options = not unit_in_header(type)
    options = tuple(
        Option(
            "" if value is None else typed(value),
            NOT_ROLLED if value is None else value_words(value, type, unit_in_options),
            number_words(adds, signed=True) if adds else meaning(value, type),
            f"c{number}-{pick}",
            pick == start,
        )
        for pick, (value, adds) in enumerate(zip(plan.offered[name], plan.adds(name), strict=True))
    )
    buttons = len(options) <= _MOST_BUTTONS and (
        sum(len(option.text + option.note) for option in options) <= _MOST_LETTERS
    )
    return Control(name, title, buttons, options)
