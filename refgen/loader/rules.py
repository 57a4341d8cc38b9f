"""Reads the rules of a game, and checks how they call each other."""

from collections.abc import Iterable
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from refgen import limits
from refgen.expressions.calls import Signature
from refgen.expressions.syntax import Expression, called
from refgen.loader import scalars
from refgen.loader.context import RuleContext, only_one, refuse_strays
from refgen.loader.examples import read_example
from refgen.loader.flows import read_flow
from refgen.loader.modifiers import read_modifiers
from refgen.loader.moves import read_move
from refgen.loader.namespace import Namespace
from refgen.loader.prose import ProseReader
from refgen.loader.steps import read_procedure
from refgen.loader.tables import TableReader, with_named_texts
from refgen.model.rules import Body, Rule
from refgen.model.steps import Line, walk
from refgen.problems import AlreadyReported, Fault, Problems, listed
from refgen.source.layout import BESIDE_BODY, RULE
from refgen.source.nodes import Mapping, Text

_BODIES = RULE.one_of
_TABLES = ("table", "grid")


def read_rules(names: Namespace, prose: ProseReader) -> dict[str, Rule]:
    rules = {}
    for name, node in names.written["rules"].items():
        with names.problems:
            rules[str(name)] = _rule(name, node, names, prose)
    return {name: _with_adopted_texts(rule, rules, names) for name, rule in rules.items()}


def _with_adopted_texts(rule: Rule, rules: dict[str, Rule], names: Namespace) -> Rule:
    """A `text` input that is taken from a table offers that table's rows too."""
    own, signature = names.written["rules"][rule.name].get("inputs", {}), names.signature(rule.name)
    offering = {
        name: replace(rule.inputs[name], common=type.common)
        for other in sorted(signature.adopts & rules.keys() if signature else ())
        for name, type in rules[other].inputs.items()
        if type.kind == "text" and type.common and name not in own
        if rule.inputs[name].kind == "text" and not rule.inputs[name].common
    }
    return replace(rule, inputs=rule.inputs | offering) if offering else rule


def _rule(name: Text, node: Mapping, names: Namespace, prose: ProseReader) -> Rule:
    signature = names.signature(name)
    assert signature
    notes = prose.notes(node.get("notes", {}))
    text = prose.read(node["text"], notes) if node.get("text") else None
    examples = []
    for example in node.get("examples", []):
        with names.problems:
            examples.append(read_example(example, signature, names))
    with names.defining(name):
        body, signature = _body(RuleContext(node, signature, notes, names, prose), name)
    rule = Rule(
        str(name),
        names.title(node, named=name),
        scalars.ref(node),
        text,
        names.types.labelled(signature.inputs, node.get("inputs", {}), name.place),
        names.types.labelled(signature.outputs, node.get("outputs", {}), name.place),
        body,
        notes,
        tuple(examples),
        name.place,
    )
    return prose.marker.rule(rule) if prose.marker else rule


def _body(context: RuleContext, name: Text) -> tuple[Body, Signature]:
    """With the inputs and outputs, to which a table's header and rows may add."""
    key = only_one(context.node, _BODIES, "A rule")
    if key is None:
        if context.node.damaged:
            raise AlreadyReported
        raise Fault(name.place, "missing-key", f"'{name}' needs a body: {listed(_BODIES, 'or')}.")
    refuse_strays(context.node, key, BESIDE_BODY)
    if key in _TABLES:
        reader = TableReader(context, key)
        table = reader.read()
        inputs = with_named_texts(reader.inputs, table)
        return table, Signature(inputs, reader.outputs, context.signature.adopts)
    if key == "modifiers":
        return read_modifiers(context), context.signature
    if key == "flow":
        return read_flow(context), context.signature
    if key == "move":
        return read_move(context), context.signature
    assert key in ("formula", "steps"), f"nothing reads the body '{key}'"
    return read_procedure(context, key), context.signature


def roll_lines(rule: Rule) -> list[Line]:
    return [line for step in walk(rule.steps) if step.action == "roll" for line in step.lines]


def check_calls(rules: dict[str, Rule], others: Iterable[Expression], problems: Problems) -> None:
    """Rules may not call themselves, and one that rolls is called only by a `roll`."""
    calls = {name: [c for c in rule.calls if c in rules] for name, rule in rules.items()}
    depth: dict[str, int] = {}
    try:
        for name in TopologicalSorter(calls).static_order():
            depth[name] = 1 + max((depth[callee] for callee in calls[name]), default=0)
            if depth[name] == limits.CALL_DEPTH + 1:
                message = f"Rules call each other over {limits.CALL_DEPTH} deep, the limit."
                problems.error(rules[name].place, "limit", message)
    except CycleError as error:
        loop = error.args[1][::-1]
        message = f"A rule may not call itself: {' → '.join(loop)}."
        problems.error(rules[loop[0]].place, "cycle", message)

    rolled = {
        id(line.value.tree)
        for rule in rules.values()
        for line in roll_lines(rule)
        if isinstance(line.value, Expression)
    }
    said = [e for rule in rules.values() for text in rule.body.said for e in text.expressions]
    rolling = {name for name, rule in rules.items() if roll_lines(rule)}
    for expression in (*others, *said, *(e for rule in rules.values() for e in rule.expressions)):
        for call in expression.calls:
            if called(call) in rolling and id(call) not in rolled:
                message = (
                    f"'{called(call)}' rolls dice, so it can be called only as "
                    "the whole right side of a 'roll' line."
                )
                problems.error(expression.place_of(call), "chance", message)
