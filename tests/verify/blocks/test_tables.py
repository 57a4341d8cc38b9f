"""Awkward tables raise no false alarm, and a fault in their odd corner is still found."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refgen.engine import Engine
from refgen.problems import Problems
from refgen.verify.games import GameVerifier
from tests.support import game_model
from tests.verify.showcase import page_faults, pages_of

PAGE = "demo/chart.html"


def printed(project, inputs, rows, more="", outputs="{out: integer}", body="table"):
    lines = "".join(f"\n      {row}" for row in rows)
    rules = (
        "cards: {chart: {body: [{rule: chart}]}}\n"
        f"rules:\n  chart:\n    inputs: {inputs}\n    outputs: {outputs}\n    {more}\n"
        f"    {body}: |{lines}\n"
    )
    game = game_model(project, rules)
    return Engine(game), pages_of(game, project)[PAGE]


@pytest.mark.parametrize(
    ("inputs", "rows", "settings", "old", "new"),
    [
        ("{a: d6}", ["a | out", "1-6 | 1", "7+ | 55"], {}, ">55<", ">56<"),
        ("{a: 1..6}", ["a | out", "any | 1", "3 | 55"], {"more": "match: first"}, ">55<", ">56<"),
        ("{a: 1..6}", ["a | out", "1-3 | 1", "4-6 | 2"], {"more": "match: first"}, "4–6", "3–6"),
        ("{a: number}", ["a | out", "<1/2 | 1", "≥1/2 | 2"], {}, "&lt;½", "≤½"),
        (
            "{a: text}",
            ["a | out", "Oak, ash | 1", "Elm | 2"],
            {"more": "otherwise: {out: 0}"},
            "Oak, ash",
            "Oak",
        ),
        ("{a: hex}", ["a | out", "A1, B2 | 1"], {"more": "otherwise: {out: 0}"}, "B2", "B3"),
        (
            "{a: {type: 2..6, suffix: +}}",
            ["a | out", "2-4 | 1", "5 | 2", "6 | 3"],
            {},
            ">5+<",
            ">≥5<",
        ),
        ("{a: {type: 1..3, also: {x: Lost}}}", ["a | out", "1-3 | 1", "x | 1"], {}, ", Lost", ""),
        ("{a: {faces: [hit, hit, miss]}}", ["a | out", "hit | 1", "miss | 0"], {}, "67%", "50%"),
        ("{a: d6}", ["a | out", "6 | 1"], {"more": "otherwise: {out: 0}"}, "83%", "84%"),
        (
            "{a: yes/no}",
            ["a | out", "yes | 1, 2", "no | []"],
            {"outputs": "{out: list of integer}"},
            "1, 2",
            "1",
        ),
        (
            "{a: 1..2, b: 1..2}",
            ["a | 1 | 2 | 3", "1 | 4 | 5 | 66", "2 | 7 | 8 | 9"],
            {"body": "grid"},
            ">66<",
            ">6<",
        ),
        (
            "{a: d6, b: 1..9}",
            ["a | 1-3", "1-2 | 4"],
            {"body": "grid", "more": "otherwise: {out: 77}"},
            "77<",
            "7<",
        ),
    ],
)
def test_odd_corners(tmp_path, inputs, rows, settings, old, new):
    engine, page = printed(tmp_path, inputs, rows, **settings)
    assert page_faults(engine, PAGE, page) == []
    assert old in page
    assert page_faults(engine, PAGE, page.replace(old, new, 1))


def test_the_cost_follows_the_table_and_not_its_domain(tmp_path):
    wide = "{a: 0..1000000000, b: 0..1000000000}"
    engine, page = printed(tmp_path, wide, ["a | b | out", "≤5 | any | 1", "6+ | any | 2"])
    problems = Problems()
    verifier = GameVerifier(engine, problems, Path())
    verifier.page(PAGE, page.encode())
    assert not list(problems)
    assert 2 <= verifier.counts["question to the engine"] <= 10


def test_a_long_list_of_exceptions_is_not_multiplied_out(tmp_path):
    names = [f"flag{n}" for n in range(24)]
    rows = [[*("yes" if name == own else "any" for name in names), own[4:]] for own in names]
    lines = [" | ".join(row) for row in ([*names, "out"], *rows)]
    inputs = f"{{{', '.join(f'{name}: yes/no' for name in names)}}}"
    engine, page = printed(tmp_path, inputs, lines, "match: first\n    otherwise: {out: 99}")
    assert page_faults(engine, PAGE, page) == []
    assert page_faults(engine, PAGE, page.replace(">23<", ">22<"))


CELLS = st.sampled_from(["1", "2", "3", "1-2", "2-3", "1, 3", "≤2", "2+", "4", "any"])
CHOICES = st.sampled_from(["x", "y", "x, y", "any"])


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(st.lists(st.tuples(CELLS, CHOICES, st.sampled_from("12")), min_size=1, max_size=6))
def test_overlapping_and_merged_rows_raise_no_alarm(tmp_path_factory, rows):
    lines = ["a | b | out", *map(" | ".join, rows)]
    project = tmp_path_factory.mktemp("rows")
    engine, page = printed(project, "{a: 1..3, b: [x, y]}", lines, "match: first")
    assert page_faults(engine, PAGE, page) == []


@pytest.mark.parametrize(
    ("type", "cells", "label"),
    [
        ("{choices: {open: Any, wood: Woods}}", ["open | 1", "wood | 1", "any | 2"], "Any"),
        ("{choices: {light: Woods, heavy: Woods}}", ["light | any", "heavy | any"], "Woods"),
        ("{type: 1..2, labels: {1: '2'}}", ["1 | any", "2 | any"], "2"),
    ],
)
def test_a_label_with_two_readings_is_named_as_the_cause(tmp_path, type, cells, label):
    rows = ["a | b | out", *(f"{cell} | {number}" for number, cell in enumerate(cells))]
    engine, page = printed(tmp_path, f"{{a: {type}, b: 1..2}}", rows)
    [fault] = page_faults(engine, PAGE, page)
    assert f"The label '{label}' can be read in two ways" in fault
