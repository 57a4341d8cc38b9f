"""`refgen list`: the games, their rules, and what each rule takes and gives."""

from collections.abc import Iterator
from itertools import groupby
from typing import Annotated, Any

import typer

from refgen.cli.common import (
    CONTENT,
    AsJson,
    Content,
    chosen_games,
    find_rule,
    finish,
    print_json,
)
from refgen.model.game import GameModel
from refgen.model.rules import Rule
from refgen.problems import ContentError, Problem
from refgen.values.runtime import typed
from refgen.values.types import Type


def command(
    name: Annotated[
        str | None, typer.Argument(metavar="[GAME[/RULE]]", help="Also show inputs and outputs.")
    ] = None,
    as_json: AsJson = False,
    content: Content = CONTENT,
) -> None:
    """List the games and their rules.

    \b
    Examples:
      refgen list
      refgen list st-vith
      refgen list st-vith/vehicle_fate
    """
    games: list[tuple[GameModel, list[Rule]]] = []
    problems: list[Problem] = []
    if name and "/" in name.rstrip("/"):
        game, rule = find_rule(content, name)
        games.append((game, [game.rules[rule]]))
    else:
        for member in chosen_games(content, [name.rstrip("/")] if name else []):
            try:
                game = member.load()
                games.append((game, list(game.rules.values())))
            except ContentError as error:
                problems += [each for each in error.problems if each not in problems]
    if as_json and not problems:
        print_json({"games": [_data(*each) for each in games]})
        return
    if games and not as_json:
        folders = (list(own) for _, own in groupby(games, lambda each: each[0].kin.root))
        print("\n\n".join("\n".join(_folder(own, in_full=bool(name))) for own in folders))
    finish(problems, as_json)


def _folder(games: list[tuple[GameModel, list[Rule]]], in_full: bool) -> Iterator[str]:
    """Its variants and translations have much the same rules, so they are only named."""
    yield from _lines(*games[0], in_full)
    for game, _ in games[1:]:
        yield f"{game.id}: {', '.join(filter(None, [game.about.title, game.kin.variant]))}"


def _lines(game: GameModel, rules: list[Rule], in_full: bool) -> Iterator[str]:
    yield f"{game.id}: {game.about.title}"
    width = max((len(rule.name) for rule in rules), default=0)
    for rule in rules:
        yield f"  {game.id}/{rule.name.ljust(0 if in_full else width)}  {rule.title}"
        if in_full:
            yield from (f"    takes {name}: {_takes(type)}" for name, type in rule.inputs.items())
            yield from (f"    gives {name}: {_holds(type)}" for name, type in rule.outputs.items())


def _data(game: GameModel, rules: list[Rule]) -> dict[str, Any]:
    described = [
        {
            "name": rule.name,
            "title": rule.title,
            "ref": rule.ref,
            "inputs": {name: _takes(type) for name, type in rule.inputs.items()},
            "outputs": {name: _holds(type) for name, type in rule.outputs.items()},
        }
        for rule in rules
    ]
    return {"id": game.id, "title": game.about.title, "rules": described}


def _takes(type: Type) -> str:
    if type.default is not None:
        return f"{_holds(type)}; default {typed(type.default)}"
    return f"{_holds(type)}; rolled if left out" if type.die else _holds(type)


def _holds(type: Type) -> str:
    if type.item:
        return f"a list, each {_holds(type.item)}"
    if type.fields:
        return "{" + "; ".join(f"{n}: {_holds(inner)}" for n, inner in type.fields.items()) + "}"
    return type.described
