"""What a reader sees on a page, in the same shape for HTML and PDF."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

# A raised note mark stands between these, so that 2ᵃ is never taken for the code "2a".
MARK_START, MARK_END = "\ufdd0", "\ufdd1"
# Stands before text that a browser may or may not show. Nothing that is expected contains it.
DOUBT = "\ufdd2"
# Stands before text that is struck through.
STRUCK = "\ufdd3"
_PICTURE = "\ufdd4"


class Mismatch(Exception):
    """What is printed is not what the engine says. The caller adds the file and the card."""


class ReadLine(NamedTuple):
    """A paragraph, heading or list item, with the number that a browser puts before it."""

    text: str
    number: int | None = None


@dataclass(eq=False, slots=True)
class ReadCell:
    text: str
    rows: int = 1
    columns: int = 1


@dataclass(eq=False, slots=True)
class ReadTable:
    """A cell that spans is the same object in each place that it covers."""

    head: list[list[ReadCell]]
    body: list[list[ReadCell]]


class Label(NamedTuple):
    """Text in a drawing, at the middle of its baseline. `y` grows downwards."""

    text: str
    x: float
    y: float


class ReadShape(NamedTuple):
    """The corners of something drawn, with colours as #rrggbb, or "" for none."""

    points: tuple[tuple[float, float], ...]
    fill: str
    stroke: str


@dataclass(eq=False, slots=True)
class ReadFigure:
    """A picture. Only a drawing has labels and shapes; they share one unknown scale."""

    alt: str
    labels: list[Label] = field(default_factory=list)
    shapes: list[ReadShape] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class ReadForm:
    node: LexborNode


@dataclass(eq=False, slots=True)
class Group:
    """An article, which is a card, or a section, which is one of its blocks."""

    kind: str
    parts: list[Part]


Leaf = ReadLine | ReadTable | ReadFigure | ReadForm
Part = Leaf | Group


def flattened(parts: Iterable[Part]) -> Iterator[Leaf]:
    for part in parts:
        if isinstance(part, Group):
            yield from flattened(part.parts)
        else:
            yield part


def laid_out(rows: list[list[ReadCell]]) -> list[list[ReadCell]]:
    """One group of rows as a browser places it. A span stops at the end of its group."""
    if all(cell.rows == cell.columns == 1 for row in rows for cell in row):
        return rows
    places: list[dict[int, ReadCell]] = [{} for _ in rows]
    for index, row in enumerate(rows):
        column = 0
        for cell in row:
            while column in places[index]:
                column += 1
            for covered in places[index : index + cell.rows if cell.rows else None]:
                for place in range(column, column + cell.columns):
                    covered[place] = ReadCell(DOUBT) if place in covered else cell
    return [[row.get(i) or ReadCell("") for i in range(max(row, default=-1) + 1)] for row in places]


# PDFium gives a hyphen at the end of a line as U+0002 or U+FFFE.
_ALIKE = str.maketrans(
    dict.fromkeys("‐‑‒–—−\x02\ufffe", "-")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufe0e\ufe0f\ufeff", "")
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "⁄": "/"}
)
_IDLE_SPACE = re.compile(r"(?<![0-9]) | (?![0-9])")


@lru_cache(maxsize=8192)
def folded(text: str) -> str:
    """Text without what line breaks and typography change. "1 2" stays apart from "12"."""
    plain = unicodedata.normalize("NFC", text).translate(_ALIKE)
    return _IDLE_SPACE.sub("", " ".join(plain.split()))


def marked(mark: str) -> str:
    return f"{MARK_START}{mark}{MARK_END}"


def pictured(alt: str) -> str:
    """How a picture or icon reads among words."""
    return f"{_PICTURE}{alt}{_PICTURE}"


def split_marks(text: str) -> tuple[str, str]:
    """The words, and the note marks that follow them."""
    words, start, rest = text.partition(MARK_START)
    return words, start + rest


def quote(text: str) -> str:
    """Printed text, for a message."""
    signs = {DOUBT: "", STRUCK: "~~", _PICTURE: ":", MARK_START: "^", MARK_END: ""}
    words = " ".join(text.translate(str.maketrans(signs)).split())
    words = words if len(words) <= 160 else words[:157] + "..."
    doubt = " (in markup that may hide or change it)" if DOUBT in text else ""
    return f"'{words}'{doubt}" if words else f"nothing{doubt}"
