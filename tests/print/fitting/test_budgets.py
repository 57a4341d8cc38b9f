"""Budgets, type sizes and cards that do not fit."""

import re

import pytest

from refgen.print.fitting.measurer import type_sizes
from tests.print.presses import Shop, bullets, grid, table, where


def sheet(options, cards):
    return f"sheets:\n  aid: {{cards: [{cards}], {options}}}\n"


def lists(tmp_path, lines, options):
    cards = "cards:\n" + bullets("early", lines) + bullets("late", lines)
    return Shop(tmp_path, cards + sheet(f"columns: 1, {options}", "early, late"))


def sizes(shop, layout):
    return [[card.size for card in side] for side in shop.cards_on(layout)]


def millimetres(message):
    return int(re.search(r"(\d+) mm", message)[1])


def test_type_shrinks_by_half_points_and_ends_on_the_floor():
    assert type_sizes(9, 8) == [9, 8.5, 8]
    assert type_sizes(9, 8.2) == [9, 8.5, 8.2]
    assert type_sizes(8, 8) == [8]


def test_type_shrinks_only_for_a_budget_and_only_as_far_as_each_paper_needs(tmp_path):
    free = lists(tmp_path, 29, "type_size: 9")
    assert sizes(free, free.layout("letter")) == [[9], [9]]
    tight = lists(tmp_path, 29, "pages: 1")
    [[a4, _]], [[letter, _]] = (sizes(tight, tight.layout(paper)) for paper in ("a4", "letter"))
    assert 8 <= letter < a4 <= 9
    tight.verified("letter")


def test_a_sheet_over_its_budget_at_the_floor_names_the_card_and_the_length(tmp_path):
    over = {}
    for lines in (40, 45):
        shop = lists(tmp_path, lines, "pages: 1")
        assert sizes(shop, shop.layout()) == [[8], [8]]
        [problem] = shop.problems
        assert (problem.code, problem.excerpt.split(":")[0]) == ("overflow", "  aid")
        assert re.sub(r"\d+ mm", "N mm", problem.message) == (
            "On A4 the sheet 'aid' needs 2 sides even at 8 pt, and 'pages' allows 1. It runs over "
            "by N mm of column, with 'late'. Raise 'pages', shorten or move a card, or lower "
            "'min_type_size'."
        )
        over[lines] = millimetres(problem.message)
    data = shop.pdf()
    line = where(data, 0, "early line 2")[1] - where(data, 0, "early line 1")[1]
    assert over[45] - over[40] == pytest.approx(10 * line, abs=1)


def test_the_author_may_lower_the_floor(tmp_path):
    shop = lists(tmp_path, 40, "pages: 1, min_type_size: 6")
    [[size, _]] = sizes(shop, shop.layout())
    assert 6 <= size < 8
    assert shop.messages == []


def test_a_table_too_wide_for_its_column_goes_across_the_page(tmp_path):
    shop = Shop(tmp_path, "rules:\n" + grid("broad", 14) + table("small", 2))
    [[broad, small]] = shop.cards_on(shop.layout())
    assert (broad.width, broad.size, small.width) == (194, small.size, 95.5)
    shop.verified()


def test_across_the_page_its_own_type_shrinks(tmp_path):
    shop = Shop(tmp_path, "rules:\n" + grid("broad", 23) + table("small", 2))
    [[broad, small]] = shop.cards_on(shop.layout())
    assert 8 <= broad.size < small.size == 9
    assert shop.messages == []


def test_a_table_too_wide_for_the_page_is_an_overflow_that_landscape_mends(tmp_path):
    shop = Shop(tmp_path, "rules:\n" + grid("broad", 28))
    shop.layout()
    [problem] = shop.problems
    assert problem.code == "overflow"
    assert problem.message.startswith(
        "The card 'broad' does not fit the sheet 'quick-reference', even across the page at 8 pt"
    )
    # Each column is four digits of 0.5 em and 0.7 em of padding, and the card has 190 mm inside.
    assert millimetres(problem.message) == pytest.approx(29 * 2.7 * 8 / 72 * 25.4 - 190, abs=5)
    turned = Shop(
        tmp_path, "rules:\n" + grid("broad", 28) + sheet("orientation: landscape", "broad")
    )
    layout = turned.layout()
    assert (layout.width, layout.height, turned.messages) == (297, 210, [])


