"""Asks the engine for the search that a diagram of some rule shows."""

from __future__ import annotations

from typing import TYPE_CHECKING

from refgen.engine.moves.result import Search
from refgen.model.rules import Rule
from refgen.problems import RuleError
from refgen.values.runtime import Value

if TYPE_CHECKING:
    from refgen.engine import Engine


def search_behind(engine: Engine, rule: Rule, inputs: dict[str, Value]) -> Search:
    if engine.rolls_dice(rule.name, inputs):
        raise RuleError(f"'{rule.name}' rolls dice, so it has no one diagram.")
    search = engine.play(rule.name, inputs).search
    if search is None:
        raise RuleError(f"'{rule.name}' makes no move here, so there is no board to draw.")
    return search
