"""Each fault is made by moving or changing the settings of a sound layout."""

from dataclasses import replace

import pytest

from refgen.present.cards import present_card
from refgen.problems import Problems
from tests.pango import needs_pango
from tests.print.presses import Shop, picture, texts
from tests.verify.showcase import page_faults, pages_of, pdf_faults

pytestmark = needs_pango

GAME = """
rulings:
  fog: {text: Fog is night., why: One chart **says** so.}
  ice: Ice is land.
rules:
  ships:
    inputs: {side: [raiders, escorts], roll: d6}
    outputs: {ship: text}
    table: [[raiders, 1-4, Sloop], [raiders, 5-6, Brig], [escorts, any, Frigate]]
cards:
  a: {title: Move, body: Sail. ^fog}
  b: {title: Move, body: Row.}
  c: {title: Move (continued), body: Drift.}
  d: {body: Stop. ^ice}
  ships: {body: [{rule: ships}]}
sheets:
"""
SHEET = """
  aid:
    given: {side: raiders}
    type_size: 9
    cards:
      - columns: [{title: Ours, cards: [b, a]}, {title: Theirs, cards: [c, ships]}]
      - new_page
      - d
"""
DECK = "  aid: {deck: poker, cards: [a, b, d], backs: {a: c, b: d}, fold: yes, bleed: 3}"


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return Shop(tmp_path_factory.mktemp("sides"), GAME + SHEET)


def faults(shop, change):
    """`change` is given the first side's settings by id."""
    layout = shop.layout()
    settings = layout.sides[0].settings
    named = {each.id.partition(",")[0]: each for each in settings}
    changed = {named[id]: new for id, new in change(named, layout).items()}
    first = [new for each in settings for new in changed.get(each, [each])]
    sides = [replace(layout.sides[0], settings=first), *layout.sides[1:]]
    data, _ = shop.press.typesetter.pdf(replace(layout, sides=sides))
    return [fault.message for fault in pdf_faults(shop.engine, shop.sheet, data)]


def reworded(id, old, new):
    def change(named, _):
        assert old in named[id].html
        return {id: [replace(named[id], html=named[id].html.replace(old, new))]}

    return change


def moved(id, **to):
    return lambda named, _: {id: [replace(named[id], **to)]}


def another_ruling(named, layout):
    [other] = (each for each in layout.sides[1].settings if each.id == "ruling R2")
    return {
        "ruling R1": [
            named["ruling R1"],
            replace(other, y=200, html=other.html.replace("id=", "title=")),
        ]
    }


def test_cards_of_one_title_are_told_apart_with_no_fingerprints(shop):
    first, _ = texts(shop.verified())
    assert "Sloop" in first
    assert "Frigate" not in first


@pytest.mark.parametrize(
    ("change", "says"),
    [
        (reworded("title of column 1", "Ours", "Theirs"), "column should read 'Ours'"),
        (moved("title of column 1", y=200), "the title 'Ours' is not over its column"),
        (moved("a", x=106.5, y=150), "Card 'a' (Move) should stand in the column 'Ours'"),
        (moved("b", y=150), "Card 'a' (Move) is out of its order in the column 'Ours'"),
        (reworded("ruling R1", "night", "day"), "the ruling 'fog' should read"),
        (lambda named, _: {"ruling R1": []}, "cites the ruling R1 ('fog'), which is missing"),
        (reworded("ruling R1", "R1</b>", "R3</b>"), "the mark 'R1' leads to 'R3 Fog"),
        (lambda n, _: {"ruling R1": [n["ruling R1"], replace(n["ruling R1"], y=200)]}, "R1 twice"),
        (another_ruling, "has the ruling R2, which it does not cite"),
        (reworded("ships", "Brig", "Frigate"), "prints 'Frigate'"),
        (reworded("b", "</article>", "<footer>Data 1234567</footer></article>"), "fingerprint is"),
    ],
)
def test_a_fault_on_a_side_is_caught(shop, change, says):
    found = faults(shop, change)
    assert any(says in message for message in found), found


def test_a_ruling_on_another_side_will_not_do(shop):
    layout = shop.layout()
    first, second = (list(side.settings) for side in layout.sides)
    [ruling] = (each for each in first if each.id == "ruling R1")
    first.remove(ruling)
    both = zip(layout.sides, (first, [*second, replace(ruling, y=200)]), strict=True)
    sides = [replace(side, settings=own) for side, own in both]
    data, _ = shop.press.typesetter.pdf(replace(layout, sides=sides))
    [fault] = pdf_faults(shop.engine, shop.sheet, data)
    assert fault.message == "Page 1: Card 'a' (Move) cites the ruling R1 ('fog'), which is missing."


def test_the_site_gives_and_proves_the_reasons_for_a_ruling(shop, tmp_path):
    pages, path = pages_of(shop.game, tmp_path), "demo/about/rulings.html"
    assert "One chart" not in pages["demo/a.html"]
    assert page_faults(shop.engine, path, pages[path]) == []
    [fault] = page_faults(shop.engine, path, pages[path].replace("One chart", "No chart"))
    assert "reasons for the ruling 'fog'" in fault


def test_a_picture_names_its_game_beside_its_fingerprint(shop):
    card = present_card(shop.engine, shop.game.cards["a"], Problems(), calculators=False)
    assert card.fingerprint.startswith("Test game · Data ")


def test_a_folded_card_has_its_own_back_beside_it_and_colour_past_the_cut(tmp_path):
    shop = Shop(tmp_path, GAME + DECK)
    [a, c, *_], *_ = shop.cards_on(layout := shop.layout())
    assert (c.id, c.x - a.x, c.y) == ("c", pytest.approx(63), a.y)
    # A card stands 3 mm inside its cut, and the picture has a pixel to the millimetre.
    drawn = picture(shop.verified(), scale=25.4 / 72)
    assert [drawn.getpixel((a.x - out, a.y + 20)) == (255,) * 3 for out in (5, 8)] == [False, True]
    marks = {(round(m.x - a.x + 3, 3), m.fold) for m in layout.sides[0].crop_marks if m.upright}
    assert {(0, False), (63, True), (126, False)} <= marks
    swapped = faults(shop, lambda *_: {"a": [replace(a, x=c.x)], "c": [replace(c, x=a.x)]})
    assert "Card 'a' (Move) does not have its own back beside it." in swapped


def test_a_title_or_a_sheet_may_have_the_colour_of_the_authors_words(tmp_path):
    cards = 'cards: {a: {body: [{heading: Fire}, "[Halt]{.red} at once."]}}\n'
    band = "{columns: [{title: Ours, cards: a}]}"
    Shop(
        tmp_path, f"{cards}sheets: {{aid: {{theme: {{colour: red}}, cards: [{band}]}}}}"
    ).verified()
