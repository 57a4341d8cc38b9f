"""Each limit on loading refuses, and nothing outside the game's folder is read."""

import io

import pytest
from PIL import Image

from refgen.loader.project import game_folders
from refgen.loader.yaml_files import site_settings
from refgen.problems import Problems
from tests.loader.cases import problems_of, said_of
from tests.support import game_model, write_game

TABLE = "rules:\n  hit: {inputs: {roll: integer}, outputs: {hits: integer}, table: hits.csv}\n"


def lines(head, line, count):
    return f"{head}\n" + "".join(f"  {line.format(n=n, next=n + 1)}\n" for n in range(count))


def png(width, height):
    data = io.BytesIO()
    Image.new("1", (width, height)).save(data, "PNG")
    return data.getvalue()


def calls(depth):
    rule = "r{n}: {{outputs: {{x: integer}}, formula: x = r{next}()}}"
    return (
        lines("rules:", rule, depth - 1)
        + f"  r{depth - 1}: {{outputs: {{x: integer}}, formula: x = 1}}"
    )


PAST = {
    "over the limit of 5 MB": lambda: "#" * 5_000_001,
    "nested over 40 levels": lambda: "values: " + "[" * 100_000,
    "over 40 levels deep": lambda: "values: " + "[" * 40 + "]" * 40,
    "copy over 100,000 entries": lambda: lines(
        "values:\n  v: &a0 [1, 1]", "v{n}: &a{next} [*a{n}, *a{n}]", 30
    ),
    "Aliases in this file": lambda: lines(f"terms:\n  t: &a {'x' * 100_000}", "t{n}: *a", 60),
    "at most 80 characters": lambda: f"values: {{{'x' * 81}: 1}}",
    "An id has at most 80": lambda: f"cards: {{{'x' * 81}: {{body: Roll.}}}}",
    "at most 2,000 characters": lambda: f"terms: {{A: '{{{{ {'1+' * 1000}1 }}}}'}}",
    "nested too deeply": lambda: f"terms: {{A: '{{{{ {'-' * 500}1 }}}}'}}",
    "This text is nested": lambda: f"terms: {{A: '{'*a ' * 2000}{'a* ' * 2000}'}}",
    "add over 10,000 characters": lambda: lines(
        "values:\n  v0: {type: text, value: ha}",
        "v{next}: {{type: text, value: '{{{{ v{n} }}}}{{{{ v{n} }}}}'}}",
        40,
    ),
    "10,000 fields": lambda: lines(
        "types:\n  t0: text", "t{next}: {{fields: {{a: t{n}, b: t{n}}}}}", 35
    ),
    "or 40 levels": lambda: lines("types:\n  t0: text", "t{next}: list of t{n}", 41),
    "nested over 40 deep": lambda: f"types: {{t: {'list of ' * 5000}text}}",
    "build on each other too deeply": lambda: lines("types:\n  t31: text", "t{n}: t{next}", 31),
    "call each other over 30 deep": lambda: calls(31),
    "at most 1,000 sides": lambda: "types: {t: d1001}",
    "limit of 100 dice": lambda: "types: {t: 101d6}",
    "from 1 to 1,000 faces": lambda: f"types: {{t: {{faces: 1..{10**30}}}}}",
    "Offer from 1 to 1,000": lambda: f"types: {{t: {{type: integer, common: [1..{10**30}]}}}}",
    "at most 10,000 items": lambda: f"values: {{v: [{'1,' * 10_001}]}}",
    "300 digits": lambda: lines("values:\n  v0: 99", "v{next}: '{{{{ v{n} * v{n} }}}}'", 20),
    "over 1,000,000 steps": lambda: lines("values:", "v{n}: '{{{{ sum(range(9999)) }}}}'", 1003),
    "over 10,000 cells": lambda: (
        "rules: {r: {inputs: {a: 0..100, b: 1..100}, outputs: {x: integer}, formula: x = a}}\n"
        "cards: {c: {body: [lookup: {rule: r, rows: a, columns: b}]}}"
    ),
}


