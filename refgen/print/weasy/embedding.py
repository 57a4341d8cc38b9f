"""How fonts and pictures get into a PDF: quickly, and the same on every machine."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import Any

from refgen.markup.subsets import at_weight

# By a font's name and the glyphs that are used: the file to embed.
Prepared = dict[tuple[str, frozenset[int]], bytes]


class DocumentFonts(dict[int, Any]):
    """Stands in for `Document.fonts`, so that editions with the same letters share their fonts."""

    def __init__(self, prepared: Prepared) -> None:
        super().__init__()
        self._prepared = prepared

    def __setitem__(self, key: int, font: Any) -> None:
        font.clean = partial(self._clean, font)
        super().__setitem__(key, font)

    def _clean(self, font: Any, glyphs: Mapping[int, str], hinting: bool) -> None:
        key = font.hash, frozenset(glyphs)
        if key not in self._prepared:
            if glyphs and (static := _at_its_weight(font, glyphs)):
                font.file_content = static
            else:
                type(font).clean(font, glyphs, hinting)
            self._prepared[key] = font.file_content
        font.file_content = self._prepared[key]


def _at_its_weight(font: Any, glyphs: Collection[int]) -> bytes | None:
    """WeasyPrint's own way takes up to a third of a PDF's time."""
    if "gvar" not in font.tables or font.png or font.svg or font.colr:
        return None
    return at_weight(
        font.file_content, font.index, font.variations.get("wght", font.weight), glyphs
    )


class DocumentPictures(dict[str, Any]):
    """WeasyPrint's picture cache. Left alone, it names a picture after the folder it lies in."""

    def __setitem__(self, key: str, value: Any) -> None:
        if hasattr(value, "id"):
            value.id = f"picture{len(self)}-"
        super().__setitem__(key, value)
