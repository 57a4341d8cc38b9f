"""St. Vith against its source's own figures.

Test names start with the clause they hold, as test_clauses.py numbers them.
"""

from fractions import Fraction

import pytest

import refgen
from tests.support import CONTENT

# The men in a company after each unit is formed, counted by hand.
RUNNING_TOTALS = [0, 6, 10, 22, 34, 46, 50, 62, 74, 86, 90, 102, 114, 126]


@pytest.fixture(scope="module")
def game():
    return refgen.load(CONTENT / "st-vith")


def vehicle(name, value, crew=4, damage="abandoned"):
    return {"name": name, "value": value, "crew": crew, "damage": damage}


def recover(game, vehicles, rolls, crewmen=20, holds_hex=True):
    given = {"holds_hex": holds_hex, "crewmen": crewmen, "vehicles": vehicles}
    outputs = game.evaluate("recover_vehicles", given, rolls=rolls).outputs
    return [(fate["name"], fate["back_in"]) for fate in outputs["fates"]], outputs["crewmen_left"]


def company(game, men):
    return game.evaluate("rebuild_company", {"men": men}).outputs


def test_v1_the_side_that_lost_the_hex_rolls_only_for_its_guns(game):
    wrecks = [
        vehicle("A", 3),
        vehicle("B", 2, damage="immobilized"),
        vehicle("C", 1, damage="gun_damaged"),
    ]
    fates = [("A", "lost"), ("B", "lost"), ("C", 2)]
    assert recover(game, wrecks, [60], holds_hex=False) == (fates, 20)


def test_v1_with_no_crew_nothing_is_tried(game):
    assert recover(game, [vehicle("A", 1)], [], crewmen=0) == ([("A", "lost")], 0)


def test_v2_the_most_valuable_go_first_and_ties_keep_their_order(game):
    wrecks = [vehicle("A", 10), vehicle("B", 90), vehicle("C", 10)]
    assert recover(game, wrecks, [1, 30, 60]) == ([("B", 1), ("A", 2), ("C", 3)], 8)


def test_v2_only_a_success_takes_a_crew(game):
    wrecks = [vehicle("A", 3), vehicle("B", 2), vehicle("C", 1)]
    assert recover(game, wrecks, [76, 75], crewmen=4) == (
        [("A", "lost"), ("B", 3), ("C", "lost")],
        0,
    )


def test_v2_a_vehicle_that_cannot_be_crewed_is_passed_over_without_a_roll(game):
    wrecks = [vehicle("A", 2, crew=5), vehicle("B", 1, crew=3)]
    assert recover(game, wrecks, [10], crewmen=4) == ([("A", "lost"), ("B", 1)], 1)


def test_v2_one_crew_recovers_one_of_two_vehicles_unless_both_rolls_fail(game):
    given = {"holds_hex": True, "crewmen": 4, "vehicles": [vehicle("A", 2), vehicle("B", 1)]}
    outcomes = game.odds("recover_vehicles", given)
    crewed = sum(each.probability for each in outcomes if each.outputs["crewmen_left"] == 0)
    assert crewed == 1 - Fraction(1, 4) ** 2


def test_v2_the_trace_is_a_referees_account(game):
    given = {"holds_hex": True, "crewmen": 8, "vehicles": [vehicle("Vehicle 2", 1)]}
    trace = game.evaluate("recover_vehicles", given, rolls=[37]).trace
    line = "Vehicle 2, abandoned: rolled 37, back in 2 turns; 4 crewmen left."
    assert line in [entry["text"] for entry in trace]


@pytest.mark.parametrize(
    ("damage", "fates"),
    [
        pytest.param("abandoned", [1] * 25 + [2] * 25 + [3] * 25 + ["lost"] * 25, id="v3"),
        pytest.param("immobilized", [1] * 50 + ["lost"] * 50, id="v4"),
        pytest.param("gun_damaged", [1] * 50 + [2] * 25 + [3] * 25, id="v5"),
    ],
)
def test_v3_v4_v5_every_roll_gives_the_sources_fate(game, damage, fates):
    answers = (game.evaluate("vehicle_fate", {"damage": damage, "roll": n}) for n in range(1, 101))
    assert [answer.outputs["back_in"] for answer in answers] == fates


def test_v5_a_gun_damaged_vehicle_keeps_its_own_crew(game):
    wrecks = [vehicle("A", 1, crew=5, damage="gun_damaged")]
    assert recover(game, wrecks, [100], crewmen=2) == ([("A", 3)], 2)


@pytest.mark.parametrize(
    ("crewmen", "missing", "replaced", "to_infantry"),
    [(0, 3, 0, 0), (2, 3, 2, 0), (3, 3, 3, 0), (8, 3, 3, 5), (8, 0, 0, 8)],
)
def test_v6_weapon_teams_come_before_the_infantry(game, crewmen, missing, replaced, to_infantry):
    outputs = game.evaluate("refill_weapons", {"crewmen": crewmen, "missing": missing}).outputs
    assert outputs == {"replaced": replaced, "to_infantry": to_infantry}


def test_v7_a_full_company_is_126_men(game):
    assert company(game, 126) == {
        "company_hqs": 1,
        "platoon_hqs": 3,
        "squads": 9,
        "fielded": 126,
        "walking_wounded": 0,
        "returned_to_duty": 0,
        "spare": 0,
    }


def test_v8_the_sources_worked_examples(game):
    shown = ("company_hqs", "platoon_hqs", "squads", "walking_wounded")
    assert [company(game, 95)[name] for name in shown] == [1, 3, 6, 5]
    assert [company(game, 96)[name] for name in shown] == [1, 3, 7, 0]


@pytest.mark.parametrize("men", [range(127), range(127, 201)], ids=["short", "over"])
def test_v7_v8_the_company_is_the_nearest_running_total_with_ties_going_up(game, men):
    for pool in men:
        fielded = min(RUNNING_TOTALS, key=lambda total, pool=pool: (abs(total - pool), -total))
        found = company(game, pool)
        assert found["fielded"] == fielded
        assert 6 * found["company_hqs"] + 4 * found["platoon_hqs"] + 12 * found["squads"] == fielded
        assert found["returned_to_duty"] == max(0, fielded - pool)
        assert found["spare"] == max(0, pool - 126)
        assert found["walking_wounded"] == max(0, min(pool, 126) - fielded)


@pytest.mark.parametrize(
    ("eliminated", "rebuilt", "new"),
    [(True, True, True), (True, False, False), (False, True, False)],
)
def test_v9_only_an_eliminated_hq_that_is_rebuilt_gets_new_leaders(game, eliminated, rebuilt, new):
    outputs = game.evaluate(
        "new_leadership", {"eliminated": eliminated, "rebuilt": rebuilt}
    ).outputs
    assert outputs == {"new_modifiers": new}


@pytest.mark.parametrize(
    ("infantry", "roll", "squads", "spare"),
    [(93, 10, 6, 0), (94, 10, 7, 0), (89, 90, 7, 0), (200, 10, 9, 76)],
)
def test_the_crewmen_that_nothing_else_takes_reach_the_company(game, infantry, roll, squads, spare):
    given = {"holds_hex": True, "crewmen": 10, "vehicles": [vehicle("A", 1, crew=5)], "missing": 3}
    outputs = game.evaluate("after_battle", given | {"infantry": infantry}, rolls=[roll]).outputs
    assert (outputs["replaced"], outputs["squads"], outputs["spare"]) == (3, squads, spare)
