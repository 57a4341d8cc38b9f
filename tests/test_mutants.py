"""The tiny form of `make mutants`, which shows that it can tell each fate from the others."""

import os
import re
import subprocess
import sys

import pytest

from tests.support import ROOT
from tools.mutants.changes import changed_tree, changes_in

SOURCE = '''
def words(total: "int") -> str:
    """Never changed."""
    assert total != 7
    return "is under" if total < 3 and not total % 2 else str(max(total, True))
'''
# A test of something else stands in for those of the steps, so that one change can survive.
SCRIPT = """
from tools.mutants import __main__, scope
scope.TESTS["plan.steps"] = ["language/test_spelling.py"]
raise SystemExit(__main__.main())
"""
FATES = {
    "VERIFY": r"present.conditions:.* is under.*->",
    "TEST": r"plan.notes:.* '†‡.¶' ",
    "STOPPED": r"plan.steps:\d+: 'a' ",
    "SURVIVED": r"plan.steps:\d+: index % 26 ",
    "LOOKS": r"present.steps:.* 'steps' ",
    "SAME": r"plan.calculators.totals:.* 24 +-> +25",
}


def test_each_operator_constant_and_word_is_changed_once():
    assert [change.after for change in changes_in("m", SOURCE)] == [
        "total < 3 or not total % 2",
        "total <= 3",
        "4",
        "total % 2",
        "total // 2",
        "3",
        "'is over'",
        "min",
        "False",
    ]


def test_a_change_is_made_where_it_was_found():
    change, names = changes_in("m", SOURCE)[6], {}
    exec(compile(changed_tree(SOURCE, change), "m", "exec"), names)
    assert [names["words"](total) for total in (2, 4)] == ["is over", "4"]


@pytest.mark.thorough
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork()")
def test_each_fate_is_told_and_a_survivor_fails_the_run():
    options = ["--jobs", "1", "--verbose", "--games", "corners", "--only", "|".join(FATES.values())]
    command = [sys.executable, "-X", "utf8", "-c", SCRIPT, *options]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)
    assert (done.returncode, done.stderr) == (1, "")
    for fate, change in FATES.items():
        assert re.search(f"{fate} refgen.{change}", done.stdout), done.stdout
    assert "tests/plan/test_notes.py::test_" in done.stdout
    assert "      1 survive" in done.stdout
