from datetime import date, time
from fractions import Fraction

import pytest

import refgen
from refgen import limits
from tests.loader.cases import said_of
from tests.support import write_game
from tests.tables.books import ods, ods_cell, parts_of, xlsx, zipped

RULE = "rules:\n  hit: {{inputs: {{{}}}, outputs: {{{}}}, table: '{}'}}"
HITS = [["Roll", "Hits"], ["1-4", 0], [5, 1], [6.0, 2]]
SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def game(tmp_path):
    def folder(data, name="hits.xlsx", inputs="roll: d6", outputs="hits: number"):
        files = {name.partition("#")[0]: data}
        return write_game(tmp_path, RULE.format(inputs, outputs, name), files)

    return folder


def hits(folder):
    loaded = refgen.load(folder)
    return [loaded.evaluate("hit", {"roll": roll}).outputs["hits"] for roll in range(1, 7)]


def test_the_first_sheet_or_the_named_one(game):
    data = xlsx(
        {"Fire": HITS, "Close combat": [["Melee"], [], ["Roll", "Hits"], ["1-6", 0.1 + 0.2]]}
    )
    assert hits(game(data)) == [0, 0, 0, 0, 1, 2]
    assert hits(game(data, "hits.xlsx#close Combat")) == [Fraction(3, 10)] * 6
    assert said_of(game(data, "hits.xlsx#Fyre")) == [
        "rules.yaml:2:62: error: hits.xlsx has no sheet 'Fyre'. Did you mean 'Fire'? [table]"
    ]


def test_a_first_sheet_that_is_no_table(game):
    (said,) = said_of(game(xlsx({"Read me": [["By our club"], ["May"]], "Fire": HITS})))
    assert said.startswith("hits.xlsx#Read me:1:1: error: No row of this sheet names roll or hits.")


def test_a_hidden_sheet_is_not_the_first(game):
    def hide(sheet):
        sheet.sheet_state = "hidden"
        sheet.parent.active = 1

    assert hits(game(xlsx({"Old": [["x"]], "New": HITS}, change=hide))) == [0, 0, 0, 0, 1, 2]


def test_merged_cells_in_the_header_the_inputs_and_the_results(game):
    rows = [
        [None, "Losses by roll"],
        [None, "Side", "Roll", "Lost"],
        [None, None, None, "Men", "Guns"],
        [None, "Red", 1, 3],
        [None, None, 2, 1, 0],
        [None, "Blue", "any", None, 2],
        [None, "Guns are lost first."],
    ]
    merges = ["B1:E1", "B2:B3", "C2:C3", "D2:E2", "B4:B5", "D4:E4", "D5:D6", "B7:E7"]
    folder = game(
        xlsx({"A": rows}, merges), "hits.xlsx", "side: text, roll: d2", "men: 0..3, guns: 0..3"
    )
    loaded = refgen.load(folder)
    cases = [("Red", 1), ("Red", 2), ("Blue", 1)]
    found = [loaded.evaluate("hit", {"side": s, "roll": r}).outputs for s, r in cases]
    assert found == [{"men": 3, "guns": 3}, {"men": 1, "guns": 0}, {"men": 1, "guns": 2}]


def test_an_ods_file_with_merged_and_repeated_cells(game):
    two = ods_cell(2, 'office:value-type="float" office:value="2" table:number-rows-spanned="2"')
    rest = '<table:table-cell table:number-columns-repeated="16000"/>'
    rows = [
        ["Roll", "Hits", rest],
        ["1-2", "0"],
        ["3-5", two],
        ["6", "<table:covered-table-cell/>"],
    ]
    assert hits(game(ods(rows), "hits.ods")) == [0, 0, 2, 2, 2, 2]


def test_a_percentage_is_read_as_it_shows(game):
    def as_percent(sheet):
        sheet["B2"].number_format = "0.0%"

    data = xlsx({"A": [["Roll", "Hits"], ["1-5", 0.075], [6, 0.075]]}, change=as_percent)
    assert hits(game(data, outputs="hits: text"))[4:] == ["7.5%", "0.075"]


