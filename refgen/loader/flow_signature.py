"""The inputs and the output that a flow's boxes give it. Callers need these before it is read."""

import re
from collections.abc import Callable
from dataclasses import replace

from refgen import limits
from refgen.expressions.syntax import check_name
from refgen.model.flows import END, follow_arrows
from refgen.problems import AlreadyReported, Fault
from refgen.source.nodes import Mapping, Text, text_at
from refgen.values.types import YES_NO, Type

# Makes a label of some words.
Label = Callable[[Text], str]
_NOTE = re.compile(r"\s*\^[^\W\d][\w-]*")
_CALL = re.compile(r"\{\{[^}]*\(")


def written_arrows(box: Mapping) -> list[tuple[Text, Text]]:
    """Each arrow's key and the box that it names."""
    own = [(key, to) for key, to in box.items() if key in ("yes", "no", "then")]
    return own + list(box.get("go", {}).items())


def leads(flow: Mapping) -> dict[str, list[str]]:
    return {str(name): [str(to) for _, to in written_arrows(box)] for name, box in flow.items()}


def is_asked(box: Mapping) -> bool:
    """Whether only the player can answer it."""
    return "ask" in box and not {"if", "on"} & box.keys()


def require_readable(flow: Mapping) -> None:
    parts = [flow, *flow.values(), *(box["go"] for box in flow.values() if box and "go" in box)]
    if any(part is None or part.damaged for part in parts):
        raise AlreadyReported
    if not flow:
        raise Fault(flow.place, "missing-key", "A flow needs a box to start from.")
    if len(flow) > limits.FLOW_BOXES:
        message = (
            f"This flow has {len(flow):,} boxes, and the limit is {limits.FLOW_BOXES}. "
            "Split it into several rules."
        )
        raise Fault(flow.place, "limit", message)


def asked_inputs(flow: Mapping, label: Label) -> dict[str, Type]:
    """A question with `go` offers its keys as choices. Any other is answered yes or no."""
    inputs = {}
    for name, box in flow.items():
        if is_asked(box):
            check_name(name, "a question, which is an input")
            choices = tuple(map(str, box.get("go", ())))
            is_yes_no = {choice.lower() for choice in choices} <= {"yes", "no"}
            type = YES_NO if is_yes_no else Type("choice", choices=choices)
            inputs[str(name)] = replace(type, label=_label(box, label))
    return inputs


def end_output(flow: Mapping, label: Label) -> dict[str, Type]:
    """The boxes at which a run may stop."""
    every = leads(flow)
    turning_back = {name for name, _ in follow_arrows(every)[1]}
    ends = tuple(name for name in every if not every[name] or name in turning_back)
    labels = {name: words for name in ends if (words := _label(flow[name], label))}
    return {END: Type("choice", choices=ends, labels=labels)}


def _label(box: Mapping, label: Label) -> str:
    """Its words, unless only the engine can work them out."""
    words = box.get("ask", box.get("text"))
    if not words or _CALL.search(words):
        return ""
    return label(text_at(_NOTE.sub("", words), words.place) if "^" in words else words)
