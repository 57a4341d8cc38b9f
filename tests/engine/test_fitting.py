from fractions import Fraction

import pytest

from refgen import RuleError

RULES = """
types:
  map: {hex_tags: [cover], side_tags: [wall]}
rules:
  echo:
    inputs:
      men: 0..10
      speed: {type: number, default: 1/2}
      dug_in: {type: yes/no, default: no}
      roll: {type: d66, default: 11}
    outputs: {men: 0..10, speed: number, dug_in: yes/no}
    formula: men = men
  reach:
    inputs: {board: map, start: hex, goals: list of hex}
    outputs: {nearest: 0..}
    formula: nearest = min(distance(start, goal) for goal in goals)
"""


@pytest.fixture
def ask(engine_for):
    engine = engine_for(RULES)
    return lambda rule, given: engine.answer(rule, engine.read_inputs(rule, given))


def test_text_is_typed_by_the_declaration_and_defaults_fill_in(ask):
    assert ask("echo", {"men": "08"}) == {"men": 8, "speed": Fraction(1, 2), "dug_in": False}
    outputs = ask("echo", {"men": 1, "speed": "1½", "dug_in": "YES"})
    assert outputs == {"men": 1, "speed": Fraction(3, 2), "dug_in": True}


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({}, "echo needs 'men' (a whole number from 0 to 10)."),
        ({"man": 1}, "echo has no input 'man'. Did you mean 'men'?"),
        ({"men": 11}, "echo, input 'men': 11 is not allowed"),
        ({"men": True}, "echo, input 'men': yes is not allowed"),
        ({"men": None}, "echo, input 'men': None is not allowed"),
        ({"men": 1, "dug_in": 1}, "echo, input 'dug_in': 1 is not allowed"),
        ({"men": 1, "roll": 17}, "echo, input 'roll': 17 is not allowed"),
        ({"men": 1, "speed": 0.5}, "echo, input 'speed': 0.5 is a float"),
        ([1], "The inputs are values by name, not [1]."),
    ],
)
def test_bad_inputs_are_refused_by_name(ask, given, message):
    with pytest.raises(RuleError) as caught:
        ask("echo", given)
    assert str(caught.value).startswith(message)


def test_an_unknown_rule_is_refused(ask):
    with pytest.raises(RuleError, match=r"no rule 'ecco'\. Did you mean 'echo'\?"):
        ask("ecco", {})


def test_hexes_must_be_on_the_board(ask):
    given = {"board": {"size": [3, 3]}, "start": "a1", "goals": ["A3", "C3"]}
    assert ask("reach", given) == {"nearest": 2}
    with pytest.raises(RuleError, match="input 'start': D1 is off the map"):
        ask("reach", given | {"start": "D1"})
    with pytest.raises(RuleError, match="input 'goals': A4 is off the map"):
        ask("reach", given | {"goals": ["A1", "A4"]})
