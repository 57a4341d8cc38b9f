"""Every way that a band or ratio with an open end can reach a number."""

import json

import pytest

import refgen
from refgen import RuleError
from tests.support import write_game

RULES = """
types:
  size: {bands: [<5, 5-9, ">9"]}
  few: {bands: [≤4, 5-9, 10+]}
  fine: {bands: [0-2, 3-4, 5-9, 10-14, 15+], also: {off: Off the table}}
  from_one: {bands: [1-4, 5+], also: {off: Off the table}}
  odds: {ratios: [<1:2, 1:2, 2:1, ">2:1"]}
  wide: {ratios: [≤1:2, 1:1, 2:1, 3:1]}
  long: {ratios: [1:4, 1:3, 1:2, 1:1]}
  digit: [3, 4, 5]
rules:
  cost:
    inputs: {n: 0..20}
    outputs: {c: 1..4}
    table: [[n, c], [0-1, 1], [2-4, 1], [5-9, 2], [10-14, 3], [15+, 4]]
  split:
    inputs: {n: 0..20}
    outputs: {c: 1..3}
    table: [[n, c], [0-2, 1], [3-4, 2], [5+, 3]]
  rest:
    inputs: {n: integer}
    outputs: {c: 1..2}
    table: [[n, c], [1+, 2]]
    otherwise: {c: 1}
  share:
    inputs: {r: number}
    outputs: {c: 1..4}
    table: [[r, c], [<0, 4], [<1/2, 1], [≤2, 2], [any, 3]]
    match: first
  crossed:
    inputs: {n: 0..20, m: 0..20}
    outputs: {c: 1..3}
    grid: [[n, 0-1, 2-4, 5+], [0-2, 1, 1, 2], [3-4, 1, 1, 3], [5+, 2, 3, 3]]
  tens:
    inputs: {roll: d66}
    outputs: {c: 1..3}
    table: [[roll, c], [11-16, 1], [21-26, 2], [31+, 3]]
  relay: {inputs: {n: integer}, outputs: {c: 1..4}, formula: c = cost(n=n)}
  relay_split: {inputs: {n: number}, outputs: {c: 1..3}, formula: c = split(n=n)}
  each: {inputs: {ns: list of 0..20}, outputs: {c: 1..3}, formula: 'c = split(n=ns[0])'}
  small: {inputs: {n: 0..4}, outputs: {c: integer}, formula: c = 2 * n}
  inside:
    inputs: {n: integer}
    outputs: {c: list of integer, word: digit}
    formula: |
      c = [n < 5, n <= 4, n == 4, 4 in [n], n == 5, 1 if n else 0]
      word = shift(digit, n, -1)
  truth: {inputs: {n: integer}, outputs: {c: yes/no}, formula: c = not n}
  whole: {inputs: {s: size}, outputs: {n: integer}, formula: n = s}
  exact: {inputs: {s: size}, outputs: {n: number}, formula: n = s}
  added:
    inputs_from: [cost]
    inputs: {n: size}
    outputs: {total: integer}
    modifiers: [{add: cost}]
  dozens: {inputs: {s: {bands: [<21, 21-26, ">26"]}}, outputs: {c: 1..3}, formula: c = tens(roll=s)}
  nothing: {inputs: {s: {bands: [<1, 1+]}}, outputs: {c: yes/no}, formula: c = truth(n=s)}
  tried:
    outputs: {result: %s}
    formula: |
      result = %s
"""


# A band cannot be written where a number is wanted, so each that is quoted below becomes a value.
BANDS = {"size": "<5 5-9 >9", "few": "≤4 10+", "odds": "<1:2 1:2 2:1 >2:1", "wide": "≤1:2"}


def tried(tmp_path, formula, type="integer"):
    values = {}
    for band_type, bands in BANDS.items():
        for band in bands.split():
            values[name := f"band_{len(values)}"] = {"type": band_type, "value": band}
            formula = formula.replace(f"'{band}'", name)
    files = {"values.yaml": json.dumps({"values": values}, ensure_ascii=False)}
    return refgen.load(write_game(tmp_path, RULES % (type, formula), files)).evaluate("tried")


