from fractions import Fraction

import pytest

from refgen import RuleError

RULES = """
types:
  odds: {ratios: [1:2, 1:1, 2:1], also: {off: Off the table}}
rules:
  repair:
    inputs: {roll: d100}
    outputs: {back_in: 1..3}
    table: |
      roll  | back_in
      01-50 | 1
      51-75 | 2
      76-00 | 3
  combat:
    inputs: {roll: integer, column: odds}
    outputs: {result: [AE, EX, DE, NE]}
    grid: |
      roll | 1:2 | 1:1 | 2:1
      ≤1   | AE  | AE  | EX
      2-5  | AE  | -   | DE
      6+   | EX  | DE  | DE
    blank: NE
    otherwise: {result: NE}
  faulty:
    inputs: {range: number, moving: yes/no}
    outputs: {band: [near, far]}
    table: |
      range | moving | band
      0-2   | any    | near
      2-6   | no     | far
  first:
    inputs: {name: text}
    outputs: {known: yes/no}
    match: first
    table: |
      name  | known
      Tiger | yes
      any   | no
"""


@pytest.fixture
def engine(engine_for):
    return engine_for(RULES)


def test_each_roll_finds_its_row(engine):
    found = [engine.answer("repair", {"roll": roll})["back_in"] for roll in range(1, 101)]
    assert found == [1] * 50 + [2] * 25 + [3] * 25


@pytest.mark.parametrize(
    ("roll", "column", "result"),
    [(-50, "2:1", "EX"), (2, "1:2", "AE"), (5, "1:1", "NE"), (99, "1:1", "DE"), (6, "off", "NE")],
)
def test_a_grid_reads_down_and_across(engine, roll, column, result):
    assert engine.answer("combat", {"roll": roll, "column": column}) == {"result": result}


def test_fractions_fall_between_whole_ends(engine):
    assert engine.answer("faulty", {"range": Fraction(5, 2), "moving": False}) == {"band": "far"}


def test_the_first_row_wins_when_the_table_says_so(engine):
    known = [engine.answer("first", {"name": name})["known"] for name in ("Tiger", "Panther")]
    assert known == [True, False]


def test_a_gap_names_the_inputs(engine):
    with pytest.raises(RuleError, match=r"^faulty has no row for range=5/2, moving=yes\.$"):
        engine.answer("faulty", {"range": Fraction(5, 2), "moving": True})


def test_an_overlap_names_the_inputs_and_the_rows(engine):
    with pytest.raises(RuleError) as caught:
        engine.answer("faulty", {"range": 2, "moving": False})
    message = "faulty has more than one row for range=2, moving=no: see lines 27 and 28."
    assert str(caught.value) == message


def test_a_die_that_is_left_out_is_rolled_or_enumerated(engine):
    assert engine.play("repair", {}, [76]).outputs == {"back_in": 3}
    chances = [chance for _, chance in engine.odds("repair", {})]
    assert chances == [Fraction(1, 2), Fraction(1, 4), Fraction(1, 4)]
    assert engine.odds("repair", {"roll": 60}) == [({"back_in": 2}, 1)]
    with pytest.raises(RuleError, match="'roll' must be rolled on d100"):
        engine.answer("repair", {})


def test_rows_are_recorded_as_exercised(engine_for):
    exercised = set()
    engine = engine_for(RULES, exercised)
    engine.answer("repair", {"roll": 60})
    engine.answer("combat", {"roll": 1, "column": "off"})
    repair, combat = (engine.game.rules[name].body for name in ("repair", "combat"))
    assert exercised == {id(repair.rows[1]), id(combat.otherwise)}
