import ast

import pytest

from refgen.engine import Engine
from refgen.language.catalogue import JOINTS
from refgen.loader import cards
from refgen.model.cards import Comparison, Condition, Operand
from refgen.present import conditions
from tests.support import game_model
from tests.verify.showcase import page_faults, pages_of

PAGE = "demo/chart.html"
RULES = """
values: {least: 2}
cards: {chart: {body: [{odds: {rule: shot, chance: "%s"}}]}}
rules:
  shot:
    inputs: {die: d6}
    outputs: {score: 1..6, hit: yes/no}
    formula: |
      score = die
      hit = die > 4
"""


@pytest.mark.parametrize(
    ("chance", "true", "false"),
    [
        ("score < 3", "Score is under 3", "Score is over 3"),
        ("score >= 3", "Score is at least 3", "Score is at least 4"),
        ("score not in [1, 2]", "Score is not 1 or 2", "Score is 1 or 2"),
        ("score <= 5 and hit", "Score is at most 5 and Hit", "Score is at most 5 or Hit"),
        ("not hit or score == least", "Hit is No or Score is 2", "Hit is Yes or Score is 2"),
        ("score > -1", "Score is over", "Score is under"),
        ("hit", "Chance of “Hit”", "Chance of “Score”"),
    ],
)
def test_a_false_condition_is_caught(tmp_path, chance, true, false):
    game = game_model(tmp_path, RULES % chance)
    engine, page = Engine(game), pages_of(game, tmp_path)[PAGE]
    assert page_faults(engine, PAGE, page) == []
    (fault,) = page_faults(engine, PAGE, page.replace(true, false))
    assert true in fault


MISREAD = Condition((Comparison("score", ast.Gt, (Operand("", 3),)),))


@pytest.mark.parametrize(
    ("holder", "key", "wrong", "false"),
    [
        (conditions._COMPARISONS, ast.Lt, "{label} is over {value}", "Score is over 3 and"),
        (JOINTS, "and", "{first} or {last}", "Score is under 3 or"),
        (vars(cards), "read_condition", lambda *_: MISREAD, "Score is over 3"),
    ],
)
def test_a_fault_in_the_code_that_words_a_condition_is_caught(
    tmp_path, monkeypatch, holder, key, wrong, false
):
    monkeypatch.setitem(holder, key, wrong)
    game = game_model(tmp_path, RULES % "score < 3 and hit")
    page = pages_of(game, tmp_path)[PAGE]
    assert false in page
    (fault,) = page_faults(Engine(game), PAGE, page)
    assert "Score is under 3 and Hit is Yes" in fault


def test_a_condition_that_has_no_words_is_left_to_its_title(tmp_path):
    game = game_model(tmp_path, RULES % "score + 1 < 3")
    assert page_faults(Engine(game), PAGE, pages_of(game, tmp_path)[PAGE]) == []
