"""A game's own fonts, as files that hold one font each."""

from io import BytesIO

from refgen.model.themes import FontFile


def font_bytes(font: FontFile) -> bytes:
    """Neither WeasyPrint nor a browser can be told which font of a collection to take."""
    with font.path.open("rb") as file:
        if file.read(4) != b"ttcf":
            return font.path.read_bytes()
        from fontTools.ttLib.sfnt import SFNTReader, SFNTWriter

        tables, alone = SFNTReader(file, fontNumber=font.index), BytesIO()
        writer = SFNTWriter(alone, len(tables.tables), tables.sfntVersion)
        for tag in tables.tables:
            writer[tag] = tables[tag]
        writer.close()
        return alone.getvalue()
