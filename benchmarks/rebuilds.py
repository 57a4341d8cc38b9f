"""Building again with nothing changed, and the wait from saving a card to seeing it in `serve`."""

from __future__ import annotations

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from benchmarks.figures import CONTENT, Figure, beside
from benchmarks.processes import cold_build, in_turns, module_cost
from benchmarks.roll_tables import write_game

_CARD = "cards:\n  edited:\n    body: [Take {} steps.]\n"


def _get(port: int, path: str) -> str:
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request("GET", path)
    text = connection.getresponse().read().decode()
    connection.close()
    return text


@contextmanager
def _served(project: Path) -> Iterator[int]:
    command = [sys.executable, "-m", "refgen", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=project, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr
            yield int(re.findall(r"127\.0\.0\.1:(\d+)", server.stderr.readline())[0])
        finally:
            server.terminate()


def _edit_wait(project: Path) -> float:
    """As a browser does it: wait to be woken, then load the page. Builds run behind meanwhile."""
    file, page, waits = project / "content/tables/edited.yaml", "/tables/edited.html", []
    file.write_text(_CARD.format("no"))
    with _served(project) as port:
        for words in ("one", "two", "three", "four", "five"):
            sleep(1.5)
            html, start = _get(port, page), perf_counter()
            file.write_text(_CARD.format(words))
            while f"Take {words} steps" not in html:
                if perf_counter() > start + 60:
                    raise TimeoutError(html)
                _get(port, re.findall(r'fetch\("(.*?)"\)', html)[0])
                html = _get(port, page)
            waits.append(perf_counter() - start)
    return median(waits)


def _sheet_wait(project: Path, sheet: str, name: str, words: str) -> Figure:
    """From saving some words on one of River Crossing's two sheets until its new PDF is there."""
    cold = cold_build(project, "refgen", "--jobs", "1")().seconds
    file = project / "content/river-crossing" / name
    pdf, waits = project / f"site/river-crossing/print/{sheet}-a4.pdf", []
    with _served(project):
        for _ in range(3):
            sleep(2)
            before, start = pdf.read_bytes(), perf_counter()
            file.write_text(file.read_text("utf-8").replace(words, f"{words}!"), "utf-8")
            while pdf.read_bytes() == before:
                if perf_counter() > start + 10 * cold:
                    raise TimeoutError(pdf)
                sleep(0.05)
            waits.append(perf_counter() - start)
    return beside(
        f"The sheet '{sheet}', edited in `serve`", median(waits), "the cold build", cold, 1 / 3
    )


def _no_change(what: str, project: Path, *options: str) -> Figure:
    (project / "content" / "site.yaml").write_text("title: Rebuilt\n")
    cold, again = in_turns(
        cold_build(project, "refgen", *options),
        lambda: module_cost("refgen", "build", *options, cwd=project),
    )
    share = again.seconds / cold.seconds
    measured = f"{again.seconds:.2f} s; cold {cold.seconds:.1f} s ({share:.1%})"
    return Figure(f"Rebuild with nothing changed: {what}", measured, "at most 10%", share <= 0.1)


def run() -> Iterator[Figure]:
    with TemporaryDirectory() as scratch:
        example, small, large = (Path(scratch, name) for name in "abc")
        kin = shutil.ignore_patterns("translations", "variants.yaml")
        shutil.copytree(CONTENT / "river-crossing", example / "content/river-crossing", ignore=kin)
        write_game(small, 10)
        write_game(large, 500)
        yield _no_change("River Crossing", example)
        yield _no_change("500 cards, HTML only", large, "--no-pdf")
        many, few = _edit_wait(large), _edit_wait(small)
        yield beside("An edit in `serve`, among 500 cards", many, "among 10", few, 1.5)
        yield _sheet_wait(example, "solitaire", "solitaire.yaml", "Take Blue")
        yield _sheet_wait(example, "quick-reference", "cards.yaml", "a spotted target")
