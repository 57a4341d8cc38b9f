"""A pool or hand that a rule sees in part: one list stands for all that it cannot tell apart.

To a rule that keeps the best two of 4d6 and adds them, [6, 3, 1, 1] and [5, 4, 4, 2] are both 9.
The first such list that is met takes the ways of them all.
"""

from itertools import accumulate
from math import comb

from refgen import limits
from refgen.engine.odds.spreads import too_many_states
from refgen.engine.run import Run
from refgen.frozen import frozen
from refgen.values.dice import Sides, Ways
from refgen.values.runtime import Value

# For all that is seen of some dice, packed into one number: a list that shows it, and its ways.
Falls = dict[int, tuple[tuple[Value, ...], int]]


@frozen
class PartlySeenPool:
    """What is seen is the number of dice in each run of faces, and the sum at some places."""

    count: int
    # Each run of faces that give the same answers.
    runs: tuple[Sides, ...]
    sums: frozenset[tuple[int, ...]]
    # Whether its faces are drawn without putting back, so that their ways are counts.
    is_drawn: bool

    def ways(self, run: Run) -> Ways:
        sides = [(face, ways, at) for at, alike in enumerate(self.runs) for face, ways in alike]
        lowest = sides[-1][0]
        heights = [
            face - lowest if isinstance(face, int) else len(sides) - 1 - index
            for index, (face, _, _) in enumerate(sides)
        ]
        # Each sum, and then each run's count, is one digit of the packed number.
        base = self.count * max(1, heights[0]) + 1
        places = [0] * self.count
        for digit, summed in enumerate(self.sums):
            for place in summed:
                places[place] += base**digit
        before = [0, *accumulate(places)]
        # Each face in turn takes some of the dice that are left, and the lowest takes the rest.
        placed: list[Falls] = [{0: ((), 1)}, *({} for _ in places)]
        for (face, ways, at), height in zip(sides, heights, strict=True):
            mark = base ** (len(self.sums) + at)
            for start in reversed(range(self.count)):
                left, falls = self.count - start, placed[start]
                most = min(left, ways) if self.is_drawn else left
                takes = range(left if face == lowest else 1, most + 1) if falls else ()
                run.spend(len(takes) * (len(falls) + 6) * (1 + self.count // 50) // 6)
                for taken in takes:
                    shown = taken * mark + height * (before[start + taken] - before[start])
                    factor = comb(ways, taken) if self.is_drawn else comb(left, taken) * ways**taken
                    _extend(falls, placed[start + taken], (face,) * taken, shown, factor)
                if sum(map(len, placed)) > 2 * limits.STATES:
                    raise too_many_states()
        return dict(placed[-1].values())


def _extend(falls: Falls, into: Falls, more: tuple[Value, ...], shown: int, factor: int) -> None:
    for seen, (faces, ways) in falls.items():
        if found := into.get(seen + shown):
            into[seen + shown] = found[0], found[1] + ways * factor
        else:
            into[seen + shown] = faces + more, ways * factor
