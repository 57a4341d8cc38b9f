"""River Crossing, the example game. Test names start with the section they hold."""

from fractions import Fraction
from itertools import product
from math import comb

import pytest

import refgen
from refgen.loader.game import load_game
from refgen.model import cards
from tests.support import CONTENT

FOLDER = CONTENT / "river-crossing"
COLUMNS = ["1:2", "1:1", "3:2", "2:1", "3:1", "4:1"]
# Foot, motor and columns.
TERRAIN = {
    "clear": (1, 1, 0),
    "woods": (2, 4, -1),
    "hill": (2, 3, -1),
    "village": (1, 1, -2),
    "marsh": (3, None, 1),
}
RIVER = {"none": (0, 0, 0), "bridge": (0, 0, -1), "ford": (1, 3, -1), "boats": (2, None, -2)}


@pytest.fixture(scope="module")
def game():
    return refgen.load(FOLDER)


def retreats(game, hexes=(), sides=()):
    board = {"size": [9, 9], "hexes": {"E6": ["victor"], **dict(hexes)}, "sides": dict(sides)}
    options = game.evaluate("retreat", {"board": board, "start": "E5"}).outputs["options"]
    return {tuple(option["path"]): option["steps_lost"] for option in options}


def test_2_night_falls_twice_and_red_wins_by_holding_out(game):
    for turn, villages in product(range(1, 9), range(6)):
        winner = "blue" if villages >= 3 else "red" if turn == 8 else "nobody"
        outputs = game.evaluate("sequence_of_play", {"turn": turn, "villages": villages}).outputs
        assert outputs == {"night": turn % 4 == 0, "winner": winner}


def test_3_a_hex_costs_its_terrain_and_its_river(game):
    for terrain, crossing, unit in product(TERRAIN, RIVER, (0, 1)):
        costs = TERRAIN[terrain][unit], RIVER[crossing][unit]
        given = {"terrain": terrain, "crossing": crossing, "unit": ("foot", "motor")[unit]}
        cost = game.evaluate("move_cost", given).outputs["cost"]
        assert cost == ("NP" if None in costs else sum(costs))


@pytest.mark.parametrize(("spotted", "hit"), [(True, Fraction(1, 2)), (False, Fraction(1, 6))])
def test_4_a_barrage_is_binomial(game, spotted, hit):
    for guns in range(1, 7):
        wanted = {}
        for hits in range(guns + 1):
            effect = "none" if hits == 0 else "pinned" if hits < 3 else "step"
            chance = comb(guns, hits) * hit**hits * (1 - hit) ** (guns - hits)
            wanted[effect] = wanted.get(effect, 0) + chance
        odds = game.odds("barrage", {"guns": guns, "spotted": spotted})
        assert {each.outputs["effect"]: each.probability for each in odds} == wanted


def test_5_1_odds_round_down_then_shift_and_stop_at_the_ends(game):
    for strength, terrain, crossing in product(range(1, 21), TERRAIN, RIVER):
        column = sum(strength >= needed for needed in (4, 6, 8, 12, 16))
        column += TERRAIN[terrain][2] + RIVER[crossing][2]
        given = {"strength": strength, "defence": 4, "terrain": terrain, "crossing": crossing}
        assert (
            game.evaluate("find_column", given).outputs["odds"] == COLUMNS[min(max(column, 0), 5)]
        )


@pytest.mark.parametrize(
    ("given", "total"),
    [
        *(({name: True}, 1) for name in ("leader", "engineers", "pinned", "cut_off", "smoke")),
        *(({name: True}, -1) for name in ("green", "veterans", "night")),
        ({"flanking": True}, 2),
        ({"tanks": 2}, 2),
        ({"unsupplied": True}, -2),
        ({"works": "trench"}, -1),
        ({"works": "bunker"}, -2),
        ({"weather": "rain"}, -1),
        ({"weather": "fog"}, 1),
        ({"smoke": True, "night": True}, -1),
        ({"flanking": True, "tanks": 2}, 3),
        ({"unsupplied": True, "works": "bunker"}, -3),
    ],
)
def test_5_2_each_modifier_and_the_limit(game, given, total):
    assert game.evaluate("attack_modifier", given).outputs == {"total": total}


def test_5_3_better_odds_or_a_better_roll_never_hurts_the_attacker(game):
    def rank(roll, odds):
        result = game.evaluate("combat_results", {"roll": roll, "odds": odds}).outputs["result"]
        return ["AL", "NE", "EX", "DR", "DL"].index(result)

    grid = [[rank(roll, odds) for odds in COLUMNS] for roll in range(-2, 10)]
    assert all(list(line) == sorted(line) for line in (*grid, *zip(*grid, strict=True)))
    assert (grid[0][0], grid[-1][-1]) == (0, 4)


def test_6_1_from_open_ground_there_are_15_paths_to_7_hexes(game):
    paths = retreats(game)
    assert len(paths) == 15
    assert {len(path) for path in paths} == {3}
    assert {path[-1] for path in paths} == {"B3", "C3", "D2", "E2", "F2", "G3", "H3"}


def test_6_2_a_zone_of_control_is_barred(game):
    entered = {name for path in retreats(game, {"D3": ["enemy"]}) for name in path}
    assert entered == {"F4", "F3", "G4", "F2", "G3", "H3"}


def test_6_3_the_river_is_crossed_at_a_bridge_or_for_a_step_at_a_ford(game):
    sides = {"E5-D4": ["river"], "E5-E4": ["river", "bridge"], "E5-F4": ["ford"]}
    lost = {(path[0], steps) for path, steps in retreats(game, sides=sides).items()}
    assert lost == {("E4", 0), ("F4", 1)}


def test_it_shows_a_newcomer_every_kind_of_block():
    model = load_game(FOLDER)
    kinds = {type(block) for card in model.cards.values() for block in card.body}
    assert kinds == {
        *(cards.TextBlock, cards.Heading, cards.RuleBlock, cards.Lookup, cards.OddsTable),
        *(cards.WorkedExample, cards.Calculator, cards.Diagram, cards.Terms, cards.Rulings),
    }
    assert list(model.pages) == ["how-to-play"]


def reds_order(supplied, engaged, landed, arrived, in_village, odds, village, die):
    if not supplied:
        return "withdraw"
    if not engaged:
        if landed and village <= 3:
            return "garrison"
        if not (landed and arrived):
            return "dig_in"
    if odds in ("2:1", "3:1", "4:1"):
        return "strike"
    return "hold" if in_village or 3 <= die <= 5 else "strike" if die == 6 else "fall_back"


def test_7_the_solitaire_opponent_has_an_order_for_every_unit(game):
    names = ["supplied", "engaged", "landed", "arrived", "in_village", "odds", "village"]
    for case in product(*[(False, True)] * 5, ("3:2", "2:1"), (3, 4)):
        orders = [reds_order(*case, die) for die in range(1, 7)]
        outcomes = game.odds("red_orders", dict(zip(names, case, strict=True)))
        chances = {each.outputs["end"]: each.probability for each in outcomes}
        assert chances == {order: Fraction(orders.count(order), 6) for order in orders}
    assert len(load_game(FOLDER).rules["red_orders"].body.boxes) >= 15
