"""`check` and `diff` try every hand that can be drawn, and every band."""

import json
import re
import shlex

import pytest

from tests.support import run, write_game

DRAWS = """
types:
  cup: {faces: {kill: 3, hit: 20, miss: 37}}
rules:
  fire:
    inputs: {guns: 0..2, sky: {digits: [6, 6], order: ascending}}
    outputs: {kills: 0..2}
    steps:
      - roll: first = draw(guns, cup)
      - roll: second = draw(1 if sky == 45 else 0, without(cup, first))
      - set: kills = count(first + second, 'kill')
"""


def test_a_rare_hand_that_fails_is_named_and_can_be_played(tmp_path):
    content = write_game(tmp_path, DRAWS).parent
    found = json.loads(run("check", "--json", "--content", content).stdout)
    assert found["tried"] == [{"game": "demo", "rule": "fire", "cases": 63, "of": 63}]
    (message,) = (problem["message"] for problem in found["problems"])
    assert "no answer on some rolls for guns 2 and sky 45." in message
    case = re.search(r"With (.*?): fire", message)[1]
    played = run("eval", "demo/fire", *shlex.split(case), "--content", content)
    assert "output 'kills': 3 is not allowed" in played.stderr


def test_nothing_is_drawn_twice(check):
    assert check(DRAWS.replace("kill: 3", "kill: 2")) == []
    assert check(DRAWS.replace("kill: 3", "kill: 2").replace("without(cup, first)", "cup"))


def test_diff_finds_the_one_case_in_which_a_chit_is_put_back(tmp_path):
    old = DRAWS.replace("kills: 0..2", "kills: 0..3")
    write_game(tmp_path / "old", old)
    write_game(tmp_path / "new", old.replace("without(cup, first)", "without(cup, first[:1])"))
    told = run("diff", tmp_path / "old/content", tmp_path / "new/content", "--json").stdout
    ((rule,),) = (game["rules"] for game in json.loads(told)["games"])
    assert rule["tried"] == {"cases": 63, "of": 63}
    assert {change["where"] for change in rule["changes"]} == {"guns 2, sky 45"}


@pytest.mark.parametrize(("first", "second"), ["ud", "du"])
def test_equal_cups_of_two_orders_are_kept_apart(tmp_path, first, second):
    rules = f"""
        types: {{up: [low, high], down: [high, low]}}
        values: {{u: {{type: list of up, value: [low]}}, d: {{type: list of down, value: [low]}}}}
        rules:
          ask:
            inputs: {{n: 1..2}}
            outputs: {{under: 1..1}}
            steps:
              - roll: hand = draw(1, {first} if n == 1 else {second})
              - set: under = hand[0] < 'high'
    """
    told = run("check", "--content", write_game(tmp_path, rules).parent).stdout
    assert f"no answer on some rolls for n {1 if first == 'd' else 2}." in told


def test_a_band_that_spans_two_answers_is_found(check):
    (found,) = check("""
        rules:
          cost: {inputs: {n: 0..}, outputs: {c: 1..3}, table: [[n, c], [≤2, 1], [3-4, 2], [5+, 3]]}
          use: {inputs: {s: {bands: [<5, 5-9, 10+]}}, outputs: {c: 1..3}, formula: c = cost(n=s)}
    """)
    assert "no answer for s <5." in found
    assert "get different answers" in found
