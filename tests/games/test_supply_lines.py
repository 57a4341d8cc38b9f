"""Supply lines against the draft's own figures.

Test names start with the clause they hold, as test_clauses.py numbers them.
The game's examples follow its values, so these tests alone pin the draft's numbers.
"""

import pytest

import refgen
from tests.support import CONTENT

KINDS = ("infantry", "airborne", "armor")
QUIET = {"connected": True, "moved": 0, "air_drop": False, "battle": "none", "surrounded": False}
CUT_OFF = QUIET | {"connected": False}
FLIGHT = {
    "mission": "attack",
    "distance": 3,
    "controlled": True,
    "occupied": True,
    "from_airbase": True,
    "base_distance": 2,
    "friendly_ground": True,
}
MISSIONS = ("attack", "supply_drop", "paradrop", "transport")


@pytest.fixture(scope="module")
def game():
    return refgen.load(CONTENT / "supply-lines")


def day(game, kind="infantry", stock=50, **changes):
    outputs = game.evaluate("company_day", QUIET | {"kind": kind, "stock": stock} | changes).outputs
    return outputs["net"], outputs["stock_after"], outputs["fate"]


def nets(game, **changes):
    return [day(game, kind, **changes)[0] for kind in KINDS]


def sortie(game, **changes):
    outputs = game.evaluate("sortie", FLIGHT | changes).outputs
    return outputs["result"], outputs["days_out"]


def flown(game, **changes):
    return [task for task in MISSIONS if sortie(game, mission=task, **changes)[0] != "refused"]


def campaign(game, stock, days):
    outputs = game.evaluate("campaign", {"kind": "armor", "stock": stock, "days": days}).outputs
    return outputs["stocks"], outputs["fate"]


def test_u1_daily_upkeep(game):
    assert nets(game, connected=False) == [-7, -5, -10]


@pytest.mark.parametrize(("kind", "upkeep"), list(zip(KINDS, (7, 5, 10), strict=True)))
def test_u1_days_cut_off_are_the_days_before_a_surrender(game, kind, upkeep):
    for stock in range(101):
        days = game.evaluate("days_cut_off", {"kind": kind, "stock": stock}).outputs["days"]
        assert days * upkeep <= stock < (days + 1) * upkeep
        played = game.evaluate("campaign", {"kind": kind, "stock": stock, "days": [CUT_OFF] * 21})
        assert len(played.outputs["stocks"]) == days + 1


def test_u2_a_connected_company_receives_15(game):
    assert nets(game) == [15 - 7, 15 - 5, 15 - 10]


def test_u3_more_than_two_spaces_brings_less(game):
    assert nets(game, moved=2) == [15 - 7, 15 - 5, 15 - 10]
    assert nets(game, moved=3) == [7 - 7, 7 - 5, 10 - 10]
    assert nets(game, moved=3, connected=False) == [-7, -5, -10]


def test_u4_a_battle_day_costs_17_15_and_20(game):
    rates = [game.evaluate("company_rates", {"kind": kind}).outputs for kind in KINDS]
    assert [each["battle_day"] for each in rates] == [17, 15, 20]
    assert nets(game, connected=False, battle="won") == [5 - 17, 5 - 15, 5 - 20]


def test_u5_the_winner_gains_5_and_the_loser_loses_5_and_retreats(game):
    assert day(game, battle="won", surrounded=True) == (3, 53, "holds")
    assert day(game, battle="lost") == (-7, 43, "retreats")


def test_u5_a_surrounded_loser_is_destroyed_before_it_can_surrender(game):
    assert day(game, battle="lost", surrounded=True) == (-7, 0, "destroyed")
    assert day(game, stock=0, connected=False, battle="lost", surrounded=True)[2] == "destroyed"


def test_u6_only_a_cut_off_company_surrenders_and_only_below_zero(game):
    assert day(game, stock=7, connected=False) == (-7, 0, "holds")
    assert day(game, stock=6, connected=False) == (-7, 0, "surrenders")
    assert day(game, stock=21, connected=False, battle="lost") == (-22, 0, "surrenders")
    assert day(game, stock=0, moved=3, battle="won") == (-5, 0, "holds")


@pytest.mark.parametrize(("surrendered", "taken"), [(1, 1), (2, 2), (3, 2)])
def test_u6_the_enemy_takes_men_up_to_the_areas_limit(game, surrendered, taken):
    outputs = game.evaluate("prisoners", {"surrendered": surrendered, "area_limit": 2}).outputs
    assert outputs == {"taken": taken}


def test_u6_a_campaign_ends_on_the_day_the_company_is_lost(game):
    beaten = QUIET | {"battle": "lost"}
    assert campaign(game, 15, [CUT_OFF, CUT_OFF, QUIET]) == ([5, 0], "surrenders")
    assert campaign(game, 15, [beaten | {"surrounded": True}, QUIET]) == ([0], "destroyed")
    assert campaign(game, 15, [QUIET, beaten]) == ([20, 10], "retreats")
    assert campaign(game, 15, []) == ([], "holds")


def test_u7_aircraft_fly_three_spaces_through_controlled_airspace(game):
    assert flown(game, distance=3) == list(MISSIONS)
    assert flown(game, distance=4) == ["transport"]
    assert flown(game, controlled=False) == []


def test_u8_drops_need_an_occupied_space(game):
    assert flown(game, occupied=False) == ["attack", "transport"]


def test_u8_an_air_drop_brings_10_to_a_cut_off_company_only(game):
    assert nets(game, connected=False, air_drop=True) == [10 - 7, 10 - 5, 10 - 10]
    assert nets(game, air_drop=True) == [15 - 7, 15 - 5, 15 - 10]


def test_u9_transport_goes_seven_spaces_with_no_fuel_risk(game):
    far_from_fuel = {"mission": "transport", "base_distance": 5, "friendly_ground": False}
    assert sortie(game, distance=7, **far_from_fuel) == ("returns", 0)
    assert sortie(game, distance=8, **far_from_fuel) == ("refused", 0)


def test_u9_loads_are_taken_on_only_at_airbases(game):
    assert flown(game, from_airbase=False) == ["attack"]


@pytest.mark.parametrize("mission", MISSIONS[:3])
def test_u10_fuel_must_be_within_two_spaces(game, mission):
    results = [sortie(game, mission=mission, base_distance=spaces)[0] for spaces in range(6)]
    assert results == ["returns"] * 3 + ["refuelled"] * 3


def test_u11_a_crash_costs_two_days_at_home_and_five_elsewhere(game):
    assert sortie(game, base_distance=3) == ("refuelled", 2)
    assert sortie(game, base_distance=3, friendly_ground=False) == ("reshipped", 5)


@pytest.mark.parametrize("hostile", [True, False])
def test_u11_taking_off_into_hostile_airspace_means_a_dogfight(game, hostile):
    assert game.evaluate("takeoff", {"hostile": hostile}).outputs == {"dogfight": hostile}
