"""Building again with nothing changed, and the wait from saving a card to seeing it in `serve`."""

from __future__ import annotations

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from benchmarks.figures import CONTENT, Figure
from benchmarks.processes import cold_build, in_turns, module_cost
from benchmarks.roll_tables import write_game

_CARD = "cards:\n  edited:\n    body: [Take {} steps.]\n"


def _get(port: int, path: str) -> str:
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request("GET", path)
    text = connection.getresponse().read().decode()
    connection.close()
    return text


def _edit_waits(project: Path, game: str) -> list[float]:
    """As a browser does it: wait to be woken, then load the page. Builds run behind meanwhile."""
    file, page = project / "content" / game / "edited.yaml", f"/{game}/edited.html"
    file.write_text(_CARD.format("no"))
    command = [sys.executable, "-m", "refgen", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=project, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr
            port, waits = int(re.findall(r"127\.0\.0\.1:(\d+)", server.stderr.readline())[0]), []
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
            return waits
        finally:
            server.terminate()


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
        bundled, large = Path(scratch, "bundled"), Path(scratch, "large")
        shutil.copytree(CONTENT, bundled / "content")
        write_game(large, 500)
        yield _no_change("the bundled games", bundled)
        yield _no_change("500 cards, HTML only", large, "--no-pdf")
        games = sorted(folder.name for folder in CONTENT.iterdir() if folder.is_dir())
        slowest = max(median(_edit_waits(bundled, game)) for game in games)
        many = median(_edit_waits(large, "tables"))
    for what, wait in (("the slowest bundled game", slowest), ("a game of 500 cards", many)):
        yield Figure(f"An edit shown by `serve`: {what}", f"{wait:.2f} s", "0.5 s", wait <= 0.5)
