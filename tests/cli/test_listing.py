import json

import pytest

from tests.support import run, write_game

RULES = """
rules:
  shot:
    title: One shot
    inputs: {roll: d6, needs: {type: 1..6, default: 4}}
    outputs: {hit: yes/no}
    formula: hit = roll >= needs
  muster:
    inputs: {units: {type: list of 1..9}}
    outputs: {men: 0..}
    formula: men = sum(units)
"""


@pytest.fixture
def listing(tmp_path):
    write_game(tmp_path, RULES)
    return lambda *arguments: run("list", "--content", tmp_path / "content", *arguments)


def test_rules_are_listed_as_eval_takes_them(listing):
    assert listing().stdout == "demo: Test game\n  demo/shot    One shot\n  demo/muster  Muster\n"


def test_one_rule_shows_what_it_takes_and_gives(listing):
    assert listing("demo/shot").stdout.splitlines()[1:] == [
        "  demo/shot  One shot",
        "    takes roll: a roll of d6; rolled if left out",
        "    takes needs: a whole number from 1 to 6; default 4",
        "    gives hit: yes or no",
    ]


def test_json_lists_the_same(listing):
    (game,) = json.loads(listing("demo", "--json").stdout)["games"]
    assert game["rules"][1]["inputs"] == {"units": "a list, each a whole number from 1 to 9"}


def test_a_broken_game_is_reported_and_the_others_still_listed(listing, tmp_path):
    write_game(tmp_path, RULES.replace(">= needs", ">= need"), id="broken")
    result = listing()
    assert result.exit_code == 1
    assert "demo/shot" in result.stdout
    assert "'need' is not known here" in result.stdout
