"""A game's own fonts on the site. A large one is cut down to the characters that it may show."""

from collections.abc import Iterable
from html import unescape

from refgen.markup.fonts import font_bytes
from refgen.model.themes import FontFile

# A font for one alphabet is smaller. One for Chinese is ten times this.
_WHOLE_UP_TO = 1_000_000
_LATIN = "".join(map(chr, range(0x20, 0x100)))


def font_suffix(font: FontFile) -> str:
    """One font of a collection is an OpenType font, whichever kind of outlines it has."""
    suffix = font.path.suffix.lower()
    return ".otf" if suffix in (".ttc", ".otc") else suffix


def web_font(font: FontFile, texts: Iterable[str]) -> bytes:
    """`texts` are all the words that the site may set in it, or the markup that holds them."""
    data = font_bytes(font)
    if len(data) <= _WHOLE_UP_TO:
        return data
    from refgen.markup.subsets import with_only

    letters = "".join(set(_LATIN).union(*map(unescape, texts)))
    return with_only(data, letters + letters.upper() + letters.lower())
