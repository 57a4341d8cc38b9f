"""What a sheet's PDFs hold."""

import ctypes
import re
import time
from dataclasses import replace
from io import BytesIO

import pypdfium2
import pytest
from PIL import Image, ImageChops
from pypdfium2 import raw

from refgen.language.catalogue import ENGLISH
from refgen.plan.fingerprints import fingerprints
from refgen.print.cutting import setting_of
from refgen.print.placing.layout import Side
from refgen.print.placing.pieces import CardPiece, Placed
from tests.print.presses import MM, Shop, bullets, picture, table, texts, where

ABOUT = """
format: 1
title: Test game
edition: Third rules
version: 4.10
date: 2031-05-06
credit: By Ada Author
language: en-GB
"""
RULES = """
rulings: {tie: Ties go to the defender.}
cards:
  first:
    colour: red
    body: ["Ties^tie and [more](https://example.org/rules). :flag:"]
  second: {title: Second, body: ["![Map](map.png)"]}
sheets:
  aid: {title: Player aid, cards: [first, new_page, second]}
"""
FLAG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">
<path d="M0 0h9v9z" fill="red"/></svg>"""


def shop_in(project):
    Image.new("RGB", (40, 20), "#9fd").save(map := BytesIO(), "PNG")
    return Shop(
        project, RULES, {"game.yaml": ABOUT, "icons/flag.svg": FLAG, "map.png": map.getvalue()}
    )


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return shop_in(tmp_path_factory.mktemp("sheet"))


@pytest.fixture(scope="module")
def files(shop):
    files = {
        name.removeprefix("demo/print/"): data
        for name, data in shop.press.sheet(shop.sheet).items()
    }
    assert shop.messages == []
    return files


def test_there_are_two_papers_in_two_inks_and_a_picture(files):
    assert Image.open(BytesIO(files["aid.png"])).height == pytest.approx(840, abs=1)
    sizes = {
        name: tuple(round(each / MM) for each in pypdfium2.PdfDocument(data)[0].get_size())
        for name, data in files.items()
        if name.endswith(".pdf")
    }
    assert sizes == {
        "aid-a4.pdf": (210, 297),
        "aid-a4-mono.pdf": (210, 297),
        "aid-letter.pdf": (216, 279),
        "aid-letter-mono.pdf": (216, 279),
    }


def test_every_side_says_what_it_is(shop, files):
    fingerprint = fingerprints(shop.game).sheet(shop.sheet)
    first, second = texts(files["aid-letter.pdf"])
    for number, text in enumerate((first, second), 1):
        about = "Test game", "Player aid", "Third rules", "4.10", "2031-05-06", "By Ada Author"
        assert all(words in text for words in (*about, fingerprint, f"Page {number} of 2"))
    assert ("Second" in first, "Second" in second) == (False, True)


@pytest.mark.parametrize("name", ["aid-a4.pdf", "aid-letter.pdf"])
def test_seven_millimetres_are_left_bare(files, name):
    page = picture(files[name], scale=2)
    left, top, right, bottom = ImageChops.invert(page).getbbox()
    assert min(left, top, page.width - right, page.height - bottom) / 2 / MM >= 7


def test_the_mono_edition_has_no_colour_and_a_light_band(files):
    def has_colour(page):
        red, green, blue = page.split()
        return any(ImageChops.difference(red, other).getbbox() for other in (green, blue))

    for page in (0, 1):
        assert has_colour(picture(files["aid-a4.pdf"], page))
        assert not has_colour(picture(files["aid-a4-mono.pdf"], page))
    x, y = where(files["aid-a4-mono.pdf"], 0, "First")
    in_band = round((x + 40) * MM), round((y + 2) * MM)
    assert picture(files["aid-a4.pdf"]).getpixel(in_band) == (0xAD, 0x2A, 0x22)
    assert min(picture(files["aid-a4-mono.pdf"]).getpixel(in_band)) > 200


def test_a_pdf_is_tagged_titled_and_bookmarked(files):
    pdf = pypdfium2.PdfDocument(files["aid-a4.pdf"])
    language = ctypes.create_string_buffer(32)
    raw.FPDFCatalog_GetLanguage(pdf, ctypes.cast(language, ctypes.POINTER(ctypes.c_ushort)), 32)
    assert language.raw.decode("utf-16-le").rstrip("\0") == "en-GB"
    assert pdf.is_tagged()
    assert pdf.get_metadata_value("Title") == "Test game: Player aid"
    assert [(b.level, b.get_title(), b.get_dest().get_index()) for b in pdf.get_toc()] == [
        (0, "Test game · Player aid", 0),
        (1, "First", 0),
        (1, "Second", 1),
    ]


def test_every_font_is_embedded(files):
    page = pypdfium2.PdfDocument(files["aid-letter-mono.pdf"])[0]
    words = list(page.get_objects([raw.FPDF_PAGEOBJ_TEXT]))
    assert {raw.FPDFFont_GetIsEmbedded(raw.FPDFTextObj_GetFont(each)) for each in words} == {1}


def links(data, number):
    """Where each link on a page leads: a page's number, or an address."""
    pdf = pypdfium2.PdfDocument(data)
    page, position, link, found = pdf[number], ctypes.c_int(), raw.FPDF_LINK(), []
    while raw.FPDFLink_Enumerate(page, position, link):
        if destination := raw.FPDFLink_GetDest(pdf, link):
            found.append(raw.FPDFDest_GetDestPageIndex(pdf, destination) + 1)
        else:
            address = ctypes.create_string_buffer(200)
            raw.FPDFAction_GetURIPath(pdf, raw.FPDFLink_GetAction(link), address, 200)
            found.append(address.value.decode())
    return found


