"""Goes through what a card prints, from top to bottom. All of it must be accounted for."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from selectolax.lexbor import LexborNode

from refgen.language.catalogue import Language
from refgen.verify.read.parts import Leaf, Part, ReadFigure, ReadForm, ReadLine, ReadTable, leaves
from refgen.verify.read.text import STRIKE_END, Mismatch, as_read, folded, pictured, quote
from refgen.verify.words.values import Wording, reads

# Icons and floated words may break one sentence into this many lines of a PDF.
_MOST_LINES = 40


def _words_of(part: Leaf) -> str | None:
    match part:
        case ReadLine():
            return part.text
        case ReadFigure():
            return part.words or pictured(part.alt)
        case ReadTable() | ReadForm():
            return None
    assert_never(part)


def _may_open(text: str, wording: Wording) -> bool:
    first = folded(as_read(wording[0])) if wording and isinstance(wording[0], str) else ""
    # A strike that ends with this line may go on in the next.
    return first.startswith(folded(text).removesuffix(STRIKE_END)[: len(first)])


class Cursor:
    """`cuts` are the sections that open a continued card, and so may carry on the one before."""

    def __init__(self, sections: Iterable[Sequence[Part]], cuts: Sequence[int] = ()) -> None:
        self.parts: list[Leaf] = []
        self.position = 0
        # Where each section ends, and whether the next one may be more of it.
        self._ends: dict[int, bool] = {}
        for index, section in enumerate(sections):
            self._ends[len(self.parts)] = index in cuts
            for number, part in enumerate(leaves(section)):
                self._add(part, carries_on=number > 0 or index in cuts)
        self._ends[len(self.parts)] = False

    def _add(self, part: Leaf, carries_on: bool) -> None:
        """A table that is folded or cut goes on under the same header."""
        last = self.parts[-1] if carries_on and self.parts else None
        if isinstance(part, ReadTable) and isinstance(last, ReadTable) and part.has_head_of(last):
            self.parts[-1] = ReadTable(last.head, last.body + part.body)
        else:
            self.parts.append(part)

    @property
    def next(self) -> Leaf | None:
        return self.parts[self.position] if self.position < len(self.parts) else None

    def found(self) -> str:
        """What stands next, for a message."""
        part = self.next
        if isinstance(part, ReadTable):
            top = (part.head + part.body or [[]])[0]
            return f"a table headed {quote(' | '.join(cell.text for cell in top))}"
        if isinstance(part, ReadForm):
            return "a calculator"
        return "nothing more" if part is None else quote(_words_of(part) or "")

    def takes(self, wording: Wording, language: Language) -> str:
        """The next lines, which are moved past, if they say this."""
        text = ""
        for index in range(self.position, min(len(self.parts), self.position + _MOST_LINES)):
            if (words := _words_of(self.parts[index])) is None:
                break
            text += " " + words
            if reads(text, wording, language):
                self.position = index + 1
                return text
            if not _may_open(text, wording):
                break
        return ""

    def table(self, rows: int | None = None) -> ReadTable:
        """The next table; with `rows`, what is past them is left as a table of its own."""
        table = self.next
        if not isinstance(table, ReadTable):
            raise Mismatch(f"a table is missing. In its place there is {self.found()}.")
        if rows is not None and table.body[rows:]:
            self.parts[self.position] = ReadTable(table.head, table.body[rows:])
            return ReadTable(table.head, table.body[:rows])
        self.position += 1
        return table

    def form(self) -> LexborNode | None:
        form = self.next
        if not isinstance(form, ReadForm):
            return None
        self.position += 1
        return form.node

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
