import pytest

from refgen.engine import Engine
from tests.support import game_model
from tests.verify.showcase import page_faults, pages_of

PAGE = "demo/chart.html"
RULES = """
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
        ("hit", "the chance of “Hit”", "the chance of “Score”"),
    ],
)
def test_a_false_condition_is_caught(tmp_path, chance, true, false):
    game = game_model(tmp_path, RULES % chance)
    engine, page = Engine(game), pages_of(game, tmp_path)[PAGE]
    assert page_faults(engine, PAGE, page) == []
    (fault,) = page_faults(engine, PAGE, page.replace(true, false))
    assert true in fault
