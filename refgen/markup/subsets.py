"""Makes smaller fonts from large ones.

HarfBuzz does that many times as fast as fontTools, but has no wheel for Windows on ARM.
"""

from collections.abc import Collection
from contextlib import suppress
from importlib import import_module
from io import BytesIO
from typing import Any

hb: Any = None
with suppress(ImportError):
    hb = import_module("uharfbuzz")

# Figures of one width are not among the features that are kept unasked.
_FEATURES = ("tnum", "lnum")
# The names that hold a font's licence.
_LICENCE = (13, 14)
# A PDF holds glyphs already chosen and placed.
_SHAPING_TABLES = (b"BASE", b"GDEF", b"GPOS", b"GSUB", b"JSTF", b"STAT")


def with_only(font: bytes, letters: str) -> bytes:
    if hb:
        wanted = hb.SubsetInput()
        wanted.unicode_set.update(map(ord, letters))
        wanted.layout_feature_tag_set.update(int.from_bytes(tag.encode()) for tag in _FEATURES)
        wanted.name_id_set.update(_LICENCE)
        return bytes(hb.subset(hb.Face(font), wanted).blob.data)
    from fontTools.subset import Options, Subsetter

    options = Options()
    options.layout_features += _FEATURES
    options.name_IDs += _LICENCE
    (cutter := Subsetter(options)).populate(text=letters)
    cutter.subset(opened := _opened(font))
    return _saved(opened)


def at_optical_size(font: bytes, size: int) -> bytes:
    if hb:
        face, wanted = hb.Face(font), hb.SubsetInput()
        wanted.keep_everything()
        wanted.pin_axis_location(face, "opsz", size)
        return bytes(hb.subset(face, wanted).blob.data)
    from fontTools.varLib.instancer import instantiateVariableFont

    return _saved(instantiateVariableFont(_opened(font), {"opsz": size}, optimize=False))


def at_weight(font: bytes, index: int, weight: float, glyphs: Collection[int]) -> bytes | None:
    """These glyphs as a static font, if the font varies in weight alone and that can be quick."""
    if not hb or [axis.tag for axis in hb.Face(font, index).axis_infos] != ["wght"]:
        return None
    face, wanted = hb.Face(font, index), hb.SubsetInput()
    wanted.glyph_set.update(glyphs)
    wanted.drop_table_tag_set.update(int.from_bytes(tag) for tag in _SHAPING_TABLES)
    wanted.pin_axis_location(face, "wght", weight)
    flags = hb.SubsetFlags
    wanted.flags = flags.RETAIN_GIDS | flags.NO_HINTING | flags.SET_OVERLAPS_FLAG
    return bytes(hb.subset(face, wanted).blob.data)


def _opened(font: bytes) -> Any:
    from fontTools.ttLib import TTFont

    return TTFont(BytesIO(font), recalcTimestamp=False)


def _saved(font: Any) -> bytes:
    font.save(data := BytesIO())
    return data.getvalue()
