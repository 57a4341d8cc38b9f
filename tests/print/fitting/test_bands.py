"""Columns that the author places, the other papers, and type that grows."""

import pypdfium2
import pytest

from tests.print.presses import MM, Shop, bullets, grid, texts


def shop_of(project, cards, sheet, rules=""):
    return Shop(project, f"{rules}cards:\n{cards}sheets:\n  aid: {sheet}\n")


def band(*columns):
    return f"{{columns: [{', '.join(columns)}]}}"


def test_columns_share_the_page_by_their_widths_between_cards_that_flow(tmp_path):
    cards = "".join(bullets(id, 2) for id in ("top", "a", "b", "foot")) + bullets("c", 6)
    two = band("{title: Left, width: 3, cards: [a, b]}", "{width: 2, cards: c}")
    shop = shop_of(tmp_path, cards, f"{{cards: [top, {two}, foot], type_size: 9}}")
    [[top, a, b, c, foot]] = shop.cards_on(shop.layout())
    # 194 mm, less a gap of 3, in fifths.
    assert (a.x, a.width, c.x, c.width) == pytest.approx((8, 114.6, 125.6, 76.4))
    assert top.y < a.y == c.y < b.y < foot.y
    assert b.y + b.room == pytest.approx(c.y + c.room)
    shop.verified()


def test_long_columns_go_on_under_their_titles(tmp_path):
    cards = bullets("a", 75) + bullets("b", 75) + bullets("c", 1)
    three = band("{title: Ours, cards: a}", "{title: Theirs, cards: b}", "{title: Few, cards: c}")
    shop = shop_of(tmp_path, cards, f"{{cards: [{three}], type_size: 9}}")
    _, second = texts(shop.verified())
    assert "Ours" in second
    assert "Theirs" in second
    assert "Few" not in second
    assert second.count("(continued)") == 2


def test_in_large_print_columns_stand_one_under_another(tmp_path):
    two = band("{title: Ours, cards: a}", "{title: Theirs, cards: b}")
    shop = shop_of(tmp_path, bullets("a", 1) + bullets("b", 1), f"{{cards: [{two}]}}")
    [[a, b]] = shop.cards_on(shop.layout(large=True))
    assert (a.width, b.width) == (194, 194)
    assert a.y < b.y
    shop.verified(large=True)


def test_a_card_too_wide_for_its_column_stays_there_and_is_named(tmp_path):
    cards = "  wide: {body: [{rule: wide}]}\n" + bullets("a", 1)
    two = band("{cards: wide}", "{cards: a, width: 3}")
    shop = shop_of(tmp_path, cards, f"{{cards: [{two}]}}", f"rules:\n{grid('wide', 9)}")
    shop.layout()
    [message] = shop.messages
    assert message.startswith(
        "The card 'wide' does not fit its column in the sheet 'aid', even at 8"
    )
    assert "give the column more 'width'" in message


def test_a_band_over_the_budget_names_its_cards(tmp_path):
    two = band("{title: Ours, cards: [a, b]}", "{cards: c}")
    cards = bullets("a", 45) + bullets("b", 45) + bullets("c", 1)
    shop = shop_of(tmp_path, cards, f"{{cards: [{two}], pages: 1, type_size: 8}}")
    shop.layout()
    [message] = shop.messages
    assert "needs 2 sides" in message
    assert "with 'b'." in message


def test_only_the_papers_and_inks_that_are_asked_for_are_printed(tmp_path):
    shop = shop_of(tmp_path, bullets("a", 1), "{cards: [a], papers: [A5, tabloid], mono: no}")
    files = shop.press.sheet(shop.sheet)
    assert set(files) == {f"demo/print/aid{end}" for end in ("-a5.pdf", "-tabloid.pdf", ".png")}
    for paper, size in (("a5", (148, 210)), ("tabloid", (11 * 25.4, 17 * 25.4))):
        page = pypdfium2.PdfDocument(files[f"demo/print/aid-{paper}.pdf"])[0]
        assert [side / MM for side in page.get_size()] == pytest.approx(size, abs=0.1)


def test_six_columns_keep_inside_the_margins_of_every_paper(tmp_path):
    cards = "".join(bullets(id, 1) for id in "abcdef")
    papers = "a4, letter, a3, a5, legal, tabloid"
    sheet = f"cards: [a, b, c, d, e, f], columns: 6, orientation: landscape, papers: [{papers}]"
    shop = shop_of(tmp_path, cards, f"{{{sheet}, type_size: 9}}")
    for paper in papers.split(", "):
        [placed] = shop.cards_on(layout := shop.layout(paper))
        assert len({each.x for each in placed}) == 6
        assert placed[0].x == pytest.approx(layout.width - placed[-1].x - placed[-1].width)
        assert placed[0].x >= 7


def sizes(shop, paper="a4"):
    return [{each.size for each in side} for side in shop.cards_on(shop.layout(paper))]


def test_spare_room_goes_to_larger_type_unless_the_size_is_given(tmp_path):
    shop = shop_of(tmp_path, bullets("a", 2), "{cards: [a], papers: [a4, a3]}")
    assert (sizes(shop), sizes(shop, "a3")) == ([{12}], [{16}])
    assert sizes(shop_of(tmp_path, bullets("a", 2), "{cards: [a], type_size: 9}")) == [{9}]


def test_type_grows_until_a_card_would_be_cut_and_a_later_side_stays_near_it(tmp_path):
    cards = bullets("a", 54) + bullets("b", 1)
    shop = shop_of(tmp_path, cards, "{cards: [a, new_page, b]}")
    [[full], [bare]] = sizes(shop)
    assert full > 9
    assert bare == full + 1.5
    larger = shop_of(tmp_path, cards, f"{{cards: [a], type_size: {full + 0.5}}}")
    assert len(larger.cards_on(larger.layout())[0]) == 2


def test_type_does_not_grow_a_table_out_of_its_column(tmp_path):
    cards, rules = "  wide: {body: [{rule: wide}]}\n", f"rules:\n{grid('wide', 8)}"
    shop = shop_of(tmp_path, cards, "{cards: [wide]}", rules)
    [[card]] = shop.cards_on(shop.layout())
    assert card.width == 95.5
    assert 9 < card.size < 12
    shop.verified()


def test_a_card_may_be_cut_in_two_columns_and_is_in_the_contents_once(tmp_path):
    two = band("{cards: [a, b]}", "{cards: b}")
    sheet = f"{{cards: [{two}{', new_page, a' * 3}], papers: a5, orientation: landscape}}"
    pages = texts(shop_of(tmp_path, bullets("a", 9) + bullets("b", 45), sheet).verified("a5"))
    assert len(pages) > 5
