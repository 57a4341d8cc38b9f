"""Reads a rule's examples, and the `given` of a card's block."""

from __future__ import annotations

from fractions import Fraction

from refgen.expressions.checker import Signature
from refgen.model import scalars
from refgen.model.namespace import Namespace
from refgen.model.rules import Example
from refgen.model.scalars import value_at
from refgen.problems import AlreadyReported, Fault, did_you_mean, listed
from refgen.source.nodes import Mapping, Node, Text, plain
from refgen.values.hexes import HEX_NAME, Board
from refgen.values.runtime import Value
from refgen.values.types import NUMBER, Type

_CHANCE = Type("number", 0, 1)


def field_type(name: Text, fields: dict[str, Type], what: str) -> Type:
    if name not in fields:
        advice = did_you_mean(name, fields) or f" It has {listed(fields) or 'none'}."
        raise Fault(name.place, "unknown-name", f"The rule has no {what} '{name}'.{advice}")
    return fields[name]


def read_values(
    node: Node, fields: dict[str, Type], what: str, names: Namespace
) -> dict[str, Value]:
    """Values by name. Every fault among them is reported before any is raised."""
    values = {}
    for name, written in (node or {}).items():
        with names.problems:
            values[str(name)] = value_at(field_type(name, fields, what), names.fill(written), name)
    if node is not None and (node.damaged or len(values) < len(node)):
        raise AlreadyReported
    boards = [value for value in values.values() if isinstance(value, Board)]
    for name, value in values.items():
        is_hex = len(boards) == 1 and fields[name].kind == "hex" and HEX_NAME.fullmatch(value)
        if is_hex and not boards[0].holds(value):
            raise Fault(node[name].place, "value", f"{name}: {value} is off the map.")
    return values


def read_example(node: Mapping, signature: Signature, names: Namespace) -> Example:
    if node.damaged:
        raise AlreadyReported
    outputs, fails = signature.outputs, scalars.flag(node, "fails")
    claims = [key for key in ("expect", "odds", "mean") if node.get(key)]
    if fails == bool(claims):
        message = "An example needs 'expect', 'odds' or 'mean', or else 'fails: yes'."
        raise Fault(node.place, "example", message)
    if fails:
        given = plain(names.fill(node["given"])) if "given" in node else {}
        for name in node.get("given", ()):
            field_type(name, signature.inputs, "input")
    else:
        given = read_values(node.get("given"), signature.inputs, "input", names)
    odds = {
        str(name): {
            value_at(field_type(name, outputs, "output"), value, name): Fraction(
                value_at(_CHANCE, chance, "A chance")
            )
            for value, chance in chances.items()
        }
        for name, chances in (names.fill(node["odds"]) if "odds" in node else {}).items()
    }
    return Example(
        title=scalars.words(node, "title"),
        given=given,
        rolls=plain(node.get("rolls", [])),
        expect=read_values(node.get("expect"), outputs, "output", names),
        odds=odds,
        mean=read_values(node.get("mean"), dict.fromkeys(outputs, NUMBER), "output", names),
        fails=fails,
        place=node.place,
    )
