import io
from dataclasses import replace

import fontpkg_source_sans_3
import pypdfium2
import pytest
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._g_l_y_f import Glyph

from refgen.engine import Engine
from refgen.markup.templates import Templates
from refgen.model.sheets import Deck, Edition
from tests.pango import needs_pango
from tests.support import HEAD, ROOT, game_model
from tests.verify.showcase import page_faults, pages_of, pdf_faults, pdf_of, sheet_of

pytestmark = needs_pango

RULES = """
rules:
  damage:
    inputs: {roll: 1..100}
    outputs: {turns: 1..99, crew: 1..99}
    text: |
      Roll once.

      Then mark the gun.
    table: |
      roll   | turns | crew
      1-50   | 11    | 41
      51-75  | 12    | 42
      76-100 | 13    | 43
"""
FONTS = fontpkg_source_sans_3.ROOT / "files"
CELL = "{{ words | words(medium) }}"


@pytest.fixture
def engine(tmp_path):
    return Engine(game_model(tmp_path, RULES))


def faults_with(engine, project, name, text):
    path = project / "templates" / name
    path.parent.mkdir(parents=True)
    path.write_text(text)
    sheet = sheet_of(engine.game)
    faults = pdf_faults(engine, sheet, pdf_of(engine, sheet, Templates(project)))
    return [f"{fault.code}: {fault.message}" for fault in faults]


def table_template(old, new):
    text = (ROOT / "templates/blocks/table.html").read_text()
    assert old in text
    return "blocks/table.html", text.replace(old, new)


def test_a_template_that_swaps_two_columns_is_named_by_card_row_and_column(engine, tmp_path):
    swapped = table_template(
        " in row %}", " in (row if scope == 'col' else (row[0], row[2], row[1])) %}"
    )
    assert faults_with(engine, tmp_path, *swapped) == [
        "mismatch: Page 1: Card 'damage' (Damage), block 1 (damage), row 1 ('1–50'), "
        "column 2 ('Turns'): prints '41', but for Roll 1 the engine gives '11'."
    ]


@pytest.mark.parametrize(
    ("style", "after", "why"),
    [
        ("display:inline-block; width:0.7em; overflow:hidden", "", "is cut off"),
        ("display:inline-block; height:0.7em; overflow:hidden", "", "is cut off"),
        ("position:relative; left:300mm", "", "runs off the page"),
        ("position:relative; top:-1.3em", "", "overlaps '41'"),
        (
            "",
            "position:absolute; margin-left:-2em; width:3em; height:1.2em; background:white",
            "is covered",
        ),
        (
            "",
            "position:absolute; margin:0.6em -2em; width:3em; height:0.15em; background:white",
            "is covered",
        ),
        ("color:white; background:white", "", "too like its background"),
        ("color:#ddd", "", "too like its background"),
        ("opacity:0.05", "", "leaves no ink"),
        ("font-size:7.5pt", "", "is 7.5 pt, under the floor of 8 pt"),
        ("position:relative; left:-35mm", "", "lies outside its column"),
        ("position:relative; left:30mm", "", "lies outside its column"),
        ("position:relative; top:30mm", "", "lies outside its row"),
        ("display:inline-block; transform:scaleX(-1)", "", "is mirrored"),
    ],
)
def test_the_right_text_must_also_be_legible(engine, tmp_path, style, after, why):
    spoilt = f'<span style="{style}">42</span><span style="{after}"></span>'
    template = table_template(
        CELL, f"{{% if words == '42' %}}{spoilt}{{% else %}}{CELL}{{% endif %}}"
    )
    faults = faults_with(engine, tmp_path, *template)
    assert any(
        f.startswith("illegible: Page 1, card 'Damage': '42'") and why in f for f in faults
    ), faults


@pytest.mark.parametrize(
    ("css", "why"),
    [
        (
            "section { margin-top: 4em } p + p { position: relative; top: -4em }",
            "which it should follow",
        ),
        (
            '.page-foot::after { content: "0"; position: fixed; left: 40mm; top: 37mm }',
            "inside a table",
        ),
        ('.page-foot::after { content: "0"; position: fixed; left: 60mm; top: 27mm }', "on a card"),
        ('td::after { content: "0" }', "prints '110'"),
        ("td { color: white }", "Page 1 has 3 more like these."),
        (".page-foot { display: none }", "should carry 'Page 1 of 1'"),
    ],
)
def test_an_authors_css_is_held_to_the_same_proof(engine, tmp_path, css, why):
    faults = faults_with(engine, tmp_path, "custom.css", css)
    assert any(why in fault for fault in faults), faults


def test_a_digit_that_the_font_leaves_blank_is_caught(tmp_path):
    font, data = TTFont(FONTS / "SourceSans3[wght].ttf"), io.BytesIO()
    for table in ("gvar", "fvar", "avar", "HVAR", "MVAR", "GSUB", "GPOS", "GDEF"):
        del font[table]
    font["glyf"][font.getBestCmap()[ord("7")]] = Glyph()
    font.save(data)
    files = {"game.yaml": HEAD + "fonts: {regular: demo.ttf}\n", "demo.ttf": data.getvalue()}
    engine = Engine(game_model(tmp_path, "cards: {odd: {body: [Roll 172 dice.]}}", files))
    sheet = sheet_of(engine.game)
    faults = pdf_faults(engine, sheet, pdf_of(engine, sheet, Templates(tmp_path)))
    assert any("'Roll 172 dice.' leaves no ink for '7'" in fault.message for fault in faults)


