"""What a benchmark reports, and how it times things."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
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
