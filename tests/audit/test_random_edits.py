"""`diff` finds exactly the cases that change when every one is played in both versions."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from refgen import ContentError
from refgen.audit.diff import diff_games
from refgen.audit.diff_answers import Answers
from refgen.audit.diff_whole import WholeDiff
from refgen.checks.tried import Tried
from refgen.engine import Engine
from refgen.engine.cases import sweep
from tests.checks.random_games import (
    REFUSED,
    GameWriter,
    TooManyRolls,
    every_case,
    inside,
    loaded,
    written,
)
from tests.support import game_model

_EDITS = {"0": "1", "1": "2", "2": "0", "3": "2", ">": ">=", "+": "-", "min": "max", "or": "and"}


def edited(text, random):
    """One figure, sign or word of a rule's body is changed."""
    start = text.index('"table"')
    spots = re.finditer(r"(?<=[ (\[=])(?:[0-3>+]|min|or)(?=[ ,()\]\"])", text[start:])
    spot = random.choice(list(spots))
    return text[: start + spot.start()] + _EDITS[spot[0]] + text[start + spot.end() :]


def odds(plays):
    found = Counter()
    for chance, answer in plays.values():
        found[answer] += chance
    return found


def compare_rule(name, games, models, told, by_rolls):
    old, new = (model.rules[name] for model in models)
    was, now = (every_case(game, name, new.inputs) for game in games)
    due = {case for case in was if odds(was[case]) != odds(now[case])}
    whole = WholeDiff(tuple(map(Engine, models)), Answers(old, new), new.inputs)
    boxes = whole.boxes(stepped=False)
    assert {case for case in was if any(inside(box, case) for box, _ in boxes)} == due
    for case in due if name in ("mods", "mix") else ():
        (how,) = (difference.how for box, difference in boxes if inside(box, case))
        assert how.replace("−", "-") == f"was {was[case][()][1]}, now {now[case][()][1]}"

    both = ((was[c][r][1], now[c][r][1]) for c in was for r in was[c].keys() & now[c].keys())
    other_answers = any(before != after for before, after in both)
    if name in told:
        assert (told[name].status, told[name].tried) == ("changed", Tried(len(was), len(was)))
        refused = any(REFUSED in odds(plays) for plays in now.values())
        assert due or other_answers or refused
    else:
        assert not due
        assert not (by_rolls and other_answers)
    return name, bool(due)


def compare_edits(folder, seed, count, monkeypatch):
    # A rule that is rolled is otherwise taken by its odds alone.
    if by_rolls := seed % 2:
        monkeypatch.setattr(sweep, "FEW_CALLS", 0)
    random, outcomes = Random(seed), set()
    for _ in range(count):
        text = written(GameWriter(random).game())
        texts = {"old": text, "new": edited(edited(text, random), random)}
        with suppress(ContentError, TooManyRolls):
            games = [loaded(folder / version, each) for version, each in texts.items()]
            models = [game_model(folder / version, each) for version, each in texts.items()]
            told = {rule.rule: rule for rule in diff_games(*models).rules}
            for name in ("mods", "mix", "fight", "battle"):
                outcomes.add(compare_rule(name, games, models, told, by_rolls))
    assert len(outcomes) >= 7, "The rules should change in some games, and not in others."


@pytest.mark.parametrize("seed", range(2))
def test_diff_equals_playing_every_case(tmp_path, monkeypatch, seed):
    compare_edits(tmp_path, seed, 12, monkeypatch)


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(2, 6))
def test_diff_equals_playing_every_case_at_length(tmp_path, monkeypatch, seed):
    compare_edits(tmp_path, seed, 20, monkeypatch)
