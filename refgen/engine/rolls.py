"""Where the faces come from in play: a script, a seed, or nowhere."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from random import Random

from refgen.problems import RuleError, counted
from refgen.values.dice import Die
from refgen.values.reading import read
from refgen.values.runtime import Value, quoted
from refgen.values.types import Type


class WrongRolls(RuleError):
    """The scripted rolls do not fit the throws that the rule makes."""


def die_of(type: Type) -> Die:
    assert type.die
    return type.die


class Roller:
    """Has no dice. `thrown` lists what its subclasses give, in the form that `rolls` takes."""

    def __init__(self) -> None:
        self.thrown: list[Value] = []

    def face(self, die: Type, name: str) -> Value:
        raise RuleError(
            f"'{name}' must be rolled on {die_of(die).name}, so there is no single answer. "
            "Ask for the odds."
        )

    def faces(self, die: Type, count: int, name: str) -> list[Value]:
        return [self.face(die, name) for _ in range(count)]

    def finish(self) -> None:
        """The rule has ended."""


NO_DICE = Roller()


@lru_cache(maxsize=1024)
def _laid_out(die: Die) -> tuple[list[Value], list[int]]:
    return list(die.ways), list(accumulate(die.ways.values()))


class Seeded(Roller):
    def __init__(self, seed: int | None) -> None:
        self.thrown = []
        self._seed = seed
        self._random: Random | None = None

    def face(self, die: Type, name: str) -> Value:
        self.thrown.append(self._draw(die))
        return self.thrown[-1]

    def faces(self, die: Type, count: int, name: str) -> list[Value]:
        faces = [self._draw(die) for _ in range(count)]
        self.thrown.append(faces)
        return faces

    def _draw(self, type: Type) -> Value:
        # Seeding costs more than a look-up, so it waits for the first roll.
        self._random = self._random or Random(self._seed)
        die = die_of(type)
        faces, tops = _laid_out(die)
        return faces[bisect_right(tops, self._random.randrange(die.total))]


class Scripted(Roller):
    def __init__(self, script: Sequence[Value]) -> None:
        if not isinstance(script, list | tuple):
            raise WrongRolls(f"The rolls are a list, such as [3, 5], not {quoted(script)}.")
        self.thrown = []
        self._script = script

    def face(self, die: Type, name: str) -> Value:
        wanted = f"one roll of {die_of(die).name} for '{name}'"
        entry = self._next(wanted)
        if isinstance(entry, list | tuple):
            raise self._wrong(entry, wanted)
        self.thrown.append(self._read(die, entry, wanted))
        return self.thrown[-1]

    def faces(self, die: Type, count: int, name: str) -> list[Value]:
        wanted = f"a list of {counted(count, 'face')} of {die_of(die).name} for '{name}'"
        entry = self._next(wanted)
        if not isinstance(entry, list | tuple) or len(entry) != count:
            raise self._wrong(entry, wanted)
        faces = [self._read(die, face, wanted) for face in entry]
        self.thrown.append(faces)
        return faces

    def finish(self) -> None:
        used = len(self.thrown)
        if used < len(self._script):
            raise WrongRolls(
                f"Too many rolls: the rule made {counted(used, 'throw')}, "
                f"which leaves {quoted(self._script[used:])} unused."
            )

    def _next(self, wanted: str) -> Value:
        used = len(self.thrown)
        if used == len(self._script):
            raise WrongRolls(f"Too few rolls: entry {used + 1} should be {wanted}.")
        return self._script[used]

    def _read(self, type: Type, written: Value, wanted: str) -> Value:
        try:
            face = read(type, written)
        except RuleError:
            face = None
        if face not in die_of(type).ways:
            raise WrongRolls(
                f"Impossible roll: {quoted(written)} cannot come up. "
                f"Entry {len(self.thrown) + 1} should be {wanted}."
            )
        return face

    def _wrong(self, entry: Value, wanted: str) -> RuleError:
        number = len(self.thrown) + 1
        return WrongRolls(f"Entry {number} of the rolls is {quoted(entry)}, not {wanted}.")
