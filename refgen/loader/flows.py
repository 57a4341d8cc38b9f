"""Reads the body of a `flow` rule."""

import ast
from dataclasses import replace

from refgen import limits
from refgen.expressions.kinds import UNKNOWN, Kind
from refgen.expressions.syntax import Expression, parse
from refgen.loader import scalars
from refgen.loader.context import RuleContext, only_one
from refgen.loader.flow_signature import is_asked, leads, written_arrows
from refgen.loader.steps import StepReader, checked_in_order
from refgen.model.flows import Arrow, FlowBox, follow_arrows
from refgen.model.rules import Flowchart
from refgen.model.steps import Line, Step, Throw
from refgen.problems import AlreadyReported, Fault, RuleError
from refgen.source.nodes import Mapping, Text
from refgen.values.cells import read_match
from refgen.values.ranges import Match
from refgen.values.types import INTEGER, NUMBER, TEXT, YES_NO, Type

_ANSWERED = ("yes", "no", "go")


def read_flow(context: RuleContext) -> Flowchart:
    return _FlowReader(context).read()


class _FlowReader:
    def __init__(self, context: RuleContext) -> None:
        self.context, self.problems = context, context.problems
        self.written: Mapping = context.node["flow"]
        self.steps = StepReader(context)
        self.order, self.ways_back = follow_arrows(leads(self.written))

    def read(self) -> Flowchart:
        errors, boxes = self.problems.error_count, {}
        for name, node in self.written.items():
            with self.problems:
                boxes[str(name)] = self._box(name, node)
        if len(boxes) < len(self.written):
            raise AlreadyReported
        # A variable is known in the boxes that come after the one that sets it.
        in_order = [boxes[name] for name in dict.fromkeys([*self.order, *boxes])]
        steps = [step for box in in_order for step in (*box.steps, *_asking(box))]
        kinds = checked_in_order(self.steps, steps)
        if self.problems.error_count > errors:
            raise AlreadyReported
        for name, box in boxes.items():
            with self.problems:
                type = self._answer_type(box, kinds.get(f"${name}", UNKNOWN), steps)
                boxes[name] = replace(box, answer_type=type, arrows=self._arrows(name, type))
        if self.problems.error_count > errors:
            raise AlreadyReported
        return Flowchart(boxes, names_its_end="outputs" not in self.context.node)

    def _box(self, name: Text, node: Mapping) -> FlowBox:
        """All but its arrows, which are read once it is known what they are answers to."""
        words = only_one(node, ("ask", "text"), "A box")
        if not (words and node[words]):
            raise Fault(name.place, "missing-key", f"The box '{name}' needs 'ask' or 'text'.")
        test = only_one(node, ("if", "on"), "A box")
        _check_keys(name, node, test)
        steps = tuple(
            Step(key, written.place, lines=self.steps.lines(written, key == "roll"))
            for key, written in node.items()
            if key in ("set", "roll")
        )
        subject = parse(node[test]) if test else None
        inputs = self.context.signature.inputs
        asks_a_die = test == "on" and node["on"] in inputs and inputs[node["on"]].die
        return FlowBox(
            str(name),
            self.context.prose.phrase(node[words], self.context.notes),
            scalars.ref(node),
            name.place,
            steps=steps,
            subject=subject,
            is_condition=test == "if",
            rolls="roll" in node or bool(asks_a_die),
        )

    def _answer_type(self, box: FlowBox, kind: Kind, steps: list[Step]) -> Type | None:
        node = self.written[box.name]
        if not box.subject:
            type = self.context.signature.inputs[box.name] if is_asked(node) else None
        elif box.is_condition or "go" not in node:
            type = YES_NO
        else:
            type = _die_behind(box.subject, steps) or kind.type or _type_for(kind, box, node["go"])
        if type and (type.compound or kind.item or kind.fields):
            message = "An arrow is chosen by one number or choice, not by a list or a record."
            raise Fault(node.get("on", box).place, "expression", message)
        return type

    def _arrows(self, name: str, type: Type | None) -> tuple[Arrow, ...]:
        arrows = []
        for key, to in written_arrows(self.written[name]):
            with self.problems:
                if to not in self.written:
                    raise scalars.unknown(to, "There is no box '{}'.", self.written)
                answers = self._answers(key, type) if type else None
                arrows.append(Arrow(str(to), answers, (name, to) in self.ways_back, key.place))
        return tuple(arrows)

    def _answers(self, key: Text, type: Type) -> Match:
        try:
            return read_match(type, self.context.names.fill(key))
        except RuleError as error:
            raise scalars.fault_at(key.place, "value", error) from None


def _check_keys(name: Text, node: Mapping, test: str | None) -> None:
    answered = [key for key in node if key in _ANSWERED]
    asks = bool(test) or "ask" in node
    if asks and "then" in node:
        message = "'then' is for a box that asks nothing. Here write 'yes' and 'no', or 'go'."
        raise Fault(node.key("then").place, "shape", message)
    if answered and not asks:
        message = f"'{answered[0]}' needs a question: give the box 'ask', 'if' or 'on'."
        raise Fault(answered[0].place, "shape", message)
    if "go" in node and (answered[1:] or test == "if"):
        message = "Write 'yes' and 'no' with 'if', or 'go' with 'on', but not both in one box."
        raise Fault(node.key("go").place, "shape", message)
    if len(node.get("go", ())) > limits.FLOW_ARROWS:
        message = f"A box has at most {limits.FLOW_ARROWS} arrows. For more results, use a table."
        raise Fault(node.key("go").place, "limit", message)
    if asks and not node.get("go"):
        if test == "on" and not answered:
            raise Fault(name.place, "missing-key", "'on' needs 'go', with a box for each answer.")
        for answer in (answer for answer in ("yes", "no") if answer not in node):
            raise Fault(name.place, "gap", f"The box '{name}' has no arrow for '{answer}'.")


def _asking(box: FlowBox) -> list[Step]:
    """Its question as a step, so that it is checked like any other."""
    if not box.subject:
        return []
    if box.is_condition:
        return [Step("if", box.place, subject=box.subject)]
    return [Step("set", box.place, lines=(Line(f"${box.name}", box.subject, box.place),))]


def _die_behind(subject: Expression, steps: list[Step]) -> Type | None:
    """For a variable that only ever holds a roll of one die, so that 96-00 can be read."""
    name = subject.tree.id if isinstance(subject.tree, ast.Name) else ""
    values = [line.value for step in steps for line in step.lines if line.name == name]
    dice = [each.die if isinstance(each, Throw) and each.kind == "die" else None for each in values]
    return dice[0] if len(dice) == 1 and isinstance(dice[0], Type) else None


def _type_for(kind: Kind, box: FlowBox, go: Mapping) -> Type:
    """For a value that is worked out, and so has no declared type."""
    if kind.text:
        return TEXT
    if kind.only_words:
        return Type("choice", choices=tuple(sorted(kind.words)))
    if {key.lower() for key in go} <= {"yes", "no"}:
        return YES_NO
    assert box.subject
    divides = any(isinstance(node, ast.Div) for node in ast.walk(box.subject.tree))
    has_fractions = any(set(key.replace("..", "")) & set("./½¼¾⅓⅔") for key in go)
    type = NUMBER if divides or has_fractions else INTEGER
    return replace(type, also={word: word for word in sorted(kind.words)})
