"""Withdrawal and retreat against the Series Rules. Test names start with the section they hold."""

from fractions import Fraction
from itertools import product

import pytest

import refgen
from refgen.engine import Engine
from refgen.loader.game import load_game
from refgen.model.cards import block_texts
from tests.support import CONTENT

FOLDER = CONTENT / "last-hundred-yards"
BOTH = pytest.mark.parametrize("move", ["withdrawal", "retreat"])
AHEAD = ("D5", "E5", "F5")


@pytest.fixture(scope="module")
def game():
    return refgen.load(FOLDER)


@pytest.fixture(scope="module")
def ways(game):
    """The options by path, from E6 of a board whose edges no path reaches but at its last hex."""

    def find(move, hexes=(), sides=(), toward="north", start="E6", **more):
        board = {"size": [9, 11], "hexes": dict(hexes), "sides": dict(sides)}
        given = {"board": board, "start": start, "toward": toward, **more}
        options = game.evaluate(f"{move}_paths", given).outputs["options"]
        return {" ".join(option.pop("path")): option for option in options}

    return find


@pytest.fixture(scope="module")
def card():
    engine = Engine(load_game(FOLDER))
    blocks = engine.game.cards["withdrawal-retreat"].body
    return " ".join(engine.words(prose) for block in blocks for prose in block_texts(block))


def lengths(paths):
    return {len(path.split()) for path in paths}


def firsts(paths):
    return {path.split()[0] for path in paths}


def fall_back(game, move, unit="foot", **more):
    return tuple(game.evaluate("fall_back", {"move": move, "unit": unit, **more}).outputs.values())


def ahead(*tags):
    return dict.fromkeys(AHEAD, tags)


def test_10_3_1_foot_withdraws_one_to_four_hexes(game, ways):
    assert len(ways("withdrawal")) == 3 + 9 + 27 + 81
    assert lengths(ways("withdrawal")) == {1, 2, 3, 4}
    assert fall_back(game, "withdrawal") == ("moves", 1, 4)
    for unit in ("towed_gun", "fortified_position", "vehicle", "shocked_vehicle"):
        assert fall_back(game, "withdrawal", unit) == ("stays", 0, 0)


def test_10_5_3_1_no_withdrawal_from_an_assault(game, ways):
    assert ways("withdrawal", {"E6": ["nationality"]}) == {}
    assert fall_back(game, "withdrawal", in_assault_hex=True) == ("stays", 0, 0)
    assert fall_back(game, "retreat", in_assault_hex=True) == ("moves", 2, 4)


@pytest.mark.parametrize("tag", ["enemy", "enemy_disrupted", "primary_impact"])
def test_11_4_7_a_withdrawal_keeps_out_of_enemy_and_primary_hexes(ways, tag):
    assert ways("withdrawal", ahead(tag)) == {}
    assert firsts(ways("withdrawal", ahead("secondary_impact"))) == set(AHEAD)


def test_14_3_3_foot_retreats_two_to_four_hexes(ways, card):
    assert len(ways("retreat")) == 9 + 27 + 81
    assert lengths(ways("retreat")) == {2, 3, 4}
    assert "no enemy Reaction" in card


def test_14_3_3_1_one_hex_is_enough_into_shelter(game, ways):
    paths = ways("retreat", {"D5": ["cover"], "E5": ["vehicle"]}, {"E6-F5": ["wall"]})
    assert set(AHEAD) <= set(paths)
    assert 1 not in lengths(ways("retreat", ahead("urban", "jungle")))
    assert fall_back(game, "retreat", shelter=True) == ("moves", 1, 4)


def test_14_3_3_what_cannot_retreat_is_eliminated(game, ways):
    for unit in ("towed_gun", "fortified_position", "shocked_vehicle"):
        assert fall_back(game, "retreat", unit) == ("eliminated", 0, 0)
    walls = {f"E6-{name}": ["impassable"] for name in ("D6", "E7", "F6")}
    assert ways("retreat", ahead("impassable"), walls) == {}


def test_14_3_3_4_a_retreat_crosses_an_impact_hex_last_and_never_ends_there(ways):
    assert firsts(ways("retreat", {"E5": ["secondary_impact"]})) == {"D5", "F5"}
    paths = ways("retreat", ahead("secondary_impact", "cover"))
    assert firsts(paths) == set(AHEAD)
    assert not {path.split()[-1] for path in paths} & set(AHEAD)


def test_14_3_3_3_vehicles_drive_off_unless_forced_into_trees(game, card):
    assert fall_back(game, "retreat", "vehicle") == ("drives", 0, 0)
    for vehicle, trees in product(("fighting_vehicle", "carrier", "other"), (False, True)):
        outputs = game.evaluate(
            "vehicle_retreat", {"vehicle": vehicle, "into_trees": trees}
        ).outputs
        lost = trees and vehicle != "other"
        assert tuple(outputs.values()) == (("eliminated", 0) if lost else ("drives", 4))
    assert "4 movement points in any direction, ignoring enemy-held hexes" in card


