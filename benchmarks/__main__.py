"""Runs the benchmarks, all or those named, and prints their figures as Markdown."""

from __future__ import annotations

import os
import platform
import sys
from importlib import import_module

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
_VERDICTS = {True: "met", False: "**missed**", None: ""}


def main(names: list[str]) -> None:
    if not set(names) <= set(NAMES):
        sys.exit(f"The benchmarks are: {' '.join(NAMES)}")
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}\n")
    print("| What | Measured | Target | |\n|---|---|---|---|")
    for name in names or NAMES:
        for figure in import_module(f"benchmarks.{name}").run():
            cells = (figure.what, figure.measured, figure.target, _VERDICTS[figure.met])
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
