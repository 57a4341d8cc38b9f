"""What the commands share: options, finding a game or rule, and printing problems."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Collection, Iterable
from dataclasses import asdict
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer

from refgen.problems import (
    ContentError,
    Fault,
    Problem,
    Problems,
    RuleError,
    counted,
    did_you_mean,
    listed,
)

if TYPE_CHECKING:
    from refgen.loader.family import Member
    from refgen.model.game import GameModel

CONTENT = Path("content")
OUT = Path("site")
Content = Annotated[Path, typer.Option(metavar="DIR", help="The folder of games.")]
Out = Annotated[Path, typer.Option(metavar="DIR", help="The output folder.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
RuleName = Annotated[str, typer.Argument(metavar="GAME/RULE", help="See 'refgen list'.")]


def reporting(command: Callable[..., None]) -> Callable[..., None]:
    """The command, with every fault of the content or the disk told as a message."""

    @wraps(command)
    def reported(**arguments: Any) -> None:
        as_json = arguments.get("as_json", False)
        try:
            command(**arguments)
        except ContentError as error:
            finish(error.problems, as_json)
        except Fault as fault:
            problems = Problems()
            problems.error(fault.place, fault.code, fault.message)
            finish(problems, as_json)
        except RuleError as error:
            fail(f"{error._place}: {error}" if error._place else str(error))
        except BrokenPipeError:
            raise
        except OSError as error:
            fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))

    return reported


def fail(message: str, status: int = 1) -> NoReturn:
    """Status 1 is a problem in the content or output, and 2 a wrong call."""
    print(f"error: {message}", file=sys.stderr)
    raise typer.Exit(status)


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=2, ensure_ascii=False))


def finish(
    problems: Iterable[Problem],
    as_json: bool = False,
    strict: bool = False,
    success: str = "",
    remarks: Iterable[str] = (),
    more_json: dict[str, Any] | None = None,
) -> None:
    """Print the problems and remarks, then `success` or exit 1."""
    found = list(problems)
    errors = sum(problem.severity == "error" for problem in found)
    failed = bool(errors or (strict and found))
    if as_json:
        print_json({"problems": [asdict(problem) for problem in found]} | (more_json or {}))
    else:
        for line in (*found, *remarks):
            print(line)
        if found:
            print(f"{counted(errors, 'error')}, {counted(len(found) - errors, 'warning')}.")
        if success and not failed:
            print(success)
    if failed:
        raise typer.Exit(1)


def all_folders(content: Path) -> dict[str, Path]:
    from refgen.loader.project import game_folders

    problems = Problems()
    folders = game_folders(content, problems)
    problems.raise_errors()
    return folders


def chosen_games(content: Path, ids: Iterable[str] = ()) -> list[Member]:
    """These games, or all when none is named. A game's own id takes its variants and languages."""
    from refgen.loader.family import Families
    from refgen.source.files import composed

    families, wanted = Families(all_folders(content)), set()
    for id in [*map(composed, ids)] or families.folders:
        wanted.update(families.named(id) or fail(families.no_such_game(id), 2))
    roots = sorted({member.family.id for member in wanted})
    return [member for root in roots for member in families[root].members if member in wanted]


def find_game(content: Path, id: str) -> GameModel:
    return chosen_games(content, [id])[0].load()


def find_rule(content: Path, name: str) -> tuple[GameModel, str]:
    """The game and the rule's name, from GAME/RULE."""
    id, slash, rule = name.partition("/")
    if not slash:
        fail(f"Name the rule as GAME/RULE, not '{name}'. 'refgen list' shows them.", 2)
    game = find_game(content, id)
    require(rule, game.rules, f"'{id}' has no rule")
    return game, rule


def require(name: str, known: Collection[str], has_no: str) -> None:
    """Refuse a name that is not known, and say which are."""
    if name not in known:
        advice = did_you_mean(name, known) or f" It has {listed(known) or 'none'}."
        fail(f"{has_no} '{name}'.{advice}", 2)
