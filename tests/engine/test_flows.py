"""A flowchart is played, told and counted like any rule."""

from collections import Counter
from fractions import Fraction

import pytest

import refgen
from benchmarks.random_charts import random_flow, random_game
from tests.flows import CIRCLING, RAID, edited
from tests.support import write_game

EVEN = {"near": "yes", "raiders": 2, "escorts": 2, "fuel": 1}


@pytest.fixture
def load(tmp_path):
    return lambda rules, files=None: refgen.load(write_game(tmp_path, rules, files))


def chances(game, rule, inputs, output="end"):
    return {each.outputs[output]: each.probability for each in game.odds(rule, inputs)}


def test_a_run_gives_the_box_that_it_ends_at_and_tells_its_way(load):
    result = load(RAID).evaluate("raid", EVEN, rolls=[5])
    assert result.outputs == {"end": "attack"}
    assert [(line["depth"], line["text"], line["ref"]) for line in result.trace] == [
        (0, "Is a convoy near? → Yes", ""),
        (0, "More raiders than escorts? → No", ""),
        (0, "Roll a die. → 5–6", ""),
        (1, "Rolled 5 on d6", ""),
        (0, "Attack the slowest ship.", "4.2"),
    ]


def test_the_odds_add_up_over_a_join(load):
    assert chances(load(RAID), "raid", EVEN) == {"attack": Fraction(1, 3), "search": Fraction(2, 3)}


def test_a_question_is_needed_only_by_a_run_that_comes_to_it(load):
    game = load(edited(RAID, ", if: raiders > escorts", ""))
    assert game.evaluate("raid", EVEN | {"near": "no"}).outputs == {"end": "search"}
    for ask in (game.evaluate, game.odds):
        with pytest.raises(refgen.RuleError, match=r"the question 'strong', and needs it \(yes or"):
            ask("raid", EVEN)


def test_a_run_ends_where_an_arrow_leads_back(load):
    result = load(CIRCLING).evaluate("raid", EVEN, rolls=[1])
    assert result.outputs == {"end": "shadow"}
    assert result.trace[-1]["text"] == "Go back to: Is a convoy near?"


def test_a_question_with_go_is_a_choice_and_may_be_called_without_the_others(load):
    game = load("""
    rules:
      turn:
        flow:
          order: {ask: "Which order?", go: {wait: idle, fire: range}}
          range: {ask: "In range?", yes: shot, no: idle}
          shot: {text: Fire.}
          idle: {text: Wait.}
      waits:
        outputs: {idle: yes/no}
        formula: idle = turn(order='wait') == 'idle'
    """)
    assert game.evaluate("turn", {"order": "fire", "range": "yes"}).outputs == {"end": "shot"}
    assert game.evaluate("waits", {}).outputs == {"idle": True}


def test_boxes_set_and_roll_in_the_order_written_and_give_declared_outputs(load):
    game = load("""
    values: {needed: 2}
    rules:
      salvo:
        inputs: {guns: 1..2}
        outputs: {damage: 0..}
        flow:
          fire:
            text: Roll two dice a gun.
            set: dice = 2 * guns
            roll: faces = pool(dice, d6)
            on: count(faces, 6)
            go: {"<{{ needed }}": miss, "{{ needed }}+": hit}
          hit: {text: Hit., set: damage = 3}
          miss: {text: Miss., set: damage = 0}
    """)
    # No six in four dice is 625 of 1,296, and one is 500.
    assert chances(game, "salvo", {"guns": 2}, "damage")[3] == Fraction(1296 - 625 - 500, 1296)


def test_an_arrow_is_written_as_its_die_reads(load):
    rules = edited(RAID, "d6, on: nerve, go: {1-4", "d100, on: nerve, go: {01-95")
    game = load(edited(rules, "5-6", "96-00"))
    assert chances(game, "raid", EVEN)["attack"] == Fraction(1, 20)


def followed(flow, name, answers):
    """The chance of each end, by reading the chart as it is written."""
    box = flow[name]
    if "go" in box:
        ways = [(to, Fraction(int(k[-1]) - int(k[0]) + 1, 6)) for k, to in box["go"].items()]
    else:
        key = "then" if "text" in box else "yes" if answers[name] else "no"
        ways = [(box[key], 1)] if key in box else [(name, 1)]
    ends = Counter()
    for to, chance in ways:
        # The made-up charts lead back only to the start, or to the same box.
        onward = {name: 1} if to in (name, "b0") else followed(flow, to, answers)
        ends.update({end: chance * share for end, share in onward.items()})
    return ends


@pytest.mark.parametrize("seed", range(4))
def test_the_odds_of_a_random_chart_are_those_of_its_paths(load, seed):
    flow, game = random_flow(25, seed), load("", {"game.yaml": random_game(25, seed)})
    for turn in range(1, 5):
        answers = {n: int(n[1:]) // turn % 2 == 0 for n, box in flow.items() if "ask" in box}
        assert chances(game, "chart", answers) == followed(flow, "b0", answers)
