"""Usage: python -m tools.mutants [--sample N] [--seed N] [--only PATTERN]. Needs fork()."""

import argparse
import gc
import re
import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tools.mutants import trial
from tools.mutants.changes import Change, changes_in
from tools.mutants.importing import modules, source, start_afresh
from tools.mutants.scope import tests_for
from tools.mutants.trial import Fate


def chosen_changes(only: str, sample: int | None, seed: int) -> tuple[list[Change], int]:
    """In a seeded order, so that a run which is cut short is a fair sample too."""
    every = [c for name in modules() if tests_for(name) for c in changes_in(name, source(name))]
    chosen = [change for change in every if re.search(only, str(change))]
    Random(seed).shuffle(chosen)
    return chosen[:sample], len(every)


def fates(
    project: Path, changes: list[Change], ids: list[str] | None, jobs: int | None
) -> Iterator[tuple[Fate, str]]:
    start_afresh()
    from tools.mutants import games

    # What is imported and compiled here, each fork has for nothing.
    games.write_games(project)
    ids = ids or list(games.GAMES)
    for id in ids:
        games.verifies(project, id, games.build(project, id))
    gc.freeze()
    with get_context("fork").Pool(jobs, maxtasksperchild=1) as pool:
        baselines = pool.map(partial(trial.baseline, project), ids, chunksize=1)
        sound: set[str] = set()
        for fate, detail in pool.imap(partial(trial.try_change, project, baselines), changes):
            # A test that fails anyway has caught nothing.
            if fate is Fate.TEST and detail not in sound:
                with get_context("fork").Pool(1) as aside:
                    if aside.apply(trial.failing_test, [[detail]]):
                        raise RuntimeError(f"{detail} fails with nothing changed.")
                sound.add(detail)
            yield fate, detail


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.mutants")
    parser.add_argument("--sample", type=int, help="how many changes to try; all by default")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, help="one for each core by default")
    parser.add_argument("--only", default="", help="a pattern, such as plan.steps or 'is under'")
    parser.add_argument("--games", nargs="+", help="the games to rebuild; all by default")
    parser.add_argument("--verbose", action="store_true", help="tell the fate of every change")
    options = parser.parse_args()
    changes, possible = chosen_changes(options.only, options.sample, options.seed)
    counts = Counter[Fate]()
    with TemporaryDirectory() as project:
        tried = fates(Path(project), changes, options.games, options.jobs)
        for change, (fate, detail) in zip(changes, tried, strict=True):
            counts[fate] += 1
            if options.verbose or fate is Fate.SURVIVED:
                print(fate.name, change, f"\n    {detail}" if detail else "", flush=True)
    print(f"Tried {len(changes):,} of {possible:,} changes, with seed {options.seed}.")
    for fate in Fate:
        print(f"{counts[fate]:7,} {fate.value}")
    return 1 if counts[Fate.SURVIVED] else 0


if __name__ == "__main__":
    sys.exit(main())
