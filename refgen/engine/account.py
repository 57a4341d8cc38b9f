"""The trace of one play, written as a referee would tell it."""

from __future__ import annotations

from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from refgen.language.spelling import Speller
from refgen.values.runtime import Value

# A table's name, and the inputs that it was read for.
LookUp = tuple[str, dict[str, Value]]
# A line's words, or what gives them when they are read. A calculator wants the reason for each of
# thousands of plays, and none of the working.
LineText = str | Callable[[], str]


class TraceLine(NamedTuple):
    rule: str
    text: str
    ref: str = ""
    depth: int = 0
    # Working, which cards leave out: a local's value, or what lies under a `say`.
    detail: bool = False


@dataclass(slots=True)
class Passage:
    """A line of the account with those under it. Without text, they take its place."""

    rule: str
    text: LineText = ""
    ref: str = ""
    detail: bool = False
    # A `say` tells all that lies under it.
    said: bool = False
    # A variable's value, which a `say` makes needless.
    working: bool = False
    inner: list[Passage] = field(default_factory=list)

    @property
    def words(self) -> str:
        return str(self.text() if callable(self.text) else self.text)

    @property
    def is_told(self) -> bool:
        """Whether anything under it is more than detail."""
        return any(not each.detail and (each.text or each.is_told) for each in self.inner)

    def entries(self, depth: int, detail: bool, said: bool) -> Iterator[TraceLine]:
        if said and self.working:
            return
        detail, said = detail or self.detail, said or self.said
        if self.text:
            yield TraceLine(self.rule, self.words, self.ref, depth, detail)
        for passage in self.inner:
            yield from passage.entries(depth + bool(self.text), detail or said, said)


class Account:
    def __init__(self, spell: Speller) -> None:
        self.spell, self.language = spell, spell.language
        self._open = [Passage("")]
        self._says: list[TraceLine] = []
        self._reasons: list[TraceLine] = []
        self.looked_up: list[LookUp] = []

    @property
    def current(self) -> Passage:
        return self._open[-1]

    @property
    def depth(self) -> int:
        return len(self._open) - 1

    def add(self, text: LineText, ref: str = "", detail: bool = False) -> Passage:
        above = self._open[-1]
        above.inner.append(passage := Passage(above.rule, text, ref, detail))
        return passage

    def open(self, text: str = "", ref: str = "") -> Passage:
        """Start a passage. What is added until `close` goes under it."""
        self._open.append(passage := self.add(text, ref))
        return passage

    def close(self) -> Passage:
        return self._open.pop()

    def outline(self, lines: Iterable[tuple[str, str, int]]) -> None:
        """Add lines of text, each with its ref and its depth among them."""
        outside = self.depth
        for text, ref, depth in lines:
            del self._open[outside + depth + 1 :]
            self.open(text, ref)
        del self._open[outside + 1 :]

    def decided(self, text: str, ref: str) -> None:
        """Note a row or step that took effect."""
        self._reasons.append(TraceLine(self.current.rule, str(text), ref))

    def pass_over(self) -> None:
        """Close a step whose condition does not hold, so that its text decided nothing."""
        passage = self.close()
        if passage.text:
            stated = TraceLine(passage.rule, passage.words, passage.ref)
            del self._reasons[-1 - self._reasons[::-1].index(stated)]
            passage.text = self.language.say("{step} (Not in this case.)", step=stated.text)
            passage.detail = True

    def tell_as(self, text: str) -> None:
        """Let the author's own line tell the current passage."""
        self.current.text, self.current.said = text, True
        self._says.append(TraceLine(self.current.rule, text, self.current.ref))

    def entries(self) -> list[TraceLine]:
        return list(self._open[0].entries(0, False, False))

    def grounds(self, left_out: Container[str]) -> Hashable:
        """All that a caller's reason can take from this play."""
        return self.reason(left_out), any(entry.rule not in left_out for entry in self._says)

    def reason(self, left_out: Container[str]) -> TraceLine | None:
        """The last `say`, else the last row or step text."""
        latest_first = reversed([*self._reasons, *self._says])
        return next((entry for entry in latest_first if entry.rule not in left_out), None)
