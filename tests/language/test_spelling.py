from fractions import Fraction

import pytest

from refgen.language.spelling import english, ref_words
from refgen.values.cells import read_match
from refgen.values.types import INTEGER, NUMBER, YES_NO, Type, unit_forms

SIGNED = Type("integer", signed=True)
TURNS = Type("integer", unit=("turn", "turns"), labels={0: "At once"}, also={"lost": "For good"})
CARD = Type("integer", 1, 13, labels={1: "A", 11: "J", 12: "Q", 13: "K"})
RESULT = Type("choice", choices=("DR",), labels={"DR": "Defender retreats"}, legend=True)


@pytest.mark.parametrize(
    ("value", "type", "words"),
    [
        (-2, INTEGER, "−2"),
        (1, SIGNED, "+1"),
        (0, SIGNED, "0"),
        (Fraction(-3, 2), NUMBER, "−1½"),
        (Fraction(101, 100), NUMBER, "1.01"),
        (Fraction(8, 7), NUMBER, "8/7"),
        (4, Type("integer", suffix="+"), "4+"),
        (1, TURNS, "1 turn"),
        (2, TURNS, "2 turns"),
        (0, TURNS, "At once"),
        ("lost", TURNS, "For good"),
        (True, YES_NO, "Yes"),
        ("dr", Type("choice", choices=("Dr", "dr")), "dr"),
        ("DR", RESULT, "DR"),
        ("light_woods", Type("choice", choices=("light_woods",)), "Light woods"),
        ((), Type("list", item=INTEGER), "None"),
        ((1, 2), Type("list", item=TURNS), "1 turn, 2 turns"),
    ],
)
def test_a_value_in_a_cell(value, type, words):
    assert english.value(value, type) == words


def test_a_value_in_a_sentence_leaves_the_unit_and_the_capital_to_the_author():
    assert [english.in_prose(2, TURNS), english.in_prose(True, YES_NO)] == ["2", "yes"]


@pytest.mark.parametrize(
    ("text", "type", "words"),
    [
        ("01-50", INTEGER, "1–50"),
        ("-3..-1", INTEGER, "−3 to −1"),
        (">6", INTEGER, "7+"),
        (">6", NUMBER, ">6"),
        ("2 or less, 5", INTEGER, "≤2, 5"),
        ("1+", SIGNED, "≥+1"),
        ("1-5", CARD, "A–5"),
        ("6-11", CARD, "6–J"),
        ("2-10", CARD, "2–10"),
        ("11+", CARD, "J or more"),
        ("<2", CARD, "A or less"),
        ("5-6", Type("integer", labels={6: "6+"}), "5–6+"),
        ("0-2", TURNS, "At once to 2"),
    ],
)
def test_a_range(text, type, words):
    assert english.match(read_match(type, text), type) == words


def test_a_chance_is_none_or_all_only_when_it_is_exact():
    chances = ["0", "1/1000", "1/200", "1/8", "199/200", "1"]
    assert [english.percent(Fraction(c)) for c in chances] == [
        "0%",
        "<1%",
        "1%",
        "13%",
        ">99%",
        "100%",
    ]


def test_a_mean_has_two_decimals():
    means = ["7/2", "1/8", "-1/1000", "-5/3"]
    assert [english.mean(Fraction(mean)) for mean in means] == ["3.50", "0.13", "0.00", "−1.67"]


def test_the_singular_of_a_unit():
    plurals = ["turns", "hexes", "armies", "inches", "dice", "MP"]
    assert [unit_forms(unit)[0] for unit in plurals] == ["turn", "hex", "army", "inch", "die", "MP"]


def test_each_common_fraction_has_its_sign_and_a_short_decimal_stays_one():
    figures = ["1/2", "1/4", "3/4", "1/3", "2/3", "1/8", "1/5", "1/1000", "1/16"]
    spelt = [english.number(Fraction(figure)) for figure in figures]
    assert spelt == [*"½¼¾⅓⅔", "0.125", "0.2", "0.001", "1/16"]


@pytest.mark.parametrize("unit", ["%", "°", '"', "″"])
def test_a_unit_that_is_a_sign_touches_its_figure(unit):
    assert english.value(5, Type("integer", unit=(unit, unit))) == f"5{unit}"


def test_a_band_has_a_true_dash_and_a_ratio_keeps_its_hyphen():
    bands = Type("choice", choices=("1-2", "3-5"), numbers=(1, 3))
    ratios = Type("choice", choices=("1:1", "3-2"), numbers=(1, Fraction(3, 2)))
    assert [english.value("3-5", bands), english.value("3-2", ratios)] == ["3–5", "3-2"]


def test_only_a_numbered_section_takes_the_sign():
    assert [ref_words(ref) for ref in ("4.1", "4a", "p. 7", "")] == ["§4.1", "§4a", "p. 7", ""]


def test_a_fact_with_no_words_is_a_dash():
    assert english.fact("find", "", Type("text")) == "Find: –"
