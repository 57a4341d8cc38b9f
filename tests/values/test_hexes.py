from itertools import product

import pytest

from refgen.problems import RuleError
from refgen.values import hexes
from refgen.values.hexes import Board

BOARD = Board(7, 6, {}, {})


def test_odd_columns_sit_half_a_hex_lower():
    assert BOARD.neighbours("C3") == ("C2", "D2", "D3", "C4", "B3", "B2")
    assert BOARD.neighbours("D3") == ("D2", "E3", "E4", "D4", "C4", "C3")
    assert BOARD.neighbours("A1") == ("B1", "A2")
    directions = [hexes.direction("D3", name) for name in (*BOARD.neighbours("D3"), "D1", "off")]
    assert directions == ["n", "ne", "se", "s", "sw", "nw", "none", "none"]


def test_distance_is_the_fewest_steps():
    for start in BOARD.names():
        reached, steps = {start}, 0
        while len(reached) < 42:
            assert reached == {n for n in BOARD.names() if hexes.distance(start, n) <= steps}
            reached |= {n for name in reached for n in BOARD.neighbours(name)}
            steps += 1


@pytest.mark.parametrize(
    ("goal", "headings"),
    [
        ("north", "toward toward away away away toward"),
        ("south", "away away toward toward toward away"),
        ("east", "level toward toward level away away"),
        ("west", "level away away level toward toward"),
        ("C1", "toward level away away away level"),
    ],
)
def test_headings_clockwise_from_north(goal, headings):
    assert [hexes.heading("C3", n, goal) for n in BOARD.neighbours("C3")] == headings.split()


def test_a_hex_is_on_a_border_just_when_it_lacks_a_neighbour():
    assert BOARD.borders("G6") == ("east", "south")
    assert BOARD.borders("B1") == ("north",)
    assert all(bool(BOARD.borders(n)) == (len(BOARD.neighbours(n)) < 6) for n in BOARD.names())


def test_names_go_on_past_z():
    assert [hexes.column_name(n) for n in (25, 26, 51, 52)] == ["Z", "AA", "AZ", "BA"]
    for column, row in product(range(200), (0, 199)):
        place = column, 2 * row + column % 2
        assert hexes.position(hexes.hex_name(*place)) == place


@pytest.mark.parametrize("name", ["", "5E", "E0", "e5", "off", 5])
def test_what_is_not_a_hex_is_refused(name):
    with pytest.raises(RuleError, match="is not a hex"):
        hexes.distance("A1", name)
