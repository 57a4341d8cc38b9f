"""Text that also knows what its words do not say: its colours, its pictures and its links."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

# For a detail that cannot be told, or that may be anything.
ANY = "?"
# The ground of a code that its legend may shade, in a colour of refgen's choice.
LEGENDS = "legend"


class Drawing(NamedTuple):
    """A picture as a small square of RGBA pixels, and the letters that are set in it."""

    pixels: bytes
    letters: str


class SeenDetail(NamedTuple):
    """Colours are #rrggbb. A page gives two for each, parted by a space: for day and for night."""

    ink: str = ""
    ground: str = ""
    link: str = ""
    # Its address on a page, or what a PDF draws.
    picture: str | Drawing = ""
    # The id of the definition that it opens.
    term: str = ""


PLAIN = SeenDetail()


class DueDetail(NamedTuple):
    """As the author typed them. A link that was `pasted` need not lead anywhere."""

    ink: str = ""
    ground: str = ""
    link: str = ""
    picture: str = ""
    pasted: bool = False
    # A pill has its colour behind its words.
    pill: bool = False
    term: str = ""

    def within(self, outer: DueDetail) -> DueDetail:
        return outer._replace(**_set_in(self))


Detail = SeenDetail | DueDetail
Stretch = tuple[str, Detail | None]


class Detailed(str):
    """It compares as its words alone. Adding two texts keeps the stretches of both."""

    stretches: list[Stretch]

    def __add__(self, other: str) -> str:
        return together([self, other])

    def __radd__(self, other: str) -> str:
        return together([other, self])


def stretches(text: str) -> list[Stretch]:
    return text.stretches if isinstance(text, Detailed) else [(text, None)]


def _made(text: str, parts: list[Stretch]) -> Detailed:
    made = Detailed(text)
    made.stretches = parts
    return made


def together(texts: Iterable[str], between: str = "") -> str:
    every = list(texts)
    if Detailed not in map(type, every):
        return between.join(every)
    return _made(between.join(every), [part for text in every for part in stretches(text)])


def like(text: str, before: str) -> str:
    """Text that was tidied, with the details that it had before."""
    return _made(text, before.stretches) if isinstance(before, Detailed) else text


def with_detail(text: str, detail: Detail) -> str:
    if not any(detail):
        return text
    return _made(text, [(words, detail._replace(**_set_in(own))) for words, own in stretches(text)])


def _set_in(inner: Detail | None) -> dict[str, Any]:
    """What is set already stays, as red words stay red inside a blue sentence."""
    return {name: value for name, value in inner._asdict().items() if value} if inner else {}
