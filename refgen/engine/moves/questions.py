"""Asks the engine for the search that a diagram of some rule shows."""

from typing import Protocol

from refgen.engine.moves.result import Search
from refgen.model.rules import Rule
from refgen.problems import RuleError
from refgen.values.runtime import Value


class _Played(Protocol):
    @property
    def search(self) -> Search | None: ...


class _Player(Protocol):
    def rolls_dice(self, name: str, inputs: dict[str, Value]) -> bool: ...
    def play(self, name: str, inputs: dict[str, Value]) -> _Played: ...


def search_behind(engine: _Player, rule: Rule, inputs: dict[str, Value]) -> Search:
    if engine.rolls_dice(rule.name, inputs):
        raise RuleError(f"'{rule.name}' rolls dice, so it has no one diagram.")
    search = engine.play(rule.name, inputs).search
    if search is None:
        raise RuleError(f"'{rule.name}' makes no move here, so there is no board to draw.")
    return search
