"""Odds and play agree with brute force on procedures that nobody chose."""

import json
from random import Random

import pytest

from refgen import RuleError
from refgen.engine import Engine
from refgen.engine.odds import acting, pairs, walk
from tests.engine.procedures import HELPERS, TYPES, BruteForce, Refused, TooLong, Writer
from tests.support import game_model

BATCH = 100


def compare_batch(folder, seed):
    random = Random(seed)
    rules = {f"r{number}": Writer(random).rule() for number in range(BATCH)}
    written = json.dumps({"types": TYPES, "rules": HELPERS | rules}, indent=1)
    engine = Engine(game_model(folder, written), set() if seed % 2 else None)
    compared = 0
    for name, rule in rules.items():
        inputs = {"a": random.randint(0, 3), "b": random.randint(-1, 2)}
        try:
            expected = BruteForce().odds(rule, inputs)
        except TooLong:
            continue
        except (Refused, ZeroDivisionError, IndexError):
            with pytest.raises(RuleError, match=r"run out of passes|for ever|by zero|no item"):
                engine.odds(name, inputs)
            continue
        odds = {tuple(each.values()): chance for each, chance in engine.odds(name, inputs)}
        assert odds == expected, json.dumps([inputs, rule], indent=1)
        assert sum(odds.values()) == 1
        play = engine.play(name, inputs, seed=seed)
        assert tuple(play.outputs.values()) in expected
        assert engine.play(name, inputs, play.rolls).trace == play.trace
        compared += 1
    assert compared > BATCH / 3


@pytest.fixture(autouse=True)
def _treat_small_throws_as_large(monkeypatch, seed):
    monkeypatch.setattr(walk, "LARGE_POOL", 0)
    monkeypatch.setattr(pairs, "FEW_PAIRS", 0)
    monkeypatch.setattr(acting, "FEW_ROWS", 0)
    monkeypatch.setattr(acting, "MANY_ROWS", 20 * (seed % 3))


@pytest.mark.parametrize("seed", range(2))
def test_odds_equal_brute_force(tmp_path, seed):
    compare_batch(tmp_path, seed)


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(2, 30))
def test_odds_equal_brute_force_at_length(tmp_path, seed):
    compare_batch(tmp_path, seed)
