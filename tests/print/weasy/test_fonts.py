"""An author's own fonts, and characters that the fonts lack."""

from io import BytesIO

import pypdfium2
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables._g_l_y_f import Glyph
from fontTools.ttLib.tables.sbixGlyph import Glyph as Bitmap
from fontTools.ttLib.tables.sbixStrike import Strike
from PIL import Image

from tests.print.presses import Shop, picture, texts
from tests.support import HEAD
from tests.verify.showcase import pdf_faults


def blocks_font(family, characters, colour=""):
    """A font in which each of these characters is a block two ems wide.

    With `colour`, which is the table that paints them, they have no outlines of their own.
    """
    pen = TTGlyphPen(None)
    pen.moveTo((100, 0))
    for point in ((100, 700), (1900, 700), (1900, 0)):
        pen.lineTo(point)
    pen.closePath()
    glyph, names = pen.glyph(), {ord(each): f"u{ord(each):X}" for each in characters}
    order = [".notdef", *names.values()]
    font = FontBuilder(1000)
    font.setupGlyphOrder(order)
    font.setupCharacterMap(names)
    own = dict.fromkeys(names.values(), Glyph()) if colour else {}
    font.setupGlyf(dict.fromkeys(order, glyph) | own)
    font.setupHorizontalMetrics(dict.fromkeys(order, (1000 if colour else 2000, 100)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": family, "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    if colour == "COLR":
        font.setupCOLR({name: [(".notdef", 0)] for name in own})
        font.setupCPAL([[(1, 0, 0, 1)]])
    elif colour == "sbix":
        Image.new("RGB", (20, 20), "red").save(png := BytesIO(), "PNG")
        strike, table = Strike(ppem=20), newTable("sbix")
        for name in own:
            strike.glyphs[name] = Bitmap(name, graphicType="png ", imageData=png.getvalue())
        table.strikes[20], font.font["sbix"] = strike, table
    font.save(data := BytesIO())
    return data.getvalue()


@pytest.fixture(autouse=True)
def one_system_font(tmp_path, monkeypatch):
    folder = tmp_path / "system"
    folder.mkdir()
    (folder / "stars.ttf").write_bytes(blocks_font("Stars", "★"))
    settings = f"<fontconfig><dir>{folder}</dir><cachedir>{folder}</cachedir></fontconfig>"
    (tmp_path / "fonts.conf").write_text(settings)
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "fonts.conf"))


def card(words):
    return f"# Not this one: {words}\ncards:\n  only:\n    body:\n      - {words}\n"


def width_in_ems(data, character):
    text = pypdfium2.PdfDocument(data)[0].get_textpage()
    left, _, right, _ = text.get_charbox(text.search(character, match_case=True).get_next()[0])
    return (right - left) / 9


def test_cyrillic_and_greek_need_no_other_font(tmp_path):
    shop = Shop(tmp_path, card("Отход **Υποχώρηση** *Їжак λόφος* ***Ёж*** `код` ≤ − ½"))
    assert "Отход Υποχώρηση Їжак λόφος Ёж код ≤ − ½" in texts(shop.verified())[0]


def test_a_character_of_no_font_is_an_error_and_one_of_the_system_a_warning(tmp_path):
    shop = Shop(tmp_path, card("A 漢 and a ★"))
    shop.pdf()
    error, warning = shop.problems
    assert (error.severity, error.code, error.line, error.column) == ("error", "font", 5, 11)
    assert error.message.startswith("No font has '漢' (U+6F22 cjk unified ideograph-6f22)")
    assert (warning.severity, warning.line, warning.column) == ("warning", 5, 19)
    assert warning.message.startswith(
        "'★' (U+2605 black star) is printed from this computer's font Stars"
    )
    assert error.file.endswith("rules.yaml")


def test_a_games_own_font_comes_first_and_the_packaged_one_fills_in(tmp_path):
    files = {
        "game.yaml": HEAD + "fonts: {regular: my font.ttf}",
        "my font.ttf": blocks_font("M", "Z漢"),
    }
    shop = Shop(tmp_path, card("Z 漢 X"), files)
    data = shop.pdf()
    assert shop.messages == []
    assert [width_in_ems(data, each) > 1.5 for each in "Z漢X"] == [True, True, False]


def test_a_font_that_custom_css_brings_is_the_projects_own(tmp_path):
    css = "@font-face { font-family: Bands; src: url(bands.ttf) } section { font-family: Bands }"
    shop = Shop(
        tmp_path, card("Z"), templates={"custom.css": css, "bands.ttf": blocks_font("B", "Z")}
    )
    assert width_in_ems(shop.pdf(), "Z") > 1.5
    assert shop.messages == []


EMOJI = """
rules:
  fire:
    inputs: {roll: d6}
    outputs: {result: text}
    table: [[roll, result], [1-2, 💀], [3-5, 2 🔥 hits], [6, 💀💀]]
"""


def with_emoji(project, colour, rules=EMOJI):
    font = blocks_font("Emoji", "💀🔥", colour)
    return Shop(project, rules, {"game.yaml": HEAD + "fonts: {regular: e.ttf}", "e.ttf": font})


def test_an_emoji_that_cannot_be_painted_is_an_error_at_its_line(tmp_path, monkeypatch):
    monkeypatch.setattr("refgen.print.weasy.characters.harfbuzz_vector", None)
    shop = with_emoji(tmp_path, "COLR")
    shop.pdf()
    found = [(each.severity, each.line, each.message[:3]) for each in shop.problems]
    assert found == [("error", 5, "'💀'"), ("error", 5, "'🔥'")]


def test_a_colour_emoji_is_printed_and_read_back(tmp_path):
    shop = with_emoji(tmp_path, "sbix")
    data = shop.verified()
    assert (255, 0, 0) in [shade for _, shade in picture(data).getcolors(1_000_000)]
    other = with_emoji(tmp_path, "sbix", EMOJI.replace("[1-2, 💀]", "[1-2, 🔥]"))
    faults = pdf_faults(other.engine, other.sheet, data)
    assert any("prints '💀', but for Roll 1 the engine gives '🔥'" in f.message for f in faults)
