"""Proves that a calculator offers the right controls, in the right words."""

from dataclasses import replace
from functools import lru_cache

from selectolax.lexbor import LexborNode

from refgen.engine import Engine
from refgen.language.catalogue import Language
from refgen.plan.calculators import Offer, Plan, meaning
from refgen.plan.labels import full_header, unit_in_header
from refgen.values.runtime import typed
from refgen.values.types import Type
from refgen.verify.calculators.amounts import Amounts, added_by_options
from refgen.verify.calculators.read_form import ReadControl, read_controls
from refgen.verify.read.text import Mismatch, quote
from refgen.verify.words.values import Said, expect

_SIGNED = Type("number", signed=True)

# The class of each option, by its control and position.
Classes = dict[str, list[str]]


def check_controls(engine: Engine, plan: Plan, amounts: Amounts, node: LexborNode) -> Classes:
    controls = read_controls(node.html or "")
    names = [control.name for control in controls]
    if names != list(plan.offered):
        raise Mismatch(f"The calculator's controls are {names}, not {list(plan.offered)}.")
    for name, control in zip(names, controls, strict=True):
        line, language = plan.named_by(name), engine.game.language
        own = engine.words(line.text) if line else full_header(name, plan.block.rule.inputs[name])
        expect(control.label, [own], language, f"The label of the control '{name}'")
        expect(control.group, [plan.group(name)], language, f"The heading over '{name}'")
        offer = plan.offer(name)
        if any(offer.adds):
            offer = replace(offer, adds=added_by_options(amounts, name, len(offer.values)))
        _check_options(offer, control, plan.fixed_start(name), language)
    return {control.name: [option.css_class for option in control.options] for control in controls}


@lru_cache(maxsize=64)
def _check_options(
    offer: Offer, control: ReadControl, start: int | None, language: Language
) -> None:
    options, type, where = control.options, offer.type, f"The calculator's control '{control.name}'"
    if len(options) != len(offer.values):
        raise Mismatch(f"{where} has {len(options)} options, not {len(offer.values)}.")
    unit, unrolled = not unit_in_header(type), language.say("Not rolled")
    for pick, option in enumerate(options):
        value, adds = offer.values[pick], offer.adds[pick]
        if option.value != (sent := "" if value is None else typed(value)):
            raise Mismatch(f"{where} has the value {option.value!r}, not {sent!r}.")
        if option.css_class != f"c{offer.number}-{pick}":
            raise Mismatch(f"{where} gives {quote(option.text)} the class of another option.")
        wording: list[str | Said] = [unrolled if value is None else Said(value, type, unit)]
        if note := Said(adds, _SIGNED) if adds else meaning(value, type):
            wording += [" (", note, ")"]
        expect(option.text, wording, language, f"An option of the control '{control.name}'")
    chosen = [pick for pick, option in enumerate(options) if option.chosen]
    if len(chosen) != 1 or start not in (None, chosen[0]):
        wanted = "one option" if start is None else quote(options[start].text)
        raise Mismatch(f"{where} does not start at {wanted}.")
