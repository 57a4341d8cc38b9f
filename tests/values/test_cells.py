from fractions import Fraction

import pytest

from refgen.loader.types import die_type
from refgen.values.cells import read_match
from refgen.values.dice import parse_die
from refgen.values.types import NUMBER, TEXT, YES_NO, Type

SMALL = Type("integer", -4, 9)
MONTHS = Type("choice", choices=("feb", "mar", "apr", "may", "jun"), labels={"jun": "Midsummer"})
ODDS = Type("choice", choices=("<1:2", "1:2", "1-1", "3-2", "2:1+"), also={"off": "No attack"})


def held(type, text):
    match = read_match(type, text)
    return [value for value in type.domain if match.holds(value)]


@pytest.mark.parametrize(
    ("spellings", "values"),
    [
        (["3", "03", "+3", "3.0"], [3]),
        (["-2", "−2", "–2"], [-2]),
        (
            ["1-3", "1–3", "1..3", "1 to 3", "1 - 3", "１～３", "+1 to +3", "1,2,3", "1, 2-3"],
            [1, 2, 3],
        ),
        (["-3..-1", "-3--1", "−3–−1", "–3 to –1", "-1 to -3"], [-3, -2, -1]),
        (["-1-1", "-1..+1"], [-1, 0, 1]),
        (["7+", "≥7", ">=7", ">6", "7 or more", "7 Or More", "7..", "≥ 7"], [7, 8, 9]),
        (["≤-3", "<=-3", "<-2", "-3 or less", "..-3"], [-4, -3]),
        (["≤-4, 0, 9+"], [-4, 0, 9]),
        (["-3-", "-3 and under", "up to -3", "under -2"], [-4, -3]),
        (["7 and up", "over 6", "7 or greater", "7-9.", "7 through 9", "7/8/9"], [7, 8, 9]),
        (["3 or 4", "3/4", "3 and 4", "3., 4.", "3 thru 4", "3, or 4"], [3, 4]),
        (["-2/-1", "−2 / −1"], [-2, -1]),
        (["any", "Any"], list(range(-4, 10))),
    ],
)
def test_every_spelling_of_whole_numbers(spellings, values):
    assert {text: held(SMALL, text) for text in spellings} == dict.fromkeys(spellings, values)


@pytest.mark.parametrize(
    ("type", "text", "values"),
    [
        (MONTHS, "mar-may", ["mar", "apr", "may"]),
        (MONTHS, "Mar to Apr, midsummer", ["mar", "apr", "jun"]),
        (MONTHS, "may+", ["may", "jun"]),
        (MONTHS, "<apr", ["feb", "mar"]),
        (ODDS, "3-2", ["3-2"]),
        (ODDS, "<1:2", ["<1:2"]),
        (ODDS, "2:1+", ["2:1+"]),
        (ODDS, "1-1-3-2", ["1-1", "3-2"]),
        (ODDS, "1:2+", ["1:2", "1-1", "3-2", "2:1+"]),
        (ODDS, "off, 1:2", ["1:2", "off"]),
        (YES_NO, "TRUE", [True]),
        (YES_NO, "No", [False]),
        (die_type(parse_die("d66")), "15-22", [15, 16, 21, 22]),
        (die_type(parse_die("d100")), "99-00", [99, 100]),
        (die_type(parse_die("d10")), "8-0", [8, 9, 10]),
        (MONTHS, "feb or may", ["feb", "may"]),
        (die_type(parse_die("d%")), "00", [100]),
        (die_type(parse_die("d100")), "01,100", [1, 100]),
        (Type("integer", 2, 6, suffix="+"), "5+", [5, 6]),
        (Type("integer", 0, 60, suffix="%"), "5%, 59%-60%", [5, 59, 60]),
        (Type("integer", 1, 3, labels={1: "Next turn"}), "next turn, 3", [1, 3]),
    ],
)
def test_choices_dice_and_dressed_numbers(type, text, values):
    assert held(type, text) == values


@pytest.mark.parametrize(
    ("text", "inside", "outside"),
    [
        (">1", "1001/1000", "1"),
        ("<½", "499/1000", "1/2"),
        ("0.5-1½", "3/2", "1501/1000"),
        ("1,2,3", "2", "6/5"),
        ("3/4", "3/4", "3"),
    ],
)
def test_fractions_keep_open_ends_open(text, inside, outside):
    match = read_match(NUMBER, text)
    assert match.holds(Fraction(inside))
    assert not match.holds(Fraction(outside))


def test_text_is_split_at_commas_but_is_never_a_range():
    match = read_match(TEXT, "Tiger, T-34")
    assert match.words == ("Tiger", "T-34")
    assert not match.spans
