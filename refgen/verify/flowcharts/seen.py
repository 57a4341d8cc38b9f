"""A flowchart as a player has read it, from a drawing or from the form that walks through it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from refgen.verify.read.text import quote


@dataclass(eq=False)
class SeenBox:
    # A kind of box, or start or connector.
    kind: str
    text: str = ""
    arrows: list[SeenArrow] = field(default_factory=list)

    @property
    def name(self) -> str:
        if self.kind == "start":
            return "the start"
        return f"the {'connector' if self.kind == 'connector' else 'box'} {quote(self.text)}"


class SeenArrow(NamedTuple):
    label: str
    to: SeenBox


class SeenChart(NamedTuple):
    first: SeenBox
    boxes: list[SeenBox]
