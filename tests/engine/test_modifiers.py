from fractions import Fraction

import pytest

RULES = """
types:
  tick: {type: yes/no, default: no}
rules:
  by_range:
    inputs: {range: {type: 0..20, default: 0}}
    outputs: {total: integer}
    table: |
      range | total
      0-5   | 0
      6+    | -2
  to_hit:
    ref: 7.0
    inputs_from: [by_range]
    inputs: {hull_down: tick, woods: {type: 0..4, default: 0}, haze: tick}
    outputs: {total: {type: number, signed: yes}}
    modifiers:
      - {add: +1, when: hull_down, text: Hull down, ref: 7.2}
      - {add: +1, per: woods, text: Each woods hex}
      - {add: -1/2, when: haze, text: Haze}
      - {add: by_range, text: Range}
    limit: -2..3
"""


@pytest.mark.parametrize(
    ("inputs", "total"),
    [
        ({}, 0),
        ({"hull_down": True, "woods": 2}, 3),
        ({"hull_down": True, "woods": 4}, 3),
        ({"woods": 4, "range": 6}, 2),
        ({"haze": True}, Fraction(-1, 2)),
        ({"haze": True, "range": 20}, -2),
    ],
)
def test_the_lines_that_hold_are_summed_within_the_limit(engine_for, inputs, total):
    assert engine_for(RULES).answer("to_hit", inputs) == {"total": total}


def test_the_trace_names_each_line_and_the_limit(engine_for):
    trace = engine_for(RULES).play("to_hit", {"hull_down": True, "woods": 4}).trace
    assert [(entry.text, entry.ref) for entry in trace if not entry.detail] == [
        ("To hit: Total +3", "7.0"),
        ("+1 Hull down", "7.2"),
        ("+4 Each woods hex (4 × +1)", "7.0"),
        ("The sum of +5 is limited to +3", "7.0"),
    ]


def test_a_line_counted_no_times_is_not_exercised(engine_for):
    exercised = set()
    engine = engine_for(RULES, exercised)
    engine.answer("to_hit", {"hull_down": True})
    lines = engine.game.rules["to_hit"].body.lines
    assert [id(line) in exercised for line in lines] == [True, False, False, True]
