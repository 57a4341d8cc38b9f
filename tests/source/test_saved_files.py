"""However an editor or a spreadsheet saves a file, the rule in it is the same."""

import unicodedata
from fractions import Fraction

import pytest

from refgen.loader.game import load_game
from tests.loader.cases import said_of
from tests.support import HEAD, game_model, write_game

RULES = """\
types:
  ground: [forêt, open field]
rules:
  march:
    inputs: {ground: ground, roll: d6}
    outputs: {cost: number, men: {type: 0..20, label: Men lost}, event: text}
    table: {table}
"""
BARS = """|
      ground     | roll | cost | men | event
      forêt      | 1-3  | 0.5  | 12  | Rain, then fog
      forêt      | 4-6  | 2    | 0   | Café; "closed"
      open field | any  | 1.25 | 3   | Dry
"""
CELLS = [
    ["ground", "roll", "cost", "men", "event"],
    ["forêt", "1-3", "0.5", "12", "Rain, then fog"],
    ["forêt", "4-6", "2", "0", 'Café; "closed"'],
    ["open field", "any", "1.25", "3", "Dry"],
]
OUTPUTS = [
    (Fraction(1, 2), 12, "Rain, then fog"),
    (2, 0, 'Café; "closed"'),
    (Fraction(5, 4), 3, "Dry"),
]

SAVED = {
    "clean": lambda text: text,
    "byte-order mark": lambda text: "\ufeff" + text,
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "doubled Windows line ends": lambda text: text.replace("\n", "\r\r\n"),
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "empty lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "spaces at line ends": lambda text: text.replace("\n", "  \n"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "zero-width spaces": lambda text: text.replace("r", "r\u200b"),
}


def csv_of(rows, separator=","):
    def cell(text):
        return '"' + text.replace('"', '""') + '"' if {separator, '"', "\n"} & set(text) else text

    return "".join(separator.join(map(cell, row)) + "\n" for row in rows)


def swapped(changes):
    return [[changes.get(cell, cell) for cell in row] for row in CELLS]


def from_file(project, data, name="march.csv", named="march.csv"):
    return game_model(project, RULES.replace("{table}", named), {name: data.encode()})


def assert_march(game, warnings=()):
    rows = game.rules["march"].body.rows
    assert [row.outputs for row in rows] == OUTPUTS
    assert [row.matches[0].words for row in rows] == [("forêt",), ("forêt",), ("open field",)]
    rolls = [[roll for roll in range(1, 7) if row.matches[1].holds(roll)] for row in rows]
    assert rolls == [[1, 2, 3], [4, 5, 6], [1, 2, 3, 4, 5, 6]]
    assert [warning.code for warning in game.warnings] == list(warnings)


@pytest.mark.parametrize("saved", SAVED)
def test_yaml(tmp_path, saved):
    assert_march(game_model(tmp_path, SAVED[saved](RULES.replace("{table}", BARS)).encode()))


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("saved", SAVED)
def test_csv(tmp_path, saved, separator):
    assert_march(from_file(tmp_path, SAVED[saved](csv_of(CELLS, separator))))


LAID_OUT = {
    "headers in capitals": [[cell.upper() for cell in CELLS[0]], *CELLS[1:]],
    "a label as a header": swapped({"men": " Men Lost "}),
    "columns in another order": [row[::-1] for row in CELLS],
    "empty rows": [[""] * 5, CELLS[0], [""] * 5, *CELLS[1:], [""] * 5],
    "trailing separators": [[*row, "", ""] for row in CELLS],
    "trailing separators on rows alone": [CELLS[0], *([*row, ""] for row in CELLS[1:])],
    "an empty first column": [["", *row] for row in CELLS],
    "a title": [["Marching; by day, or night"], ["Edition", "2"], [], *CELLS],
    "a title that is a header's word": [["Roll", "", "", "", ""], *CELLS],
    "whole numbers with decimals": swapped({"12": "12.0", "2": "2.00", "0": "0.0"}),
    "ranges kept from becoming dates": swapped({"1-3": '="1-3"', "4-6": "4–6"}),
    "cells of two lines": swapped({"men": "Men\nlost", "open field": "open\nfield"}),
    "no header": CELLS[1:],
    "on its side": [list(line) for line in zip(*CELLS, strict=True)],
    "an input left out under its like": [*CELLS[:2], ["", *CELLS[2][1:]], CELLS[3]],
    "its header again on a second page": [*CELLS[:3], CELLS[0], CELLS[3]],
}


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("laid_out", LAID_OUT)
def test_csv_layout(tmp_path, laid_out, separator):
    assert_march(from_file(tmp_path, csv_of(LAID_OUT[laid_out], separator)))