def test_a_paragraph_taller_than_a_side_is_an_overflow(tmp_path):
    shop = Shop(tmp_path, "cards:\n  essay:\n    body:\n      - |\n" + "        word\\\n" * 90)
    shop.layout()
    [message] = shop.messages
    assert re.search(r"'essay' .* a paragraph, row or picture in it is \d+ mm taller", message)


def test_three_columns_and_a_wide_card(tmp_path):
    cards = bullets("top", 1, "wide: yes") + "".join(bullets(id, 3) for id in "abc")
    shop = Shop(tmp_path, "cards:\n" + cards + sheet("columns: 3", "top, a, b, c"))
    [[top, *others]] = shop.cards_on(shop.layout())
    assert (top.x, top.width) == (8, 194)
    assert [each.x for each in others] == pytest.approx([8, 8 + 197 / 3, 8 + 2 * 197 / 3])


def test_large_print_is_large_throughout_and_has_no_budget(tmp_path):
    shop = lists(tmp_path, 20, "pages: 1, large_print: yes")
    layout = shop.layout(large=True)
    assert sizes(shop, layout) == [[16], [16]]
    assert min(each.size for each in layout.settings) == 14
    shop.verified(large=True)


def test_a_continuation_that_comes_out_taller_than_reckoned_is_packed_again(tmp_path):
    css = ".continued { display: block; height: 40mm }"
    rules = "cards:\n" + bullets("long", 70) + bullets("next", 3)
    shop = Shop(tmp_path, rules, templates={"custom.css": css})
    shop.pdf()
    assert "past its foot" in shop.messages[0]
    shop = Shop(tmp_path, rules)
    assert len(shop.press.sheet(shop.sheet)) == 5
    assert shop.messages == []


def test_a_credit_that_fills_the_side_is_refused(tmp_path):
    about = f"format: 1\ntitle: T\ncredit: {'Somebody ' * 900}"
    shop = Shop(tmp_path, "cards:\n" + bullets("only", 1), {"game.yaml": about})
    assert shop.press.sheet(shop.sheet) == {}
    assert shop.messages == [
        "The page's head and foot take over half of a side. Shorten the credit."
    ]


def test_the_blame_falls_on_the_smallest_spill_not_on_the_cards_after_new_page(tmp_path):
    cards = "cards:\n" + bullets("front", 65) + bullets("spill", 3) + bullets("back", 40)
    shop = Shop(
        tmp_path,
        cards + sheet("columns: 1, pages: 2, type_size: 8", "front, spill, new_page, back"),
    )
    shop.layout()
    [message] = shop.messages
    assert "with 'spill'." in message
    assert millimetres(message) < 25


def test_more_new_pages_than_the_budget_allows_are_named_as_the_cause(tmp_path):
    shop = Shop(tmp_path, "cards:\n" + bullets("a", 1) + sheet("pages: 1", "a, new_page, a"))
    shop.layout()
    assert "Its 'new_page' entries alone make 2." in shop.messages[0]


TALL_HEAD = {
    "print/head.html": '<div style="height: {{ 40 if page == 1 else 0 }}mm"></div>'
    '{% include "refgen/print/head.html" %}'
}


def test_a_taller_head_takes_room_from_the_first_side_alone(tmp_path):
    cards = "cards:\n" + bullets("early", 58) + bullets("late", 58)
    shop = Shop(tmp_path, cards + sheet("columns: 1, type_size: 9", "early, late"), None, TALL_HEAD)
    first, second, third = shop.cards_on(shop.layout())
    assert [each.id for each in (*first, *second, *third)] == ["early", "early", "late"]
    assert first[0].y - third[0].y == pytest.approx(40)
    shop.verified()


def test_backs_stay_behind_their_fronts_under_a_taller_head(tmp_path):
    deck = sheet("deck: poker, backs: {a: a}", "a")
    shop = Shop(tmp_path, "cards:\n" + bullets("a", 1) + deck, None, TALL_HEAD)
    [front], [back] = shop.cards_on(shop.layout())
    assert front.y == back.y > 55
    shop.verified()
