"""Each kind of throw: how it is played and told, and every way that it can fall.

`script` gives the entries of `rolls` with which `play` comes to one of the values in `ways`.
"""

from collections.abc import Callable
from functools import lru_cache
from math import comb, gcd, log10
from typing import Protocol, assert_never

from refgen import limits
from refgen.engine.account import Account
from refgen.engine.hands import Hand
from refgen.engine.rolls import die_of
from refgen.engine.run import Run
from refgen.expressions.closures import RUN, Compiler, Variables
from refgen.expressions.syntax import Expression
from refgen.frozen import frozen
from refgen.language.catalogue import message
from refgen.model.steps import Throw
from refgen.problems import LimitError, RuleError
from refgen.values.dice import NOTATION, Sides, Ways, plain_die
from refgen.values.runtime import Value, items, number, quoted, whole
from refgen.values.types import Type

_NONE = message("No dice to roll")
_ROLLED = message("Rolled {dice}")
_LABELLED = message("{label}: rolled {dice}")
_ADDED = message("Rolled {dice}: {total} in all")
_DRAWN = "The number that is drawn"


class Toss(Protocol):
    """A throw whose dice and numbers are known. Equal tosses have equal odds."""

    def __hash__(self) -> int: ...
    def play(self, run: Run, name: str) -> Value: ...


# Works out a throw's dice and numbers from the variables.
MakeToss = Callable[[Variables], Toss]


def _fall_words(account: Account, type: Type, faces: list[Value]) -> str:
    language, die = account.language, die_of(type).name
    between = language.between_numbers if type.numeric else ", "
    shown = between.join(_face_words(account, face, type) for face in faces)
    if not NOTATION.fullmatch(die):
        return shown
    # Translators: As in "6, 4 on d6". It fills the {dice} of the messages about a roll.
    return language.say("{faces} on {die}", faces=shown, die=die)


def _face_words(account: Account, face: Value, type: Type) -> str:
    return account.spell.value(face, type) if isinstance(face, str) else account.spell.number(face)


def _tell(run: Run, type: Type, faces: list[Value], words: str = _ROLLED, **values: str) -> None:
    if account := run.account:
        dice = _fall_words(account, type, faces)
        account.add(account.language.say(words if faces else _NONE, dice=dice, **values))


@frozen
class Single:
    type: Type
    # What tells this die from a rule's other dice inputs.
    label: str = ""

    def play(self, run: Run, name: str) -> Value:
        face = run.roller.face(self.type, name)
        _tell(run, self.type, [face], _LABELLED if self.label else _ROLLED, label=self.label)
        return face

    def ways(self, run: Run) -> Ways:
        return die_of(self.type).ways

    def script(self, face: Value) -> list[Value]:
        return [face]


