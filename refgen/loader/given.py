"""Cuts a sheet's cards down to its `given`, as for one side or faction."""

import ast
from dataclasses import replace

from refgen.loader import scalars
from refgen.loader.conditions import read_condition
from refgen.loader.namespace import Namespace
from refgen.model.cards import Block, Card, Comparison, Lookup, RuleBlock, TableShape, block_rule
from refgen.model.rules import Modifier, Modifiers, Rule, Table
from refgen.model.sheets import Sheet
from refgen.problems import Fault
from refgen.source.nodes import Mapping, Text
from refgen.values.runtime import Value


def cut_down(sheet: Sheet, written: Mapping, cards: dict[str, Card], names: Namespace) -> Sheet:
    own = [cards.get(id) for id in dict.fromkeys(sheet.card_ids)]
    printed = [card for card in own if card]
    # A broken card has been reported, and may be the one that has the input.
    if not written or written.damaged or len(printed) < len(own) or names.problems.error_count:
        return sheet
    rules = [rule for card in printed for rule in map(block_rule, card.body) if rule]
    inputs = dict.fromkeys(name for rule in rules for name in rule.inputs)
    for name in (name for name in written if name not in inputs):
        raise scalars.unknown(name, "No rule on this sheet has the input '{}'.", inputs)
    changed = {}
    for card in printed:
        body = card.body
        for name, text in written.items():
            body = tuple(_block(block, name, names.fill(text), names) for block in body)
        if body != card.body:
            changed[card.id] = replace(card, body=body)
    return replace(sheet, cut_down=changed)


def _block(block: Block, name: Text, text: Text, names: Namespace) -> Block:
    """What a block fixes for itself stands."""
    if not isinstance(block, RuleBlock | Lookup) or name not in block.rule.inputs:
        return block
    rule = block.rule
    value = scalars.value_at(rule.inputs[name], text, f"{name}, in the rule '{rule.name}'")
    if isinstance(block, Lookup):
        return block if name in block.stated else _lookup(block, str(name), value)
    given = block.given | {str(name): value}
    if isinstance(rule.body, Modifiers):
        every = rule.body.lines
        lines = tuple(each for each in every if _may_count(each, rule, str(name), value, names))
        if lines in ((), every):
            return block
        return replace(block, rule=replace(rule, body=replace(rule.body, lines=lines)), given=given)
    if name in block.given or not isinstance(rule.body, Table):
        return block
    if not any(row.holds(rule.inputs, given) for row in rule.body.rows):
        message = f"No row of '{rule.name}' is for this {name}. Leave its card off this sheet."
        raise Fault(text.place, "value", message)
    free = [each for each in rule.inputs if each not in given]
    return replace(block, given=given, shape=_shape(block.shape, rule, free))


def _may_count(line: Modifier, rule: Rule, name: str, value: Value, names: Namespace) -> bool:
    """Not if its `when` asks plainly for another value, as `side == 'red' and dug_in` does."""
    type, parts = rule.inputs[name], [line.when.tree] if line.when else []
    # Odds and bands are equal to more than their own spelling.
    if type.numbers:
        return True
    for part in parts:
        if isinstance(part, ast.BoolOp) and isinstance(part.op, ast.And):
            parts += part.values
        elif condition := read_condition(part, {name: type}, names):
            holds = (_may_hold(each, value) for each in condition.comparisons)
            if not (value if condition.flag else any(holds)):
                return False
    return True


def _may_hold(comparison: Comparison, value: Value) -> bool:
    if any(operand.name for operand in comparison.operands):
        return True
    is_among = value in (operand.value for operand in comparison.operands)
    if comparison.operator in (ast.Eq, ast.In):
        return is_among
    return not is_among or comparison.operator not in (ast.NotEq, ast.NotIn)


def _lookup(block: Lookup, name: str, value: Value) -> Lookup:
    if block.axes == [name]:
        return replace(block, offered={name: (value,)})
    axes = [each for each in block.axes if each != name]
    columns = block.columns if block.columns in axes and axes[1:] else ""
    rows = tuple(each for each in axes if each != columns)
    if name not in block.axes:
        rows, columns = block.rows, block.columns
    return replace(
        block,
        given=block.given | {name: value},
        # It was written for another case.
        caption=None,
        rows=rows,
        columns=columns,
        offered={each: block.offered[each] for each in axes},
        shape=_shape(block.shape, block.rule, list(rows)),
    )


def _shape(shape: TableShape, rule: Rule, free: list[str]) -> TableShape:
    """Without what the inputs that are still `free` cannot do."""
    across = shape.across if shape.across in free else ""
    down = [name for name in free if name not in (across, shape.sections)]
    sections = shape.sections if shape.sections in free and down else ""
    has_die = any(rule.inputs[name].die for name in free)
    chance = shape.chance if has_die or not shape.chance else None
    return replace(shape, across=across, sections=sections, chance=chance)
