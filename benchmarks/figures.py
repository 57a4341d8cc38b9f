"""What a benchmark reports, and how it times things."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from statistics import median
from time import perf_counter

CONTENT = Path(__file__).resolve().parent.parent / "content"


@dataclass(frozen=True)
class Figure:
    what: str
    measured: str
    target: str = ""
    # None for a figure that is only reported.
    met: bool | None = None


def seconds(job: Callable[[], object], runs: int = 3) -> float:
    """The median time of several runs."""
    times = []
    for _ in range(runs):
        start = perf_counter()
        job()
        times.append(perf_counter() - start)
    return median(times)


def beside(what: str, ours: float, peer: str, theirs: float, most: float | None) -> Figure:
    """Two times from one run, and a target for their ratio."""
    ratio = ours / theirs
    measured = f"{ratio:.2f} times {peer} ({ours:.2f} s against {theirs:.2f} s)"
    if most is None:
        return Figure(what, measured)
    return Figure(what, measured, f"at most {most:.2g}", ratio <= most)


def print_figures(benchmark: str) -> None:
    for figure in import_module(f"benchmarks.{benchmark}").run():
        verdict = {True: "met", False: "**missed**", None: ""}[figure.met]
        print(f"| {figure.what} | {figure.measured} | {figure.target} | {verdict} |", flush=True)
