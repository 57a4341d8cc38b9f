"""Reads the body of a `move` rule."""

from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import cast

from refgen import limits
from refgen.expressions import kinds
from refgen.expressions.checker import Scope
from refgen.expressions.syntax import Expression, free_names, logical_lines, parse, split_assignment
from refgen.loader import scalars
from refgen.loader.context import RuleContext, only_one, refuse_strays
from refgen.loader.translations import supplied
from refgen.model.rules import Clause, Effect, Move
from refgen.problems import AlreadyReported, Fault, listed
from refgen.source.nodes import Mapping, Text
from refgen.values.hexes import EDGES
from refgen.values.types import Type

_EDGES = f"edges ({listed(EDGES)})"
_EFFECTS = ("longest", "never", "priority", "end", "never_end", "fact", "cost")
_BELONGS_TO: dict[str, tuple[str, ...]] = {
    "off": ("priority",),
    "shortest": ("longest",),
    "add": ("cost",),
    "once": ("cost",),
    "when": tuple(effect for effect in _EFFECTS if effect != "fact"),
}
# What a clause can read about the step that it is judging.
STEP_VARIABLES = {
    "here": kinds.TEXT,
    "to": kinds.TEXT,
    "previous": kinds.TEXT,
    "path": kinds.list_of(kinds.TEXT),
    "step": kinds.NUMBER,
    "may_stop": kinds.NUMBER,
}


def read_move(context: RuleContext) -> Move:
    node, inputs = context.node["move"], context.signature.inputs
    if node.damaged:
        raise AlreadyReported
    boards = [name for name, type in inputs.items() if type.kind == "board"]
    if len(boards) != 1:
        raise Fault(node.place, "move", "A move needs exactly one input that is a board.")
    for key in ("from", "toward"):
        if key in node and node[key] not in inputs:
            raise scalars.unknown(node[key], "'{}' is not an input.", inputs)
        if key in node and not _names_a_place(inputs[node[key]], edges=key == "toward"):
            wanted = "the type hex" if key == "from" else f"a type of hexes or {_EDGES}"
            raise Fault(node[key].place, "move", f"'{node[key]}' must have {wanted}.")
    if clash := [name for name in inputs if name in STEP_VARIABLES]:
        message = f"In a move '{clash[0]}' is the name of part of a step. Rename the input."
        raise Fault(node.place, "duplicate", message)

    reader = _ClauseReader(context)
    for line in logical_lines(node["let"]) if "let" in node else ():
        with context.problems:
            name, expression = reader.define(line)
            reader.lets[name] = expression
    clauses = tuple(reader.clauses(node["clauses"], "", 0))
    of_step = reader.check(clauses)
    goal = context.names.words.plain(node.get("goal_label"))
    # Translators: On a diagram, the edge of the board that a move heads for.
    goal = goal or supplied(context.prose.language.say("Goal"))
    start, toward = str(node["from"]), str(node.get("toward", ""))
    return Move(boards[0], start, toward, goal, reader.lets, of_step, clauses)


def _names_a_place(type: Type, edges: bool) -> bool:
    if not edges:
        return type.kind == "hex" and not type.words
    return type.kind in ("hex", "choice") and set(type.words) <= set(EDGES)


