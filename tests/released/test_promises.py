"""What worked with a release still works."""

import json
from pathlib import Path

import pytest

import refgen
from refgen.values.runtime import for_json
from tests.released.observing import CONTENT, names
from tests.support import run

RECORDS = {
    path.stem: json.loads(path.read_bytes()) for path in Path(__file__).parent.glob("*.json")
}
each_release = pytest.mark.parametrize("record", RECORDS.values(), ids=RECORDS)


@each_release
def test_no_function_flag_key_or_path_is_lost(record, tmp_path):
    assert {name for name in record if isinstance(name, str)} - names(tmp_path) == set()


@each_release
def test_released_content_gives_the_same_answers(record):
    game, cases = refgen.load(CONTENT / "demo"), [case for case in record if isinstance(case, dict)]
    assert {case["rule"] for case in cases} >= {"combat", "shift", "attack", "volley"}
    for case in cases:
        result = game.evaluate(case["rule"], case["inputs"], rolls=case["rolls"])
        assert for_json(result.outputs) == case["outputs"]


def test_released_content_draws_no_new_warning():
    assert run("check", "--strict", "--content", CONTENT).exit_code == 0
