"""A rule's operations, and which variables still matter at each of them.

A variable that nothing will read again is dropped, so states that differ only in it merge. After
`hits = count(faces, 6)`, all the falls of `faces` with two sixes are one state.
"""

import ast

from refgen.engine.odds.parts import OpParts, side_names
from refgen.engine.program import Op, Program
from refgen.engine.rulebook import CompiledRule
from refgen.engine.throws import MakeToss, Toss
from refgen.expressions.closures import Variables
from refgen.model.rules import Flowchart
from refgen.model.steps import Throw, walk
from refgen.problems import listed
from refgen.values.types import Type


class Flow:
    """A rule as a program that starts by rolling the dice inputs that were left out."""

    def __init__(self, rule: CompiledRule, rolled: tuple[str, ...]) -> None:
        self.rule, self.has_words = rule, _has_words(rule)
        program = rule.program()
        has_steps = rule.steps or isinstance(rule.rule.body, Flowchart)
        start = rule.lower(program) if has_steps else self._body(program)
        for name in reversed(rolled):
            start = program.roll(name, _always(rule.dice[name]), (), start)
        self.start, self.end = start, program.end
        # Earlier operations come first, and a loop's test comes after its body.
        self.order = {op: -index for index, op in enumerate(program.ops)}
        written = {name for op in program.ops for name in op.writes}
        self.parts = {op: OpParts(op, rule.book.compiler) for op in program.ops}
        self.needs = still_read(program.ops)
        # The variables that tell one state from another on the way into each operation.
        self.live = {op: tuple(sorted(names & written)) for op, names in self.needs.items()}
        loops = (op for op in program.ops if op.kind == "queue" and self.parts[op].zipped)
        for (left,) in (op.writes for op in loops):
            for op, names in self.live.items():
                self.live[op] += side_names(left) if left in names else ()

    def advice(self, op: Op) -> str:
        """What an author can narrow when the odds are past a limit at this operation."""
        sizes: set[str] = set()
        # The inputs that the numbers of dice and passes are worked out from.
        for each in sorted(self.order, key=self.order.__getitem__, reverse=True):
            if each.kind in ("roll", "queue") or sizes.intersection(each.writes):
                sizes.update(*(first.reads for first in each.expressions[:1]))
        inputs = [name for name in self.rule.rule.inputs if name in sizes]
        kept = sorted({n for at in (op, op.next or op) for n in self.live[at] if n[0] != "$"})
        advice = f"In {self.rule.rule.name}, roll fewer dice or make fewer passes"
        advice += f" (narrow {listed(inputs, 'or')})" if inputs else ""
        return advice + (f", or keep fewer values in {listed(kept)}." if kept else ".")

    def _body(self, program: Program) -> Op:
        """A body that has no steps, such as a table, is one operation from inputs to outputs."""
        rule, body = self.rule.rule, self.rule.body

        def decide(variables: Variables) -> None:
            variables.update(body(variables))

        reads, writes = tuple(rule.inputs), tuple(rule.outputs)
        return program.add(Op("body", decide, rule.place, program.end, None, (), reads, writes))


def _has_words(compiled: CompiledRule) -> bool:
    """Whether a variable may hold a choice or text. If not, equal values are always alike."""
    rule, game = compiled.rule, compiled.book.game
    nodes = (node for each in rule.expressions for node in ast.walk(each.tree))
    written = [node.value for node in nodes if isinstance(node, ast.Constant)]
    thrown = (line.value for step in walk(compiled.steps) for line in step.lines)
    read = {name for each in rule.expressions for name in each.reads}
    types = [
        *rule.inputs.values(),
        *(game.values[name].type for name in read & game.values.keys()),
        *(type for name in rule.calls for type in game.rules[name].outputs.values()),
        *(each.die for each in thrown if isinstance(each, Throw) and isinstance(each.die, Type)),
    ]
    return any(isinstance(each, str | Type) for each in written) or any(map(_holds_words, types))


def _holds_words(type: Type) -> bool:
    if type.words or type.kind in ("text", "hex", "board"):
        return True
    return any(map(_holds_words, [type.item] if type.item else type.fields.values()))


def _always(toss: Toss) -> MakeToss:
    return lambda _: toss


def still_read(ops: list[Op]) -> dict[Op, frozenset[str]]:
    """For each operation, the names whose present value may yet be read."""
    live = {op: op.reads for op in ops}
    changed = True
    while changed:
        changed = False
        for op in ops:
            later = frozenset().union(*(live[after] for after in (op.next, op.jump) if after))
            names = op.reads | later.difference(op.writes)
            changed |= names != live[op]
            live[op] = names
    return live
