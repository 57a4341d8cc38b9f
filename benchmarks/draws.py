"""The exact odds of a hand of cards, beside icepool's."""

import sys
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from pathlib import Path
from statistics import median
from time import process_time
from typing import Any

from benchmarks.figures import Figure
from benchmarks.processes import in_turns, module_cost

ROOT = Path(__file__).resolve().parent.parent
DECK = {1: 9, 2: 8, 3: 8, 4: 7, 5: 6, 6: 6, 7: 5, 8: 4, 9: 4, 10: 3}
TITLE = "Exact odds of the best card and the fives among 7 drawn from 60 in 10 kinds"
# A question that is ready to be asked, of which nothing is remembered yet.
Question = Callable[[], dict[tuple[int, ...], Fraction]]


def _of_refgen() -> Question:
    import refgen

    game = refgen.load(ROOT / "benchmarks" / "games" / "cards")
    return lambda: {tuple(each.outputs.values()): each.probability for each in game.odds("hand")}


def _of_icepool() -> Question:
    """With an evaluator of its own, which is quicker here than icepool's ready-made ones."""
    import icepool

    class BestAndFives(icepool.MultisetEvaluator):  # type: ignore[misc]
        def next_state(self, state: Any, order: Any, outcome: int, *counts: int) -> Any:
            (best, fives), (count,) = state or (0, 0), counts
            return max(best, outcome) if count else best, count if outcome == 5 else fives

    def ask() -> dict[tuple[int, ...], Fraction]:
        found: Any = BestAndFives().evaluate(icepool.Deck(DECK).deal(7))
        return {hand: Fraction(ways, found.denominator()) for hand, ways in found.items()}

    return ask


CONTENDERS = {"refgen": _of_refgen, "icepool": _of_icepool}


def _milliseconds(question: Question) -> float:
    start = process_time()
    question()
    return 1000 * (process_time() - start)


def run() -> Iterator[Figure]:
    # A process that is started from a large one inherits its peak of memory, so these go first.
    commands = (partial(module_cost, "benchmarks.draws", name, cwd=ROOT) for name in CONTENDERS)
    own, peer = in_turns(*commands)
    yield Figure(
        f"{TITLE}, in a new process, loading included",
        f"{own.seconds:.2f} s, {own.megabytes:.0f} MB; icepool {peer.seconds:.2f} s",
        "under 200 MB",
        own.megabytes < 200,
    )
    assert _of_refgen()() == _of_icepool()()
    rounds = [[_milliseconds(make()) for make in CONTENDERS.values()] for _ in range(21)]
    ours, theirs = map(median, zip(*rounds, strict=True))
    yield Figure(
        "The same question alone, once all is loaded",
        f"{ours:.1f} ms; icepool {theirs:.1f} ms ({ours / theirs:.2f} times)",
        "at most twice",
        ours <= 2 * theirs,
    )


if __name__ == "__main__":
    CONTENDERS[sys.argv[1]]()()
