import pytest

from refgen.plan.fingerprints import fingerprints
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


QUOTING = """
values: {reach: 3, other: 4}
types: {way: {fields: {path: list of hex}}}
rules:
  bonus:
    inputs: {far: yes/no}
    outputs: {total: integer}
    modifiers: [{add: 1, when: far, text: "Beyond {{ reach }} hexes"}]
  fire:
    inputs: {far: yes/no}
    outputs: {total: integer}
    steps: [{text: Add up., set: total = bonus(far=far)}]
    examples: [{title: Far, given: {far: yes}, expect: {total: 1}}]
  walk:
    inputs: {board: {hex_tags: [woods]}, start: hex}
    outputs: {ways: list of way}
    move: {from: start, clauses: [{text: "Go one hex, not {{ reach }}.", longest: 1}]}
cards:
  first: {body: [{example: {rule: fire}}]}
  second: {body: [{diagram: {rule: walk, given: {start: B2, board: {size: [3, 3]}}}}]}
  third: {body: [{calculator: {rule: fire}}]}
"""


def card_marks(project, rules, order=list):
    game = game_model(project, rules)
    return {id: fingerprints(game).card(game.cards[id]) for id in order(game.cards)}


@pytest.mark.parametrize(("old", "changes"), [("reach: 3", True), ("other: 4", False)])
def test_it_follows_values_in_the_lines_that_a_reason_quotes(tmp_path, old, changes):
    before = card_marks(tmp_path / "a", QUOTING)
    after = card_marks(tmp_path / "b", QUOTING.replace(old, old + "0"))
    assert [before[id] != after[id] for id in before] == [changes] * 3


CIRCLE = """
values: {reach: 3}
rules:
  near:
    inputs: {n: 1..2}
    outputs: {out: integer}
    steps: [{text: Go., set: out = n + reach, say: "Or {{ far(n=1) }}."}]
  far: {inputs: {n: 1..2}, outputs: {out: integer}, formula: out = 2 * near(n=n)}
"""


def test_it_is_the_same_whichever_of_two_rules_that_name_each_other_comes_first(tmp_path):
    before = card_marks(tmp_path / "a", CIRCLE)
    assert card_marks(tmp_path / "b", CIRCLE, reversed) == before
    after = card_marks(tmp_path / "c", CIRCLE.replace("reach: 3", "reach: 4"))
    assert [before[id] != after[id] for id in before] == [True, True]


def test_a_type_that_only_an_expression_names_counts(tmp_path):
    rules = """
        types: {size: {bands: [1, %s, 9]}}
        rules: {cost: {inputs: {n: 1..9}, outputs: {c: integer}, formula: 'c = column(size, n)'}}
    """
    games = [game_model(tmp_path, rules % middle) for middle in (5, 6)]
    assert len({fingerprints(game).card(game.cards["cost"]) for game in games}) == 2
