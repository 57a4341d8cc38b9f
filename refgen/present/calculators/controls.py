"""The buttons and menus of a calculator."""

from functools import lru_cache
from itertools import groupby

from refgen.engine import Engine
from refgen.language.catalogue import Language, message
from refgen.language.spelling import Speller
from refgen.plan.calculators import Offer, Plan, meaning
from refgen.plan.calculators.controls import Picks, input_of, place_of
from refgen.plan.labels import full_header, unit_in_header
from refgen.present.calculators.printed import Control, ControlGroup, Option
from refgen.values.runtime import typed

# Up to two rows of buttons on a phone.
_MOST_BUTTONS = 8
_MOST_LETTERS = 72
_PLACES = {
    1: message("{label}, ones"),
    10: message("{label}, tens"),
    100: message("{label}, hundreds"),
    1000: message("{label}, thousands"),
}


def present_controls(engine: Engine, plan: Plan, start: Picks) -> tuple[ControlGroup, ...]:
    return tuple(
        ControlGroup(title, tuple(_control(engine, plan, name, start[name]) for name in names))
        for title, names in groupby(plan.numbers, key=plan.group)
    )


def _control(engine: Engine, plan: Plan, name: str, start: int) -> Control:
    offer, line, input = plan.offer(name), plan.named_by(name), input_of(name)
    title = engine.words(line.text) if line else full_header(input, plan.form.inputs[input])
    options = _options(offer, start, engine.language)
    if place := place_of(name):
        digit = engine.language.say(_PLACES[place], label=title)
        return Control(name, digit if plan.form.of[input][1:] else title, True, options)
    buttons = len(options) <= _MOST_BUTTONS and (
        sum(len(option.text + option.note) for option in options) <= _MOST_LETTERS
    )
    return Control(name, title, buttons, options)


@lru_cache(maxsize=64)
def _options(offer: Offer, start: int, language: Language) -> tuple[Option, ...]:
    type, unit, spell = offer.type, not unit_in_header(offer.type), Speller(language)
    return tuple(
        Option(
            "" if value is None else typed(value),
            spell.say("Not rolled") if value is None else spell.value(value, type, unit),
            spell.number(adds, signed=True) if adds else meaning(value, type),
            f"c{offer.number}-{pick}",
            pick == start,
        )
        for pick, (value, adds) in enumerate(zip(offer.values, offer.adds, strict=True))
    )