class _ClauseReader:
    def __init__(self, context: RuleContext) -> None:
        self.context = context
        self.lets: dict[str, Expression] = {}
        self.facts: dict[str, Expression] = {}
        (options, *more) = context.signature.outputs.values()
        fields = options.item.fields if options.item else {}
        path = fields.get("path")
        if more or not (path and path.item and path.item.kind == "hex"):
            message = "A move has one output: a list of records with 'path: list of hex'."
            raise Fault(context.node["outputs"].place, "move", message)
        self.costs = [name for name in fields if name != "path"]
        for name in self.costs:
            if not fields[name].numeric and fields[name].kind != "yes/no":
                message = f"'{name}' is a cost of the path, so it must be a number or yes/no."
                raise Fault(context.node["outputs"].place, "move", message)

    def define(self, line: Text) -> tuple[str, Expression]:
        name, right = split_assignment(line)
        if name in {*self.facts, *STEP_VARIABLES, *self.context.signature.inputs}:
            raise Fault(name.place, "duplicate", f"'{name}' already has a meaning in this move.")
        self.facts[str(name)] = parse(right)
        return str(name), self.facts[name]

    def clauses(self, nodes: Sequence[Mapping], group: str, depth: int) -> Iterator[Clause]:
        for node in nodes:
            own_group = scalars.words(node, "group", group)
            with self.context.problems:
                yield self._clause(node, own_group, depth)
            yield from self.clauses(node.get("clauses", []), own_group, depth + 1)

    def _clause(self, node: Mapping, group: str, depth: int) -> Clause:
        if node.damaged:
            raise AlreadyReported
        effect = only_one(node, _EFFECTS, "A clause") or "text"
        refuse_strays(node, effect, _BELONGS_TO)
        name, test = "", None
        if effect == "fact":
            name, test = self.define(node["fact"])
        elif effect == "cost":
            name = str(node["cost"])
            if name not in self.costs:
                sentence = "An option has no cost '{}'."
                raise scalars.unknown(node["cost"], sentence, self.costs, or_list=True)
            test = parse(node["add"]) if "add" in node else None
        elif effect != "text":
            test = parse(node[effect])
        when, off, shortest = (
            parse(node[key]) if key in node else None for key in ("when", "off", "shortest")
        )
        return Clause(
            cast(Effect, effect),
            name,
            test,
            when,
            off,
            shortest,
            once=scalars.flag(node, "once"),
            text=self.context.prose.phrase(node["text"], self.context.notes),
            label=self.context.names.words.plain(node.get("label")),
            group=group,
            ref=scalars.ref(node),
            depth=depth,
            place=node.place,
        )

    def check(self, clauses: Sequence[Clause]) -> tuple[str, ...]:
        """Check every expression, and name the lets and facts that depend on the step."""
        scope = self.context.scope()
        scope.variables |= STEP_VARIABLES
        needs = {name: {n.id for n in free_names(fact.tree)} for name, fact in self.facts.items()}
        try:
            order = [name for name in TopologicalSorter(needs).static_order() if name in needs]
        except CycleError as error:
            name = error.args[1][0]
            message = f"'{name}' is defined in terms of itself."
            raise Fault(self.facts[name].source.place, "cycle", message) from None
        of_step = set(STEP_VARIABLES)
        depth: dict[str, int] = {}
        for name in order:
            depth[name] = 1 + max((depth.get(other, 0) for other in needs[name]), default=0)
            if depth[name] > limits.CALL_DEPTH:
                message = f"Facts build on each other over {limits.CALL_DEPTH} deep, the limit."
                raise Fault(self.facts[name].source.place, "limit", message)
            scope.variables[name] = scope.check(self.facts[name])
            of_step |= {name} if needs[name] & of_step else set()
        for clause in clauses:
            _check_clause(clause, scope, of_step)
        return tuple(name for name in self.facts if name in of_step)


def _check_clause(clause: Clause, scope: Scope, of_step: set[str]) -> None:
    for condition in filter(None, (clause.when, clause.off)):
        scope.condition(condition)
    if clause.effect in ("longest", "cost"):
        for amount in filter(None, (clause.test, clause.shortest)):
            kind = scope.check(amount)
            if kind.only_words or (kind.item and not kind.unknown):
                scope.problems.error(amount.source.place, "move", "This must be a number.")
    elif clause.test and clause.effect != "fact":
        scope.condition(clause.test)
    if clause.effect == "longest":
        parts = filter(None, (clause.test, clause.shortest, clause.when))
        if any(part.reads & of_step for part in parts):
            message = "A length is settled before the first step; use 'never' or 'end' for this."
            scope.problems.error(clause.place, "move", message)
