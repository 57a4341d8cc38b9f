from fractions import Fraction

import pytest

from refgen.language.catalogue import ENGLISH, Language
from refgen.values.ranges import Match, Span
from refgen.values.runtime import Record
from refgen.values.types import INTEGER, NUMBER, TEXT, YES_NO, Type
from refgen.verify.words.ranges import RangeReader
from refgen.verify.words.values import Said, percentage, reads, two_decimals

SIGNED = Type("integer", signed=True)
TURNS = Type("integer", unit=("turn", "turns"), labels={0: "At once"}, also={"lost": "For good"})
SAVE = Type("integer", 2, 6, suffix="+")
GROUND = Type("choice", choices=("deep_woods", "town"), labels={"town": "Town, city"})
CASED = Type("choice", choices=("dr", "Dr"))
UNIT = Type("record", fields={"kind": GROUND, "men": INTEGER})


@pytest.mark.parametrize(
    ("value", "type", "right", "wrong"),
    [
        (12, INTEGER, ["12", " 12\n"], ["1 2", "120", "+12", "−12", "12.", ""]),
        (-1, SIGNED, ["−1", "-1"], ["1", "+1"]),
        (1, SIGNED, ["+1"], ["1", "−1", "1+"]),
        (Fraction(3, 2), NUMBER, ["1½", "1.5", "3/2"], ["½", "1.50.", "1/0", "15"]),
        (1, TURNS, ["1 turn"], ["1", "1 turns"]),
        (0, TURNS, ["At once"], ["0 turns"]),
        ("lost", TURNS, ["For good"], ["lost"]),
        (3, Type("integer", unit=("100 m", "100 m")), ["3 100 m"], ["3100 m", "3"]),
        (4, SAVE, ["4+"], ["4", "+4"]),
        (True, YES_NO, ["Yes", "yes"], ["No", "True", "1"]),
        ("deep_woods", GROUND, ["Deep woods", "deep\nwoods"], ["Deep", "Town, city"]),
        ("dr", CASED, ["dr"], ["Dr"]),
        ((1, 2), Type("list", item=INTEGER), ["1, 2"], ["2, 1", "12", "1, 2, 3"]),
        ((), Type("list", item=INTEGER), ["None"], ["0"]),
        (Record(kind="town", men=6), UNIT, ["Town, city, men 6"], ["Town, city, men 7"]),
    ],
)
def test_text_is_read_back_as_its_value(value, type, right, wrong):
    assert [text for text in right + wrong if reads(text, [Said(value, type)], ENGLISH)] == right


def test_values_are_found_inside_a_sentence():
    wording = ["Roll ", Said(1), "/", Said(2), " of ", Said(3), " 6-sided dice"]
    assert reads("Roll 1/2 of\n3 6‑sided dice", wording, ENGLISH)
    assert not reads("Roll 1/2 of 36-sided dice", wording, ENGLISH)
    assert not reads("Roll 11/2 of 3 6-sided dice", wording, ENGLISH)


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        *(("0", "0%"), ("1/1000", "<1%"), ("1/200", "1%"), ("1/8", "13%"), ("1/3", "33%")),
        *(("994/1000", "99%"), ("199/200", ">99%"), ("1", "100%")),
    ],
)
def test_each_chance_has_one_true_percentage(chance, text):
    every = ["<1%", ">99%", *(f"{percent}%" for percent in range(102))]
    assert [each for each in every if each == percentage(Fraction(chance), ENGLISH)] == [text]


@pytest.mark.parametrize(("mean", "text"), [("2/3", "0.67"), ("1/8", "0.13"), ("-1/8", "-0.13")])
def test_each_mean_has_one_true_rounding(mean, text):
    every = [f"{hundredths / 100:.2f}" for hundredths in range(-100, 100)]
    assert [each for each in every if each == two_decimals(Fraction(mean), ENGLISH)] == [text]


@pytest.mark.parametrize(
    ("text", "type", "match"),
    [
        ("26–50", INTEGER, Match((Span(26, 50),))),
        ("−3 to −1", INTEGER, Match((Span(-3, -1),))),
        ("≤2, 7+", INTEGER, Match((Span(None, 2), Span(7, None)))),
        (">6", INTEGER, Match((Span(7, None),))),
        (">½ to <2", NUMBER, Match((Span(Fraction(1, 2), 2, True, True),))),
        ("4+", SAVE, Match((Span(4, 4),))),
        ("≥4", SAVE, Match((Span(4, None),))),
        ("At once, 2, For good", TURNS, Match((Span(0, 0), Span(2, 2)), ("lost",))),
        ("Town, city, Deep woods", GROUND, Match(words=("town", "deep_woods"))),
        ("Any", GROUND, Match(anything=True)),
        ("50–26", INTEGER, None),
        ("2 6", INTEGER, None),
        ("Town", GROUND, None),
        ("Anything else", TEXT, None),
    ],
)
def test_an_input_cell_is_read_as_the_values_that_it_holds(text, type, match):
    assert RangeReader(type, ENGLISH).read(text) == match


COMMAS = Language(
    {
        "{whole}.{decimals}": ("{whole},{decimals}",),
        "{percent}%": ("%{percent}",),
        "{low}+": ("ab {low}",),
        "{low} to {high}": ("bis {high} von {low}",),
        "Any": ("Alle",),
        "Yes": ("Ja",),
    }
)
HALF, MORE = Fraction(1, 2), Fraction(5, 4)


@pytest.mark.parametrize(
    ("value", "type", "right", "wrong"),
    [
        (HALF, NUMBER, ["0,5", "½"], ["0.5", "0, 5", "0; 5"]),
        ((HALF, MORE), Type("list", item=NUMBER), ["0,5; 1,25"], ["0,5, 1,25", "0,5; 1, 25"]),
        ((1, 5), Type("list", item=NUMBER), ["1; 5"], ["1,5", "1, 5"]),
        (True, YES_NO, ["Ja"], ["Yes"]),
    ],
)
def test_values_are_read_with_decimal_commas(value, type, right, wrong):
    assert [text for text in right + wrong if reads(text, [Said(value, type)], COMMAS)] == right


@pytest.mark.parametrize(
    ("text", "match"),
    [
        ("0,5–1,25", Match((Span(HALF, MORE),))),
        ("0,5; ab 1,25", Match((Span(HALF, HALF), Span(MORE, None)))),
        ("bis <1,25 von >0,5", Match((Span(HALF, MORE, True, True),))),
        ("Alle", Match(anything=True)),
        *((text, None) for text in ("0.5", "0, 5", "1,25+", "0,5 to 1,25", "Any")),
    ],
)
def test_ranges_are_read_in_the_languages_own_spelling(text, match):
    assert RangeReader(NUMBER, COMMAS).read(text) == match


def test_means_and_chances_are_in_the_languages_own_format():
    assert two_decimals(MORE, COMMAS) == "1,25"
    assert [percentage(each, COMMAS) for each in (HALF, Fraction(1, 900))] == ["%50", "<%1"]