@frozen
class Exploding:
    type: Type
    depth: int

    def play(self, run: Run, name: str) -> Value:
        faces = [run.roller.face(self.type, name)]
        while faces[-1] == die_of(self.type).top and len(faces) <= self.depth:
            faces.append(run.roller.face(self.type, name))
        run.spend(len(faces))
        if run.account:
            total = run.account.spell.number(sum(faces))
            _tell(run, self.type, faces, _ADDED if faces[1:] else _ROLLED, total=total)
        return sum(faces)

    def ways(self, run: Run) -> Ways:
        die, ways = die_of(self.type), Ways()
        run.spend(len(die.ways) * (self.depth + 1) * (1 + self.depth // 10))
        for again in range(self.depth + 1):
            share = die.ways[die.top] ** again * die.total ** (self.depth - again)
            for face, each in die.ways.items():
                if face != die.top or again == self.depth:
                    total = again * die.top + face
                    ways[total] = ways.get(total, 0) + share * each
        return ways

    def script(self, total: Value) -> list[Value]:
        die = die_of(self.type)
        lasts = ((again, total - again * die.top) for again in range(self.depth + 1))
        return next(
            [*[die.top] * again, last]
            for again, last in lasts
            if last in die.ways and (last != die.top or again == self.depth)
        )


@frozen
class Pool:
    type: Type
    count: int
    # For odds: runs of faces that the rule cannot tell apart, each as one face and its ways.
    sides: Sides = ()

    @property
    def size(self) -> int:
        """The number of different lists that it can give."""
        return comb(self.count + len(self.sides or die_of(self.type).ways) - 1, self.count)

    def play(self, run: Run, name: str) -> Value:
        run.spend(self.count)
        faces = run.roller.faces(self.type, self.count, name) if self.count else []
        faces = sorted(faces, reverse=True)
        _tell(run, self.type, faces)
        return tuple(faces)

    def ways(self, run: Run) -> Ways:
        *higher, (lowest, lowest_ways) = self.sides or die_of(self.type).ways.items()
        size = self.size
        if size > limits.STATES:
            raise LimitError(
                f"A pool of {self.count} × {die_of(self.type).name} can fall in over "
                f"{limits.STATES:,} ways, the limit for odds. Roll fewer dice, or only count "
                "them, add them up or keep the best few."
            )
        run.spend(size * (1 + self.count // 50))
        # Each face in turn takes some of the dice that are left, and the lowest takes the rest.
        partial: Ways = {(): 1}
        ways: Ways = {}
        for face, each in higher:
            for faces, so_far in list(partial.items()):
                left = self.count - len(faces)
                for taken in range(1, left + 1):
                    into = ways if taken == left else partial
                    into[faces + (face,) * taken] = so_far * comb(left, taken) * each**taken
        for faces, so_far in partial.items():
            left = self.count - len(faces)
            ways[faces + (lowest,) * left] = so_far * lowest_ways**left
        return ways

    def script(self, faces: Value) -> list[Value]:
        return [list(faces)] if faces else []


@frozen
class Successes:
    type: Type
    count: int
    at_least: Value

    def play(self, run: Run, name: str) -> Value:
        run.spend(self.count)
        faces = run.roller.faces(self.type, self.count, name) if self.count else []
        hits = sum(face >= self.at_least for face in faces)
        if faces and (account := run.account):
            words = account.language.count(
                "Rolled {dice}, needing {face} or more: {hits} success",
                "Rolled {dice}, needing {face} or more: {hits} successes",
                hits,
                hits=hits,
                dice=_fall_words(account, self.type, faces),
                face=_face_words(account, self.at_least, self.type),
            )
            account.add(words)
        else:
            _tell(run, self.type, faces)
        return hits

    def ways(self, run: Run) -> Ways:
        die, count = die_of(self.type), self.count
        run.spend(len(die.ways) + count * (1 + count // 100))
        hit = sum(ways for face, ways in die.ways.items() if face >= self.at_least)
        shared = gcd(hit, die.total)
        hit, miss = hit // shared, (die.total - hit) // shared
        if count * log10(hit + miss) >= limits.ODDS_DIGITS:
            raise LimitError(
                f"These odds need fractions of over {limits.ODDS_DIGITS:,} digits, the limit. "
                "Roll fewer dice, or simpler ones."
            )
        every = ((n, comb(count, n) * hit**n * miss ** (count - n)) for n in range(count + 1))
        return {hits: ways for hits, ways in every if ways}

    def script(self, hits: Value) -> list[Value]:
        faces = list(die_of(self.type).ways)
        return [faces[:1] * hits + faces[-1:] * (self.count - hits)] if self.count else []


DiceToss = Single | Exploding | Pool | Successes | Hand


@lru_cache(maxsize=1024)
def _sided(sides: int) -> Type:
    return Type("integer", 1, sides, die=plain_die(sides))


def _count(value: Value, most: int, what: str) -> int:
    count = whole(value)
    if count < 0:
        raise RuleError(f"{what} cannot be {count}. Use max(0, …) if it may fall below 0.")
    if count > most:
        raise LimitError(f"{what} is at most {most:,}, not {quoted(count)}.")
    return count


def _at_least(value: Value, type: Type) -> Value:
    if type.numeric:
        return number(value)
    if value not in type.choices:
        raise RuleError(f"{quoted(value)} is not a face of {die_of(type).name}.")
    return type.words[value]


def compile_throw(throw: Throw, compiler: Compiler) -> MakeToss:
    written, numbers = throw.die, [compiler.compile(number) for number in throw.numbers]
    sides = compiler.compile(written) if isinstance(written, Expression) else None

    def from_list(variables: Variables) -> Toss:
        count, type = _count(numbers[0](variables), limits.POOL, _DRAWN), throw.numbers[1].type
        cup = items(numbers[1](variables))
        return Hand.from_list(count, cup, type and type.item, variables[RUN])

    def toss(variables: Variables) -> Toss:
        type = _sided(whole(sides(variables))) if sides else written
        assert isinstance(type, Type)
        if throw.kind == "die":
            return Single(type)
        if throw.kind == "explode":
            return Exploding(type, _count(numbers[0](variables), limits.DICE, "explode's depth"))
        if throw.kind == "draw":
            variables[RUN].spend(len(die_of(type).ways) // 20)
            return Hand.from_die(_count(numbers[0](variables), limits.POOL, _DRAWN), type)
        count = _count(numbers[0](variables), limits.POOL, "The number of dice")
        if throw.kind == "pool":
            return Pool(type, count)
        if throw.kind == "successes":
            return Successes(type, count, _at_least(numbers[1](variables), type))
        assert_never(throw.kind)

    return toss if written else from_list
