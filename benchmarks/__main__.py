"""Runs the benchmarks, all or those named, and prints their figures as Markdown."""

from __future__ import annotations

import os
import platform
import sys
from multiprocessing import get_context

from benchmarks.figures import print_figures
from benchmarks.release import compile_refgen

NAMES = (
    "pages",
    "rebuilds",
    "pdfs",
    "odds",
    "cases",
    "draws",
    "lookups",
    "moves",
    "cold_start",
    "calculators",
    "imports",
    "variants",
    "flowcharts",
    "suite",
)


def main(names: list[str]) -> None:
    if not set(names) <= set(NAMES):
        sys.exit(f"The benchmarks are: {' '.join(NAMES)}")
    compile_refgen()
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}\n")
    print("| What | Measured | Target | |\n|---|---|---|---|")
    for name in names or NAMES:
        # Each in a fresh process, since a child starts with its parent's peak of memory.
        sys.stdout.flush()
        (process := get_context("spawn").Process(target=print_figures, args=(name,))).start()
        process.join()
        if process.exitcode:
            sys.exit(process.exitcode)


if __name__ == "__main__":
    main(sys.argv[1:])
