"""Printed text as it is compared, and as it is quoted when it is wrong."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from itertools import accumulate

from refgen.values.rich import RichText, Words
from refgen.verify.read.detailed import ANY, DueDetail, like, together, with_detail

# A raised note mark stands between these, so that 2ᵃ is never taken for the code "2a".
MARK_START, MARK_END = "\ufdd0", "\ufdd1"
# Stands before text that a browser may or may not show. Nothing that is expected contains it.
DOUBT = "\ufdd2"
# Text that is struck through stands between these.
STRIKE_START, STRIKE_END = "\ufdd3", "\ufdd5"
_PICTURE = "\ufdd4"
# Where a new line starts inside a cell. It folds as a space does.
BREAK = "\u2028"
_INSET = re.compile(f"({MARK_START}[^{MARK_END}]*{MARK_END}|{_PICTURE}[^{_PICTURE}]*{_PICTURE})")
_STRIKE_GOES_ON = re.compile(rf"{STRIKE_END}(\s*){STRIKE_START}")
_UNSTRUCK = str.maketrans("", "", STRIKE_START + STRIKE_END)
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
# While capitals are disregarded: the words in which they count even so.
CASED: ContextVar[frozenset[str] | None] = ContextVar("CASED", default=None)


class Mismatch(Exception):
    """What is printed is not what the engine says. The caller adds the file and the card."""


# PDFium gives a hyphen at the end of a line as U+0002 or U+FFFE.
_ALIKE = str.maketrans(
    dict.fromkeys("‐‑‒–—−\x02\ufffe", "-")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\u2066\u2069\ufe0e\ufe0f\ufeff", "")
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "⁄": "/"}
    # From the right a bracket is drawn as its twin, and a PDF names a glyph by its first use.
    | {")": "(", "]": "[", "»": "«", "”": "“"}
)
_LETTERS = re.compile(r"[^\W\d_]+")
_IDLE_SPACE = re.compile(r"(?<![0-9]) | (?![0-9])")


def folded(text: str) -> str:
    """Text without what line breaks and typography change. "1 2" stays apart from "12".

    Whatever caches a result of this must have `CASED.get()` in its key.
    """
    return _folded(text, CASED.get())


@lru_cache(maxsize=8192)
def _folded(text: str, cased: frozenset[str] | None) -> str:
    plain = unbroken(unicodedata.normalize("NFC", text).translate(_ALIKE))
    if cased is not None:
        plain = _LETTERS.sub(
            lambda word: word[0] if (small := word[0].upper().casefold()) in cased else small,
            plain.translate(_FULL_WIDTH),
        )
    return _IDLE_SPACE.sub("", " ".join(plain.split()))


@contextmanager
def any_capitals(cased: frozenset[str]) -> Iterator[None]:
    """Meanwhile "ROLL" reads as "Roll", since a style may have set it so. `cased` words do not."""
    before = CASED.set(cased)
    try:
        yield
    finally:
        CASED.reset(before)


def struck(text: str) -> str:
    """Note marks and pictures are left out, since the line may miss them."""
    parts = _INSET.split(text.translate(_UNSTRUCK))
    parts[::2] = [STRIKE_START + own + STRIKE_END if own.strip() else own for own in parts[::2]]
    return like("".join(parts), text)


def unbroken(text: str) -> str:
    """Struck words with only spaces between them are one stretch, however they were drawn."""
    return like(_STRIKE_GOES_ON.sub(r"\1", text), text) if STRIKE_END in text else text


def bare(text: str) -> str:
    """The words alone, without strikes, note marks and pictures."""
    return _INSET.sub(" ", text.translate(_UNSTRUCK))


def signs_in(text: str) -> list[str]:
    """Each picture, and each character but the spaces and note marks."""
    signs: list[str] = []
    for index, part in enumerate(_INSET.split(text.translate(_UNSTRUCK))):
        if index % 2 == 0:
            signs += folded(part).replace(" ", "")
        elif part[0] == _PICTURE:
            signs.append(part)
    return signs


def words_in(text: str) -> list[str]:
    """Its runs of letters, without their capitals."""
    return _LETTERS.findall(text.upper().casefold())


def marked(mark: str) -> str:
    return f"{MARK_START}{mark}{MARK_END}"


def pictured(alt: str) -> str:
    """How a picture or icon reads among words."""
    return f"{_PICTURE}{alt}{_PICTURE}"


def as_read(words: Words) -> str:
    """A title, label or text cell as it should be read back, with its icons and its breaks."""
    if isinstance(words, str) and not isinstance(words, RichText):
        return words
    read = []
    for piece in getattr(words, "words", words):
        if isinstance(piece, str):
            read.append(as_read(piece))
            continue
        inner = as_read(piece.children)
        if piece.tag in ("icon", "image"):
            inner = with_detail(pictured(inner), DueDetail(picture=piece.target))
        elif piece.tag == "colour":
            inner = with_detail(inner, DueDetail(ink=piece.target))
        elif piece.tag == "pasted-link":
            inner = with_detail(inner, DueDetail(ink=ANY, link=piece.target, pasted=True))
        elif piece.tag == "pill":
            inner = with_detail(inner, DueDetail(pill=True))
        elif piece.tag == "term":
            inner = with_detail(inner, DueDetail(term=piece.target))
        elif piece.tag == "s":
            inner = struck(inner)
        read.append(BREAK + inner + BREAK if piece.tag in ("br", "li") else inner)
    return unbroken(together(read))


def breaks(text: str) -> set[int]:
    """After how many signs, spaces aside, each new line starts."""
    lengths = accumulate(len(folded(line).replace(" ", "")) for line in text.split(BREAK))
    *starts, whole = lengths
    return set(starts) - {0, whole}


def split_marks(text: str) -> tuple[str, str]:
    """The words, and the note marks that follow them."""
    words, start, rest = text.partition(MARK_START)
    return words, start + rest


def quote(text: str) -> str:
    """Printed text, for a message."""
    signs = {DOUBT: "", _PICTURE: ":", MARK_START: "^", MARK_END: ""}
    signs |= dict.fromkeys((STRIKE_START, STRIKE_END), "~~")
    words = " ".join(unbroken(text).translate(str.maketrans(signs)).split())
    words = words if len(words) <= 160 else words[:157] + "..."
    doubt = " (in markup that may hide or change it)" if DOUBT in text else ""
    return f"'{words}'{doubt}" if words else f"nothing{doubt}"
