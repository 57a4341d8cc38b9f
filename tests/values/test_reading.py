from fractions import Fraction

import pytest

from refgen.problems import LimitError, RuleError
from refgen.values.reading import accept, read
from refgen.values.runtime import for_json, public
from refgen.values.types import HEX, INTEGER, NUMBER, TEXT, YES_NO, Tag, Type

COVER = Type("choice", choices=("open", "light_woods", "forêt", "12"), labels={"open": "No cover"})
ODDS = Type("choice", choices=("1:2", "2:1"), numbers=(Fraction(1, 2), 2))
TURNS = Type("integer", 1, 3, also={"lost": "Lost for good"})
UNIT = Type("record", fields={"men": TURNS, "dug_in": Type("yes/no", default=False)})
BOARD = Type("board", hex_tags={"woods": Tag("Woods")}, side_tags={"wall": Tag("Wall")})


@pytest.mark.parametrize(
    ("type", "given", "value"),
    [
        (YES_NO, "NO", False),
        (YES_NO, "True", True),
        (INTEGER, " 08 ", 8),
        (INTEGER, Fraction(4, 2), 2),
        (NUMBER, "1½", Fraction(3, 2)),
        (TEXT, "4.10", "4.10"),
        (HEX, "e5", "E5"),
        (COVER, "Light woods", "light_woods"),
        (COVER, "no cover", "open"),
        (COVER, "fore\u0302t", "forêt"),
        (COVER, 12, "12"),
        (COVER, "12.0", "12"),
        (TURNS, "lost", "lost"),
        (Type("list", item=UNIT), [{"men": "2"}], [{"men": 2, "dug_in": False}]),
        (
            BOARD,
            {"size": ["2", 2], "hexes": {"a1": "woods"}, "sides": {"B1-A1": ["wall"]}},
            {"size": [2, 2], "hexes": {"A1": ["woods"]}, "sides": {"A1-B1": ["wall"]}},
        ),
    ],
)
def test_a_value_from_outside_is_typed_by_its_declaration(type, given, value):
    assert repr(public(read(type, given))) == repr(value)


@pytest.mark.parametrize(
    ("type", "given"),
    [
        (YES_NO, 1),
        (YES_NO, "maybe"),
        (INTEGER, True),
        (INTEGER, "1.5"),
        (INTEGER, None),
        (NUMBER, 0.5),
        (TURNS, 4),
        (TEXT, 4),
        (HEX, "5E"),
        (UNIT, [2]),
        (UNIT, {1: 2}),
        (Type("list", item=TEXT), "ab"),
        (Type("choice", choices=("Ab", "aB")), "ab"),
        (BOARD, {"size": [0, 3]}),
        (BOARD, {"size": [3, 3], "hexes": ["A1"]}),
    ],
)
def test_a_value_of_another_type_is_refused(type, given):
    with pytest.raises(RuleError):
        read(type, given)


def test_a_list_past_the_limit_is_refused():
    assert len(read(Type("list", item=INTEGER), [1] * 10_000)) == 10_000
    with pytest.raises(LimitError):
        read(Type("list", item=INTEGER), [1] * 10_001)


def test_a_worked_out_ratio_or_truth_counts_as_a_number_but_text_does_not():
    assert accept(NUMBER, ODDS.words["1:2"]) == Fraction(1, 2)
    assert repr(accept(INTEGER, True)) == "1"
    with pytest.raises(RuleError):
        accept(INTEGER, COVER.words["12"])


def test_a_choice_takes_the_order_of_the_type_that_it_passes_into():
    backwards = Type("choice", choices=COVER.choices[::-1])
    assert COVER.words["open"] < COVER.words["12"]
    assert accept(backwards, COVER.words["open"]) > backwards.words["12"]


def test_json_has_a_fraction_as_text_unless_it_is_whole():
    assert for_json({"a": (Fraction(1, 3), Fraction(4, 2), True)}) == {"a": ["1/3", 2, True]}
