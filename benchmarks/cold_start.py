"""`refgen eval` in a new process, from its start to its answer."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Iterator
from tempfile import TemporaryDirectory

from benchmarks.figures import CONTENT, Figure, seconds

CALLS = [
    ["st-vith/vehicle_fate", "damage=abandoned", "roll=40"],
    ["river-crossing/weather_roll", "--seed", "1"],
]


def run() -> Iterator[Figure]:
    for call in CALLS:
        time = _cold(call)
        what = f"`refgen eval {call[0]}` in a new process, with bytecode cached"
        yield Figure(what, f"{time:.2f} s", "under 0.5 s", time < 0.5)


def _cold(call: list[str]) -> float:
    command = [sys.executable, "-m", "refgen", "eval", "--content", str(CONTENT), *call]
    with TemporaryDirectory() as cache:
        # pip compiles what it installs. In a checkout, a first run does that here.
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        subprocess.check_output(command, env=env)
        return seconds(lambda: subprocess.check_output(command, env=env), 7)
