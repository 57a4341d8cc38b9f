"""A game's own fonts, as files that hold one font each."""

from io import BytesIO

from refgen import limits
from refgen.model.themes import FontFile
from refgen.source.files import read_bytes


def font_bytes(font: FontFile) -> bytes:
    """Neither WeasyPrint nor a browser can be told which font of a collection to take."""
    data = read_bytes(font.path, limits.FONT_BYTES)
    if not data.startswith(b"ttcf"):
        return data
    from fontTools.ttLib.sfnt import SFNTReader, SFNTWriter

    tables, alone = SFNTReader(BytesIO(data), fontNumber=font.index), BytesIO()
    writer = SFNTWriter(alone, len(tables.tables), tables.sfntVersion)
    for tag in tables.tables:
        writer[tag] = tables[tag]
    writer.close()
    return alone.getvalue()
