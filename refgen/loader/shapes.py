"""Reads the keys that say how a block's table is laid out, and which part of it is printed."""

from collections.abc import Collection
from dataclasses import replace

from refgen.loader import scalars
from refgen.loader.examples import field_type, read_values
from refgen.loader.namespace import Namespace
from refgen.model.cards import RuleBlock, TableShape
from refgen.model.rules import Rule, Table
from refgen.problems import Fault
from refgen.source.layout import SHAPES
from refgen.source.nodes import Mapping

# The blocks that each key may stand beside.
BESIDE = dict.fromkeys(SHAPES, ("rule", "lookup", "odds")) | dict.fromkeys(
    ("across", "given", "show"), ("rule",)
)


def shaped(block: RuleBlock, node: Mapping, names: Namespace) -> RuleBlock:
    rule, keys = block.rule, [key for key in node if key in BESIDE]
    if not keys:
        return block
    if not isinstance(rule.body, Table):
        message = (
            f"'{keys[0]}' shapes a table or grid, and '{rule.name}' is neither. "
            "For a table of its answers, use a 'lookup' block."
        )
        raise Fault(keys[0].place, "shape", message)
    given = read_values(node.get("given"), rule.inputs, "input", names)
    free = [name for name in rule.inputs if name not in given]
    if given and not free:
        raise Fault(node["given"].place, "value", "Leave at least one input out of 'given'.")
    if given and not any(row.holds(rule.inputs, given) for row in rule.body.rows):
        raise Fault(node["given"].place, "value", f"No row of '{rule.name}' is for these inputs.")
    shape = read_shape(node, rule, free)
    if shape.chance and rule.body.first_wins:
        message = "Under 'match: first' a row's own chance would mislead. Use an 'odds' block."
        raise Fault(node["chance"].place, "value", message)
    return replace(block, given=given, show=shown(rule, node), shape=shape)


def read_shape(node: Mapping, rule: Rule, free: Collection[str]) -> TableShape:
    """`free` are the inputs that could run down the table."""
    down = list(free)
    for key in (key for key in ("across", "sections") if key in node):
        field_type(node[key], rule.inputs, "input")
        if node[key] not in down:
            message = f"'{node[key]}' is not among the inputs that are left to run down this table."
            raise Fault(node[key].place, "value", message)
        down.remove(node[key])
    if "sections" in node and not down:
        message = f"With '{node['sections']}' as its sections, no input is left for the rows."
        raise Fault(node["sections"].place, "value", message)
    chance = scalars.flag(node, "chance") if "chance" in node else None
    if chance and not any(rule.inputs[name].die for name in down or free):
        raise Fault(node["chance"].place, "value", "No die runs down this table, to give a chance.")
    merge = "merge" not in node or scalars.flag(node, "merge")
    sections, across = (str(node.get(key, "")) for key in ("sections", "across"))
    return TableShape(chance, merge, scalars.flag(node, "span"), sections, across)


def shown(rule: Rule, node: Mapping) -> tuple[str, ...]:
    """The outputs that `show` names."""
    names = scalars.one_or_more(node, "show")
    for name in names:
        field_type(name, rule.outputs, "output")
    return tuple(dict.fromkeys(map(str, names)))
