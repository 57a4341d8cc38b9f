"""Titles, labels and cells that hold more than words: emphasis, icons, links, colours or breaks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from copy import copy
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Element(NamedTuple):
    """Markdown's tags, or link, image, icon, term, section, ref, mark, label, value, box, pill.

    `colour` is coloured words, and `tint` is words on a coloured ground. A `pasted-link` is a link
    only if it leads somewhere.
    """

    tag: str
    children: Words = ()
    # An address, a picture, a term, an anchor, a colour, or the number that a list starts from.
    target: str = ""
    # For a picture, its side and its width; for a list with letters, "A" or "a".
    look: tuple[str, ...] = ()


Words = str | tuple[str | Element, ...]


class RichText(str):
    """As a string it is the plain words, which serve wherever nothing else can be shown.

    The label ":tank: **Tanks**" is "Tanks" in a menu, a trace or a message. A card prints its
    `words`, which are the icon and the bold word.
    """

    words: tuple[str | Element, ...]
    typed: str
    original: str

    def __eq__(self, other: object) -> bool:
        """Two results that differ only in an icon or a colour must not be merged."""
        return isinstance(other, RichText) and self.words == other.words

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return str.__hash__(self)

    def __repr__(self) -> str:
        return repr(self.typed)


def rich_text(plain: str, words: Iterable[str | Element], typed: str = "") -> RichText:
    text = RichText(plain)
    text.words, text.typed = tuple(words), typed or plain
    return text


class Translated(str):
    original: str


def translated(words: str, original: str) -> str:
    """Words that know what they translate; that is empty for those made from a name."""
    own = copy(words) if isinstance(words, RichText) else Translated(words)
    own.original = original
    return own


def original(words: str) -> str:
    """What the author typed it as. Tables, examples and `refgen eval` know a label by this."""
    own: str = getattr(words, "original", words)
    return own


def as_typed(text: T) -> T | str:
    return text.typed if isinstance(text, RichText) else text


def keeping(text: str, *sources: object) -> str:
    """A string that was put together from these, with whatever was rich in them kept.

    keeping(f"{label} (tons)", label) still has the label's icon.
    """
    rich = [source for source in sources if isinstance(source, RichText) and source]
    if not rich or isinstance(text, RichText):
        return text
    words: list[str | Element] = []
    rest = text
    while found := [source for source in rich if source in rest]:
        first = min(found, key=lambda source: (rest.index(source), -len(source)))
        rich.remove(first)
        before, _, rest = rest.partition(first)
        words += [before, *first.words]
    return rich_text(text, filter(None, [*words, rest]))


def strung(between: str, texts: Iterable[str]) -> str:
    """As `between.join(texts)`, keeping what is rich."""
    every = list(texts)
    if RichText not in map(type, every):
        return between.join(every)
    words = [piece for text in every for piece in (between, *getattr(text, "words", [text]))]
    return rich_text(between.join(every), filter(None, words[1:]))


def elements(words: Words) -> Iterator[Element]:
    """Every element among these words, however deep."""
    for piece in getattr(words, "words", ()) if isinstance(words, str) else words:
        if isinstance(piece, Element):
            yield piece
        yield from elements(piece.children if isinstance(piece, Element) else piece)
