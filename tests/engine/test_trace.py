import re

import pytest

from refgen import RuleError
from refgen.engine import Engine
from refgen.loader.game import load_game
from tests.support import CONTENT, game_model

RULES = """
types:
  truck: {fields: {crew: 1..9}}
terms:
  Depot: Where repairs are made.
values:
  most_turns: 3
rules:
  fate:
    title: Vehicle's fate
    ref: 4.1
    inputs: {roll: d100}
    outputs: {back_in: {type: 1..3, unit: turns}}
    table: |
      roll  | back_in | ref
      01-50 | 2       | 4.10
      51-00 | 3       |
  recover:
    ref: 4.0
    inputs: {trucks: list of truck, crewmen: 0..}
    outputs: {crewmen: 0..}
    steps:
      - text: Take each to the **[[Depot|depot]]**, for at most {{ most_turns }} turns (§4.2).
        each: truck in trucks
        say: "Back in {{ turns }} turns; {{ crewmen }} crewmen left."
        do:
          - break_if: crewmen < truck.crew
          - roll: turns = fate()
          - set: crewmen = crewmen - truck.crew
  plain:
    inputs: {trucks: list of truck}
    outputs: {all_crew: 0..}
    steps:
      - set: all_crew = 0
      - text: Count the crews.
        ref: 5.1
        each: truck in trucks
        do:
          - roll: extra_men = pool(2, d6)
            until: extra_men[0] > 1
          - set: |
              in_all = truck.crew + extra_men[0]
              all_crew = all_crew + in_all
      - text: Ten or more make a squad.
        stop_if: all_crew >= 10
  warn:
    inputs: {fuel: 0..}
    outputs: {fuel: 0..}
    steps:
      - stop_if: fuel == 1
        say: The last drop.
      - text: Share it out.
        say: Each gets {{ 1 / fuel }}.
"""


@pytest.fixture
def engine(engine_for):
    return engine_for(RULES)


def told(play, detail=False):
    return ["  " * entry.depth + entry.text for entry in play.trace if detail or not entry.detail]


def test_a_look_up_names_its_row_and_the_row_its_section(engine):
    assert [entry[:3] for entry in engine.play("fate", {}, [37]).trace] == [
        ("fate", "Rolled 37 on d100", ""),
        ("fate", "Vehicle's fate: Roll 37 (1–50) gives Back in 2 turns.", "4.10"),
    ]
    assert engine.play("fate", {"roll": 51}).trace[0].ref == "4.1"


def test_a_reason_is_the_same_for_the_whole_row(engine):
    reasons = {engine.play("fate", {"roll": roll}).reason.text for roll in (1, 50)}
    assert reasons == {"Vehicle's fate: Roll 1–50 gives Back in 2 turns."}


def test_say_tells_each_pass_and_what_lies_under_it_is_detail(engine):
    play = engine.play("recover", {"trucks": [{"crew": 2}, {"crew": 3}], "crewmen": 9}, [37, 80])
    assert told(play) == [
        "Take each to the depot, for at most 3 turns (§4.2).",
        "  Back in 2 turns; 7 crewmen left.",
        "  Back in 3 turns; 4 crewmen left.",
    ]
    assert told(play, detail=True)[2:4] == [
        "    Rolled 37 on d100",
        "    Vehicle's fate: Roll 37 (1–50) gives Back in 2 turns.",
    ]
    assert play.reason.text == "Back in 3 turns; 4 crewmen left."
    assert play.reason_outside(["recover"]).rule == "fate"


def test_a_pass_that_breaks_before_its_say_can_be_said_is_silent(engine):
    play = engine.play("recover", {"trucks": [{"crew": 2}], "crewmen": 1}, [])
    assert told(play) == ["Take each to the depot, for at most 3 turns (§4.2)."]


def test_steps_without_say_still_give_an_account(engine):
    play = engine.play("plain", {"trucks": [{"crew": 2}]}, [[1, 1], [2, 5]])
    assert told(play) == [
        "Count the crews.",
        "  Truck 1",
        "    Rolled 1, 1 on d6",
        "    That does not stand: roll again",
        "    Rolled 5, 2 on d6",
        "    All crew 7",
    ]
    assert told(play, detail=True)[-1] == "Ten or more make a squad. (Not in this case.)"
    assert "    in_all = 7" in told(play, detail=True)
    assert play.reason[1:3] == ("Count the crews.", "5.1")


def test_a_condition_says_its_line_only_when_it_holds(engine):
    assert told(engine.play("warn", {"fuel": 1})) == ["The last drop."]
    assert told(engine.play("warn", {"fuel": 2})) == ["Each gets ½."]


def test_a_faulty_say_fails_the_trace_but_not_the_answer(engine):
    play = engine.play("warn", {"fuel": 0})
    assert play.outputs == {"fuel": 0}
    with pytest.raises(RuleError, match="divides by zero"):
        told(play)


@pytest.mark.parametrize("game", sorted(path.parent for path in CONTENT.glob("*/game.yaml")))
def test_accounts_of_the_games_examples_hold_no_code(game):
    engine = Engine(load_game(game))
    lines = [
        line
        for rule in engine.game.rules.values()
        for example in rule.examples
        if example.expect
        for line in told(engine.play(rule.name, example.given, example.rolls))
    ]
    assert lines
    assert [line for line in lines if re.search(r"\w_\w|True|False|==|[{}]", line)] == []


def test_a_grid_is_told_by_its_row_and_column(tmp_path):
    rules = """
        rules:
          combat:
            inputs: {roll: d2, odds: ["1:1", "3:2"]}
            outputs: {result: [NE, EX]}
            grid: |
              Roll | 1:1 | 3:2
              1    | NE  | NE
              2    | NE  | EX
    """
    play = Engine(game_model(tmp_path, rules)).play("combat", {"roll": 2, "odds": "3:2"})
    assert play.reason.text == "Combat: Roll 2 on the 3:2 column is EX."


def test_the_passes_of_a_plain_loop_are_numbered(engine_for):
    rules = """
    rules:
      fire:
        outputs: {hits: 0..}
        steps: [{text: Fire twice., repeat: 2, do: [{roll: hits = d6}]}]
    """
    lines = told(engine_for(rules).play("fire", {}, [3, 5]))
    assert [line for line in lines if "Pass" in line] == ["  Pass 1", "  Pass 2"]


def test_a_choice_needs_no_label_in_a_rows_account_but_a_no_does(engine_for):
    engine = engine_for("""
rules:
  going:
    inputs: {ground: [marsh, road], night: yes/no}
    outputs: {cost: 1..2}
    table: [ground | night | cost, marsh | no | 2, marsh | yes | 1, road | any | 1]
""")
    play = engine.play("going", {"ground": "marsh", "night": False})
    assert told(play) == ["Going: Marsh with Night: No gives Cost 2."]


def test_a_printed_step_tells_the_output_that_it_sets_even_to_a_plain_number(engine_for):
    engine = engine_for("""
rules:
  fire:
    outputs: {hits: 0..}
    steps: [{text: Start afresh., set: hits = 0}, {set: hits = hits + 2}]
""")
    assert told(engine.play("fire", {})) == ["Start afresh.", "  Hits 0"]
