"""Proves that a calculator offers the right controls, in the right words."""

from dataclasses import replace
from functools import lru_cache

from selectolax.lexbor import LexborNode

from refgen.engine import Engine
from refgen.language.catalogue import Language
from refgen.plan.calculators import Offer, Plan, meaning
from refgen.plan.calculators.controls import input_of, place_of
from refgen.plan.labels import full_header, unit_in_header
from refgen.values.runtime import typed
from refgen.values.types import Type
from refgen.verify.calculators.amounts import Amounts, added_by_options
from refgen.verify.calculators.read_form import ReadControl, read_controls
from refgen.verify.details import DetailCheck
from refgen.verify.read.text import Mismatch, quote
from refgen.verify.words.values import Said, Wording, expect

_SIGNED = Type("number", signed=True)

# The class of each option, by its control and position.
Classes = dict[str, list[str]]


def check_controls(
    engine: Engine, plan: Plan, amounts: Amounts, node: LexborNode, details: DetailCheck
) -> Classes:
    controls = read_controls(node.html or "")
    names = [control.name for control in controls]
    if names != list(plan.numbers):
        raise Mismatch(f"The calculator's controls are {names}, not {list(plan.numbers)}.")
    for name, control in zip(names, controls, strict=True):
        own, language = _label(engine, plan, name), engine.game.language
        details.expect(control.label, [own], f"The label of the control '{name}'")
        details.expect(control.group, [plan.group(name)], f"The heading over '{name}'")
        offer = plan.offer(name)
        if any(offer.adds):
            offer = replace(offer, adds=added_by_options(plan, amounts, name))
        _check_options(offer, control, plan.fixed_start.get(name), language)
        for pick, option in enumerate(() if control.is_menu else control.options):
            place = f"An option of the control '{name}'"
            details.compare(option.text, _wording(offer, pick, language), "calculator", place)
    return {control.name: [option.css_class for option in control.options] for control in controls}


def _label(engine: Engine, plan: Plan, name: str) -> str:
    line, input, say = plan.named_by(name), input_of(name), engine.language.say
    label = engine.words(line.text) if line else full_header(input, plan.form.inputs[input])
    if not plan.form.of[input][1:]:
        return label
    return {
        1: say("{label}, ones", label=label),
        10: say("{label}, tens", label=label),
        100: say("{label}, hundreds", label=label),
        1000: say("{label}, thousands", label=label),
    }[place_of(name)]


@lru_cache(maxsize=64)
def _check_options(
    offer: Offer, control: ReadControl, start: int | None, language: Language
) -> None:
    options, where = control.options, f"The calculator's control '{control.name}'"
    if len(options) != len(offer.values):
        raise Mismatch(f"{where} has {len(options)} options, not {len(offer.values)}.")
    for pick, option in enumerate(options):
        value = offer.values[pick]
        if option.value != (sent := "" if value is None else typed(value)):
            raise Mismatch(f"{where} has the value {option.value!r}, not {sent!r}.")
        if option.css_class != f"c{offer.number}-{pick}":
            raise Mismatch(f"{where} gives {quote(option.text)} the class of another option.")
        wording = _wording(offer, pick, language)
        expect(option.text, wording, language, f"An option of the control '{control.name}'")
    chosen = [pick for pick, option in enumerate(options) if option.chosen]
    if len(chosen) != 1 or start not in (None, chosen[0]):
        wanted = "one option" if start is None else quote(options[start].text)
        raise Mismatch(f"{where} does not start at {wanted}.")


def _wording(offer: Offer, pick: int, language: Language) -> Wording:
    type, value, adds = offer.type, offer.values[pick], offer.adds[pick]
    own = (
        language.say("Not rolled") if value is None else Said(value, type, not unit_in_header(type))
    )
    note = Said(adds, _SIGNED) if adds else meaning(value, type)
    return [own, " (", note, ")"] if note else [own]
