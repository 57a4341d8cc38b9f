"""Which of River Crossing's four games an edit to its variant or its translation builds again."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.figures import CONTENT, Figure

GAME = "river-crossing"
# What is edited, in which file, how, and the games that it bears on.
EDITS = [
    ("variant", "variants.yaml", ("is soft", "is very soft"), ["flood", "flood.de"]),
    ("translation", "translations/de.po", ("Allein spielen", "Solospiel"), ["de", "flood.de"]),
]


def _build(project: Path) -> tuple[float, list[str]]:
    command, start = [sys.executable, "-m", "refgen", "build", "--jobs", "1"], perf_counter()
    done = subprocess.run(command, cwd=project, check=True, capture_output=True, text=True)
    built = set(re.findall(r"^\[\d+/\d+\] (\S+):", done.stderr, re.MULTILINE))
    return perf_counter() - start, sorted(id.removeprefix(f"{GAME}.") for id in built)


def run() -> Iterator[Figure]:
    with TemporaryDirectory() as scratch:
        folder = shutil.copytree(CONTENT / GAME, Path(scratch, "content", GAME))
        cold, _ = _build(Path(scratch))
        for what, name, change, due in EDITS:
            file = folder / name
            file.write_text(file.read_text("utf-8").replace(*change), "utf-8")
            taken, built = _build(Path(scratch))
            yield Figure(
                f"An edit to River Crossing's {what}",
                f"builds {' and '.join(built)}, in {taken / cold:.2f} of a cold build",
                "only those two of its four games",
                built == due,
            )