@pytest.mark.parametrize("separator", ";\t")
def test_a_decimal_comma_is_read_where_commas_separate_nothing(tmp_path, separator):
    rows = swapped({"0.5": "0,5", "1.25": "1,25", "12": "12,0"})
    assert_march(from_file(tmp_path, csv_of(rows, separator)))


def test_a_spare_column_is_left_out_with_a_warning(tmp_path):
    rows = [["page", *CELLS[0]], *(["14", *row] for row in CELLS[1:])]
    assert_march(from_file(tmp_path, csv_of(rows)), ["spare-column"])


@pytest.mark.parametrize(
    ("name", "named"),
    [
        ("March.CSV", "march.csv"),
        ("my tables/марш 行軍.csv", "my tables\\марш 行軍.csv"),
        (unicodedata.normalize("NFD", "étape.csv"), "./étape.csv"),
    ],
)
def test_a_file_name_as_another_system_spells_it(tmp_path, name, named):
    assert_march(from_file(tmp_path, csv_of(CELLS), name, named))


def test_yaml_files_by_any_ending_in_any_folder_but_not_an_editors_leavings(tmp_path):
    files = {"Правила игры/March.YML": RULES.replace("{table}", BARS)}
    files |= dict.fromkeys(["._March.yml", "~$March.yaml", ".git/x.yaml", "#a.yaml"], b"\xff")
    folder = write_game(tmp_path / "Мои игры", "", files, id="großer Marsch")
    (folder / "game.yaml").rename(folder / "Game.Yml")
    assert_march(load_game(folder))


@pytest.mark.parametrize(
    "table",
    [
        "|\n"
        + "".join(f"      | {' | '.join(row)} |\n" for row in [CELLS[0], [":--"] * 5, *CELLS[1:]]),
        "|\n" + "".join("      " + "\t".join(row) + "\n" for row in CELLS),
        "\n" + "".join(f"      - {row}\n" for row in CELLS),
        "\n" + "".join(f"      - {' | '.join(row)}\n" for row in CELLS),
    ],
    ids=["Markdown", "pasted from a spreadsheet", "a list of lists", "a list of lines"],
)
def test_other_ways_to_write_the_rows(tmp_path, table):
    assert_march(game_model(tmp_path, RULES.replace("{table}", table)))


GRID = """
    rules:
      fire:
        inputs: {roll: d2, range: 1..3}
        outputs: {hits: number}
        grid: fire.csv
        blank: 0
"""


@pytest.mark.parametrize(
    "data",
    [
        "Roll,1,2-3\n1,1.5,\n2,2,1\n",
        ",1,2-3\n1,1.5\n2,2,1\n",
        "Fire, by range, and roll\n\nRoll;1;2-3\n1;1,5;-\n2;2;1\n",
        "sep=;\n;Range;;\n;;1;2-3;\n;1;1.5;;\n;2.0;2;1;\n",
    ],
)
def test_a_grid_from_a_spreadsheet(tmp_path, data):
    rows = game_model(tmp_path, GRID, {"fire.csv": data}).rules["fire"].body.rows
    found = [(*(match.spans[0][:2] for match in row.matches), *row.outputs) for row in rows]
    assert found == [
        ((1, 1), (1, 1), Fraction(3, 2)),
        ((1, 1), (2, 3), 0),
        ((2, 2), (1, 1), 2),
        ((2, 2), (2, 3), 1),
    ]


NOT_UTF_8 = "This file is not UTF-8. Save it again as UTF-8 (in a spreadsheet, 'CSV UTF-8')."


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 2), ("utf-16", 1)])
def test_a_csv_file_that_is_not_utf_8(tmp_path, encoding, line):
    files = {"march.csv": csv_of(CELLS).encode(encoding)}
    folder = write_game(tmp_path, RULES.replace("{table}", "march.csv"), files)
    assert said_of(folder) == [f"march.csv:{line}:1: error: {NOT_UTF_8} [encoding]"]


def test_utf_16_without_its_mark(tmp_path):
    assert said_of(write_game(tmp_path, "", {"game.yaml": HEAD.encode("utf-16-le")})) == [
        "game.yaml:1:2: error: There is a control character (U+0000) here. "
        "Remove it, or save the file again as UTF-8. [encoding]"
    ]
