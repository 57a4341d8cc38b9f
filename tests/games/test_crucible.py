"""The Crucible's specialists against the source.

Test names start with the clause they hold, as test_clauses.py numbers them.
"""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import refgen
from tests.support import CONTENT

FACES = range(1, 7)
TARGETS = range(2, 7)


@pytest.fixture(scope="module")
def game():
    return refgen.load(CONTENT / "crucible")


def repair(game, damage=1, alongside=True, needs=4, roll=6):
    given = {"damage": damage, "alongside": alongside, "needs": needs, "roll": roll}
    return game.evaluate("field_repair", given).outputs["result"]


def dig(game, leadership, rolls):
    outputs = game.evaluate("dig_in", {"needs": 4, "leadership": leadership}, rolls=rolls).outputs
    return outputs["dug"], outputs["tries"], outputs["spent"]


def scrape(game, occupant, deepened):
    return game.evaluate("scrape", {"occupant": occupant, "deepened": deepened}).outputs


@pytest.mark.parametrize("detachments", range(1, 7))
def test_c1_c5_one_of_each_a_detachment_and_the_lists_own_arv(game, detachments):
    for list_has_arv, arvs in ((False, detachments), (True, detachments + 1)):
        given = {"detachments": detachments, "list_has_arv": list_has_arv}
        outputs = game.evaluate("specialists_allowed", given).outputs
        assert outputs == {"arvs": arvs, "cevs": detachments}


def test_c2_a_repair_is_a_quality_roll_within_point_blank(game):
    assert [repair(game, needs=3, roll=roll) for roll in FACES] == ["failed"] * 2 + ["repaired"] * 4
    assert repair(game, alongside=False) == "out_of_reach"


def test_c2_each_vehicle_in_range_gets_its_own_roll(game):
    outcomes = game.odds("repair_several", {"needs": 3, "casualties": 3})
    found = {each.outputs["repaired"]: each.probability * 27 for each in outcomes}
    assert found == {0: 1, 1: 6, 2: 12, 3: 8}


def test_c3_results_1_to_4_can_be_repaired(game):
    assert [repair(game, damage) for damage in FACES] == ["repaired"] * 4 + ["beyond_repair"] * 2
    assert repair(game, damage=5, alongside=False) == "beyond_repair"


def test_c4_only_the_winner_recovers_and_only_a_5(game):
    def recovered(damage, won, roll):
        given = {"damage": damage, "won": won, "needs": 5, "roll": roll}
        return game.evaluate("wreck_recovery", given).outputs["recovered"]

    saved = [case for case in product((5, 6), (True, False), FACES) if recovered(*case)]
    assert saved == [(5, True, 5), (5, True, 6)]


@pytest.mark.parametrize(
    ("force", "grade"),
    [("untrained", "trained"), ("trained", "veteran"), ("veteran", "elite"), ("elite", "elite")],
)
def test_c5_engineers_rank_one_grade_up(game, force, grade):
    assert game.evaluate("engineer_grade", {"force": force}).outputs == {"grade": grade}


def test_c6_tries_cost_1_then_2_then_4(game):
    assert dig(game, 12, [4]) == (True, 1, 1)
    assert dig(game, 12, [3, 4]) == (True, 2, 3)
    assert dig(game, 12, [3, 3, 4]) == (True, 3, 7)


def test_c6_digging_stops_at_three_failures_or_when_a_try_cannot_be_paid(game):
    assert dig(game, 12, [1, 2, 3]) == (False, 3, 7)
    assert dig(game, 6, [1, 2]) == (False, 2, 3)
    assert dig(game, 2, [1]) == (False, 1, 1)
    assert dig(game, 0, []) == (False, 0, 0)


@pytest.mark.parametrize(("leadership", "tries"), [(1, 1), (2, 1), (3, 2), (6, 2), (7, 3), (12, 3)])
def test_c6_the_odds_and_mean_cost_follow_from_the_chance_of_one_miss(game, leadership, tries):
    for needs in TARGETS:
        miss = Fraction(needs - 1, 6)
        outcomes = game.odds("dig_in", {"needs": needs, "leadership": leadership})
        sums = Counter()
        for each in outcomes:
            sums.update({name: each.outputs[name] * each.probability for name in ("dug", "spent")})
        assert sums["dug"] == 1 - miss**tries
        assert sums["spent"] == sum((2 * miss) ** earlier for earlier in range(tries))


@pytest.mark.parametrize(("leadership", "tries"), [(1, 1), (3, 2), (7, 3)])
def test_c6_the_printed_counts_are_the_throws_of_three_dice_that_dig_in(game, leadership, tries):
    for needs in range(2, 7):
        throws = sum(max(dice[:tries]) >= needs for dice in product(range(1, 7), repeat=3))
        counted = game.evaluate("dig_chance", {"needs": needs, "tries": tries})
        assert counted.outputs == {"chances": throws}
        odds = game.odds("dig_in", {"needs": needs, "leadership": leadership})
        assert 216 * sum(each.probability for each in odds if each.outputs["dug"]) == throws


def test_c7_a_dig_holds_one_vehicle_or_two_infantry(game):
    for deepened in (True, False):
        assert scrape(game, "vehicle", deepened)["holds"] == 1
        assert scrape(game, "infantry", deepened)["holds"] == 2


def test_c8_infantry_get_soft_cover_and_then_hard(game):
    assert scrape(game, "infantry", False) == {"holds": 2, "to_hit": 1, "cover": 1, "dv": 0}
    assert scrape(game, "infantry", True) == {"holds": 2, "to_hit": 1, "cover": 2, "dv": 0}


@pytest.mark.parametrize("deepened", [True, False])
def test_c9_a_vehicle_is_hull_down_however_deep_the_scrape(game, deepened):
    assert scrape(game, "vehicle", deepened) == {"holds": 1, "to_hit": 1, "cover": 0, "dv": 1}
