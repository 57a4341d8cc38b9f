"""Cases in which a short cut of the odds must be taken, or must not be."""

from fractions import Fraction

import pytest

from refgen import RuleError

RULES = """
types:
  gapped: {faces: [1, 2, 4, 5, 6, 7]}
  rising: {faces: [low, high]}
  falling: {faces: [high, low]}
rules:
  sixes:
    inputs: {faces: list of 1..6}
    outputs: {x: 0..}
    formula: x = count(faces, 6)
  question:
    outputs: {x: integer}
    steps:
"""


@pytest.fixture
def odds(engine_for):
    def of_steps(*steps):
        engine = engine_for(RULES + "".join(f"      - {step}\n" for step in steps))
        return {outputs["x"]: chance for outputs, chance in engine.odds("question", {})}

    return of_steps


@pytest.mark.parametrize(
    "count", ["len([f for f in p if f > 15])", "sum(p[i] + 1 > 16 for i in range(len(p)))"]
)
def test_a_pool_that_is_only_counted_may_be_large(odds, count):
    found = odds("roll: p = pool(60, d20)", f"set: x = {count}")
    assert found[0] == Fraction(3, 4) ** 60


def test_faces_are_not_grouped_by_a_mark_that_moves(odds):
    loop = "{each: f in p, do: [{if: f > mark, then: [set: mark = mark + 1]}]}"
    found = odds("set: mark = 1", "roll: p = pool(5, d6)", loop, "set: x = mark")
    # Highest first, the mark passes 2, 3, 4 and 5 to reach 6 only if all five dice show 6.
    assert found[6] == Fraction(1, 6**5)


def test_faces_are_not_grouped_by_a_mark_that_is_rolled_later(odds):
    steps = ("set: mark = 1", "roll: p = pool(5, d6)", "roll: mark = d2")
    found = odds(*steps, "set: x = sum(f > mark for f in p)")
    assert found[5] == (Fraction(5, 6) ** 5 + Fraction(4, 6) ** 5) / 2


def test_grouping_faces_does_not_hide_one_that_a_called_rule_refuses(odds):
    with pytest.raises(RuleError, match="sixes, input 'faces': 0 is not allowed"):
        odds("roll: p = pool(5, d6-1)", "set: x = sixes(faces=p)")


def test_faces_are_not_grouped_when_they_are_sorted_among_others(odds):
    found = odds("roll: p = pool(5, gapped)", "set: x = 0 + (sorted(p + [3])[0] == 3)")
    # The 3 is lowest only when no die shows 1 or 2.
    assert found[1] == Fraction(4, 6) ** 5


def test_throws_that_are_read_apart_are_never_joined(odds):
    found = odds("roll: p = pool(8, d6)", "roll: q = pool(8, d6)", "set: x = sum(p) - sum(q)")
    assert found[40] == Fraction(1, 6**16)
    assert found[39] == Fraction(16, 6**16)


def test_a_throw_that_nothing_reads_still_fails(odds):
    with pytest.raises(RuleError, match="divides by zero"):
        odds("roll: f = d6", "set: unread = 1 / (f - 6)", "set: x = 1")


def test_dice_with_the_same_faces_keep_their_own_orders(odds):
    first = ("roll: p = pool(1, rising)", "set: x = p[0] > 'low'")
    found = odds(*first, "roll: p = pool(1, falling)", "set: x = x + (p[0] > 'low')")
    assert found == {0: Fraction(1, 2), 1: Fraction(1, 2)}
