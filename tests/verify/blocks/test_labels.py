"""A number with a label is known to the player by that label, at the end of a range too."""

import pytest

from refgen.engine import Engine
from tests.support import game_model
from tests.verify.showcase import page_faults, pages_of

RULES = """
rules:
  draw:
    inputs: {card: {type: 1..14, labels: {1: A, 11: J, 12: Queen, 14: 14+}}}
    outputs: {moves: 1..4}
    table: [[card, moves], [1-5, 1], [6-11, 2], [12-13, 3], [14, 4]]
"""


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("A–5", "1–5"),
        ("6–J", "6–11"),
        ("6–J", "6–A"),
        ("Queen to 13", "12–13"),
        ("14+</th>", "14</th>"),
    ],
)
def test_a_range_that_drops_or_mistakes_a_label_is_caught(tmp_path, right, wrong):
    game = game_model(tmp_path, RULES)
    page = pages_of(game, tmp_path)["demo/draw.html"]
    assert right in page
    assert page_faults(Engine(game), "demo/draw.html", page) == []
    assert page_faults(Engine(game), "demo/draw.html", page.replace(right, wrong))
