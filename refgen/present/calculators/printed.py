"""A calculator as its template gets it. These are tuples, so that equal answers merge cheaply."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from refgen.frozen import frozen

if TYPE_CHECKING:
    from refgen.present.diagrams import PrintedDiagram


class Option(NamedTuple):
    # As `refgen eval` takes it.
    value: str
    text: str
    # What it adds to a total, or what its code means.
    note: str
    css_class: str
    chosen: bool


class Control(NamedTuple):
    name: str
    label: str
    # A row of buttons, or else a menu.
    buttons: bool
    options: tuple[Option, ...]


class ControlGroup(NamedTuple):
    title: str
    controls: tuple[Control, ...]


class Bar(NamedTuple):
    text: str
    note: str
    percent: str
    # The chance as a fraction, where the percentage is rounded.
    exact: str
    width: str


class ShownOutput(NamedTuple):
    """One output: its value in `text`, or its odds in `bars`."""

    name: str
    label: str
    text: str = ""
    note: str = ""
    bars: tuple[Bar, ...] = ()


@frozen
class Answer:
    """A refused case has no results."""

    results: tuple[ShownOutput, ...]
    reason: str
    ref: str = ""
    diagram: PrintedDiagram | None = None
    frames: tuple[tuple[str, str], ...] = ()

    def __iter__(self) -> Iterator[object]:
        """Copies of the first release's template unpack just these."""
        return iter((self.results, self.reason, self.ref, self.diagram))


class Branch(NamedTuple):
    """What is shown for some options of one control, or for some values of one total."""

    css_classes: str
    # Names a total's values, for a browser that cannot add and so shows them all.
    caption: str
    answer: Answer | None
    branches: tuple[Branch, ...]


class RunningTotal(NamedTuple):
    label: str
    # Each value that it can take, after the class that shows it.
    values: tuple[tuple[str, str], ...]


@frozen
class PrintedCalculator:
    id: str
    # GAME/RULE.
    rule: str
    title: str
    reset: str
    given: str
    groups: tuple[ControlGroup, ...]
    running: tuple[RunningTotal, ...]
    # What a browser that cannot add is told. Empty when nothing is summed.
    by_hand: str
    # What a browser that cannot pick an answer is told. Empty where the style sheet says it.
    too_old: str
    tree: Branch
    drawn: bool
    # Holds numbers and the id only, never an author's text.
    style: str
