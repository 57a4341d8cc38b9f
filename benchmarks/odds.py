"""Two large questions of exact odds, each asked in every way that games/battles writes it."""

from __future__ import annotations

import resource
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

import refgen
from benchmarks.figures import Figure

BATTLES = Path(__file__).resolve().parent / "games" / "battles"
QUESTIONS = {
    "volley": (
        "20 shots through hit, wound and save",
        {"shots": 20, "to_hit": 3, "to_wound": 4, "to_save": 5},
    ),
    "fight": ("20 armies against 20, dice compared in pairs", {"attackers": 20, "defenders": 20}),
}


def run() -> Iterator[Figure]:
    rules = refgen.load(BATTLES).rules
    for kind, (title, _) in QUESTIONS.items():
        measured = [_in_new_process(rule) for rule in rules if rule.startswith(kind)]
        times, peak = [time for time, _ in measured], max(megabytes for _, megabytes in measured)
        yield Figure(
            f"Exact odds of {title}, written in {len(measured)} ways",
            f"{min(times):.2f} to {max(times):.2f} s, at most {peak:.0f} MB",
            "under 200 MB",
            peak < 200,
        )


def _in_new_process(rule: str) -> tuple[float, float]:
    """So that nothing is remembered, and the peak of memory is this question's own."""
    command = [sys.executable, "-m", "benchmarks.odds", rule]
    time, megabytes = subprocess.check_output(command, cwd=BATTLES.parents[2]).split()
    return float(time), float(megabytes)


def _measure(rule: str) -> None:
    start = perf_counter()
    outcomes = refgen.load(BATTLES).odds(rule, QUESTIONS[rule.partition("_")[0]][1])
    time = perf_counter() - start
    assert sum(outcome.probability for outcome in outcomes) == 1
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    # macOS counts bytes, and Linux kibibytes.
    print(time, peak * (1 if sys.platform == "darwin" else 1024) / 1e6)


if __name__ == "__main__":
    _measure(sys.argv[1])
