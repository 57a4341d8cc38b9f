"""Small pictures and fonts for the tests of themes."""

from functools import cache
from io import BytesIO

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection
from PIL import Image

LOGO = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 30">'
    '<rect width="90" height="30" fill="#123456"/></svg>'
)


def plain_picture(colour):
    Image.new("RGB", (8, 8), colour).save(data := BytesIO(), "PNG")
    return data.getvalue()


def block_font(family, letters):
    """Each letter is a square."""
    names = {ord(letter): f"u{ord(letter):04X}" for letter in letters}
    order, pen = [".notdef", *names.values()], TTGlyphPen(None)
    pen.moveTo((100, 0))
    for corner in ((100, 700), (800, 700), (800, 0)):
        pen.lineTo(corner)
    pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder(order)
    font.setupCharacterMap(names)
    font.setupGlyf(dict.fromkeys(order, pen.glyph()))
    font.setupHorizontalMetrics(dict.fromkeys(order, (900, 100)))
    font.setupHorizontalHeader(ascent=900, descent=-200)
    own = {"familyName": family, "fullName": f"{family} Regular", "psName": family}
    font.setupNameTable(own | {"styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    return font.font


@cache
def collection():
    """Only the second font has 森 and 林."""
    fonts = TTCollection()
    fonts.fonts = [block_font("First", "山"), block_font("Second", "山森林")]
    fonts.save(data := BytesIO())
    return data.getvalue()
