"""Tries one change. Each function here spoils its process, and so runs in a fork of its own."""

import os
import resource
import signal
import sys
from contextlib import redirect_stderr, redirect_stdout
from enum import Enum
from importlib import import_module
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest

from tools.mutants.changes import Change
from tools.mutants.importing import ROOT, modules, start_afresh
from tools.mutants.scope import LEFT_OUT, tests_for

# A change may make a loop endless.
_CPU_SECONDS = 20
_BYTES = 2_000_000_000


class Fate(Enum):
    NOT_RUN = "are on lines that none of the games runs"
    SAME = "leave every page the same"
    LOOKS = "change the markup or the looks, but no word"
    STOPPED = "stop the build"
    VERIFY = "fail verify"
    TEST = "fail a test"
    SURVIVED = "survive"


class Baseline(NamedTuple):
    """One game as the true code builds it, and the lines of each module that this runs."""

    id: str
    pages: dict[str, bytes]
    lines: set[tuple[str, int]]

    def runs(self, change: Change) -> bool:
        return any((change.module, n) in self.lines for n in (change.line, change.statement_line))


def baseline(project: Path, id: str) -> Baseline:
    watched = {str(file): name for name, file in modules().items() if tests_for(name)}
    lines = set()

    def note(frame, *_):
        if module := watched.get(frame.f_code.co_filename):
            lines.add((module, frame.f_lineno))
            return note
        return None

    start_afresh()
    sys.settrace(note)
    games = import_module("tools.mutants.games")
    pages = games.build(project, id)
    sys.settrace(None)
    if not games.verifies(project, id, pages):
        raise RuntimeError(f"The game '{id}' fails verify with nothing changed.")
    return Baseline(id, pages, lines)


def try_change(project: Path, baselines: list[Baseline], change: Change) -> tuple[Fate, str]:
    """Its fate, with the test that failed or the words that a survivor changes."""
    running = [each for each in baselines if each.runs(change)]
    if not running:
        return Fate.NOT_RUN, ""
    start_afresh(change)
    resource.setrlimit(resource.RLIMIT_AS, (_BYTES, _BYTES))
    signal.signal(signal.SIGVTALRM, _give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, _CPU_SECONDS, _CPU_SECONDS)
    try:
        fate, words = _rebuilt(project, running)
    except Exception as error:
        return Fate.STOPPED, type(error).__name__
    if fate is Fate.SURVIVED:
        signal.setitimer(signal.ITIMER_VIRTUAL, 5 * _CPU_SECONDS, _CPU_SECONDS)
        if test := failing_test(tests_for(change.module), change):
            return Fate.TEST, test
    return fate, words


def _give_up(*_: object) -> None:
    raise TimeoutError


def _rebuilt(project: Path, baselines: list[Baseline]) -> tuple[Fate, str]:
    games, fate, words = import_module("tools.mutants.games"), Fate.SAME, ""
    for id, before, _ in baselines:
        after = games.build(project, id)
        changed = {path: page for path, page in after.items() if page != before.get(path)}
        if changed and not games.verifies(project, id, changed):
            return Fate.VERIFY, id
        for path, page in changed.items():
            words = words or _difference(games.reading(before[path]), games.reading(page))
            fate = Fate.SURVIVED if words else Fate.LOOKS
    return fate, words


def _difference(old: str, new: str) -> str:
    unlike = (at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    start = max(0, next(unlike, min(len(old), len(new))) - 40)
    return "" if old == new else f"{old[start : start + 90]!r} became {new[start : start + 90]!r}"


def failing_test(paths: list[str], change: Change | None = None) -> str:
    """The name of the first of these tests that fails, if any does."""
    failed = []

    class Listener:
        def pytest_exception_interact(self, node) -> None:
            failed.append(node.nodeid)

    start_afresh(change)
    os.chdir(ROOT)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    with TemporaryDirectory() as folder, redirect_stdout(said := StringIO()), redirect_stderr(said):
        options = [
            "-x",
            "--assert=plain",
            "--tb=no",
            "-pno:cacheprovider",
            f"--basetemp={folder}/t",
        ]
        status = pytest.main([*options, "-k", f"not ({LEFT_OUT})", *paths], [Listener()])
    if status and not failed:
        raise RuntimeError(f"pytest could not run {paths}: {said.getvalue()}")
    return failed[0] if failed else ""
