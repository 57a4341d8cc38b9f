import subprocess
import sys
from fractions import Fraction

import pytest

import refgen
from tests.support import write_game

RULES = """
types:
  unit: {fields: {kind: [foot, horse], men: 0..}}
rules:
  muster:
    ref: 2.1
    inputs: {units: list of unit, roll: d2}
    outputs: {largest: unit, kinds: list of text, share: number, ready: yes/no}
    formula: |
      largest = sorted(units, by='men')[-1]
      kinds = [unit.kind for unit in units]
      share = largest.men / sum(unit.men for unit in units)
      ready = roll == 2
  with_gap:
    inputs: {roll: d6}
    outputs: {hit: yes/no}
    table: |
      roll | hit
      1-5  | no
"""
UNITS = [{"kind": "foot", "men": 6}, {"kind": "horse", "men": 2}]


@pytest.fixture
def game(tmp_path):
    return refgen.load(str(write_game(tmp_path, RULES)))


def test_changing_an_answer_changes_no_later_one(game):
    game.evaluate("with_gap", {"roll": 2}).outputs["hit"] = True
    assert game.evaluate("with_gap", {"roll": 2}).outputs == {"hit": False}


def test_an_answer_once_given_is_not_given_for_a_value_that_only_equals_its_input(game):
    assert game.evaluate("with_gap", {"roll": 1}).outputs == {"hit": False}
    with pytest.raises(refgen.RuleError, match="float"):
        game.evaluate("with_gap", {"roll": 1.0})


def test_a_table_answers_more_cases_than_it_keeps(tmp_path):
    table = "table: [n | big, ≤1500 | no, 1501+ | yes]"
    rules = f"rules: {{size: {{inputs: {{n: integer}}, outputs: {{big: yes/no}}, {table}}}}}"
    game = refgen.load(write_game(tmp_path, rules))
    for n in [*range(3000), *range(3000)]:
        assert game.evaluate("size", {"n": n}).outputs == {"big": n > 1500}


def test_outputs_are_plain_python_values(game):
    outputs = game.evaluate("muster", {"units": UNITS}, rolls=[2]).outputs
    assert list(outputs.values()) == [UNITS[0], ["foot", "horse"], Fraction(3, 4), True]
    assert [type(value) for value in outputs.values()] == [dict, list, Fraction, bool]
    assert {type(outputs["largest"]["kind"]), type(outputs["kinds"][0])} == {str}


def test_the_trace_is_plain_data(game):
    assert game.evaluate("with_gap", {"roll": 2}).trace == [
        {"rule": "with_gap", "text": "With gap: Roll 2 (1–5) gives Hit: No.", "ref": "", "depth": 0}
    ]


def test_a_result_can_be_played_again(game):
    result = game.evaluate("muster", {"units": UNITS})
    assert game.evaluate("muster", {"units": UNITS}, rolls=result.rolls).trace == result.trace


def test_odds_are_fractions_and_changing_them_changes_nothing(game):
    game.odds("muster", {"units": UNITS})[0].outputs["largest"]["men"] = 99
    outcomes = game.odds("muster", {"units": UNITS})
    assert [(o.outputs["ready"], o.outputs["largest"]["men"], o.probability) for o in outcomes] == [
        (False, 6, Fraction(1, 2)),
        (True, 6, Fraction(1, 2)),
    ]


def test_a_gap_does_not_stop_loading_but_is_refused_when_met(game):
    with pytest.raises(refgen.RuleError, match="with_gap has no row for roll=6"):
        game.odds("with_gap")


def test_load_reports_every_problem(tmp_path):
    broken = RULES.replace("roll == 2", "rol == 2").replace("1-5  | no", "1-5  | maybe")
    with pytest.raises(refgen.ContentError) as caught:
        refgen.load(write_game(tmp_path, broken))
    assert [problem.line for problem in caught.value.problems] == [12, 18]


def test_the_engine_imports_no_renderer_and_no_command_line(tmp_path):
    script = (
        "import refgen, sys; refgen.load(sys.argv[1]).odds('with_gap', {'roll': 1}); "
        "print({'jinja2', 'weasyprint', 'typer'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, write_game(tmp_path, RULES)]
    assert subprocess.check_output(command, text=True) == "set()\n"
