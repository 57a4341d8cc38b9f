"""How fonts and pictures get into a PDF: quickly, and the same on every machine."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import Any

import uharfbuzz as hb

# By a font's name and the glyphs that are used: the file to embed.
Prepared = dict[tuple[str, frozenset[int]], bytes]

# A PDF holds glyphs already chosen and placed.
_SHAPING_TABLES = (b"BASE", b"GDEF", b"GPOS", b"GSUB", b"JSTF", b"STAT")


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
            if glyphs and _varies_in_weight_alone(font):
                font.file_content = _at_its_weight(font, glyphs)
            else:
                type(font).clean(font, glyphs, hinting)
            self._prepared[key] = font.file_content
        font.file_content = self._prepared[key]


def _varies_in_weight_alone(font: Any) -> bool:
    if "gvar" not in font.tables or font.png or font.svg or font.colr:
        return False
    return [axis.tag for axis in hb.Face(font.file_content, font.index).axis_infos] == ["wght"]


def _at_its_weight(font: Any, glyphs: Collection[int]) -> bytes:
    """These glyphs as a static font. WeasyPrint's own way takes up to a third of a PDF's time."""
    face, wanted = hb.Face(font.file_content, font.index), hb.SubsetInput()
    wanted.glyph_set.update(glyphs)
    wanted.drop_table_tag_set.update(int.from_bytes(tag) for tag in _SHAPING_TABLES)
    wanted.pin_axis_location(face, "wght", font.variations.get("wght", font.weight))
    flags = hb.SubsetFlags
    wanted.flags = flags.RETAIN_GIDS | flags.NO_HINTING | flags.SET_OVERLAPS_FLAG
    return bytes(hb.subset(face, wanted).blob.data)


class DocumentPictures(dict[str, Any]):
    """WeasyPrint's picture cache. Left alone, it names a picture after the folder it lies in."""

    def __setitem__(self, key: str, value: Any) -> None:
        if hasattr(value, "id"):
            value.id = f"picture{len(self)}-"
        super().__setitem__(key, value)
