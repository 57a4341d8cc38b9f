"""Goes through what a card prints, from top to bottom. All of it must be accounted for."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from refgen.verify.read.parts import (
    STRUCK,
    Figure,
    Form,
    Line,
    Mismatch,
    Part,
    Table,
    flattened,
    folded,
    pictured,
    quote,
)
from refgen.verify.words.values import Wording, described, reads

# Icons and floated words may break one sentence into this many lines of a PDF.
_MOST_LINES = 40


def _words_of(part: Part | None) -> str | None:
    if isinstance(part, Line):
        return part.text
    return pictured(part.alt) if isinstance(part, Figure) else None


def _may_open(text: str, wording: Wording) -> bool:
    first = folded(wording[0]) if wording and isinstance(wording[0], str) else ""
    return first.startswith(folded(text)[: len(first)])


def _heading(table: Table) -> list[list[str]]:
    return [[folded(cell.text) for cell in row] for row in table.head]


class Cursor:
    """`cuts` are the sections that open a continued card, and so may carry on the one before."""

    def __init__(self, sections: Iterable[Sequence[Part]], cuts: Sequence[int] = ()) -> None:
        self.parts: list[Part] = []
        self.position = 0
        # Where each section ends, and whether the next one may be more of it.
        self._ends: dict[int, bool] = {}
        for index, section in enumerate(sections):
            self._ends[len(self.parts)] = index in cuts
            for number, part in enumerate(flattened(section)):
                self._add(part, carries_on=number > 0 or index in cuts)
        self._ends[len(self.parts)] = False

    def _add(self, part: Part, carries_on: bool) -> None:
        """A table that is folded or cut goes on under the same header."""
        last = self.parts[-1] if carries_on and self.parts else None
        if isinstance(part, Table) and isinstance(last, Table) and _heading(part) == _heading(last):
            self.parts[-1] = Table(last.head, last.body + part.body)
        else:
            self.parts.append(part)

    @property
    def next(self) -> Part | None:
        return self.parts[self.position] if self.position < len(self.parts) else None

    def found(self) -> str:
        """What stands next, for a message."""
        part = self.next
        if isinstance(part, Table):
            top = (part.head + part.body or [[]])[0]
            return f"a table headed {quote(' | '.join(cell.text for cell in top))}"
        if isinstance(part, Form):
            return "a calculator"
        return "nothing more" if part is None else quote(_words_of(part) or "")

    def takes(self, wording: Wording, struck: bool = False) -> bool:
        """Move past the next lines if they say this."""
        text = ""
        for index in range(self.position, min(len(self.parts), self.position + _MOST_LINES)):
            if (words := _words_of(self.parts[index])) is None:
                break
            text += " " + (words.replace(STRUCK, "") if struck else words)
            if reads(text, wording):
                self.position = index + 1
                return True
            if not _may_open(text, wording):
                break
        return False

    def line(self, wording: Wording, what: str, struck: bool = False) -> None:
        if not self.takes(wording, struck) and not reads("", wording):
            raise Mismatch(
                f"{what} should read {quote(described(wording))}, but there is {self.found()}."
            )

    def table(self, rows: int | None = None) -> Table:
        """The next table; with `rows`, what is past them is left as a table of its own."""
        table = self.next
        if not isinstance(table, Table):
            raise Mismatch(f"a table is missing. In its place there is {self.found()}.")
        if rows is not None and table.body[rows:]:
            self.parts[self.position] = Table(table.head, table.body[rows:])
            return Table(table.head, table.body[:rows])
        self.position += 1
        return table

    def form(self) -> Form | None:
        form = self.next
        if not isinstance(form, Form):
            return None
        self.position += 1
        return form

    def section_ends(self) -> list[int]:
        """Each place at which the present section may end, nearest first."""
        ends = []
        for end in (end for end in self._ends if end > self.position):
            ends.append(end)
            if not self._ends[end]:
                break
        return ends or [self.position]

    def finish(self) -> None:
        if self.next is not None:
            raise Mismatch(f"there is {self.found()}, which the content does not have.")
