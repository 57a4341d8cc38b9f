"""`refgen eval` in a new process, from its start to its answer, beside the first release."""

from collections.abc import Iterator
from functools import partial

from benchmarks.figures import Figure, beside
from benchmarks.processes import in_turns, module_cost
from benchmarks.release import ROOT, first_release

CALLS = [
    ["st-vith/vehicle_fate", "damage=abandoned", "roll=40"],
    ["river-crossing/weather_roll", "--seed", "1"],
]


def run() -> Iterator[Figure]:
    with first_release() as release:
        for call in CALLS:
            content = ["--content", str(release / "content")]
            ask = partial(module_cost, "refgen", "eval", *call, *content)
            now, then = in_turns(partial(ask, cwd=ROOT), partial(ask, cwd=release), rounds=21)
            what = f"`refgen eval {call[0]}` in a new process"
            yield beside(what, now.seconds, "the first release", then.seconds, 1)
