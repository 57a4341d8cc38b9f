import csv
import json

import pytest

from tests.support import CONTENT, run, write_game

AWKWARD = """
rules:
  event:
    inputs: {roll: -5..6, name: text}
    outputs: {words: text, shift: number, hexes: list of integer}
    match: first
    table:
      - [roll, name, words, shift, hexes]
      - [-5..-4, '@home', '=SUM(A1:A9)', '-1', '-1, 2']
      - [-3..0, any, '+1 to morale', '+0.25', '[]']
      - ['-4, 1', any, "'=quoted", 1/3, '3']
      - [2, any, 'Côte, "high" *', -1/3, '3']
      - [2, any, Shadowed, 0, '3']
      - [9, any, Impossible, 0, '3']
    otherwise: {words: '- none', shift: 0, hexes: []}
  bonus:
    inputs: {level: 1..2, skill: [attack, defence]}
    outputs: {attack: integer}
    grid: [[level, attack, defence], [1, 1, 0], [2, 2, 0], [3, 3, 0]]
"""


def export(content, out, *options, game="demo"):
    return run("export", game, "--content", content, "--out", out, *options)


def assert_round_trip(content, out, game):
    assert export(content, out, "--vectors", 40, game=game).exit_code == 0
    files = sorted(out.glob("*/*"))
    assert files
    for file in files:
        result = run("compare", f"{game}/{file.stem}", file, "--content", content)
        assert result.stdout.startswith("No disagreement in "), result.stdout


def test_everything_exported_agrees_with_the_engine(tmp_path, content):
    write_game(tmp_path, AWKWARD, id="awkward")
    for game in ("demo", "awkward"):
        assert_round_trip(content, tmp_path / game, game)


@pytest.mark.thorough
@pytest.mark.parametrize("game", sorted(file.parent.name for file in CONTENT.glob("*/game.yaml")))
def test_the_bundled_games_round_trip(tmp_path, game):
    assert_round_trip(CONTENT, tmp_path, game)


def test_formulas_stay_text_and_signed_numbers_stay_numbers(tmp_path):
    export(write_game(tmp_path, AWKWARD).parent, tmp_path / "out")
    text = (tmp_path / "out/tables/event.csv").read_text("utf-8-sig")
    assert list(csv.reader(text.splitlines()))[1:] == [
        ["'-5..-4", "'@home", "'=SUM(A1:A9)", "-1", "[-1, 2]"],
        ["'-3..0", "any", "'+1 to morale", "0.25", "[]"],
        ["'-4, 1", "any", "''=quoted", "1/3", "[3]"],
        ["2", "any", 'Côte, "high" *', "'-1/3", "[3]"],
        ["2", "any", "Shadowed", "0", "[3]"],
        ["otherwise", "otherwise", "'- none", "0", "[]"],
    ]


def test_a_grid_stays_a_grid(tmp_path, content):
    export(content, tmp_path / "out")
    assert (tmp_path / "out/tables/combat.csv").read_text().splitlines() == [
        "roll \\ column,1:2,1:1,2:1",
        "<=1,AE,AE,EX",
        "2..3,NE,EX,DR",
        "otherwise,DR,DR,DR",
    ]


def test_the_json_is_enough_to_look_a_table_up(tmp_path, content):
    export(content, tmp_path / "out")
    rules = json.loads((tmp_path / "out/rules.json").read_text())["rules"]
    assert rules["repair"]["table"][1] == {
        "when": {"roll": {"ranges": [{"min": 51, "max": 75}]}},
        "then": {"back_in": 2},
    }
    assert rules["cost"]["table"][2] == {
        "when": {"ground": {"any": True}, "road": {"values": [True]}},
        "then": {"points": "1/2", "shift": 0},
    }
    assert rules["hits"]["inputs"]["elite"] == {"kind": "yes/no", "default": False}
    assert rules["hits"]["outputs"] == {"hits": {"kind": "integer", "min": 0}}
    assert rules["hits"]["steps"] == [
        {"action": "set", "lines": [{"name": "hits", "value": "guns // crews + elite"}]}
    ]


def test_vectors_hold_every_range_end_and_the_rolls(tmp_path, content):
    export(content, tmp_path / "out", "--vectors", 5)
    repair, volley = (
        [json.loads(line) for line in (tmp_path / "out/vectors" / name).read_text().splitlines()]
        for name in ("repair.jsonl", "volley.jsonl")
    )
    ends = {each["inputs"]["roll"]: each["outputs"]["back_in"] for each in repair}
    assert ends == {1: 1, 50: 1, 51: 2, 75: 2, 76: "lost", 100: "lost"}
    assert {each["inputs"]["shots"] for each in volley} == {1, 2, 3}
    for each in volley:
        assert each["outputs"]["hits"] == sum(face >= 5 for face in each["rolls"][0])


def snapshot(folder):
    return {str(f.relative_to(folder)): f.read_bytes() for f in folder.rglob("*") if f.is_file()}


def test_a_new_export_replaces_only_its_own_files(tmp_path, content):
    out = tmp_path / "out"
    export(content, out)
    first = snapshot(out)
    assert export(content, out).exit_code == 0
    assert snapshot(out) == first
    (out / "tables/mine.csv").write_text("mine")
    (out / "tables/cost.csv").write_text("edited")
    write_game(tmp_path, AWKWARD)
    assert export(content, out).exit_code == 0
    assert sorted(file.name for file in (out / "tables").iterdir()) == [
        *("bonus.csv", "cost.csv", "event.csv", "mine.csv")
    ]


@pytest.mark.parametrize("exported_before", [False, True])
def test_nothing_is_written_if_another_file_is_in_the_way(tmp_path, content, exported_before):
    out = tmp_path / "out"
    out.mkdir()
    if exported_before:
        export(content, out)
    (out / "rules.json").write_text("mine")
    before, result = snapshot(out), export(content, out, "--vectors", 3)
    assert (result.exit_code, snapshot(out)) == (1, before)
    assert result.stdout.startswith(
        f"{out / 'rules.json'}:1:1: error: Export did not write this, or it has been changed "
        "since. Move it, or choose another folder with --out."
    )


def test_nothing_is_written_through_a_link(tmp_path, content):
    for name in ("out", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "out/tables").symlink_to(tmp_path / "elsewhere")
    assert export(content, tmp_path / "out").exit_code == 1
    assert not snapshot(tmp_path / "elsewhere")


def test_the_folder_of_another_export_is_refused(tmp_path, content):
    out = tmp_path / "out"
    write_game(tmp_path, AWKWARD, id="other")
    export(content, out)
    assert "holds the export of 'demo'" in export(content, out, game="other").stdout
    (out / ".refgen-export").write_text("[]")
    assert "This is not the record of an export." in export(content, out).stdout


def test_a_game_with_errors_is_not_exported(tmp_path):
    content = write_game(tmp_path, AWKWARD.replace("match: first", "")).parent
    assert "[overlap]" in export(content, tmp_path / "out").stdout
    assert not (tmp_path / "out").exists()
