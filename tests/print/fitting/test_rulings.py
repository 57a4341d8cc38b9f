"""A side says each ruling and its fingerprint once."""

import re

from tests.print.presses import Shop, bullets, texts

RULINGS = """
rulings:
  fog: {text: Fog is night. ^ice, why: One chart says so.}
  ice: Ice is land.
  mud: Mud is marsh.
"""


def test_each_side_has_once_the_rulings_that_it_cites_and_one_fingerprint(tmp_path):
    cards = "cards: {a: {body: A ^fog}, b: {body: B ^fog}, c: {body: C ^ice}}\n"
    shop = Shop(tmp_path, RULINGS + cards + "sheets: {aid: {cards: [a, b, new_page, c]}}")
    words = ("Fog is night", "Ice is land", "Mud", "One chart", "Data ")
    counts = [[page.count(each) for each in words] for page in texts(shop.verified())]
    assert counts == [[1, 1, 0, 0, 1], [0, 1, 0, 0, 1]]


def test_a_card_that_is_cut_has_each_ruling_on_the_side_that_marks_it(tmp_path):
    card = bullets("a", 70).replace("line 1\n", "line 1 ^fog\n").replace("line 70", "line 70 ^mud")
    shop = Shop(tmp_path, f"{RULINGS}cards:\n{card}sheets: {{aid: {{cards: [a], columns: 1}}}}")
    first, second = texts(shop.verified())
    assert "Fog is" in first
    assert "Ice is" in first
    assert "Mud" not in first
    assert "Mud is" in second
    assert "Fog" not in second


def test_rulings_that_would_fill_a_side_stay_on_their_card_and_are_cut_with_it(tmp_path):
    rulings = "".join(f"  r{n}: {'Long words. ' * 25}\n" for n in range(25))
    marks = " ".join(f"Word ^r{n}" for n in range(25))
    sheet = "sheets: {aid: {cards: [a], papers: a5, type_size: 9}}"
    shop = Shop(tmp_path, f"rulings:\n{rulings}cards: {{a: {{body: {marks}}}}}\n{sheet}")
    pages = texts(shop.verified("a5"))
    assert len(pages) > 1
    assert "(continued)" in pages[1]


def test_a_card_in_a_deck_keeps_its_rulings_its_fingerprint_and_the_games_name(tmp_path):
    deck = "cards: {a: {body: A ^mud}}\nsheets: {aid: {deck: poker, cards: [a, a]}}"
    [page] = texts(Shop(tmp_path, RULINGS + deck).verified())
    assert len(re.findall("Mud is marsh. Data [0-9a-f]{7} Test game", page)) == 2
