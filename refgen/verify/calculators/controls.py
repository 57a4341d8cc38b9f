"""Proves that a calculator offers the right controls, in the right words."""

from __future__ import annotations

from selectolax.lexbor import LexborNode

from refgen.engine import Engine
from refgen.model.calculators import NOT_ROLLED, Plan, label, meaning
from refgen.model.phrases import unit_in_header
from refgen.values.runtime import typed
from refgen.values.types import Type
from refgen.verify.calculators.read_form import Control, read_controls
from refgen.verify.reading import Mismatch, folded, quote
from refgen.verify.spelling import Said, described, reads

_SIGNED = Type("number", signed=True)

# The class of each option, by its control and position.
Classes = dict[str, list[str]]


def check_controls(engine: Engine, plan: Plan, node: LexborNode) -> Classes:
    controls = read_controls(node)
    names = [control.name for control in controls]
    if names != list(plan.offered):
        raise Mismatch(f"The calculator's controls are {names}, not {list(plan.offered)}.")
    for control in controls:
        _check_labels(engine, plan, control)
        _check_options(plan, control)
    classes = {c.name: [option.css_class for option in c.options] for c in controls}
    for number, (name, own) in enumerate(classes.items()):
        if own != [f"c{number}-{pick}" for pick in range(len(own))]:
            raise Mismatch(f"The calculator's control '{name}' has an option with a wrong class.")
    return classes


def _check_labels(engine: Engine, plan: Plan, control: Control) -> None:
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


def _check_options(plan: Plan, control: Control) -> None:
    name, options = control.name, control.options
    type, values, where = plan.block.rule.inputs[name], plan.offered[name], f"control '{name}'"
    if len(options) != len(values):
        raise Mismatch(f"The calculator's {where} has {len(options)} options, not {len(values)}.")
    unit = not unit_in_header(type)
    for option, value, adds in zip(options, values, plan.adds(name), strict=True):
        if option.value != (sent := "" if value is None else typed(value)):
            raise Mismatch(
                f"The calculator's {where} has the value {option.value!r}, not {sent!r}."
            )
        wording: list[str | Said] = [NOT_ROLLED if value is None else Said(value, type, unit)]
        if note := Said(adds, _SIGNED) if adds else meaning(value, type):
            wording += [" (", note, ")"]
        if not reads(option.text, wording):
            raise Mismatch(
                f"The calculator's {where} offers {quote(option.text)} "
                f"for {quote(described(wording))}."
            )
    chosen, start = [pick for pick, o in enumerate(options) if o.chosen], plan.fixed_start(name)
    if len(chosen) != 1 or start not in (None, chosen[0]):
        wanted = "one option" if start is None else quote(options[start].text)
        raise Mismatch(f"The calculator's {where} does not start at {wanted}.")
