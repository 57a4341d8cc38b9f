import json

import pytest

from tests.support import run, write_game

RULES = """
rules:
  shot:
    inputs: {roll: d6, needs: 1..6}
    outputs: {hits: 0..1}
    formula: hits = roll >= needs
  pair:
    inputs: {first: d10, second: d10}
    outputs: {first: 1..10, second: 1..10}
    formula: first = first
  long_shot:
    outputs: {hit: yes/no}
    steps:
      - roll: sixes = successes(40, d6, 6)
      - set: hit = sixes == 40
"""


@pytest.fixture
def odds(tmp_path):
    write_game(tmp_path, RULES)
    return lambda *arguments: run("odds", "--content", tmp_path / "content", *arguments).stdout


def test_each_outcome_has_its_chance_and_a_bar(odds):
    assert odds("demo/shot", "needs=5").splitlines() == [
        "Hits  Chance  Exactly",
        "0      66.7%      2/3  " + "█" * 30,
        "1      33.3%      1/3  " + "█" * 15,
        "",
        "Hits, on average: 0.33",
    ]


def test_json_gives_each_probability_as_a_string(odds):
    assert json.loads(odds("demo/shot", "needs=5", "--json"))["outcomes"] == [
        {"outputs": {"hits": 0}, "probability": "2/3"},
        {"outputs": {"hits": 1}, "probability": "1/3"},
    ]
    assert json.loads(odds("demo/shot", "needs=1", "--json"))["outcomes"][0]["probability"] == "1"


def test_many_outcomes_are_shown_one_output_at_a_time(odds):
    printed = odds("demo/pair")
    assert printed.count("10.0%") == 20
    assert "Together they have 100 outcomes" in printed


def test_what_can_happen_is_never_rounded_to_nothing(odds):
    rows = [line.split()[:2] for line in odds("demo/long_shot").splitlines()]
    assert rows == [["Hit", "Chance"], ["No", ">99.9%"], ["Yes", "<0.1%"]]