@BOTH
def test_10_3_1_1_both_head_for_the_edge_or_a_hex(ways, move):
    assert firsts(ways(move, toward="south")) == {"D6", "E7", "F6"}
    assert set(ways(move, toward="E2")) >= {"E5 E4", "E5 E4 E3 E2"}
    assert firsts(ways(move, toward="E2")) == {"E5"}
    assert set(ways(move, toward="E5")) == {"E5"}


@BOTH
@pytest.mark.parametrize("tag", ["river", "marsh", "jungle", "urban", "sunken_road"])
def test_10_3_1_three_hexes_at_night_or_through_slow_terrain(ways, move, tag):
    assert max(lengths(ways(move, ahead(tag)))) == max(lengths(ways(move, night=True))) == 3
    paths = ways(move, {"E2": [tag], "E6": [tag]})
    assert "E5 E4 E3 D2" in paths
    assert "E5 E4 E3 E2" not in paths


def test_11_4_7_leaving_an_impact_hex_draws_an_attack_but_for_a_retreats_start(ways):
    shelled = {"E6": ["primary_impact"]} | ahead("secondary_impact")
    assert ways("withdrawal", shelled)["E5"]["mortar_attacks"] == 1
    assert ways("withdrawal", shelled)["E5 E4"]["mortar_attacks"] == 2
    assert ways("retreat", shelled)["E5 E4"]["mortar_attacks"] == 1


@BOTH
def test_14_3_3_2_some_enemies_do_not_count_as_adjacent(ways, move):
    assert "D5" not in firsts(ways(move, {"C5": ["enemy_disrupted"]}))
    for tag in ("primary_impact", "nationality"):
        assert "D5" in firsts(ways(move, {"C5": ["enemy", tag]}))
    assert "D5" in firsts(ways(move, {"C5": ["enemy"], "D5": ["friend"]}))


def test_14_3_3_2_each_priority_opens_only_when_those_above_are_shut(ways):
    bank = {"D5": ["impassable"], "E5": ["impassable"], "F5": ["impassable"]}
    assert firsts(ways("retreat", {"E4": ["enemy"]})) == {"D5", "F5"}
    assert firsts(ways("retreat", {"D4": ["enemy"], "F4": ["enemy"]})) == set(AHEAD)
    assert firsts(ways("retreat", bank)) == {"D6", "F6"}
    assert firsts(ways("retreat", bank | {"E5": ["enemy"]})) == {"D6", "F6"}
    assert firsts(ways("retreat", ahead("enemy") | {"F5": ["primary_impact"]})) == {"F5"}
    assert firsts(ways("retreat", ahead("enemy"))) == set(AHEAD)


def test_14_3_3_2_a_step_that_leads_nowhere_gives_way_to_the_next_priority(ways):
    pocket = {f"E5-{name}": ["impassable"] for name in ("E4", "D4", "F4", "D5", "F5")}
    flanked = {"C5": ["enemy"], "G5": ["enemy"]}
    assert firsts(ways("retreat", flanked, pocket)) == {"D5", "F5"}
    assert firsts(ways("withdrawal", flanked, pocket)) == {"E5"}


def test_14_3_3_2_a_unit_leaves_the_map_anywhere_but_the_far_edge(ways):
    assert "off" in ways("retreat", start="E1")
    assert "off" not in ways("retreat", start="E1", toward="E2")
    shut = {"D10": ["impassable"], "E10": ["impassable"], "F10": ["impassable"]}
    assert firsts(ways("retreat", shut, start="E11")) == {"D11", "F11"}


@BOTH
def test_14_3_3_2_a_lateral_step_is_toward_but_never_twice_running(ways, move):
    paths = ways(move, toward="east")
    assert firsts(paths) == {"E5", "F5", "F6", "E7"}
    assert "E5 F4 F3" in paths
    assert "E5 E4" not in paths


def test_national_differences_10_3_1_and_14_3_3_5(game):
    for nation in ("us", "german", "russian", "japanese"):
        assert game.evaluate("national_rules", {"nation": nation}).outputs == {
            "to_leader": nation == "russian",
            "sheds_regrouping": "in_command" if nation == "russian" else "always",
            "who_checks": "best" if nation in ("russian", "japanese") else "each",
        }


