"""The pieces that cells cut a type into, against trying every value."""

import random
from fractions import Fraction
from itertools import product

import pytest

from refgen import limits
from refgen.loader.types import die_type
from refgen.problems import LimitError
from refgen.values.cells import read_match
from refgen.values.dice import parse_die
from refgen.values.ranges import Cuts, bits, exactly, regions, union
from refgen.values.types import INTEGER, NUMBER, YES_NO, Type

# Each type, the values that cells name, and the values to try.
TYPES = [
    (Type("integer", -2, 6, also={"out": "Out"}), range(-4, 9), [*range(-2, 7), "out"]),
    (INTEGER, range(-3, 4), range(-6, 7)),
    (NUMBER, range(-2, 3), [Fraction(n, 4) for n in range(-12, 13)]),
    (die_type(parse_die("d66")), range(11, 30), [10 * a + b for a in (1, 2, 6) for b in (1, 4, 6)]),
    (Type("choice", choices=tuple("abcde")), "abcde", "abcde"),
]


def some_cell(chance, type, named):
    def part():
        low, high = sorted(chance.choices(named, k=2))
        return chance.choice([f"{low}", f"{low}..{high}", f">{low}", f"<{high}", f"{low}+"])

    return read_match(type, chance.choice(["any", part(), part(), f"{part()}, {part()}"]))


@pytest.mark.parametrize(("type", "named", "tried"), TYPES)
def test_cuts_and_unions_hold_what_their_cells_hold(type, named, tried):
    chance = random.Random(1)
    for _ in range(100):
        cells = [some_cell(chance, type, named) for _ in range(chance.randint(1, 4))]
        cuts, joined = Cuts(type, cells), union(type, cells)
        for value in tried:
            holders = [index for index, cell in enumerate(cells) if cell.holds(value)]
            assert list(bits(cuts.holding(value))) == holders
            assert joined.holds(value) == bool(holders)


@pytest.mark.parametrize("first_wins", [[], [0b0111]])
def test_each_case_lies_in_one_region_that_names_its_rows(first_wins):
    chance = random.Random(2)
    for _ in range(40):
        inputs = chance.sample(TYPES, 2)
        rows = [[some_cell(chance, type, named) for type, named, _ in inputs] for _ in range(4)]
        columns = [Cuts(type, [row[i] for row in rows]) for i, (type, _, _) in enumerate(inputs)]
        found = list(regions(columns, len(rows), first_wins))
        for a, b in product(*(tried for _, _, tried in inputs)):
            matching = [i for i, (x, y) in enumerate(rows) if x.holds(a) and y.holds(b)]
            if first_wins:
                matching = [i for i in matching if i in (matching[0], 3)]
            assert [matching] == [
                list(bits(alive))
                for (down, across), alive in found
                if any(p.match.holds(a) for p in down) and any(p.match.holds(b) for p in across)
            ]


def test_a_list_of_first_matches_has_a_region_for_each_row_and_one_for_none():
    anything = read_match(YES_NO, "any")
    columns = [
        Cuts(YES_NO, [exactly(True) if row == column else anything for row in range(30)])
        for column in range(30)
    ]
    winners = sorted(rows for _, rows in regions(columns, 30, [2**30 - 1]))
    assert winners == [0, *(2**row for row in range(30))]


def test_the_pieces_follow_the_cells_and_not_the_size_of_the_type():
    type = Type("integer", 0, 10**30)
    cuts = Cuts(type, [read_match(type, "5-9")])
    assert [(piece.first, piece.last) for piece in cuts.pieces] == [(0, 4), (5, 9), (10, 10**30)]


def test_a_table_of_too_many_cases_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "TABLE_REGIONS", 10)
    with pytest.raises(LimitError, match="over 10 cases"):
        list(regions([Cuts(INTEGER, [exactly(n) for n in range(20)])], 20))
