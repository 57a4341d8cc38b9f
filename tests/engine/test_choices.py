"""The order of choices that pass between types, and of bands and ratios with an open end."""

from fractions import Fraction

import pytest

import refgen
from tests.support import write_game

TYPES = """
values: {half: 1/2}
types:
  fire: [safe, pinned, broken]
  status: [broken, pinned, safe]
  quality: [green, regular, elite]
  strength: {bands: [<5, 5-9, ">9"]}
  odds: {ratios: [≤1:2, 1:1, 2:1+]}
rules:
  shot:
    inputs: {roll: d6}
    outputs: {effect: fire}
    table: [roll | effect, 1-3 | safe, 4-5 | pinned, 6 | broken]
  tried:
"""


def game(tmp_path, rule):
    return refgen.load(write_game(tmp_path, TYPES + "".join(f"    {line}\n" for line in rule)))


@pytest.mark.parametrize("step", ["roll: status = shot()", "set: status = shot(roll=die)"])
@pytest.mark.parametrize(
    "signature",
    [
        ("inputs: {die: d6}", "outputs: {status: status, moves: yes/no}"),
        ("inputs: {die: d6, status: {type: status, default: safe}}", "outputs: {moves: yes/no}"),
    ],
)
def test_an_input_or_output_keeps_the_order_of_its_own_type(tmp_path, signature, step):
    steps = ["steps:", f"  - {step}", "  - set: copy = status", "  - set: moves = copy > 'pinned'"]
    tried = game(tmp_path, [*signature, *steps])
    assert sum(chance for out, chance in tried.odds("tried") if out["moves"]) == Fraction(1, 2)
    for roll, moves in ((1, True), (4, False), (6, False)):
        rolls = [roll] if step.startswith("roll") else []
        assert tried.evaluate("tried", {"die": roll}, rolls).outputs["moves"] is moves


@pytest.mark.parametrize(
    ("formula", "holds"),
    [
        ("column(strength, 4) >= 5", False),
        ("column(strength, 4) == 5", False),
        ("5 > column(strength, 4)", True),
        ("column(strength, 4) + 0 == 5", True),
        ("column(strength, 5) == 5", True),
        ("column(strength, 12) > 9", True),
        ("column(strength, 12) in [9]", False),
        ("column(odds, 1/3) == 1/2", True),
        ("column(odds, 5) > 2", False),
        ("('elite' if half > 0 else 'green') >= 'regular'", True),
        ("sorted([shot(roll=4), 'broken', 'safe']) == ['safe', 'pinned', 'broken']", True),
        ("('broken' if half > 0 else shot(roll=1)) > 'pinned'", True),
    ],
)
def test_comparisons(tmp_path, formula, holds):
    tried = game(tmp_path, ["outputs: {holds: yes/no}", f"formula: holds = {formula}"])
    assert tried.evaluate("tried").outputs == {"holds": holds}


def test_a_fraction_filled_in_after_a_figure_makes_a_mixed_number(tmp_path):
    rows = '["n | cost", "1 | 1{{ half }}", "2 | {{ half }}", "3 | {{ 2 }}{{ half }}"]'
    tried = game(tmp_path, ["inputs: {n: 1..3}", "outputs: {cost: number}", f"table: {rows}"])
    costs = [tried.evaluate("tried", {"n": n}).outputs["cost"] for n in (1, 2, 3)]
    assert costs == [Fraction(3, 2), Fraction(1, 2), Fraction(5, 2)]


@pytest.mark.parametrize("words", ["'<5', 5-9, '>9'", "'>9', 5-9, '<5'"])
def test_a_band_keeps_its_number_in_an_output_of_plain_choices(tmp_path, words):
    formula = ["formula: |", "  band = column(strength, 7)", "  twice = 2 * band"]
    tried = game(tmp_path, [f"outputs: {{band: [{words}], twice: integer}}", *formula])
    assert tried.evaluate("tried").outputs == {"band": "5-9", "twice": 10}


def test_a_comparison_and_its_mirror_agree(tmp_path):
    lines = ["best = shot(roll=1)", "one = best < shot(roll=6)", "other = shot(roll=6) > best"]
    outputs = "outputs: {best: status, one: yes/no, other: yes/no}"
    tried = game(tmp_path, [outputs, "formula: |", *(f"  {line}" for line in lines)])
    assert tried.evaluate("tried").outputs == {"best": "safe", "one": True, "other": True}
