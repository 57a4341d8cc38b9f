"""`check` finds exactly the cases that fail when every one is played."""

import json
from contextlib import suppress
from itertools import product
from random import Random

import pytest

from refgen import RuleError
from refgen.checks import trials
from refgen.checks.trials import Trials
from refgen.checks.tried import Tried
from refgen.engine import Engine
from refgen.engine.cases import sweep
from refgen.engine.rolls import WrongRolls
from tests.checks.random_games import (
    REFUSED,
    GameWriter,
    TooManyRolls,
    every_case,
    inside,
    loaded,
    written,
)
from tests.engine.procedures import HELPERS, TYPES, BruteForce, Refused, TooLong, Writer
from tests.support import game_model


@pytest.fixture(autouse=True)
def _with_and_without_short_cuts(monkeypatch, seed):
    if seed % 2:
        monkeypatch.setattr(sweep, "FEW_CALLS", 0)
        monkeypatch.setattr(trials, "can_fail", lambda rule, values: None)


def failing_cases(engine, name, cases):
    found, tried = Trials(engine, engine.game.rules[name]).failures()
    assert tried == Tried(len(cases), len(cases))
    boxes = [box for failed in found.values() for box in failed.boxes]
    return found.values(), {case for case in cases if any(inside(box, case) for box in boxes)}


def compare_games(folder, seed, count):
    random, outcomes = Random(seed), set()
    for _ in range(count):
        text = written(GameWriter(random).game())
        game, engine = loaded(folder, text), Engine(game_model(folder, text))
        for name in ("mods", "mix", "fight", "battle"):
            with suppress(TooManyRolls):
                plays = every_case(game, name, engine.game.rules[name].inputs)
                due = {c for c in plays if any(out == REFUSED for _, out in plays[c].values())}
                named, found = failing_cases(engine, name, plays)
                assert found == due, f"{name} of {text}"
                for failed in named:
                    with pytest.raises(RuleError) as refusal:
                        game.evaluate(name, failed.case, rolls=list(failed.rolls))
                    assert not isinstance(refusal.value, WrongRolls)
                    assert str(failed.error) in str(refusal.value)
                outcomes.add((name, bool(due)))
    assert len(outcomes) == 8, "Each rule should be sound in some games, and fail in others."


def compare_procedures(folder, seed, count):
    """Those that the odds are tested on, with `until`, `while` and lists. Python plays them."""
    random, closed = Random(seed), {"inputs": {"a": "0..2", "b": "-1..0", "c": "d2"}}
    rules = {f"r{number}": Writer(random).rule() | closed for number in range(count)}
    engine = Engine(game_model(folder, json.dumps({"types": TYPES, "rules": HELPERS | rules})))
    cases, compared = list(product(range(3), (-1, 0), (1, 2))), 0

    def fails(rule, case):
        try:
            list(BruteForce().steps(rule["steps"], dict(zip("abc", case, strict=True))))
        except (Refused, ZeroDivisionError, IndexError):
            return True
        return False

    for name, rule in rules.items():
        with suppress(TooLong):
            due = {case for case in cases if fails(rule, case)}
            assert failing_cases(engine, name, cases)[1] == due, json.dumps(rule, indent=1)
            compared += 1
    assert compared > count / 3


@pytest.mark.parametrize("seed", range(2))
def test_check_equals_playing_every_case(tmp_path, seed):
    compare_games(tmp_path, seed, 15)
    compare_procedures(tmp_path, seed, 15)


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(2, 6))
def test_check_equals_playing_every_case_at_length(tmp_path, seed):
    compare_games(tmp_path, seed, 25)
    compare_procedures(tmp_path, seed, 25)
