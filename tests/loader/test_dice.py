"""Dice of the author's own: read as digits, or with a count for each face."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import refgen
from refgen.plan.fingerprints import fingerprints
from tests.support import game_model, run, write_game

RULES = """
values: {misses: 12}
types:
  own: %s
rules:
  given: {inputs: {roll: own}, outputs: {x: own}, formula: x = roll}
  spelt:
    outputs: {x: own}
    steps:
      - roll: |
          x = %s
"""


def chances(tmp_path, die, in_line=None):
    """The same, whether it is an input or is spelt out where it is rolled."""
    game = refgen.load(write_game(tmp_path, RULES % (die, in_line or die)))
    given, spelt = ({o.outputs["x"]: o.probability for o in game.odds(n)} for n in game.rules)
    assert given == spelt
    return given


@pytest.mark.parametrize("order", ["", "ascending", "descending"])
@pytest.mark.parametrize("sides", [[8, 8], [6, 6, 6], [4, 8], [6, 10]])
def test_digits(tmp_path, sides, order):
    falls = [*product(*(range(10) if each == 10 else range(1, each + 1) for each in sides))]
    arranged = (sorted(fall, reverse=order == "descending") if order else fall for fall in falls)
    read = Counter(int("".join(map(str, fall))) for fall in arranged)
    die = f"{{digits: {sides}{order and f', order: {order}'}}}"
    assert chances(tmp_path, die) == {n: Fraction(ways, len(falls)) for n, ways in read.items()}


def test_faces_with_counts(tmp_path):
    cup = chances(
        tmp_path, "{faces: {hit: 3, miss: '{{ misses }}'}}", "{faces: {hit: 3, miss: 12}}"
    )
    assert cup == {"hit": Fraction(1, 5), "miss": Fraction(4, 5)}
    assert chances(tmp_path, "{faces: {-1: 2, 4: 1, 04: 1}}") == dict.fromkeys(
        [-1, 4], Fraction(1, 2)
    )


CUP = """
types: {cup: {faces: {hit: 2, miss: 3}}, bag: {faces: {1: 2, 2: 2}}}
rules:
  pick:
    inputs: {sky: {digits: [2, 2], order: ascending}}
    outputs: {x: integer}
    steps:
      - roll: hand = draw(2, cup)
      - roll: more = draw(1, without(bag, [1]))
      - set: x = count(hand, 'hit') + more[0]
"""


def test_export(tmp_path):
    content = write_game(tmp_path, CUP).parent
    assert run("export", "demo", "--content", content, "--out", tmp_path / "out").exit_code == 0
    rule = json.loads(next(tmp_path.glob("out/**/rules.json")).read_text())["rules"]["pick"]
    faces = rule["inputs"]["sky"]["die"]["faces"]
    assert {each["face"]: each["ways"] for each in faces} == {11: 1, 12: 2, 22: 1}
    (hand,), (more,) = (step["lines"] for step in rule["steps"][:2])
    assert (hand["throw"], hand["arguments"]) == ("draw", ["2"])
    assert hand["die"]["faces"] == [{"face": "hit", "ways": 2}, {"face": "miss", "ways": 3}]
    assert more == {"name": "more", "throw": "draw", "arguments": ["1", "without(bag, [1])"]}
    game = refgen.load(content / "demo")
    vectors = [*map(json.loads, next(tmp_path.glob("out/**/*.jsonl")).read_text().splitlines())]
    assert vectors
    for each in vectors:
        assert game.evaluate("pick", each["inputs"], each["rolls"]).outputs == each["outputs"]


# The average was 2 × 2/5 + 5/3, and becomes 2 × 2/6 + 5/3 or 2 × 2/5 + 7/4.
@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("miss: 3", "miss: 4", "average x was 2.47, now 2.33"),
        ("2: 2", "2: 3", "average x was 2.47, now 2.55"),
        ("draw(2,", "pool(2,", "chance of x"),
        ("ascending", "descending", "now a roll of d22 in descending order"),
    ],
)
def test_each_part_counts_in_the_fingerprint_and_the_diff(tmp_path, old, new, told):
    before, after = (
        game_model(tmp_path / "a", CUP),
        game_model(tmp_path / "b", CUP.replace(old, new)),
    )
    assert fingerprints(before).card(before.cards["pick"]) != (
        fingerprints(after).card(after.cards["pick"])
    )
    assert told in run("diff", tmp_path / "a/content", tmp_path / "b/content").stdout


def test_diff_tells_other_counts_of_the_same_faces(tmp_path):
    for name, count in (("a", 12), ("b", 9)):
        write_game(tmp_path / name, RULES % (f"{{faces: {{hit: 1, miss: {count}}}}}", "own"))
    told = run("diff", tmp_path / "a/content", tmp_path / "b/content").stdout
    assert "the die for roll had the faces hit/miss ×12, now hit/miss ×9" in told


@pytest.mark.parametrize("header", ["d88", "Roll (2D8)"])
def test_a_header_may_name_digit_dice_as_players_do(tmp_path, header):
    rules = """
        rules:
          sky:
            inputs: {roll: {digits: [8, 8]}}
            outputs: {rain: yes/no}
            table: [[%s, rain], [11-48, yes], [51-88, no]]
    """
    assert refgen.load(write_game(tmp_path, rules % header)).odds("sky")[0].probability == Fraction(
        1, 2
    )
