"""Each quick way to a PDF gives what the slow way would."""

import re
from io import BytesIO
from types import SimpleNamespace

import pytest
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.ttLib import TTFont
from weasyprint import HTML

from refgen import bundled
from refgen.markup.templates import Templates
from refgen.markup.themes import style_sheets
from refgen.model.themes import STYLES
from refgen.present.cards import present_card
from refgen.print.press import Press
from refgen.print.weasy.elements import for_pdf, handed_over
from refgen.print.weasy.embedding import DocumentFonts
from refgen.print.weasy.faces import FONT_FOLDER
from refgen.print.weasy.styles import CARDS_CSS, MONO_CSS
from refgen.print.weasy.typesetter import Typesetter
from tests.print.presses import Shop, bullets, table

ODD_PAGE = """<!doctype html><html lang=de><base href="../art/"><title>a &lt; b</title>
<style>p > b { color: red }</style><p hidden>One <!-- aside --> &amp; <b>two<i>three</b> four</i>
<table><td>No tbody<td>é\U0001f3b2</table><pre>\n\n kept </pre>
<svg viewbox="0 0 9 9" xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink">
<title>A <b>map</b></title><clippath id=c></clippath><use xlink:href="#c"/>
<text xml:space="preserve"> A1</text><foreignObject><p>Inside</p></foreignObject></svg> after"""


def outline(element):
    parts = [element.text or ""]
    for child in element:
        if isinstance(child.tag, str):
            parts += [outline(child), ""]
        parts[-1] += child.tail or ""
    return element.tag, dict(element.attrib), parts


def test_a_page_is_handed_over_as_weasyprint_would_have_read_it():
    ours = handed_over(for_pdf(ODD_PAGE), "file:///aids/templates/", None)
    theirs = HTML(string=ODD_PAGE, base_url="file:///aids/templates/")
    assert outline(ours.etree_element) == outline(theirs.etree_element)
    assert ours.base_url == theirs.base_url == "file:///aids/art/"


@pytest.mark.parametrize("name", ["SourceSans3[wght].ttf", "SourceSans3-Italic[wght].ttf"])
@pytest.mark.parametrize(("weight", "variations"), [(400, {}), (700, {}), (400, {"wght": 620})])
def test_an_embedded_font_has_the_outlines_of_its_weight(name, weight, variations):
    data = (FONT_FOLDER / name).read_bytes()
    whole = TTFont(BytesIO(data))
    used = {whole.getGlyphID(whole.getBestCmap()[ord(letter)]): letter for letter in "8gЖé"}
    font = SimpleNamespace(file_content=data, index=0, hash="A", tables=whole.keys())
    vars(font).update(weight=weight, variations=variations, png=0, svg=0, colr=0)
    DocumentFonts({})[0] = font
    font.clean(used, False)

    embedded = TTFont(BytesIO(font.file_content))
    assert "fvar" not in embedded
    assert len(font.file_content) < len(data) / 20
    expected = whole.getGlyphSet(location={"wght": weight} | variations)
    for id in used:
        ours = corners(embedded.getGlyphSet(), embedded.getGlyphName(id))
        assert ours == pytest.approx(corners(expected, whole.getGlyphName(id)), abs=1)


def corners(glyphs, name):
    pen = DecomposingRecordingPen(glyphs)
    glyphs[name].draw(pen)
    numbers = [number for _, points in pen.value for point in points for number in point]
    assert numbers
    return [glyphs[name].width, *numbers]


RULES = (
    f"rules:\n{table('short', 3)}{table('folded', 12, 'A')}cards:\n{bullets('words', 3)}"
    "  short: {body: [{rule: short}]}\n  folded: {body: [{rule: folded}]}\n"
    "sheets: {aid: {cards: [words, short, folded], type_size: 9}}"
)


def test_a_card_that_has_been_drawn_is_not_measured_again_for_its_sheet(tmp_path, monkeypatch):
    expected, shop = Shop(tmp_path / "alone", RULES).pdf(), Shop(tmp_path / "after", RULES)
    shop.press.pictures(shop.game.cards)
    measured, measure = [], Typesetter.measure

    def noting(self, settings, blank):
        measured.extend(setting.id for setting in settings)
        return measure(self, settings, blank)

    monkeypatch.setattr(Typesetter, "measure", noting)
    assert shop.pdf() == expected
    assert measured == ["page head", "page head", "page foot"]


def test_with_its_own_templates_a_project_shares_no_measurements_between_jobs(tmp_path):
    for name, templates in (("plain", {}), ("styled", {"custom.css": "p { margin: 0 }"})):
        shop, shared = Shop(tmp_path / name, RULES, templates=templates), {}
        cards = {"words": present_card(shop.engine, shop.game.cards["words"], shop.problems)}
        press = Press(shop.game, cards, Templates(tmp_path / name), shop.problems, None, shared)
        press.pictures(cards)
        assert bool(shared) == (name == "plain")


def test_a_style_for_pictures_alone_does_not_move_the_cards_on_a_sheet(tmp_path):
    templates = {"custom.css": ".picture .card { padding: 9mm }"}
    expected = Shop(tmp_path / "alone", RULES).layout()
    shop = Shop(tmp_path / "after", RULES, templates=templates)
    shop.press.pictures(shop.game.cards)
    assert shop.layout() == expected


def test_no_packaged_style_sheet_names_a_file_so_one_reading_serves_every_game():
    themed = (name for style in STYLES for name in style_sheets(style, "print"))
    for name in (*CARDS_CSS, MONO_CSS, *themed):
        file = bundled.TEMPLATES / name
        css = file.read_text("utf-8") if file.exists() else ""
        assert not re.search(r"url\(|@(import|font-face|counter-style|color-profile)", css), name
