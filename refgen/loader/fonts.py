"""Finds a game's own fonts, and the one that is meant in a collection."""

import struct
from pathlib import Path

from refgen.model.themes import FontFile
from refgen.problems import Fault, did_you_mean, listed
from refgen.source.files import Folder, check_size, largest_source
from refgen.source.nodes import Text

_STARTS = (b"\0\1\0\0", b"OTTO", b"true", b"ttcf")
# The numbers of two of a font's names.
_FAMILY, _FULL = 1, 4


def read_font(folder: Folder, typed: Text) -> FontFile:
    """`Noto.ttc#Noto Sans CJK SC` is that font of the collection, and `Noto.ttc` its first."""
    name, _, wanted = (str(typed), "", "") if folder.spelling(typed) else typed.partition("#")
    path = folder.find(name.strip(), typed.place)
    check_size(path, largest_source(name))
    if not (fonts := _font_names(path)):
        raise Fault(typed.place, "font", f"'{name}' is not a TrueType or OpenType font.")
    wanted = " ".join(wanted.split())
    for index, names in enumerate(fonts):
        if not wanted or wanted.casefold() in map(str.casefold, names):
            return FontFile(path, index)
    known = [names[0] for names in fonts]
    advice = f"{did_you_mean(wanted, known)} It has {listed(known, most=50)}."
    raise Fault(typed.place, "font", f"'{name}' has no font '{wanted}'.{advice}")


def _font_names(path: Path) -> list[tuple[str, str]]:
    """The full name and the family of each font in a file. Little more of it is read."""
    from fontTools.ttLib import TTCollection, TTFont, TTLibError

    with path.open("rb") as file:
        if (start := file.read(4)) not in _STARTS:
            return []
        try:
            fonts = TTCollection(file, lazy=True) if start == b"ttcf" else [TTFont(file, lazy=True)]
            size, ends = (
                path.stat().st_size,
                (each for f in fonts for each in f.reader.tables.values()),
            )
            if any(table.offset + table.length > size for table in ends):
                return []
            found = [
                [font["name"].getDebugName(id) or "" for id in (_FULL, _FAMILY)] for font in fonts
            ]
        except (TTLibError, KeyError, AssertionError, struct.error):
            return []
    return [(full or family, family) for full, family in found]
