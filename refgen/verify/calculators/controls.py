"""Proves that a calculator offers the right controls, in the right words."""

from __future__ import annotations

from functools import lru_cache

from selectolax.lexbor import LexborNode

from refgen.engine import Engine
from refgen.language.catalogue import Language
from refgen.plan.calculators import Offer, Plan, label, meaning
from refgen.plan.labels import unit_in_header
from refgen.values.runtime import typed
from refgen.values.types import Type
from refgen.verify.calculators.read_form import ReadControl, read_controls
from refgen.verify.read.parts import Mismatch, folded, quote
from refgen.verify.words.values import Said, described, reads

_SIGNED = Type("number", signed=True)

# The class of each option, by its control and position.
Classes = dict[str, list[str]]


def check_controls(engine: Engine, plan: Plan, node: LexborNode) -> Classes:
    controls = read_controls(node.html or "")
    names = [control.name for control in controls]
    if names != list(plan.offered):
        raise Mismatch(f"The calculator's controls are {names}, not {list(plan.offered)}.")
    for control in controls:
        _check_labels(engine, plan, control)
        offer, start = plan.offer(control.name), plan.fixed_start(control.name)
        _check_options(offer, control, start, engine.game.language)
    return {control.name: [option.css_class for option in control.options] for control in controls}


def _check_labels(engine: Engine, plan: Plan, control: ReadControl) -> None:
    name, line = control.name, plan.named_by(control.name)
    own = label(name, plan.block.rule.inputs[name], with_unit=True)
    for what, printed, wanted in (
        ("labelled", control.label, engine.words(line.text) if line else own),
        ("under the heading", control.group, plan.group(name)),
    ):
        if folded(printed) != folded(wanted):
            raise Mismatch(
                f"The calculator's control '{name}' is {what} {quote(printed)}, "
                f"not {quote(wanted)}."
            )


@lru_cache(maxsize=64)
def _check_options(
    offer: Offer, control: ReadControl, start: int | None, language: Language
) -> None:
    options, type, where = control.options, offer.type, f"The calculator's control '{control.name}'"
    if len(options) != len(offer.values):
        raise Mismatch(f"{where} has {len(options)} options, not {len(offer.values)}.")
    unit, unrolled = not unit_in_header(type), language.say("Not rolled")
    for pick, (option, value, adds) in enumerate(
        zip(options, offer.values, offer.adds, strict=True)
    ):
        if option.value != (sent := "" if value is None else typed(value)):
            raise Mismatch(f"{where} has the value {option.value!r}, not {sent!r}.")
        if option.css_class != f"c{offer.number}-{pick}":
            raise Mismatch(f"{where} gives {quote(option.text)} the class of another option.")
        wording: list[str | Said] = [unrolled if value is None else Said(value, type, unit)]
        if note := Said(adds, _SIGNED) if adds else meaning(value, type):
            wording += [" (", note, ")"]
        if not reads(option.text, wording, language):
            meant = described(wording, language)
            raise Mismatch(f"{where} offers {quote(option.text)} for {quote(meant)}.")
    chosen = [pick for pick, option in enumerate(options) if option.chosen]
    if len(chosen) != 1 or start not in (None, chosen[0]):
        wanted = "one option" if start is None else quote(options[start].text)
        raise Mismatch(f"{where} does not start at {wanted}.")
