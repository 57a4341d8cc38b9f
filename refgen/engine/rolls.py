"""Where the faces come from in play: a script, a seed, or nowhere."""

import shlex
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate
from random import Random

from refgen.problems import RuleError, counted
from refgen.values.dice import Die, Sides
from refgen.values.numbers import parse_number
from refgen.values.reading import read
from refgen.values.runtime import Value, quoted, typed
from refgen.values.types import Type


class WrongRolls(RuleError):
    """The scripted rolls do not fit the throws that the rule makes."""


def die_of(type: Type) -> Die:
    assert type.die
    return type.die


def rolls_option(rolls: Sequence[Value]) -> str:
    """What makes `refgen eval` throw these."""
    return f"--rolls {shlex.quote(','.join(map(typed, rolls)).replace(', ', ','))}"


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

    def drawn(self, cup: Sides, count: int, type: Type | None, name: str) -> list[int]:
        """The place in the cup of each item that comes out."""
        raise RuleError(f"'{name}' must be drawn, so there is no single answer. Ask for the odds.")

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
        self.thrown.append(self._fall(die))
        return self.thrown[-1]

    def faces(self, die: Type, count: int, name: str) -> list[Value]:
        faces = [self._fall(die) for _ in range(count)]
        self.thrown.append(faces)
        return faces

    def drawn(self, cup: Sides, count: int, type: Type | None, name: str) -> list[int]:
        tops, picked = list(accumulate(each for _, each in cup)), dict[int, None]()
        while len(picked) < count:
            picked[self._below(tops[-1])] = None
        places = [bisect_right(tops, each) for each in picked]
        self.thrown.append([cup[place][0] for place in places])
        return places

    def _fall(self, type: Type) -> Value:
        die = die_of(type)
        faces, tops = _laid_out(die)
        return faces[bisect_right(tops, self._below(die.total))]

    def _below(self, end: int) -> int:
        # Seeding costs more than a look-up, so it waits for the first roll.
        self._random = self._random or Random(self._seed)
        return self._random.randrange(end)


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

    def drawn(self, cup: Sides, count: int, type: Type | None, name: str) -> list[int]:
        wanted = f"a list of {counted(count, 'item')} drawn for '{name}'"
        entry = self._next(wanted)
        if not isinstance(entry, list | tuple) or len(entry) != count:
            raise self._wrong(entry, wanted)
        known = {typed(item): place for place, (item, _) in enumerate(cup)}
        places, taken = [], Counter[int]()
        for written in entry:
            place = _place_of(written, cup, known, type)
            if place is None or taken[place] == cup[place][1]:
                held = "none" if place is None else f"only {cup[place][1]}"
                raise WrongRolls(
                    f"Impossible draw: there is {held} of {quoted(written)} to draw. "
                    f"Entry {len(self.thrown) + 1} should be {wanted}."
                )
            taken[place] += 1
            places.append(place)
        self.thrown.append([cup[place][0] for place in places])
        return places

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


def _place_of(written: Value, cup: Sides, known: dict[str, int], type: Type | None) -> int | None:
    """An item is written as the trace's rolls show it, or in any way that its type reads."""
    if type:
        with suppress(RuleError):
            written = read(type, written)
    elif isinstance(written, str) and written not in known:
        written = number if (number := parse_number(written)) is not None else written
    place = known.get(typed(written))
    # Words are also the way to write a number, so a cup may hold both the word 1 and the number.
    if place is not None and cup[place][0] == written:
        return place
    return next((at for at, (item, _) in enumerate(cup) if item == written), place)
