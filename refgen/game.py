"""The Python interface: load a game, evaluate its rules, and ask for their odds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from refgen.values.runtime import public

if TYPE_CHECKING:
    from refgen.engine import Engine, Play

Values = dict[str, Any]


class Result:
    """What a rule gave, and how."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self.outputs: Values = public(play.outputs)

    @property
    def rolls(self) -> list[Any]:
        """What was thrown. Pass it as `rolls` to play the same again."""
        thrown: list[Any] = public(self._play.rolls)
        return thrown

    @cached_property
    def trace(self) -> list[Values]:
        """The rolls, rows and steps that led to the outputs: rule, text, ref and depth."""
        return trace_data(self._play)

    def __repr__(self) -> str:
        return f"Result(outputs={self.outputs!r})"


def trace_data(play: Play) -> list[Values]:
    return [{"rule": e.rule, "text": e.text, "ref": e.ref, "depth": e.depth} for e in play.trace]


class Outcome(NamedTuple):
    outputs: Values
    probability: Fraction


class Game:
    """A game's rules, ready to run. `refgen.load` makes one."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.id = engine.game.id
        self.title = str(engine.game.about.title)
        self.rules = tuple(engine.game.rules)

    def evaluate(
        self,
        rule: str,
        inputs: Mapping[str, Any] | None = None,
        rolls: Sequence[Any] | None = None,
        seed: int | None = None,
    ) -> Result:
        """Run a rule. Its dice follow `rolls`, or `seed`, or else fall at random."""
        given = {} if inputs is None else inputs
        return Result(self._engine.play(rule, given, rolls, seed, outside=True))

    def odds(self, rule: str, inputs: Mapping[str, Any] | None = None) -> list[Outcome]:
        """Every outcome that can happen, with its exact probability."""
        given = self._engine.read_inputs(rule, {} if inputs is None else inputs)
        return [Outcome(public(each), chance) for each, chance in self._engine.odds(rule, given)]

    def __repr__(self) -> str:
        return f"<Game {self.id!r}>"


def load(
    folder: str | PathLike[str], variant: str | None = None, language: str | None = None
) -> Game:
    """Read one game's folder, or one of its variants or translations.

    Raises ContentError with every problem that stops it loading.
    """
    # Every command imports this module, and not all of them run rules.
    from refgen.engine import Engine
    from refgen.loader.family import Family

    return Game(Engine(Family(Path(folder)).member(variant or "", language or "").load()))
