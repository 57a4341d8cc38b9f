import json
import shlex

import pytest

from refgen.cli.boards import draw_board
from refgen.engine import Engine
from refgen.loader.game import load_game
from refgen.model.rules import Move
from refgen.values.runtime import for_json
from tests.support import CONTENT, run, write_game

RULES = """
types:
  gun: {fields: {name: text, needs: 1..6}}
rules:
  hits:
    ref: 3.1
    inputs: {roll: d6, odds: {type: {ratios: [1:1, 3:1]}, default: 1:1}}
    outputs: {result: {legend: yes, choices: {NE: No effect, DE: Defender eliminated}}}
    table: |
      roll | odds | result
      1-4  | any  | NE
      5    | 3:1  | DE
      6    | any  | DE
  salvo:
    inputs: {guns: list of gun, weight: {type: number, default: 1}}
    outputs: {best: 1..6, share: number}
    steps:
      - roll: |
          faces = pool(len(guns), d6)
          extra = d6
      - set: |
          best = faces[0]
          share = weight / 3
"""
GUNS = "guns=[{name: 'No. 1', needs: 4}, {name: B, needs: 5}]"


@pytest.fixture
def evaluate(tmp_path):
    write_game(tmp_path, RULES)
    return lambda *arguments: run("eval", "--content", tmp_path / "content", *arguments)


def outputs(result):
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)["outputs"]


def test_the_result_comes_first_then_the_row_and_its_section(evaluate):
    assert evaluate("demo/hits", "roll=5", "odds=3:1").stdout == (
        "Result: DE (Defender eliminated)\n\nHits: Roll 5 with Odds 3:1 gives DE.  [§3.1]\n"
    )


def test_json_has_outputs_and_a_trace(evaluate):
    data = json.loads(evaluate("demo/hits", "--rolls", "6", "--json").stdout)
    assert list(data) == ["outputs", "trace"]
    assert data["outputs"] == {"result": "DE"}
    assert data["trace"][0] == {"rule": "hits", "text": "Rolled 6 on d6", "ref": "", "depth": 0}


@pytest.mark.parametrize("rolls", ["[2,5],3", "[2, 5], 3", "[[2,5],3]"])
def test_lists_and_pools_are_written_as_yaml(evaluate, rolls):
    result = evaluate("demo/salvo", GUNS, "--rolls", rolls, "--json")
    assert outputs(result) == {"best": 5, "share": "1/3"}


def test_a_seeded_play_prints_the_rolls_that_repeat_it(evaluate):
    first = evaluate("demo/salvo", GUNS, "--seed", 4).stdout
    account, again = first.split("\nTo play this again: ")
    assert evaluate("demo/salvo", GUNS, *shlex.split(again)).stdout == account
    assert evaluate("demo/salvo", GUNS, "--seed", 4).stdout == first


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("in.yaml", "guns:\n  - {name: A, needs: 4}\nweight: 0.3\n"),
        ("in.JSON", '\ufeff{\n\t"guns": [{"name": "\\ud83c\\udfb2", "needs": 4}], "weight": 0.3}'),
    ],
)
def test_inputs_come_from_a_file_and_assignments_win(evaluate, tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    call = ("demo/salvo", "--input", tmp_path / name, "--rolls", "[2],1", "--json")
    assert outputs(evaluate(*call)) == {"best": 2, "share": "1/10"}
    assert outputs(evaluate(*call, "weight=6")) == {"best": 2, "share": 2}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "in.yaml",
            "guns:\n  - {name: A, needs: 7}\n",
            "in.yaml:2:22: salvo, input 'guns': needs:",
        ),
        ("in.yaml", "- 1\n", "An input file holds values by name"),
        ("in.yaml", "guns: []\nguns: []\n", "'guns' is written twice"),
        ("in.json", '{"guns": [], "guns": []}', "'guns' is written twice"),
        ("in.json", '{"guns": [,]}', "in.json:1:11: This is not JSON"),
        pytest.param("in.json", "[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_a_faulty_input_file_is_a_wrong_call(evaluate, tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    result = evaluate("demo/salvo", "--input", tmp_path / name)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["demo/hits", "roll=7"], "hits, input 'roll': '7' is not allowed"),
        (["demo/hits", "rol=1"], "Did you mean 'roll'?"),
        (["demo/hits", "roll"], "Write an input as NAME=VALUE"),
        (["demo/hits", "roll=1", "roll=2"], "'roll' is given twice"),
        (["demo/hits", "--rolls", "1,2"], "Too many rolls"),
        (["demo/hits", "--rolls", ""], "Too few rolls"),
        (["demo/hits", "--rolls", "[1"], "--rolls:"),
        (["demo/hits", "--rolls", "1]: [2"], "--rolls"),
        (["demo/hits", "--rolls", "1", "--seed", "1"], "not both"),
        (["demo/hits", "--input", "absent.yaml"], "absent.yaml"),
        (["demo/salvo"], "salvo needs 'guns'"),
        (["demo/salvo", "guns=[{name: A"], "guns:"),
    ],
)
def test_a_wrong_call_exits_2(evaluate, arguments, message):
    result = evaluate(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_fault_in_the_rule_exits_1_with_its_place(evaluate):
    result = evaluate("demo/hits", "roll=5")
    assert result.exit_code == 1
    assert "rules.yaml:4:3: hits has no row for roll=5, odds=1:1." in result.stderr


def test_a_move_is_drawn_on_its_board(tmp_path):
    engine = Engine(load_game(CONTENT / "river-crossing"))
    rule = next(rule for rule in engine.game.rules.values() if isinstance(rule.body, Move))
    file = tmp_path / "position.json"
    file.write_text(json.dumps(for_json(rule.examples[0].given)))
    result = run("eval", "--content", CONTENT, f"river-crossing/{rule.name}", "--input", file)
    board = draw_board(engine.play(rule.name, rule.examples[0].given).search)
    assert result.stdout.endswith(f"\n\n{board}\n")