def test_a_covered_dash_is_caught(tmp_path):
    engine = Engine(game_model(tmp_path, "cards: {odd: {body: [Add *–* it.]}}"))
    faults = faults_with(engine, tmp_path, "custom.css", "em { color: white; font-weight: 200 }")
    assert any("'–' is covered" in fault for fault in faults), faults


def test_a_clean_sheet_raises_no_alarm_but_the_wrong_file_does(showcase, showcase_project):
    game = showcase.game
    sheet = sheet_of(game)
    data = pdf_of(showcase, sheet, Templates(showcase_project))

    def messages(sheet, data, **edition):
        return [fault.message for fault in pdf_faults(showcase, sheet, data, **edition)]

    assert messages(sheet, data) == []
    assert "Page 1 is 210 by 297 mm, which is not letter." in messages(
        sheet, data, edition=Edition("letter")
    )
    assert any(
        "floor of 14 pt" in m for m in messages(sheet, data, edition=Edition("a4", large=True))
    )
    assert messages(replace(sheet, pages=1), data) == [
        "This has 2 pages, and the sheet may have 1."
    ]
    assert any(
        "'Volleys', which does not belong" in m for m in messages(sheet_of(game, "guns"), data)
    )
    assert messages(sheet, data[:1000]) == ["This cannot be opened as a PDF."]
    document, shortened = pypdfium2.PdfDocument(data), io.BytesIO()
    document.del_page(1)
    document.save(shortened)
    assert any(message.endswith("is missing.") for message in messages(sheet, shortened.getvalue()))


def test_a_card_that_is_cut_and_folded_is_read_as_one(tmp_path):
    def engine_with(last):
        rows = "".join(f"\n      {n} | {last if n == 260 else 1000 + n}" for n in range(1, 261))
        rules = (
            "cards: {long: {body: [Roll first., {rule: serial}]}}\n"
            "rules:\n  serial:\n    inputs: {roll: 1..260}\n    outputs: {unit: integer}\n"
            f"    table: |\n      roll | unit{rows}\n"
        )
        return Engine(game_model(tmp_path, rules))

    engine = engine_with(7)
    sheet = sheet_of(engine.game, columns=3)
    data = pdf_of(engine, sheet, Templates(tmp_path))
    assert "(continued)" in pypdfium2.PdfDocument(data)[0].get_textpage().get_text_range()
    assert pdf_faults(engine, sheet, data) == []
    assert any("row 260 ('260')" in f.message for f in pdf_faults(engine_with(8), sheet, data))


def test_the_contents_list_must_give_each_cards_page(tmp_path):
    cards = "".join(f"\n  c{n}: {{body: [Words.]}}" for n in range(6))
    engine = Engine(game_model(tmp_path, f"cards:{cards}\n"))
    sheet = sheet_of(engine.game, *[id for n in range(6) for id in (f"c{n}", "new_page")][:-1])
    assert pdf_faults(engine, sheet, pdf_of(engine, sheet, Templates(tmp_path))) == []
    text = (ROOT / "templates/print/contents.html").read_text()
    path = tmp_path / "templates/print/contents.html"
    path.parent.mkdir(parents=True)
    path.write_text(text.replace("{{ page }}", "{{ 9 if card.id == 'c3' else page }}"))
    (fault,) = pdf_faults(engine, sheet, pdf_of(engine, sheet, Templates(tmp_path)))
    assert fault.message.startswith("The contents list has 'c3 9', but 'c3' is on page")


def test_icons_marks_lists_and_other_scripts_come_back_from_a_deck(tmp_path):
    rules = """
    cards:
      front:
        notes: {a: One., b: Two., c: Three., d: Four., e: Five.}
        body:
          - |
            :tank: Оборона και ﬁre: ~~three or more~~ [jumpy gypsy](https://example.org)
            4 ^a ^b ^c ^d ^e for each :tank: in a well-known place.

            1. First

               - nested

               and after it.
            2. Second

            | Unit | Cost |
            |---|---|
            | :tank: | |
      back: {body: [Turn over.]}
    """
    lettering = '<text y="7" font-size="5">T</text>'
    tank = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{lettering}</svg>'
    engine = Engine(game_model(tmp_path, rules, {"icons/tank.svg": tank}))
    sheet = sheet_of(engine.game, "front", "front", deck=Deck(63, 88, {"front": "back"}, (0, 0)))
    assert pdf_faults(engine, sheet, pdf_of(engine, sheet, Templates(tmp_path))) == []
    assert (
        page_faults(engine, "demo/front.html", pages_of(engine.game, tmp_path)["demo/front.html"])
        == []
    )


def test_the_page_number_does_not_pass_for_the_version(tmp_path):
    about = {"game.yaml": "format: 1\ntitle: Test game\nversion: 1\n"}
    engine = Engine(game_model(tmp_path, "cards: {only: {body: [Words.]}}", about))
    sheet = sheet_of(engine.game)
    assert pdf_faults(engine, sheet, pdf_of(engine, sheet, Templates(tmp_path))) == []
    path = tmp_path / "templates/print/head.html"
    path.parent.mkdir(parents=True)
    path.write_text("<p>Test game, version 7</p>")
    (fault,) = pdf_faults(engine, sheet, pdf_of(engine, sheet, Templates(tmp_path)))
    assert fault.message == "Page 1 should carry '1' in its head or foot."
