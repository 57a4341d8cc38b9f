"""Reads a calculator block, and the values that a block offers."""

from collections.abc import Sequence

from refgen.loader import scalars
from refgen.loader.examples import field_type, read_values
from refgen.loader.namespace import Namespace
from refgen.model.cards import Asked, Calculator, shared_inputs
from refgen.model.rules import Rule
from refgen.problems import Fault, RuleError
from refgen.source.nodes import Mapping
from refgen.values.reading import pass_on
from refgen.values.runtime import Value, quoted
from refgen.values.types import Type

Offers = dict[str, tuple[Value, ...]]
_MOST_BY_DIGIT = 9_999


def read_calculator(rules: list[Rule], node: Mapping, names: Namespace) -> Calculator:
    if not rules:
        raise Fault(node["rule"].place, "missing-key", "A calculator needs a rule.")
    for number, name in enumerate(written := scalars.one_or_more(node, "rule")):
        if name in written[:number]:
            raise Fault(name.place, "duplicate", f"'{name}' is used twice in this block.")
    inputs = shared_inputs(rules)
    given = read_values(node.get("given"), inputs, "input", names)
    offered = read_offers(inputs, node, [name for name in inputs if name not in given], names)
    _check_shared(rules, offered | {name: (value,) for name, value in given.items()}, node)
    (rule, show), *more = _asked(rules, node)
    return Calculator(
        rule,
        names.title(node),
        given,
        node.place,
        offered,
        show,
        diagram=scalars.flag(node, "diagram"),
        more=tuple(more),
        by_digit=_by_digit(node, inputs, offered),
    )


def read_offers(
    inputs: dict[str, Type], node: Mapping, varying: Sequence[str], names: Namespace
) -> Offers:
    offers = node.get("offer", {})
    for name in offers:
        field_type(name, inputs, "input")
        if name not in varying:
            raise Fault(name.place, "value", f"'{name}' does not vary in this block.")
    offered = {}
    for name in varying:
        type = inputs[name]
        values = names.types.offered(type, offers[name]) if name in offers else type.offered
        if not values:
            message = (
                f"'{name}' has too many values to offer. "
                "Give its type 'common: […]', or fix it with 'given'."
            )
            raise Fault(node.place, "limit", message)
        offered[str(name)] = values
    return offered


def _check_shared(rules: list[Rule], values: Offers, node: Mapping) -> None:
    """Inputs of one name share a control, so they must be the same thing."""
    first_in: dict[str, Rule] = {}
    for rule, written in zip(rules, scalars.one_or_more(node, "rule"), strict=True):
        for name, type in rule.inputs.items():
            first = first_in.setdefault(name, rule)
            if first is rule:
                continue
            both = f"'{first.name}' and '{rule.name}' share the input '{name}'"
            if (name in rule.dice) != (name in first.dice):
                message = f"{both}, but only one of them rolls it. Rename it in one of them."
                raise Fault(written.place, "value", message)
            for value in values[name]:
                try:
                    pass_on(type, value)
                except RuleError:
                    message = (
                        f"{both}, but '{rule.name}' does not take {quoted(value)}. "
                        "Narrow it with 'offer', or rename it in one of them."
                    )
                    raise Fault(written.place, "value", message) from None


def _asked(rules: list[Rule], node: Mapping) -> list[Asked]:
    """`show` names an output of every rule that has it, or as `rule.output` that of one rule."""
    named = scalars.one_or_more(node, "show")
    outputs = {name: type for rule in rules for name, type in rule.outputs.items()}
    outputs |= {f"{r.name}.{n}": t for r in rules if rules[1:] for n, t in r.outputs.items()}
    for name in named:
        field_type(name, outputs, "output")
    asked = []
    for rule in rules:
        own = (str(name).removeprefix(f"{rule.name}.") for name in named or rule.outputs)
        if not (show := tuple(dict.fromkeys(name for name in own if name in rule.outputs))):
            message = f"This shows no output of '{rule.name}'. Name one, or leave the rule out."
            raise Fault(node["show"].place, "value", message)
        asked.append(Asked(rule, show))
    return asked


def _by_digit(node: Mapping, inputs: dict[str, Type], offered: Offers) -> tuple[str, ...]:
    named = scalars.one_or_more(node, "by_digit")
    for name in named:
        field_type(name, inputs, "input")
        if name not in offered:
            raise Fault(name.place, "value", f"'{name}' does not vary in this block.")
        for value in offered[name]:
            if type(value) is not int or not 0 <= value <= _MOST_BY_DIGIT:
                message = (
                    f"'by_digit' is for whole numbers from 0 to {_MOST_BY_DIGIT:,}, "
                    f"and '{name}' offers {quoted(value)}."
                )
                raise Fault(name.place, "value", message)
    return tuple(dict.fromkeys(map(str, named)))
