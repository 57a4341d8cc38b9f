"""The frame round the cells that an answer came from, in each shape of table."""

import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from refgen.engine import Engine
from tests.support import game_model
from tests.verify import shapes
from tests.verify.showcase import page_faults, pages_of

# Each card, with an answer's reason and the first and last cell that it should frame.
CARDS = {
    "sections": ("{rule: landing, sections: turn, across: card}", "Infantry", ["W", "W"]),
    "across": ("{rule: fire, across: range}", "4–5", ["2", "No"]),
    "given": ("{rule: fire, given: {range: near}, show: hits}", "4–5", ["4–5", "2"]),
    "two": ("{rule: fire}", "4–5", ["4–5", "No"]),
    "side": ("{rule: weather, span: yes}", "10–12", ["Sun", "5"]),
    "ranges": ("{rule: places, span: yes}", "Town", ["10", "10"]),
    "rest": ("{rule: luck}", "other", ["Otherwise", "0"]),
}
LUCK = (
    "  luck: {inputs: {roll: d6}, outputs: {gain: 0..2}, table: [[6, 2]], otherwise: {gain: 0}}\n"
)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder, rules = tmp_path_factory.mktemp("frames"), shapes.RULES.partition("cards:")[0] + LUCK
    rules += "cards:\n"
    for id, (block, *_) in CARDS.items():
        rule = re.search(r"rule: (\w+)", block)[1]
        rules += f"  {id}: {{body: [{{calculator: {{rule: {rule}}}}}, {block}]}}\n"
    game = game_model(folder, rules, shapes.FILES)
    return Engine(game), pages_of(game, folder)


@pytest.mark.parametrize("card", CARDS)
def test_each_shape_has_its_cells_framed_and_proved(built, card):
    (engine, pages), path, (_, reason, cells) = built, f"demo/{card}.html", CARDS[card]
    assert page_faults(engine, path, pages[path]) == []
    page = LexborHTMLParser(pages[path])
    answer = next(a for a in page.css(".answer") if a.css(".frame") and reason in a.text())
    names = re.findall(r"at-[\d-]+", answer.css_first(".frame").attributes["style"])
    assert [page.css_first(f".{name}").text() for name in names] == cells


def next_row(found):
    return f"{found[1]}{int(found[2]) + 1}"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (r"(--from:--at-1-)(\d)", next_row),
        (r"(--to:--at-1-)(\d)", next_row),
        (r"(anchor-name:--at-1-)(\d)", next_row),
        (r'<i class="frame"[^>]*></i>', ""),
        (r'(<i class="frame" style=")', r"\1translate:0 2em;"),
    ],
)
@pytest.mark.parametrize("card", ["across", "two", "side", "ranges"])
def test_a_frame_in_the_wrong_place_is_caught(built, card, old, new):
    (engine, pages), path = built, f"demo/{card}.html"
    html = re.sub(old, new, pages[path], count=1)
    [fault] = page_faults(engine, path, html)
    assert "does not mark just the cells" in fault
