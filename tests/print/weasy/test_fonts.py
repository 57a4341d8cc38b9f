"""An author's own fonts, and characters that the fonts lack."""

from io import BytesIO

import pypdfium2
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from tests.print.presses import Shop, texts
from tests.support import HEAD


def blocks_font(family, characters):
    """A font in which each of these characters is a block two ems wide."""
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
    font.setupGlyf(dict.fromkeys(order, glyph))
    font.setupHorizontalMetrics(dict.fromkeys(order, (2000, 100)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": family, "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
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