@BOTH
def test_10_3_1_2_and_14_3_3_5_passing_a_good_order_enemy(game, ways, move):
    """The clauses and the `aftermath` rule are two ways to one answer."""
    enemies = {"none": ["enemy_disrupted"], "plain": ["enemy"]}
    enemies |= {tag: ["enemy", tag] for tag in ("primary_impact", "nationality", "assault_arrow")}
    for enemy, entered, disrupted in product(enemies, ("open", "friend", "urban"), (False, True)):
        exposed = enemy in ("plain", "assault_arrow") and entered != "friend" and not disrupted
        regroups = move == "withdrawal" and exposed
        checks = int(move == "retreat" and exposed and (enemy, entered) == ("plain", "open"))
        given = {"move": move, "disrupted": disrupted, "enemy_hex": enemy, "entered_hex": entered}
        assert game.evaluate("aftermath", given).outputs == {"regroups": regroups, "checks": checks}
        hexes = {"D4": enemies[enemy], "E5": [] if entered == "open" else [entered]}
        option = ways(move, hexes, toward="E5", disrupted=disrupted)["E5"]
        assert (option.get("regroups", False), option.get("checks", 0)) == (regroups, checks)


def test_14_3_3_6_a_breakout_costs_every_unit_a_check_and_goes_on(game, ways):
    paths = ways("retreat", ahead("enemy", "cover"), disrupted=True)
    assert {option["checks"] for option in paths.values()} == {1}
    assert lengths(paths) == {2, 3, 4}
    assert ways("retreat", ahead("enemy"))["E5 E4"]["checks"] == 2
    given = {"move": "retreat", "enemy_hex": "plain", "entered_hex": "open", "breakout": True}
    assert game.evaluate("aftermath", given).outputs["checks"] == 2


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"enemy_hex": "none", "entered_hex": "urban"}, "no Good Order enemy"),
        ({"enemy_hex": "nationality"}, "under an assault"),
        ({"enemy_hex": "assault_arrow"}, "Assault Arrow"),
        ({"entered_hex": "friend"}, "Good Order friend"),
        ({"entered_hex": "urban"}, "Urban"),
        ({"disrupted": True}, "Disrupted"),
    ],
)
def test_14_3_3_5_the_reason_names_what_spares_a_unit_its_check(game, changes, reason):
    given = {"move": "retreat", "enemy_hex": "plain", "entered_hex": "open"} | changes
    result = game.evaluate("aftermath", given)
    assert result.outputs["checks"] == 0
    assert reason in result.trace[-1]["text"]


def test_13_3_1_cohesion_checks(game):
    nations = ("us", "german", "russian", "japanese")
    for cohesion, nation, disrupted in product(range(1, 10), nations, (False, True)):
        given = {"cohesion": cohesion, "nation": nation, "disrupted": disrupted}
        odds = {o.outputs["result"]: o.probability for o in game.odds("cohesion_check", given)}
        failure = "casualty" if disrupted or nation in nations[2:] else "disrupted"
        assert odds == {"passes": Fraction(cohesion, 10), failure: Fraction(10 - cohesion, 10)}


@BOTH
def test_the_table_gives_the_lengths_that_the_clauses_find(game, ways, move):
    for night, slow, shelter in product((False, True), repeat=3):
        found = lengths(ways(move, ahead(*["marsh"] * slow, *["cover"] * shelter), night=night))
        given = {"night": night, "slow_terrain": slow, "shelter": shelter}
        assert fall_back(game, move, **given) == ("moves", min(found), max(found))


def test_the_flagship_card_prints_every_clause_once(card):
    engine = Engine(load_game(FOLDER))
    assert card == " ".join(engine.words(c.text) for c in engine.game.rules["paths"].body.clauses)


def boxes_passed(move, unit, assault, disrupted, enemy_hex, entered_hex, breakout):
    """What the words of the flowchart's questions come to, for a unit that has a path."""
    counts = not disrupted and enemy_hex in ("plain", "assault_arrow") and entered_hex != "friend"
    if move == "withdrawal":
        return ["stays" if unit != "foot" or assault else "Regrouping" if counts else "Nothing"]
    if unit != "foot":
        return ["drives" if unit == "vehicle" else "eliminated"]
    checks = counts and enemy_hex == "plain" and entered_hex == "open"
    return [*(["Every unit takes"] if breakout else []), "for that" if checks else "Nothing"]


def test_the_flowchart_leads_where_its_questions_say(game):
    names = ["move", "unit", "in_assault_hex", "disrupted", "enemy_hex", "entered_hex", "breakout"]
    types = load_game(FOLDER).rules["falling_back"].inputs
    for case in product(*(types[name].domain for name in names)):
        given = dict(zip(names, case, strict=True)) | {"way_back": True, "way_out": True}
        trace = game.evaluate("falling_back", given).trace
        told = [line["text"] for line in trace if not line["depth"]]
        *before, last = boxes_passed(*case)
        assert last in told[-1], given
        assert before == ["Every unit takes" for text in told if "Every unit takes" in text]