def test_dates_and_times_are_named_even_in_text(game):
    rows = [["Roll", "Hits"], [date(2026, 1, 2), "a"], [date(2026, 3, 4), "b"], ["5-6", time(3, 1)]]
    retype = "If it was a range or a ratio, format the column as text and type it again."
    assert said_of(game(xlsx({"A": rows}), outputs="hits: text")) == [
        f"hits.xlsx#A:2:1: error: The spreadsheet has made this cell a date, 2026-01-02. {retype} "
        "The same goes for 1 more cell, on line 3. [cell]",
        f"hits.xlsx#A:4:7: error: The spreadsheet has made this cell a time, 03:01:00. {retype} "
        "[cell]",
    ]


def test_a_formula_gives_its_saved_value_and_is_never_run(game):
    data = xlsx({"A": [["Roll", "Hits"], ["1-6", "=1+1"]]})
    (said,) = said_of(game(data, outputs="hits: text"))
    assert said.startswith("hits.xlsx#A:2:7: error: A formula here has no saved value")
    parts = parts_of(data)
    saved = parts[SHEET].replace(b"<v />", b"<v/>").replace(b"<v></v>", b"<v/>")
    assert hits(game(zipped(parts | {SHEET: saved.replace(b"<v/>", b"<v>7</v>")}))) == [7] * 6


def test_a_formulas_error_is_no_empty_cell(game):
    assert said_of(
        game(xlsx({"A": [["Roll", "Hits"], ["1-6", "#REF!"]]}), outputs="hits: text")
    ) == [
        "hits.xlsx#A:2:7: error: The formula in this cell gives #REF!. Mend it, or type the value. "
        "[cell]"
    ]


def far_cell():
    parts = parts_of(xlsx({"A": HITS}))
    stray = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    return zipped(parts | {SHEET: parts[SHEET].replace(b"</sheetData>", stray)})


REPEATED = 'office:value-type="string" table:number-columns-repeated="1000"'
TOO_MUCH = {
    "a cell in the far corner": (far_cell, "hits.xlsx", "This sheet has over 250,000 cells"),
    "a small file that unpacks to a huge one": (
        lambda: zipped({SHEET: b" " * (limits.WORKBOOK_BYTES + 1)}),
        "hits.xlsx",
        "unpacks to over 20 MB",
    ),
    "one long text in many cells": (
        lambda: xlsx({"A": [["x" * 30_000] * 20] * 10}),
        "hits.xlsx",
        "over 5,000,000 characters",
    ),
    "cells that repeat": (
        lambda: ods([[ods_cell("x", REPEATED)]], 'table:number-rows-repeated="1000000"'),
        "hits.ods",
        "This sheet has over 250,000 cells",
    ),
    "spaces that repeat": (
        lambda: ods([[ods_cell('<text:s text:c="2000000000"/>')]]),
        "hits.ods",
        "over 5,000,000 characters",
    ),
}


@pytest.mark.parametrize("case", TOO_MUCH)
def test_past_a_limit(game, case):
    make, name, words = TOO_MUCH[case]
    (said,) = said_of(game(make(), name))
    assert words in said
    assert said.endswith("[limit]")


def test_files_that_are_no_workbook(game):
    whole = xlsx({"A": HITS})
    cut_sheet = zipped(parts_of(whole) | {SHEET: b"<worksheet><sheetData><row"})
    for data in (b"Roll,Hits\n1-6,0\n", b"", whole[:900], zipped({"a.xml": "<a/>"}), cut_sheet):
        (said,) = said_of(game(data))
        assert "This is not an .xlsx or .ods workbook, or it is damaged" in said
    assert said_of(game(whole, "hits.csv")) == [
        "hits.csv:1:1: error: This is not text. If it is a workbook, save it with the ending "
        ".xlsx. [encoding]"
    ]