def test_an_open_end_counts_as_what_it_says(tmp_path):
    expected = {
        **{"cost(n='<5')": 1, "cost(n='≤4')": 1, "cost(n='5-9')": 2, "cost(n='>9')": 3},
        **{"cost(n='10+')": 3, "relay(n='<5')": 1, "relay(n='>9')": 3, "added(n='<5')": 1},
        **{"share(r='<1:2')": 1, "share(r='1:2')": 2, "share(r='2:1')": 2, "share(r='>2:1')": 3},
        **{"crossed(n='<5', m='≤4')": 1, "crossed(n=0, m='<5')": 1, "small(n='<5')": 8},
        **{"dozens(s='<21')": 1, "dozens(s='>26')": 3, "nothing(s='<1')": 1},
        **{"cost(n=min('<5', 7))": 1, "cost(n=clamp('>9', 0, 12))": 3, "cost(n=max('<5', 7))": 2},
        **{"whole(s='<5')": 4, "whole(s='>9')": 10, "exact(s='<5')": 5, "'<5' + 0": 5},
    }
    results = tried(tmp_path, f"[{', '.join(expected)}]", "list of integer").outputs["result"]
    assert dict(zip(expected, results, strict=True)) == expected


def test_columns(tmp_path):
    expected = {
        **{"size, '<5'": "<5", "size, '>9'": ">9", "size, '≤4'": "<5", "few, '<5'": "≤4"},
        **{"few, '>9'": "10+", "fine, '>9'": "10-14", "fine, '10+'": "10-14"},
        **{"from_one, '<5'": "1-4", "wide, '<1:2'": "≤1:2", "wide, '>2:1'": "2:1"},
    }
    calls = ", ".join(f"column({each})" for each in expected)
    assert tried(tmp_path, f"[{calls}]", "list of text").outputs["result"] == [*expected.values()]


def test_inside_a_rule_it_is_a_number(tmp_path):
    outputs = "{fields: {c: list of integer, word: digit}}"
    result = tried(tmp_path, "inside(n='<5')", outputs).outputs["result"]
    assert result == {"c": [1, 1, 1, 1, 0, 1], "word": "3"}


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("split(n='<5')", "no one answer for n=<5: the numbers in '<5' get .* c: 1 and c: 2"),
        ("split(n='≤4')", "no one answer for n=≤4"),
        ("relay_split(n='<5')", "no one answer for n=<5"),
        ("each(ns=['<5'])", "no one answer for n=<5"),
        ("rest(n='<5')", "no one answer"),
        ("crossed(n='<5', m=5)", "no one answer for n=<5, m=5"),
        ("small(n='>9')", "'>9' is not allowed"),
        ("column(fine, '<5')", "'<5' has no one column: its numbers run from '0-2' to '3-4'"),
        ("column(from_one, '<5', below='off')", "from 'off' to '1-4'"),
        ("column(long, '<1:2')", "from '1:4' to '1:3'"),
        ("column(odds, '≤1:2')", "from '<1:2' to '1:2'"),
    ],
)
def test_an_open_end_that_spans_different_answers_is_refused(tmp_path, formula, message):
    with pytest.raises(RuleError, match=message):
        tried(tmp_path, formula)


def test_the_trace_shows_the_band(tmp_path):
    trace = tried(tmp_path, "relay(n='<5')").trace
    assert any("N <5 (2–4) gives C 1" in line["text"] for line in trace)


@pytest.mark.parametrize(
    ("low", "high"), [("under 5", "over 9"), ("4-", "10 and up"), ("up to 4", "more than 9")]
)
def test_an_open_end_in_other_words(tmp_path, low, high):
    rules = RULES.replace('[<5, 5-9, ">9"]', f"[{low}, 5-9, {high}]") % ("integer", "0")
    game = refgen.load(write_game(tmp_path, rules))
    assert [game.evaluate("added", {"n": n}).outputs["total"] for n in (low, high)] == [1, 3]
