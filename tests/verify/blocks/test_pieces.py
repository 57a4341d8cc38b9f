"""Subtitles, strips, pills, boxes, lettered lists and placed pictures are printed and proved."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from refgen.engine import Engine
from refgen.markup.templates import Templates
from tests.pango import needs_pango
from tests.support import game_model
from tests.verify.faults import sample
from tests.verify.pieces import FILES, RULES
from tests.verify.showcase import page_faults, pages_of, pdf_faults, pdf_of, sheet_of
from tests.verify.test_mutations import (
    caught_in_html,
    check_caught_in_pdf,
    html_mutants,
    pdf_mutants,
)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return tmp_path_factory.mktemp("pieces")


@pytest.fixture(scope="module")
def engine(project):
    return Engine(game_model(project, RULES, FILES))


@pytest.fixture(scope="module")
def pages(engine, project):
    return pages_of(engine.game, project)


@pytest.mark.parametrize(
    ("selector", "texts"),
    [
        ("article.rebel.costly h2 .subtitle em", ["any"]),
        (".block-strip li", ["Any 3 spaces", "2  each", "Turns 4-9"]),
        (".range", ["4-9", "11-20"]),
        (".pill", ["OR", "AND"]),
        (".colour > .pill", ["AND"]),
        ('img.right[style="width:22.5mm"], img.left[style="width:15%"]', ["", ""]),
        (".box.warning p", ["Never twice", "Not in the same 2 spaces."]),
        (".box.note li", ["Pay 1 first.", "Move 2 later."]),
        ('ol.capitals ol.small-letters[start="1"] li', ["Trace 5 hexes", "Remove 1 step"]),
        ("article th, article td", ["Dawn", "6", "Dusk", "18"]),
    ],
)
def test_each_piece_is_on_the_page(pages, selector, texts):
    assert [
        node.text() for node in LexborHTMLParser(pages["demo/index.html"]).css(selector)
    ] == texts


def test_a_picture_at_the_side_opens_its_paragraph(pages):
    assert LexborHTMLParser(pages["demo/turn.html"]).css_first("img.left").prev is None


def test_every_page_is_proved_and_every_fault_is_caught(engine, pages):
    assert [fault for path in pages for fault in page_faults(engine, path, pages[path])] == []
    assert caught_in_html(engine, pages, html_mutants(engine.game, pages)) > 50


WRONG = [
    ("train", "<em>any</em>", "<em>no</em>"),
    ("turn", 'class="capitals" type="A" start="1"', 'class="capitals" type="A" start="2"'),
    ("turn", 'class="capitals" type="A"', ""),
    ("turn", "<table>", "<table><thead><tr><th>Hour</th><th>Day</th></tr></thead>"),
]


@pytest.mark.parametrize(("card", "old", "new"), WRONG)
def test_a_wrong_subtitle_letter_or_header_is_caught(engine, pages, card, old, new):
    path = f"demo/{card}.html"
    assert old in pages[path]
    assert page_faults(engine, path, pages[path].replace(old, new))


@needs_pango
def test_they_are_proved_on_paper(engine, project):
    sheet = sheet_of(engine.game)
    assert pdf_faults(engine, sheet, pdf_of(engine, sheet, Templates(project))) == []


@needs_pango
@pytest.mark.thorough
def test_faults_in_them_are_caught_on_paper(engine, project):
    check_caught_in_pdf(engine, project, sample(pdf_mutants(engine, project), 8, 1))
    for card, old, new in WRONG:

        class Wrong(Templates):
            def card(self, printed, medium, old=old, new=new):
                return str(super().card(printed, medium)).replace(old, new)

        sheet = sheet_of(engine.game, card)
        assert pdf_faults(engine, sheet, pdf_of(engine, sheet, Wrong(project))), new
