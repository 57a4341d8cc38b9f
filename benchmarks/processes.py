"""Whole commands, timed from start to exit as their users wait for them."""

from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path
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