@pytest.mark.parametrize("limit", PAST)
def test_yaml_past_a_limit(tmp_path, limit):
    problem, *_ = problems_of(write_game(tmp_path, PAST[limit]().encode()))
    assert (problem.severity, problem.code) == ("error", "limit")
    assert limit in problem.message


def test_calls_as_deep_as_the_limit_load(tmp_path):
    assert len(game_model(tmp_path, calls(30)).reach(["r0"])) == 30


def test_definitions_that_are_both_long_chained_and_deep(tmp_path):
    rules = lines("values:\n  v25: 1", "v{n}: '{{{{ " + "-" * 100 + "v{next} }}}}'", 25)
    assert {problem.code for problem in problems_of(write_game(tmp_path, rules))} == {"limit"}


def test_records_of_records_in_a_formula_load_without_growing(tmp_path):
    record = "{" + ", ".join(f"'f{n}': r" for n in range(100)) + "}"
    formula = "      r = 1\n" + f"      r = {record}\n" * 10 + "      x = 1\n"
    rules = f"rules:\n  a:\n    outputs: {{x: integer}}\n    formula: |\n{formula}"
    assert len(game_model(tmp_path, rules).rules["a"].expressions) == 12


def test_a_table_of_too_many_rows(tmp_path):
    folder = write_game(tmp_path, TABLE, {"hits.csv": "roll,hits\n" + "1,x\n" * 20_001})
    assert said_of(folder) == [
        "rules.yaml:2:67: error: This table has over 20,000 rows, the limit. [limit]"
    ]


@pytest.mark.parametrize(
    ("name", "make", "message"),
    [
        ("a.png", lambda: png(8000, 8000), "This picture is over the limit of 50,000,000 pixels."),
        ("a.png", lambda: png(80, 80)[:-20], "This file is not a whole PNG or JPEG picture."),
        (
            "a.png",
            lambda: bytes(20_000_001),
            "This file is over the limit of 20 MB. Make it smaller.",
        ),
        ("a.svg", lambda: b"<svg>" * 41, "This SVG is nested over 40 levels deep."),
    ],
)
def test_a_picture_past_a_limit(tmp_path, name, make, message):
    folder = write_game(tmp_path, "", {"notes.md": f"![Map]({name})", name: make()})
    assert [problem.message for problem in problems_of(folder)] == [message]


def test_pictures_that_keep_to_themselves_are_found(tmp_path):
    svg = '<svg><style>a {fill: url( "#g")}</style><use href="#g" fill="url(#g)"/></svg>'
    files = {
        "notes.md": "![Map](<My map.png>) :star:",
        "my map.PNG": png(8, 8),
        "icons/star.svg": svg,
    }
    assert set(game_model(tmp_path, "", files).pictures) == {"my map.PNG", "icons/star.svg"}


@pytest.mark.parametrize(
    ("link", "rules"),
    [
        ("hits.csv", TABLE),
        ("more.yaml", ""),
        ("notes.md", ""),
        ("map.png", "terms: {A: 'See ![it](map.png)'}"),
        ("tables", TABLE.replace("hits.csv", "tables/private.csv")),
    ],
)
def test_a_link_out_of_the_folder_is_not_followed(tmp_path, link, rules):
    (tmp_path / "private.csv").write_text("not for the site")
    folder = write_game(tmp_path / "project", rules)
    (folder / link).symlink_to(tmp_path if link == "tables" else tmp_path / "private.csv")
    (problem,) = problems_of(folder)
    assert problem.code == "file"
    assert "not for the site" not in str(problem)


def test_a_linked_game_or_site_file_from_outside_the_project_is_refused(tmp_path):
    outside = write_game(tmp_path / "elsewhere", "", {"site.yaml": "title: Private"})
    content = write_game(tmp_path / "project", "").parent
    (content / "linked").symlink_to(outside)
    (content / "site.yaml").symlink_to(outside / "site.yaml")
    problems = Problems()
    game_folders(content, problems)
    assert site_settings(content, problems).title != "Private"
    assert [problem.message for problem in problems] == [
        "'linked' is a link that leads out of the project. Copy the folder in.",
        "This is a link that leads out of the folder.",
    ]
