from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from refgen.problems import LimitError
from refgen.values.dice import parse_die


@pytest.mark.parametrize(
    ("text", "count", "sides", "bonus"),
    [
        ("d6", 1, 6, 0),
        ("D20", 1, 20, 0),
        ("d1", 1, 1, 0),
        ("d%", 1, 100, 0),
        ("2d6", 2, 6, 0),
        ("d6+1", 1, 6, 1),
        ("4d4 − 2", 4, 4, -2),
    ],
)
def test_a_throw_has_the_ways_that_counting_gives(text, count, sides, bonus):
    throws = product(range(1, sides + 1), repeat=count)
    ways = Counter(sum(faces) + bonus for faces in throws)
    assert list(parse_die(text).ways.items()) == sorted(ways.items(), reverse=True)


@pytest.mark.parametrize(("text", "units"), [("d66", "123456"), ("d68", "12345678")])
def test_two_digit_dice_have_only_their_own_faces(text, units):
    assert parse_die(text).ways == {int(a + b): 1 for a in "123456" for b in units}


def test_seven_on_two_dice_is_one_in_six():
    assert parse_die("2d6").chances[7] == Fraction(1, 6)


@pytest.mark.parametrize("text", ["d", "6", "d6+", "dd6", "d6*2"])
def test_other_text_is_no_die(text):
    assert parse_die(text) is None


@pytest.mark.parametrize("text", ["d1001", "101d2", "21d100", "999999999d999999999"])
def test_a_throw_past_the_limits_is_refused(text):
    with pytest.raises(LimitError):
        parse_die(text)


def test_a_throw_at_the_limits_is_exact():
    assert parse_die("100d20").total == 20**100
