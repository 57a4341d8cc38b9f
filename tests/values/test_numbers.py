from fractions import Fraction

import pytest

from refgen.problems import LimitError
from refgen.values.numbers import parse_number, tidy


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("2", 2),
        ("08", 8),
        ("+1", 1),
        ("-3", -3),
        ("−3", -3),
        ("–3", -3),
        ("12.0", 12),
        ("4/2", 2),
        ("0.1", Fraction(1, 10)),
        ("０．５", Fraction(1, 2)),
        (".5", Fraction(1, 2)),
        ("1/2", Fraction(1, 2)),
        ("½", Fraction(1, 2)),
        ("1½", Fraction(3, 2)),
        ("1 1/2", Fraction(3, 2)),
        ("-2¾", Fraction(-11, 4)),
    ],
)
def test_numbers_are_exact_and_whole_ones_are_ints(text, number):
    found = parse_number(text)
    assert (found, type(found)) == (number, type(number))


@pytest.mark.parametrize(
    "text", ["", "-", "1/0", "1e3", "0x10", "1_000", "1,5", "1 000", "nan", "²", "3:1", "9" * 301]
)
def test_other_text_is_no_number(text):
    assert parse_number(text) is None


@pytest.mark.parametrize("number", [10**300, -(10**300), Fraction(1, 10**300)])
def test_a_number_past_the_limit_is_refused(number):
    with pytest.raises(LimitError, match="300 digits"):
        tidy(number)
