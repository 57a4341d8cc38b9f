import re

import pytest

from refgen.model.sheets import Deck
from refgen.print.placing.imposition import impose
from tests.print.presses import MM, Shop, bullets, picture, texts, where


def deck(tmp_path, options, cards="ace", lines=1):
    written = "".join(bullets(id, lines) for id in ("ace", "king", "back"))
    return Shop(tmp_path, f"cards:\n{written}sheets:\n  pack: {{cards: [{cards}], {options}}}\n")


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    ("size", "width", "a_side"),
    [("poker", 63, 8), ("tarot", 70, 4), ("a6", 105, 2), ("a5", 148, 1), ("180x230", 180, 1)],
)
def test_each_size_is_imposed_inside_the_margins(tmp_path, paper, size, width, a_side):
    shop = deck(tmp_path, f"deck: {size}", ", ".join(["ace"] * 9))
    layout = shop.layout(paper)
    sides = shop.cards_on(layout)
    assert (len(sides[0]), sum(map(len, sides)), shop.messages) == (a_side, 9, [])
    assert sides[0][0].width == width - 6
    for mark in layout.sides[0].crop_marks:
        assert 7 <= mark.x <= layout.width - 10
        assert 7 <= mark.y <= layout.height - 10


def test_a_back_lies_behind_its_front_when_the_paper_is_turned():
    grid = impose(Deck(63, 88, {}, (0, 0)), 210, 6, 10, 290)
    assert (grid.across, grid.down) == (3, 3)
    for each in (grid, grid.holding(2), grid.holding(7)):
        for index in range(each.cards):
            x, y = each.front(index)
            assert each.back(index) == pytest.approx((210 - x - 63, y))


def test_backs_are_mirrored_and_offset_and_only_fronts_have_crop_marks(tmp_path):
    options = "deck: poker, backs: {ace: back}, back_offset: [1.5, -2]"
    data = deck(tmp_path, options, "ace, king").verified()
    (_, top), (right, _), back = (
        where(data, 0, "Ace"),
        where(data, 0, "King"),
        where(data, 1, "Back"),
    )
    assert back == pytest.approx((right + 1.5, top - 2), abs=0.1)
    assert "Print at 100%, on both sides, flipped on the long edge." in texts(data)[0]
    # The two cards meet in the middle of the paper, and a mark stands above that cut.
    above_the_cut = [round(4 * each * MM) for each in (104, top - 7, 107.5, top - 5)]
    assert picture(data, 0, 4).crop(above_the_cut).convert("L").getextrema()[0] < 100
    assert picture(data, 1, 4).crop(above_the_cut).convert("L").getextrema()[0] == 255


def test_new_page_starts_another_leaf_and_each_has_its_back(tmp_path):
    shop = deck(tmp_path, "deck: poker, backs: {king: back}", "ace, new_page, king")
    sides = [[card.id for card in side] for side in shop.cards_on(shop.layout())]
    assert sides == [["ace"], [], ["king"], ["back"]]


def test_a_full_card_shrinks_and_then_overflows(tmp_path):
    shop = deck(tmp_path, "deck: poker", lines=17)
    assert 8 <= shop.cards_on(shop.layout())[0][0].size < 9
    shop.verified()
    shop = deck(tmp_path, "deck: poker", lines=30)
    shop.layout()
    [problem] = shop.problems
    assert (problem.code, problem.excerpt) == ("overflow", "  ace:")
    expected = (
        r"The card 'ace' is \d\d mm too tall for the deck 'pack' \(63 × 88 mm\), even at 8 pt"
    )
    assert re.match(expected, problem.message)


def test_a_deck_keeps_to_its_budget(tmp_path):
    shop = deck(tmp_path, "deck: a5, pages: 1", "ace, king")
    shop.layout()
    assert shop.messages == [
        "On A4 the deck 'pack' needs 2 sides, and 'pages' allows 1. There is no room for 'king'."
    ]


def test_a_piece_that_leaves_no_room_for_the_credit_is_refused(tmp_path):
    about = f"format: 1\ntitle: T\ncredit: {'Somebody ' * 300}"
    rules = "cards:\n" + bullets("ace", 1) + "sheets:\n  pack: {cards: [ace], deck: 180x230}"
    shop = Shop(tmp_path, rules, {"game.yaml": about})
    assert shop.press.sheet(shop.sheet) == {}
    assert "No card of the deck 'pack' fits on A4" in shop.messages[0]
