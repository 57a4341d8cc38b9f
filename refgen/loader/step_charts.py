"""Makes boxes and arrows of a procedure's printed steps, for a `flowchart` block.

    - text: Is it night?            Is it night? ─ Yes ─► Halve the range.
      if: night                          │ No                   │
      then: [text: Halve the range.]     ▼                      │
    - text: Fire.                      Fire. ◄──────────────────┘

Like the engine, this works from the last step backwards, so that what follows each is known.
"""

from collections.abc import Sequence
from dataclasses import replace

from refgen import limits
from refgen.model.flows import Arrow, FlowBox, follow_arrows
from refgen.model.rules import Flowchart, Procedure, Rule
from refgen.model.steps import Step, walk, with_text
from refgen.problems import Fault, Place
from refgen.values.ranges import exactly
from refgen.values.types import YES_NO

_OVER = "over"


def steps_as_chart(rule: Rule, place: Place) -> Flowchart | None:
    """None for a flow, which is a chart already."""
    if isinstance(rule.body, Flowchart):
        return None
    printed = [step for step in walk(rule.steps) if step.text]
    if not isinstance(rule.body, Procedure) or not printed:
        message = f"'{rule.name}' has no steps with a 'text', so there is nothing to draw."
        raise Fault(place, "shape", message)
    if len(printed) > limits.FLOW_BOXES:
        message = f"A flowchart has at most {limits.FLOW_BOXES} boxes. Split '{rule.name}'."
        raise Fault(place, "limit", message)
    charting = _Charting(rule, printed)
    return charting.chart(charting.steps(rule.steps, _OVER, _OVER))


class _Charting:
    def __init__(self, rule: Rule, printed: Sequence[Step]) -> None:
        self.rule = rule
        self.names = {step: str(number) for number, step in enumerate(printed, 1)}
        self.boxes = {_OVER: FlowBox(_OVER, None, "", rule.place)}

    def chart(self, start: str) -> Flowchart:
        every = {start: self.boxes[start]} | self.boxes
        leads = {name: [arrow.to for arrow in box.arrows] for name, box in every.items()}
        reached, ways_back = follow_arrows(leads)
        for step in (step for step, name in self.names.items() if name not in reached):
            raise Fault(step.place, "unreachable", "No arrow of the chart can lead to this step.")
        boxes = {}
        for name in reached:
            arrows = (replace(a, back=(name, a.to) in ways_back) for a in every[name].arrows)
            boxes[name] = replace(every[name], arrows=tuple(arrows))
        return Flowchart(boxes)

    def steps(self, steps: Sequence[Step], after: str, past_loop: str) -> str:
        """The box that these steps start with. `past_loop` is where a `break_if` leads."""
        for step in reversed(steps):
            after = self._step(step, after, past_loop)
        return after

    def _step(self, step: Step, after: str, past_loop: str) -> str:
        if step.action in ("each", "repeat"):
            return self._loop(step, after)
        holds = fails = after
        if step.action == "if":
            holds, fails = (self.steps(s, after, past_loop) for s in (step.steps, step.otherwise))
        elif step.action in ("break_if", "stop_if") and step.subject:
            holds = past_loop if step.action == "break_if" else _OVER
            # `stop_if: yes` has only one way to go.
            fails = holds if getattr(step.subject.tree, "value", None) is True else after
        return self._box(step, holds, fails)

    def _loop(self, step: Step, after: str) -> str:
        if any(with_text(step.steps)):
            self._require_text(step)
            return self._box(step, self.steps(step.steps, self.names[step], after), after)
        # The box tells the whole loop, unless something in it stops short of the steps after it.
        self.steps(step.steps, after, after)
        return self._box(step, after, after)

    def _box(self, step: Step, holds: str, fails: str) -> str:
        if holds == fails and not step.text:
            return holds
        self._require_text(step)
        name, place, asks = self.names[step], step.place, holds != fails
        if asks:
            ways = ((holds, True), (fails, False))
            arrows = [Arrow(to, exactly(answer), False, place) for to, answer in ways]
        else:
            arrows = [] if holds == _OVER else [Arrow(holds, None, False, place)]
        self.boxes[name] = FlowBox(
            name,
            step.text,
            step.ref,
            place,
            tuple(arrows),
            answer_type=YES_NO if asks else None,
            rolls=step.action == "roll",
            loops=asks and step.action in ("each", "repeat"),
        )
        return name

    def _require_text(self, step: Step) -> None:
        if not step.text:
            message = (
                f"This step decides which box of the chart of '{self.rule.name}' comes next, "
                "so it needs a 'text'."
            )
            raise Fault(step.place, "missing-key", message)
