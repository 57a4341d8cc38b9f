"""Flowcharts of two sizes, laid out, rendered and proved."""

from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.figures import Figure, beside
from benchmarks.random_charts import random_game
from refgen.cli.app import gathered


def _built(boxes: int, charts: int) -> float:
    """In this process, so that starting Python does not hide the growth."""
    start = process_time()
    for seed in range(charts):
        with TemporaryDirectory() as scratch:
            (game := Path(scratch, "content", "chart")).mkdir(parents=True)
            (game / "game.yaml").write_text(random_game(boxes, seed))
            folders = ["--content", str(game.parent), "--out", f"{scratch}/site"]
            with redirect_stdout(said := StringIO()), redirect_stderr(said):
                status = gathered("build")(
                    ["build", "--no-pdf", "--jobs", "1", *folders], standalone_mode=False
                )
            if status:
                raise RuntimeError(said.getvalue())
    return process_time() - start


def run() -> Iterator[Figure]:
    _built(6, 1)
    for few, charts in ((6, 5), (20, 1)):
        what = f"Random flowcharts of {10 * few} boxes to HTML, checked and verified"
        yield beside(what, _built(10 * few, charts), f"those of {few}", _built(few, charts), 20)
