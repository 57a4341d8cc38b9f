from fractions import Fraction

import pytest

from refgen import RuleError
from refgen.model.steps import walk
from refgen.problems import place_of

RULES = """
types:
  gun: {fields: {weight: 1..9, needs: 1..6}}
  rising: [low, high]
  falling: [high, low]
values:
  most: 3
rules:
  volley:
    inputs: {guns: list of gun}
    outputs: {hits: 0..}
    steps:
      - set: hits = 0
      - each: gun in sorted(guns, by='weight', reverse=yes)
        do:
          - roll: shot = d6
          - if: shot >= gun.needs
            then:
              - set: hits = hits + 1
          - break_if: hits == 2
  halve:
    inputs: {men: 0.., passes: integer}
    outputs: {men: 0.., turns: 0..}
    steps:
      - set: turns = 0
      - repeat: passes
        while: men > 1
        do:
          - set: |
              men = men // 2
              turns = turns + 1
              passes = 0
  nested:
    inputs: {stop: integer}
    outputs: {seen: list of integer}
    steps:
      - set: seen = []
      - each: a, b in [[1, 2], [3, 4]]
        do:
          - each: c in [a, b, 9]
            do:
              - break_if: c == 9
              - stop_if: c == stop
              - set: seen = seen + [c]
      - set: seen = seen + [0]
  bonus:
    inputs: {cover: 0..2, die: d6}
    outputs: {total: 1..7, spare: 0..}
    formula: |
      total = die + cover
      spare = most
  attack:
    inputs_from: [bonus]
    outputs: {total: integer, spare: 0..}
    steps:
      - set: |
          most = 10
          cover = cover - 1
      - roll: got = bonus()
      - set: |
          total = got.total
          spare = got.spare + most
  sometimes:
    inputs: {lucky: yes/no}
    outputs: {prize: 1..6}
    steps:
      - if: lucky
        then:
          - roll: prize = d6
  orders:
    inputs: {up: list of rising, down: list of falling}
    outputs: {above: list of yes/no}
    steps:
      - each: one in up
        do:
          - set: above = [one > 'low']
      - each: two in down
        do:
          - set: above = above + [two > 'low']
"""


@pytest.fixture
def engine(engine_for):
    return engine_for(RULES)


def test_each_runs_in_order_and_breaks(engine):
    guns = [
        {"weight": weight, "needs": needs} for weight, needs in ((1, 1), (3, 6), (2, 2), (2, 3))
    ]
    # Heaviest first, and equal weights as given: they need 6, 2, 3 and 1.
    assert engine.play("volley", {"guns": guns}, [5, 2, 3]).outputs == {"hits": 2}
    assert engine.play("volley", {"guns": []}, []).outputs == {"hits": 0}


def test_repeat_reads_its_count_once_and_tests_before_each_pass(engine):
    assert engine.answer("halve", {"men": 8, "passes": 3}) == {"men": 1, "turns": 3}
    assert engine.answer("halve", {"men": 1, "passes": 0}) == {"men": 1, "turns": 0}


def test_running_out_of_passes_is_an_error_at_the_loop(engine):
    with pytest.raises(RuleError, match="run out of passes") as caught:
        engine.answer("halve", {"men": 16, "passes": 3})
    assert "repeat: passes" in place_of(caught.value, engine.game.place).excerpt


def test_a_negative_count_is_an_error(engine):
    with pytest.raises(RuleError, match="cannot make -1 passes"):
        engine.answer("halve", {"men": 16, "passes": -1})


@pytest.mark.parametrize(("stop", "seen"), [(0, (1, 2, 3, 4, 0)), (4, (1, 2, 3))])
def test_break_leaves_one_loop_and_stop_ends_the_rule(engine, stop, seen):
    assert engine.answer("nested", {"stop": stop}) == {"seen": seen}


def test_a_call_passes_current_values_and_hides_no_value_of_the_callee(engine):
    assert engine.play("attack", {"cover": 2}, [4]).outputs == {"total": 5, "spare": 13}


def test_a_call_checks_its_inputs_at_the_calling_line(engine):
    with pytest.raises(RuleError, match="bonus, input 'cover': -1 is not allowed") as caught:
        engine.play("attack", {"cover": 0}, [4])
    assert "got = bonus()" in place_of(caught.value, engine.game.place).excerpt


def test_outputs_are_checked_in_play_and_in_odds(engine):
    message = "bonus, output 'total': 8 is not allowed"
    with pytest.raises(RuleError, match=message):
        engine.answer("bonus", {"cover": 2, "die": 6})
    with pytest.raises(RuleError, match=message):
        engine.odds("bonus", {"cover": 2})


@pytest.mark.parametrize("question", ["answer", "odds"])
def test_an_output_that_no_step_reached_is_an_error(engine, question):
    with pytest.raises(RuleError, match="ends without setting its output 'prize'"):
        getattr(engine, question)("sometimes", {"lucky": False})


def test_choices_spelt_alike_keep_their_own_orders(engine):
    assert engine.answer("orders", {"up": ["high"], "down": ["high"]}) == {"above": (True, False)}


def test_rolls_dice_follows_the_inputs(engine):
    gun = {"weight": 1, "needs": 1}
    assert engine.rolls_dice("volley", {"guns": [gun]})
    assert not engine.rolls_dice("volley", {"guns": []})
    assert engine.rolls_dice("bonus", {"cover": 0})
    assert not engine.rolls_dice("bonus", {"cover": 0, "die": 1})


def test_odds_exercise_each_side_of_a_condition_that_can_happen(engine_for):
    exercised = set()
    engine = engine_for(RULES, exercised)
    odds = engine.odds("volley", {"guns": [{"weight": 1, "needs": 4}]})
    assert odds == [({"hits": 0}, Fraction(1, 2)), ({"hits": 1}, Fraction(1, 2))]
    *steps, leave = walk(engine.game.rules["volley"].body.steps)
    assert exercised == {*map(id, steps), -id(steps[3]), -id(leave)}
