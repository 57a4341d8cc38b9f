"""`check` on rules of very many cases, beside playing them one by one, and beside the release."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from math import prod
from pathlib import Path
from random import Random
from time import process_time

import refgen
from benchmarks.figures import Figure, beside
from benchmarks.processes import Cost, in_turns, module_cost
from benchmarks.release import ROOT, first_release

GAMES = Path(__file__).resolve().parent / "games"
SAMPLE = 20_000
TICKS = [f"line_{number}" for number in range(1, 23)]
ASSAULT: dict[str, Sequence[int]] = {
    **dict.fromkeys(TICKS, (False, True)),
    "attack": range(1, 31),
    "defence": range(1, 31),
    "dice": range(2, 13),
}
MELEE = {
    "attack": range(1, 51),
    "cover": range(10),
    "defence": range(1, 41),
    "wall": range(5),
    "die": range(1, 11),
}


def run() -> Iterator[Figure]:
    yield _beside_play("melee", "a formula", MELEE)
    yield _beside_play("assault", "a 22-line checklist, two ranges of 30 and 2d6", ASSAULT)
    salvo = dict.fromkeys(("guns", "shells", "yards"), range(1, 101))
    yield _beside_play("salvo", "a formula whose cases hardly merge", salvo, has_target=False)
    yield _beside_release()


def _beside_play(
    name: str, title: str, values: Mapping[str, Sequence[int]], has_target: bool = True
) -> Figure:
    """Each of these games has a rule of its own name."""
    size, arguments = prod(map(len, values.values())), ("--content", str(GAMES), "--game", name)
    command = [sys.executable, "-m", "refgen", "check", "--json", *arguments]
    tried = json.loads(subprocess.check_output(command, cwd=ROOT))["tried"]
    assert {"game": name, "rule": name, "cases": size, "of": size} in tried

    game, random = refgen.load(GAMES / name), Random(0)
    cases = [{n: random.choice(each) for n, each in values.items()} for _ in range(SAMPLE)]

    def play() -> Cost:
        start = process_time()
        for case in cases:
            game.evaluate(name, case)
        return Cost((process_time() - start) * size / SAMPLE, 0)

    check, (played, _) = in_turns(partial(_check, ROOT, *arguments), play, rounds=5)
    ratio = played / check.seconds
    what = f"`check` of all {size:,} cases of {title}"
    measured = (
        f"{check.seconds:.2f} s, {check.megabytes:.0f} MB; one by one {_duration(played)}: "
        f"{ratio:,.0f} times as fast"
    )
    if not has_target:
        return Figure(what, measured)
    met = ratio >= 20 and check.megabytes < 500
    return Figure(what, measured, "at least 20 times, under 500 MB", met)


def _check(folder: Path, *arguments: str) -> Cost:
    """The whole process, in time of the processor, which other work on the machine hardly moves."""
    before = sum(os.times()[2:4])
    cost = module_cost("refgen", "check", *arguments, cwd=folder)
    return Cost(sum(os.times()[2:4]) - before, cost.megabytes)


def _duration(taken: float) -> str:
    return f"{taken:.0f} s" if taken < 3600 else f"{taken / 3600:,.0f} hours"


def _beside_release() -> Figure:
    with first_release() as release:
        content = "--content", str(release / "content")
        checks = [partial(_check, at, *content) for at in (ROOT, release)]
        now, then = in_turns(*checks, rounds=5)
    what = "`check` of the first release's six games"
    return beside(what, now.seconds, "that release", then.seconds, 1.5)
