"""Whole commands, timed from start to exit as their users wait for them."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median_low
from tempfile import TemporaryFile
from time import perf_counter
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def module_cost(module: str, *arguments: str, cwd: Path) -> Cost:
    with TemporaryFile() as log:
        start = perf_counter()
        command = [sys.executable, "-m", module, *arguments]
        process = subprocess.Popen(command, cwd=cwd, stdout=log, stderr=log)
        _, status, usage = os.wait4(process.pid, 0)
        taken = perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            log.seek(0)
            raise RuntimeError(log.read().decode())
    # Linux counts kilobytes, and macOS bytes.
    return Cost(taken, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def cold_build(project: Path, module: str, *options: str) -> Callable[[], Cost]:
    def build() -> Cost:
        shutil.rmtree(project / "site", ignore_errors=True)
        return module_cost(module, "build", *options, cwd=project)

    return build


def in_turns(*contenders: Callable[[], Cost], rounds: int = 3) -> list[Cost]:
    """The median run of each. Taking turns, a slow moment of the machine falls on all alike."""
    costs = [[contender() for contender in contenders] for _ in range(rounds)]
    return [median_low(each) for each in zip(*costs, strict=True)]
