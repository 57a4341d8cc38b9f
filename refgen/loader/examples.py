"""Reads a rule's examples, and the `given` of a card's block."""

from fractions import Fraction

from refgen.expressions.calls import Signature
from refgen.loader import scalars
from refgen.loader.namespace import Namespace
from refgen.loader.scalars import value_at
from refgen.model.rules import Example
from refgen.problems import AlreadyReported, Fault, did_you_mean
from refgen.source.nodes import Mapping, Node, Text, plain
from refgen.values.hexes import HEX_NAME, Board
from refgen.values.runtime import Value
from refgen.values.types import NUMBER, Type

_CHANCE = Type("number", 0, 1)


def field_type(name: Text, fields: dict[str, Type], what: str) -> Type:
    if name not in fields:
        raise scalars.unknown(name, f"The rule has no {what} '{{}}'.", fields, or_list=True)
    return fields[name]


def read_values(
    node: Node, fields: dict[str, Type], what: str, names: Namespace, code: str = "value"
) -> dict[str, Value]:
    """Values by name. Every fault among them is reported before any is raised."""
    values = {}
    for name, written in (node or {}).items():
        with names.problems:
            type = field_type(name, fields, what)
            values[str(name)] = value_at(type, names.fill(written), name, code)
    if node is not None and (node.damaged or len(values) < len(node)):
        raise AlreadyReported
    boards = [value for value in values.values() if isinstance(value, Board)]
    for name, value in values.items():
        is_hex = len(boards) == 1 and fields[name].kind == "hex" and HEX_NAME.fullmatch(value)
        if is_hex and not boards[0].holds(value):
            raise Fault(node[name].place, code, f"{name}: {value} is off the map.")
    return values


def read_example(node: Mapping, signature: Signature, names: Namespace) -> Example:
    if node.damaged:
        raise AlreadyReported
    outputs, fails = signature.outputs, scalars.flag(node, "fails")
    claims = [key for key in ("expect", "odds", "mean") if node.get(key)]
    if fails and claims:
        raise Fault(node.place, "example", f"An example that fails cannot have '{claims[0]}'.")
    if not (fails or claims):
        message = "This example checks nothing. Give it 'expect', 'odds', 'mean' or 'fails: yes'."
        names.problems.warn(node.place, "example", message)
    if fails:
        given = plain(names.fill(node["given"])) if "given" in node else {}
        for name in (name for name in node.get("given", ()) if name not in signature.inputs):
            message = f"This example fails only because the rule has no input '{name}'."
            advice = did_you_mean(name, signature.inputs)
            names.problems.warn(name.place, "example", message + advice)
    else:
        given = read_values(node.get("given"), signature.inputs, "input", names, "example")
    odds = names.fill(node["odds"]) if "odds" in node else {}
    means = dict.fromkeys(outputs, NUMBER)
    return Example(
        title=names.title(node),
        given=given,
        rolls=plain(names.fill(node["rolls"])) if "rolls" in node else [],
        expect=read_values(node.get("expect"), outputs, "output", names, "example"),
        odds={str(name): _chances(name, outputs, chances) for name, chances in odds.items()},
        mean=read_values(node.get("mean"), means, "output", names, "example"),
        fails=fails,
        place=node.place,
    )


def _chances(name: Text, outputs: dict[str, Type], node: Mapping) -> dict[Value, Fraction]:
    type = field_type(name, outputs, "output")
    chances = {}
    for written, chance in node.items():
        value = value_at(type, written, name, "example")
        if value in chances:
            raise Fault(written.place, "duplicate", f"'{written}' has a chance here already.")
        chances[value] = Fraction(value_at(_CHANCE, chance, f"The chance of {written}", "example"))
    return chances