def test_links_lead_to_the_ruling_and_the_web(files):
    assert links(files["aid-a4.pdf"], 0) == [1, "https://example.org/rules"]


def test_the_same_input_gives_the_same_bytes_in_another_folder_and_year(
    files, tmp_path, monkeypatch
):
    monkeypatch.setattr(time, "time", lambda: 3e9)
    assert shop_in(tmp_path).pdf("letter", mono=True) == files["aid-letter-mono.pdf"]


def test_the_bytes_are_steady_without_harfbuzz_subset_too(tmp_path, monkeypatch):
    monkeypatch.setattr("weasyprint.pdf.fonts.harfbuzz_subset", None)
    made = []
    for moment in (2e9, 3e9):
        monkeypatch.setattr(time, "time", lambda moment=moment: moment)
        css = {"custom.css": "* { font-weight: 400 !important }"}
        shop = Shop(tmp_path, "cards:\n" + bullets("only", 1), templates=css)
        made.append(shop.pdf())
        assert shop.messages == []
    assert made[0] == made[1]


def test_a_tall_card_continues_under_its_title_and_header(tmp_path):
    words = "Something that takes up most of a column"
    [text] = texts(Shop(tmp_path, "rules:\n" + table("events", 70, words)).verified())
    assert (text.count("Events (continued)"), text.count("Roll Event")) == (1, 2)
    assert re.findall(rf"{words} (\d+)", text) == [str(roll) for roll in range(1, 71)]


def test_a_numbered_list_counts_on_in_the_next_column(tmp_path):
    steps = "".join(f"        {number}. Step {number}\n" for number in range(1, 81))
    [text] = texts(Shop(tmp_path, f"cards:\n  steps:\n    body:\n      - |\n{steps}").verified())
    assert "(continued)" in text
    assert re.findall(r"(\d+)\.", text) == [str(number) for number in range(1, 81)]


def test_a_long_thin_table_folds_and_what_follows_is_under_it(tmp_path):
    card = "cards:\n  thin: {body: [{rule: thin}, Afterwards]}\n"
    data = Shop(tmp_path, "rules:\n" + table("thin", 20, "A place called") + card).verified()
    top, middle, end = (where(data, 0, f"called {roll}") for roll in (1, 11, 20))
    assert middle[1] == pytest.approx(top[1])
    assert middle[0] > top[0] + 40
    assert where(data, 0, "Afterwards")[1] > end[1] + 3


