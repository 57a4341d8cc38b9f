import re

import pytest

from refgen.markup.medium import Medium
from refgen.markup.words import words_html
from refgen.values.rich import Element
from tests.support import game_model
from tests.themed import LOGO


@pytest.mark.parametrize(
    ("before", "after", "held"),
    [
        ("Pay 12 ", " each", "Pay [12 @] each"),
        ("Hill, ", " Deep woods", "Hill, [@ Deep] woods"),
        ("In hex A12 ", " stops", "In hex A12 @ stops"),
        ("Hill, ", ".", "Hill, @."),
    ],
)
def test_an_icon_stays_on_the_line_of_its_count_or_name(tmp_path, before, after, held):
    game = game_model(tmp_path, "cards: {a: {body: [':dot:']}}", {"icons/dot.svg": LOGO})
    html = words_html((before, Element("icon", "dot", "icons/dot.svg"), after), Medium(game, True))
    html = re.sub("<img[^>]*>", "@", str(html))
    assert re.sub('<span class="with-icon">(.*)</span>', r"[\1]", html) == held


@pytest.fixture
def page(tmp_path):
    return Medium(game_model(tmp_path, "cards: {a: {body: [Move.]}}"), True)


def test_a_line_break_is_one_tag(page):
    assert words_html(("Lose 1", Element("br", ()), "turn"), page) == "Lose 1<br>turn"


def test_a_term_opens_its_definition_on_the_page(page):
    assert words_html(Element("term", "Cover", "cover"), page).startswith("<button")
    assert page.take_terms() == ("cover",)


@pytest.mark.parametrize(("tag", "term_is_link"), [("strong", True), ("link", False)])
def test_a_term_leads_to_the_glossary_unless_it_is_in_a_link(page, tag, term_is_link):
    page.links_terms = True
    html = words_html(Element(tag, (Element("term", "Cover", "cover"),), "other.html"), page)
    assert ('<a class="term"' in html) == term_is_link


def test_a_link_stops_at_a_note_mark(page):
    link = Element("link", ("Depot", Element("mark", "†", "note")), "other.html")
    assert re.sub("<a [^>]*>", "<a>", words_html(link, page)) == (
        '<a>Depot</a><sup class="mark"><a>†</a></sup>'
    )
