"""Withdrawal and retreat on seeded random boards."""

from itertools import pairwise
from random import Random
from string import ascii_uppercase

import pytest

import refgen
from tests.games.hundred_yards import ENEMY, IMPACT, SLOW, TOWARD, Referee, apart, random_case
from tests.support import CONTENT

SEEDS = pytest.mark.parametrize(
    "seeds", [range(120), pytest.param(range(120, 3000), marks=pytest.mark.thorough)]
)


@pytest.fixture(scope="module")
def game():
    return refgen.load(CONTENT / "last-hundred-yards")


def cases(seeds):
    for seed in seeds:
        random = Random(seed)
        size = random.choice([3, 5, 7, 9]), random.randint(3, 8)
        yield bool(seed % 2), random_case(random, *size, random.choice([0.1, 0.35, 0.6]))


def options(game, retreat, case):
    found = game.evaluate("retreat_paths" if retreat else "withdrawal_paths", case).outputs
    return sorted(found["options"], key=lambda option: option["path"])


@SEEDS
def test_the_clauses_agree_with_a_second_reading(game, seeds):
    seen = set()
    for retreat, case in cases(seeds):
        found = options(game, retreat, case)
        assert found == Referee(retreat, **case).options(), case
        seen |= {(key, value) for each in found for key, value in each.items() if key != "path"}
        seen |= {each["path"][-1] for each in found} | {len(found)}
    assert seen >= {("checks", 2), ("mortar_attacks", 1), ("regroups", True), "off", 0}


@SEEDS
def test_every_path_holds_the_invariants(game, seeds):
    second_laterals = 0
    for retreat, case in cases(seeds):
        board = Referee(retreat, **case)
        for option in options(game, retreat, case):
            path = option["path"]
            trail = [case["start"], *(name for name in path if name != "off")]
            entered = set().union(*map(board.tags, path))
            assert len(set(trail)) == len(trail)
            assert "off" not in path[:-1]
            assert all(apart(a, b) == 1 for a, b in pairwise(trail))
            assert "impassable" not in entered.union(*(board.side(*s) for s in pairwise(trail)))
            assert 1 <= len(path) <= (3 if case["night"] or entered & SLOW else 4)
            if retreat:
                assert not board.tags(path[-1]) & (ENEMY | IMPACT)
                shelter = board.tags(path[0]) | board.side(case["start"], path[0])
                excused = path[0] in ("off", case["toward"]) or shelter & {
                    "cover",
                    "vehicle",
                    "wall",
                }
                assert len(path) >= 2 or excused
            else:
                assert not entered & {*ENEMY, "primary_impact"}
            for (a, b), (_, c) in pairwise(pairwise(trail)):
                if board.lateral(a, b) and board.lateral(b, c):
                    assert board.along(b, c)
                    second_laterals += 1
    assert second_laterals


@SEEDS
def test_a_mirrored_board_gives_mirrored_paths(game, seeds):
    for retreat, case in cases(seeds[: len(seeds) // 3]):
        board = case["board"]

        def flip(name, columns=board["size"][0]):
            if name in (*TOWARD, "off"):
                return {"east": "west", "west": "east"}.get(name, name)
            return ascii_uppercase[columns - 1 - ascii_uppercase.index(name[0])] + name[1:]

        hexes = {flip(name): tags for name, tags in board["hexes"].items()}
        sides = {"-".join(map(flip, s.split("-"))): tags for s, tags in board["sides"].items()}
        mirrored = case | {"start": flip(case["start"]), "toward": flip(case["toward"])}
        mirrored["board"] = board | {"hexes": hexes, "sides": sides}
        back = [o | {"path": list(map(flip, o["path"]))} for o in options(game, retreat, mirrored)]
        assert sorted(back, key=lambda o: o["path"]) == options(game, retreat, case)