def test_a_sheet_of_five_sides_opens_with_contents_and_one_of_four_does_not(tmp_path):
    def shop(ids):
        sheet = f"sheets:\n  aid: {{cards: [{', new_page, '.join(ids)}]}}\n"
        return Shop(tmp_path, "cards:\n" + "".join(bullets(id, 1) for id in ids) + sheet)

    assert "Contents" not in texts(shop(["ant", "bee", "cat", "dog"]).pdf())[0]
    data = shop(["ant", "bee", "cat", "dog", "eel"]).verified()
    assert "Contents Ant 1 Bee 2 Cat 3 Dog 4 Eel 5" in texts(data)[0]
    assert links(data, 0) == [1, 2, 3, 4, 5]


MAP = """
types:
  way: {fields: {path: list of hex}}
rules:
  walk:
    inputs: {board: {hex_tags: [woods]}, start: hex}
    outputs: {ways: list of way}
    move:
      from: start
      clauses: [{text: Go one hex., longest: 1}]
cards:
  map:
    body:
      - diagram: {rule: walk, given: {start: B2, board: {size: [COLUMNS, 3]}}}
"""


@pytest.mark.parametrize(("columns", "beside"), [(3, True), (9, False)])
def test_a_diagrams_key_stands_beside_it_or_takes_the_whole_width(tmp_path, columns, beside):
    data = Shop(tmp_path, MAP.replace("COLUMNS", str(columns))).pdf()
    assert (where(data, 0, "May end")[0] > 25) == beside


def test_a_range_is_not_broken_at_its_dash(tmp_path):
    rule = "rules:\n  a:\n    inputs: {roll: 1..99}\n    outputs: {event: text}\n    table: |\n"
    rows = f"      roll | event\n      1-50 | {'word ' * 80}\n      51-99 | Nothing\n"
    data = Shop(tmp_path, rule + rows).pdf()
    assert where(data, 0, "51")[1] == where(data, 0, "99")[1]


def test_a_continued_title_of_any_length_is_whole_and_as_tall_as_reckoned(tmp_path):
    titles = [f"A title of just about a line, {'i' * extra} long" for extra in range(1, 60, 2)]
    cards = "".join(
        f"  c{n}: {{title: '{title}', ref: 4.2, revision: 3, body: [One, Two]}}\n"
        for n, title in enumerate(titles)
    )
    shop = Shop(tmp_path, "cards:\n" + cards)
    blank = replace(shop.layout(), sides=[])
    whole = [card for side in shop.cards_on(shop.layout()) for card in side]
    measured = shop.press.typesetter.measure(whole, blank)
    pieces = [half for card in measured for half in CardPiece(card).cut_at(card.cuts[0])]
    sides = [Side([setting_of(Placed(piece, 0, 0), 9, 9, 0, ENGLISH)]) for piece in pieces]
    data, outcomes = shop.press.typesetter.pdf(replace(blank, sides=sides))
    for piece, text, outcome in zip(pieces, texts(data), outcomes, strict=True):
        words = [*shop.game.cards[piece.card.id].title.split(), "§4.2", "rev. 3"]
        assert ("(continued)" in text) == bool(piece.start)
        assert all(word in text for word in words), text
        assert outcome.height <= piece.height + 1, text


def test_a_continued_card_with_numbers_in_its_titles_is_verified(tmp_path):
    rule = table("events", 70, "Something long enough not to fold").replace(
        ":\n", ":\n    ref: 7\n", 1
    )
    card = "cards:\n  a: {title: Table 1, ref: 4.2, revision: 3, body: [{rule: events}]}\n"
    [text] = texts(Shop(tmp_path, "rules:\n" + rule + card).verified())
    assert text.count("(continued)") == 2


def test_a_note_mark_that_stands_alone_is_verified(tmp_path):
    cells = "| Unit | Note |\\n|---|---|\\n| Rifle | ^night |"
    body = f'["{cells}", Fire., ^night, "[R2](https://example.org) is a link."]'
    rules = f"rulings: {{night: It halves the range.}}\ncards: {{a: {{body: {body}}}}}"
    assert texts(Shop(tmp_path, rules).verified())[0].count("R1") == 3
