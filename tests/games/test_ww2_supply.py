"""The supply chapter against its own figures.

Test names start with the clause they hold, as test_clauses.py numbers them.
"""

from itertools import product

import pytest

import refgen
from tests.support import CONTENT

BASES = ("airbase", "seaport", "carrier", "tender", "elsewhere")
ARMS = ("army", "carrier", "seaplane")
EQUIPMENT = ("heavy_mg", "anti_tank", "equipment")
READY = {
    "line": "equipment",
    "wanted": 10,
    "in_city": True,
    "contact": False,
    "actions": 2,
    "personnel_pct": 80,
    "transport_pct": 80,
    "has_transport": True,
}


@pytest.fixture(scope="module")
def game():
    return refgen.load(CONTENT / "ww2-supply")


def ammo_after(game, rule, **given):
    return game.evaluate(rule, given).outputs["ammo_after"]


def replacements(game, **changes):
    outputs = game.evaluate("army_replacements", READY | changes).outputs
    return outputs["delivered"], outputs["actions_after"]


def aircraft(game, aviation="army", at="airbase", actions=3, wanted=10):
    given = {"aviation": aviation, "at": at, "actions": actions, "wanted": wanted}
    outputs = game.evaluate("aircraft_replacements", given).outputs
    return outputs["delivered"], outputs["actions_after"]


def test_s1_ammo_tops_out_at_16_on_land_and_20_in_the_air_and_at_sea(game):
    assert ammo_after(game, "army_ammo", ammo=15, in_city=False, cells_held=0) == 16
    assert ammo_after(game, "army_ammo", ammo=15, in_city=True, cells_held=1) == 16
    assert ammo_after(game, "air_ammo", ammo=19, aviation="army", at="airbase") == 20
    assert ammo_after(game, "navy_ammo", ammo=19, in_port=True) == 20
    with pytest.raises(refgen.RuleError):
        ammo_after(game, "army_ammo", ammo=17, in_city=True, cells_held=0)


def test_s1_resupply_covers_attached_units_and_ends_the_actions(game):
    given = {"loads": [0, 9, 16], "in_city": False, "cells_held": 0}
    outputs = game.evaluate("resupply_with_attached", given).outputs
    assert outputs == {"loads_after": [4, 13, 16], "actions_after": 0}


@pytest.mark.parametrize(
    ("cells", "held"),
    [([], 0), (["air"] * 8, 0), (["army", "none"], 1), (["naval", "air", "army"], 2)],
)
def test_s2_army_and_naval_units_make_contact_and_air_units_do_not(game, cells, held):
    outputs = game.evaluate("enemy_contact", {"cells": cells}).outputs
    assert outputs == {"cells_held": held, "contact": held > 0}


@pytest.mark.parametrize(
    ("in_city", "drawn"),
    [
        pytest.param(True, [16, 7, 6, 5, 4, 3, 2, 1, 0], id="s3"),
        pytest.param(False, [4, 1, 1, 1, 1, 1, 1, 1, 0], id="s4"),
    ],
)
def test_s3_s4_ammo_for_each_number_of_cells_held(game, in_city, drawn):
    for ammo, held in product(range(17), range(9)):
        found = ammo_after(game, "army_ammo", ammo=ammo, in_city=in_city, cells_held=held)
        assert found == min(16, ammo + drawn[held])


def test_s3_s4_turns_to_fill_agree_with_resupplying_turn_by_turn(game):
    for in_city, held in product((True, False), range(8)):
        place = {"in_city": in_city, "cells_held": held}
        ammo = turns = 0
        while ammo < 16:
            ammo, turns = ammo_after(game, "army_ammo", ammo=ammo, **place), turns + 1
        assert game.evaluate("turns_to_fill", place).outputs == {"turns": turns}


def test_s5_replacements_need_two_actions_and_end_them_all(game):
    assert [replacements(game, actions=n) for n in range(4)] == [(0, 0), (0, 1), (10, 0), (10, 0)]


@pytest.mark.parametrize("line", ["personnel", "transport", *EQUIPMENT])
def test_s5_nothing_comes_in_contact(game, line):
    assert replacements(game, line=line, contact=True) == (0, 2)


def test_s5_taking_nothing_leaves_the_actions(game):
    assert replacements(game, wanted=0) == (0, 2)


@pytest.mark.parametrize("line", EQUIPMENT)
def test_s6_equipment_needs_80_percent_of_personnel_and_of_any_transport(game, line):
    assert replacements(game, line=line) == (10, 0)
    assert replacements(game, line=line, personnel_pct=79) == (0, 2)
    assert replacements(game, line=line, transport_pct=79) == (0, 2)
    assert replacements(game, line=line, transport_pct=0, has_transport=False) == (10, 0)


@pytest.mark.parametrize("line", ["personnel", "transport"])
def test_s6_personnel_and_transport_come_to_a_unit_of_any_strength(game, line):
    assert replacements(game, line=line, personnel_pct=0, transport_pct=0) == (10, 0)


@pytest.mark.parametrize(
    ("line", "in_city", "outside"),
    [
        ("personnel", 4000, 1000),
        ("transport", 1000, 250),
        ("heavy_mg", 1000, 250),
        ("anti_tank", 1000, 250),
        ("equipment", 200, 50),
    ],
)
def test_s7_daily_limits(game, line, in_city, outside):
    assert replacements(game, line=line, wanted=9999) == (in_city, 0)
    assert replacements(game, line=line, wanted=9999, in_city=False) == (outside, 0)


def test_s8_air_units_rearm_only_at_a_base_of_their_type(game):
    found = {
        arm: [ammo_after(game, "air_ammo", ammo=5, aviation=arm, at=at) for at in BASES]
        for arm in ARMS
    }
    assert found == {
        "army": [20, 5, 5, 5, 5],
        "carrier": [20, 5, 20, 5, 5],
        "seaplane": [5, 20, 5, 20, 5],
    }


def test_s9_new_aircraft_come_to_airbases_and_seaplanes_to_seaports(game):
    served = [pair for pair in product(ARMS, BASES) if aircraft(game, *pair) != (0, 3)]
    assert served == [("army", "airbase"), ("carrier", "airbase"), ("seaplane", "seaport")]


def test_s9_new_aircraft_need_three_actions_and_come_15_at_most(game):
    assert aircraft(game, actions=2) == (0, 2)
    assert [aircraft(game, wanted=n) for n in (0, 14, 15, 16)] == [
        (0, 3),
        (14, 0),
        (15, 0),
        (15, 0),
    ]


def test_s10_ships_take_ammo_only_in_port(game):
    assert ammo_after(game, "navy_ammo", ammo=3, in_port=True) == 20
    assert ammo_after(game, "navy_ammo", ammo=3, in_port=False) == 3
