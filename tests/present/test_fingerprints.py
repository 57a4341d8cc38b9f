import pytest

from refgen.model.fingerprints import fingerprints
from tests.support import game_model

RULES = """
values: {bonus: 1, other: 4}
types: {loaded: {faces: [1, 1, 2]}}
rules:
  base: {inputs: {roll: loaded}, outputs: {n: integer}, table: [roll | n, 1 | 5, 2 | 7]}
  total: {inputs: {roll: loaded}, outputs: {n: integer}, formula: n = base(roll=roll) + bonus}
cards:
  first: {colour: navy, notes: {a: A note.}, body: [{rule: total}, Mind this.^a]}
  second: {body: ["Move {{ other }} hexes."]}
"""


def marks(project, rules):
    game = game_model(project, rules)
    prints = fingerprints(game)
    return [prints.card(game.cards["first"]), prints.card(game.cards["second"]), prints.game]


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("bonus: 1", "bonus: 2", [True, False, True]),
        ("2 | 7", "2 | 8", [True, False, True]),
        ("[1, 1, 2]", "[1, 2, 2]", [True, False, True]),
        ("A note.", "Another note.", [True, False, True]),
        ("other: 4", "other: 5", [False, True, True]),
        ("navy", "rust", [False, False, True]),
        ("rules:", "# A comment\n\nrules:", [False, False, False]),
        ("+ bonus", "+bonus", [False, False, False]),
    ],
)
def test_a_fingerprint_follows_just_the_data_behind_it(tmp_path, old, new, changed):
    before, after = marks(tmp_path / "a", RULES), marks(tmp_path / "b", RULES.replace(old, new))
    assert [one != other for one, other in zip(before, after, strict=True)] == changed
