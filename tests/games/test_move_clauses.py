"""Each move clause of the bundled games matters: without it, one of the game's examples fails."""

import ast
from dataclasses import replace

import pytest

from refgen.engine import Engine
from refgen.loader.game import load_game
from refgen.model.rules import Move
from tests.support import CONTENT

GAMES = {id: load_game(CONTENT / id) for id in ("last-hundred-yards", "river-crossing")}
CLAUSES = [
    pytest.param(game, rule, clause, id=f"{id}/{rule.name}:{clause.place.line}")
    for id, game in GAMES.items()
    for rule in game.rules.values()
    if isinstance(rule.body, Move)
    for clause in rule.body.clauses
    if clause.effect != "text"
]


def without(game, rule, clause):
    """Other clauses read a fact by name, so that one stays, and never holds."""
    never = clause.test and replace(clause.test, tree=ast.List([], ast.Load()))
    instead = [replace(clause, test=never)] if clause.effect == "fact" else []
    clauses = [c for each in rule.body.clauses for c in (instead if each is clause else [each])]
    changed = replace(rule, body=replace(rule.body, clauses=tuple(clauses)))
    return replace(game, rules=game.rules | {rule.name: changed})


def examples_hold(game, rule):
    engine = Engine(game)
    users = (each for each in game.rules.values() if each is rule or rule.name in each.calls)
    return all(
        example.expect.items() <= engine.answer(user.name, example.given).items()
        for user in users
        for example in user.examples
    )


@pytest.mark.parametrize(("game", "rule", "clause"), CLAUSES)
def test_removing_a_clause_breaks_an_example(game, rule, clause):
    changed = without(game, rule, clause)
    assert examples_hold(game, rule)
    assert not examples_hold(changed, changed.rules[rule.name])
