"""Printed text as it is compared, and as it is quoted when it is wrong."""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate

from refgen.values.rich import RichText, Words

# A raised note mark stands between these, so that 2ᵃ is never taken for the code "2a".
MARK_START, MARK_END = "\ufdd0", "\ufdd1"
# Stands before text that a browser may or may not show. Nothing that is expected contains it.
DOUBT = "\ufdd2"
# Stands before text that is struck through.
STRUCK = "\ufdd3"
_PICTURE = "\ufdd4"
# Where a new line starts inside a cell. It folds as a space does.
BREAK = "\u2028"


class Mismatch(Exception):
    """What is printed is not what the engine says. The caller adds the file and the card."""


# PDFium gives a hyphen at the end of a line as U+0002 or U+FFFE.
_ALIKE = str.maketrans(
    dict.fromkeys("‐‑‒–—−\x02\ufffe", "-")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufe0e\ufe0f\ufeff", "")
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "⁄": "/"}
)
_LETTERS = re.compile(r"[^\W\d_]+")
_IDLE_SPACE = re.compile(r"(?<![0-9]) | (?![0-9])")


@lru_cache(maxsize=8192)
def folded(text: str) -> str:
    """Text without what line breaks and typography change. "1 2" stays apart from "12"."""
    plain = unicodedata.normalize("NFC", text).translate(_ALIKE)
    return _IDLE_SPACE.sub("", " ".join(plain.split()))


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
            inner = pictured(inner)
        read.append(f"{BREAK}{inner}{BREAK}" if piece.tag in ("br", "li") else inner)
    return "".join(read)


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
    signs = {DOUBT: "", STRUCK: "~~", _PICTURE: ":", MARK_START: "^", MARK_END: ""}
    words = " ".join(text.translate(str.maketrans(signs)).split())
    words = words if len(words) <= 160 else words[:157] + "..."
    doubt = " (in markup that may hide or change it)" if DOUBT in text else ""
    return f"'{words}'{doubt}" if words else f"nothing{doubt}"
