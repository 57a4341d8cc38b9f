"""A second opinion on every kind of throw, and on the two large battles."""

import json
from fractions import Fraction
from functools import cache
from random import Random

import icepool
import pytest

from refgen import limits
from refgen.engine import Engine
from refgen.loader.game import load_game
from tests.support import ROOT, game_model

BATTLES = load_game(ROOT / "benchmarks" / "games" / "battles")


def chances(die):
    total = die.denominator()
    return {value: Fraction(ways, total) for value, ways in die.items() if ways}


def odds_of(engine, rule, inputs, output):
    odds = {}
    for outputs, chance in engine.odds(rule, inputs):
        odds[outputs[output]] = odds.get(outputs[output], 0) + chance
    assert sum(odds.values()) == 1
    return odds


def questions(random):
    """Steps that set x, each with icepool's answer."""
    faces = [1, 2] + [random.randint(-2, 6) for _ in range(random.randint(0, 4))]
    die, n, k = icepool.Die(faces), random.randint(1, 7), random.randint(1, 3)
    mark = random.choice(faces)
    pool, other = {"roll": f"p = pool({n}, own)"}, {"roll": f"q = pool({k}, d8)"}
    loop = {"repeat": n, "do": [{"roll": "f = own"}, {"set": "x = x + f"}]}
    return faces, [
        ([{"roll": f"x = {n}d{k + 3}-{k}"}], n @ icepool.d(k + 3) - k),
        ([{"roll": f"x = explode(own, {k})"}], die.explode(depth=k)),
        ([{"roll": f"x = successes({n}, own, {mark})"}], n @ (die >= mark).if_else(1, 0)),
        ([pool, {"set": f"x = sum(p[:{k}])"}], die.highest(n, min(n, k))),
        ([pool, {"set": f"x = sum(p[-{k}:])"}], die.lowest(n, min(n, k))),
        ([pool, {"set": f"x = count(p, {mark})"}], n @ (die == mark).if_else(1, 0)),
        ([pool, other, {"set": "x = sum(p) - q[0]"}], n @ die - icepool.d8.highest(k)),
        (
            [{"roll": "x = own", "until": f"x >= {mark}"}],
            die.reroll(lambda face: face < mark, depth="inf"),
        ),
        ([{"set": "x = 0"}, loop], n @ die),
    ]


@pytest.mark.parametrize("seed", range(12))
def test_every_kind_of_throw(tmp_path, seed):
    faces, asked = questions(Random(seed))
    rules = {f"r{n}": {"outputs": {"x": "integer"}, "steps": q[0]} for n, q in enumerate(asked)}
    written = json.dumps({"types": {"own": {"faces": faces}}, "rules": rules})
    engine = Engine(game_model(tmp_path, written))
    for name, (steps, die) in zip(rules, asked, strict=True):
        assert odds_of(engine, name, {}, "x") == chances(die), (faces, steps)


def question(tmp_path, *steps):
    rules = {"r": {"outputs": {"x": "integer"}, "steps": steps}}
    engine = Engine(game_model(tmp_path, json.dumps({"rules": rules})))
    return odds_of(engine, "r", {}, "x")


@pytest.mark.parametrize(
    ("seen", "die"),
    [
        ("sum(p)", lambda: 20 @ icepool.d10),
        ("sum(p[:5])", lambda: icepool.d10.highest(20, 5)),
        ("sum(sorted(p)[1:4])", lambda: icepool.d10.lowest(20, keep=3, drop=1)),
        ("max(p) - min(p)", lambda: icepool.d10.pool(20)[-1, ..., 1].sum()),
        ("count(p + [1], 1) - 1", lambda: 20 @ (icepool.d10 == 1).if_else(1, 0)),
        ("0 + (7 in p)", lambda: (20 @ (icepool.d10 == 7) > 0).if_else(1, 0)),
    ],
)
def test_twenty_d10_of_which_a_part_is_seen(tmp_path, seen, die):
    found = question(tmp_path, {"roll": "p = pool(20, d10)"}, {"set": f"x = {seen}"})
    assert found == chances(die())


def test_the_best_dice_of_two_large_pools(tmp_path):
    steps = {"roll": "p = pool(20, d10)\nq = pool(15, d10)"}, {"set": "x = 0 + (p[0] > q[0])"}
    wins = icepool.d10.highest(20) > icepool.d10.highest(15)
    assert question(tmp_path, *steps) == chances(wins.if_else(1, 0))


@pytest.mark.parametrize(
    "steps",
    [
        [{"set": "x = sum(a > b for a, b in zip(p, q))"}],
        [{"set": "won = [a > b for a, b in zip(p, q)]\nx = count(won, yes)"}],
        [{"set": "x = 0"}, {"each": "a, b in zip(p, q)", "do": [{"set": "x = x + (a > b)"}]}],
    ],
)
def test_seven_dice_against_six_in_pairs(tmp_path, steps):
    found = question(tmp_path, {"roll": "p = pool(7, d6)\nq = pool(6, d6)"}, *steps)
    assert found == chances(icepool.d6.pool(7).sort_pair(">", icepool.d6.pool(6)).size())


@cache
def attackers_left():
    @cache
    def wins(attack, defence):
        def count(ours, theirs):
            return sum(a > d for a, d in zip(ours[::-1], theirs[::-1], strict=False))

        pools = (icepool.d6.pool(dice).expand() for dice in (attack, defence))
        return icepool.map(count, *pools, star=False)

    def clash(attackers, defenders):
        pairs = min(attackers, defenders, 2)
        if not pairs:
            return attackers, defenders
        won = wins(min(attackers, 3), min(defenders, 2))
        return won.map(lambda n: (attackers - pairs + n, defenders - n))

    return chances(icepool.Die([(20, 20)]).map(clash, repeat=40).marginals[0])


@pytest.mark.parametrize("rule", [name for name in BATTLES.rules if name.startswith("fight")])
def test_twenty_armies_against_twenty(rule):
    engine = Engine(BATTLES)
    odds = odds_of(engine, rule, {"attackers": 20, "defenders": 20}, "attackers")
    assert odds == attackers_left()
    assert engine.spent < limits.WORK / 10


@pytest.mark.parametrize("rule", [name for name in BATTLES.rules if name.startswith("volley")])
def test_twenty_shots_through_hit_wound_and_save(rule):
    inputs = {"shots": 20, "to_hit": 3, "to_wound": 4, "to_save": 5}
    d6 = icepool.d6
    expected = 20 @ ((d6 >= 3) & (d6 >= 4) & (d6 < 5)).if_else(1, 0)
    assert odds_of(Engine(BATTLES), rule, inputs, "unsaved") == chances(expected)
