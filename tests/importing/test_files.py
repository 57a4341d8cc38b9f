"""Spreadsheets, limits, and what `refgen import` leaves alone."""

import re
from datetime import date
from random import Random

import pytest

from refgen import limits
from refgen.importing.games import plan_import, write_files
from refgen.loader.game import load_game
from tests.support import write_game
from tests.tables.books import xlsx

FIND = "d2,Find\n1,Rope\n2,Lamp\n"


@pytest.mark.parametrize("separator", ",;\t")
def test_a_csv_file_with_a_title_and_an_empty_row(project, separator):
    text = "Things found,\n\nd4,Find\n1-2,Rope\n\n3,Lamp\n4,Map\n".replace(",", separator)
    project.checked(text, "page.csv")
    assert project.answer("things_found", roll=4) == {"find": "Map"}


def test_a_workbook_with_tables_above_and_beside_each_other(project):
    rows = [
        ["Weather", None, None, "Wind"],
        ["d2", "Sky", None, "d4", "From"],
        [1, "Rain", None, "1-3", "West"],
        [2, "Sun", None, 4, "East"],
        [],
        ["Prices"],
        ["Tool", "Cost"],
        ["Spade", 4],
        ["Ladder", 9],
    ]
    project.checked(
        xlsx({"Land": rows, "Sea": [["d2", "Wave"], [1, "Low"], [2, "High"]]}), "page.xlsx"
    )
    assert project.answer("weather", roll=2) == {"sky": "Sun"}
    assert project.answer("wind", roll=4) == {"from_": "East"}
    assert project.answer("prices", tool="Ladder") == {"cost": 9}
    assert project.answer("sea", roll=2) == {"wave": "High"}


def test_a_date_in_a_workbook_is_named(project):
    data = xlsx({"A": [["d6", "Find"], [date(2026, 1, 3), "Rope"], ["4-6", "Lamp"]]})
    said = project.imported(data, "page.xlsx")
    assert "page.xlsx#A, row 2: The spreadsheet has made this cell a date, 2026-01-03." in said
    assert "turned into a date" in project.run("check").stdout


def test_nothing_is_overwritten_and_no_name_is_used_twice(project):
    folder = write_game(project.folder, "values: {page: 3}\n", id="g")
    before = {file: file.read_bytes() for file in folder.iterdir()}
    project.checked(FIND, "page.csv")
    assert project.answer("page_2", roll=1) == {"find": "Rope"}
    before[folder / "page.yaml"] = (folder / "page.yaml").read_bytes()
    assert "is there already" in project.imported(FIND.replace("Rope", "Cord"), "page.tsv", 1)
    assert {file: file.read_bytes() for file in folder.iterdir()} == before


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("page.md", "Only words.", "There is no table here"),
        ("page.pdf", "%PDF", "cannot read .pdf files"),
        ("page.html", "<div></b>" * 2000, "nested over 1,000 deep"),
        ("page.html", "<table>" + "<tr><td colspan=1000>a" * 300, "over 250,000 cells"),
        ("page.html", "<table><tr><td colspan=1000>" + "a" * 6000, "over 5,000,000 characters"),
        ("page.md", "|a" * 600 + "\n|-|\n" + "|a|\n" * 600, "over 250,000 cells"),
        ("page.csv", "a," * 600 + "\n" + "a\n" * 600, "over 250,000 cells"),
        ("page.csv", "a\n" * (limits.TABLE_ROWS + 99), "over 20,000 rows"),
    ],
    ids=range(8),
)
def test_a_file_that_is_refused_writes_nothing(project, name, text, words):
    assert words in project.imported(text, name, 1)
    assert not project.content.exists()


def test_an_id_is_one_folder(project):
    (project.folder / "a.csv").write_text(FIND)
    assert project.run("import", project.folder / "a.csv", "--game", "../g").exit_code == 2


CELLS = [
    *["", "", "", "-", "1", "2", "3", "4", "1-2", "3-6", "7+", "0", "00", "1:2", "2:1", "1/2"],
    *["d6", "Roll", "ref", "any", "yes", "Name", "**Bold**", "a, b", "it's: #1", "[x]", "{{ y }}"],
    *["[[z]]", "2^n", ":w:", "§4", "é ß", "日本", "a\\", "'", '"', "%", "a_b", "---", "<i>"],
]


def random_page(random):
    width, height = random.randint(1, 5), random.randint(1, 6)
    rows = [[random.choice(CELLS) for _ in range(width)] for _ in range(height)]
    if random.random() < 0.5:
        for number, row in enumerate(rows[1:], 1):
            row[0] = str(number)
    if random.random() < 0.5:
        return (
            "page.md",
            rows,
            "".join(f"| {' | '.join(row)} |\n" + "|-|\n" * (row is rows[0]) for row in rows),
        )
    spans = ["", "", "", "", " colspan=2", " rowspan=2"]
    tags = ["th" if n < random.randint(0, 2) else "td" for n in range(height)]
    lines = (
        "".join(f"<{tag}{random.choice(spans)}>{cell.replace('<', '&lt;')}" for cell in row)
        for tag, row in zip(tags, rows, strict=True)
    )
    return "page.html", rows, "<table><tr>" + "<tr>".join(lines)


@pytest.mark.parametrize("count", [150, pytest.param(2000, marks=pytest.mark.thorough)])
def test_any_table_loads_and_loses_no_word(tmp_path, count):
    for seed in range(count):
        name, rows, text = random_page(Random(seed))
        (page := tmp_path / name).write_text(text, "utf-8")
        typed = " ".join(map(" ".join, rows)).replace("<i>", "")
        if words := set(re.findall(r"[^\W_]+", typed.lower())):
            files = plan_import([page], folder := tmp_path / str(seed)).files
            write_files(files)
            assert words <= set(re.findall(r"[^\W_]+", "".join(files.values()).lower())), text
            assert load_game(folder).cards, text
