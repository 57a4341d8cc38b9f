"""`refgen diff`"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from refgen.cli.common import AsJson, chosen_games, fail, print_json

if TYPE_CHECKING:
    from refgen.loader.family import Member


def command(
    old: Annotated[Path, typer.Argument(metavar="OLD", help="A content folder, or one game's.")],
    new: Annotated[Path, typer.Argument(metavar="NEW", help="Its later version.")],
    game: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Only this game. May be repeated.")
    ] = None,
    markdown: Annotated[
        bool, typer.Option("--markdown", help="Print a Markdown errata page.")
    ] = False,
    every: Annotated[
        bool, typer.Option("--all", help="Print every changed case, with nothing cut short.")
    ] = False,
    exit_code: Annotated[
        bool, typer.Option("--exit-code", help="Exit 1 unless all is proved the same.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Show what changed in the answers and values, not the wording, between two versions.

    \b
    Examples:
      refgen diff ../v1/content content
      refgen diff ../v1/content content --game st-vith --markdown > errata.md
      refgen diff content/river-crossing content/river-crossing.club
    """
    from refgen.audit.diff import diff_games
    from refgen.audit.errata import MOST_LINES, as_markdown, as_text

    if markdown and as_json:
        fail("Choose one of --markdown and --json.", 2)
    games = [
        diff_games(was.load() if was else None, now.load() if now else None)
        for was, now in _pairs(old, new, game or [])
    ]
    if as_json:
        print_json({"games": [each.for_json() for each in games]})
    else:
        print((as_markdown if markdown else as_text)(games, None if every else MOST_LINES))
    if exit_code and any(each.status != "same" for each in games):
        raise typer.Exit(1)


def _pairs(old: Path, new: Path, ids: list[str]) -> list[tuple[Member | None, Member | None]]:
    from refgen.loader.project import no_such_game
    from refgen.source.files import composed

    (before, one_before), (after, one_after) = _games_in(old), _games_in(new)
    if one_before and one_after:
        # Two folders, or two games, are set side by side whatever they are called.
        before = {one_after + id.removeprefix(one_before): each for id, each in before.items()}
        ids = []
        if not (old.is_dir() and new.is_dir()):
            return [(before[one_after], after[one_after])]
    every = before | after
    named = [*map(composed, ids)] or [*filter(None, [one_after or one_before])]
    for id in named:
        if id not in every:
            fail(no_such_game(id, every), 2)
    # A translation changes no answer, so it is compared only when it is asked for.
    wanted = [
        id
        for name in named or sorted({each.family.id for each in every.values()})
        for id, each in every.items()
        if id == name or (id == f"{name}.{each.variant}" and not every[name].variant)
    ]
    return [(before.get(id), after.get(id)) for id in dict.fromkeys(wanted)]


def _games_in(path: Path) -> tuple[dict[str, Member], str]:
    """With the id that the path names, if it is not a content folder."""
    from refgen.loader.family import Family
    from refgen.loader.project import GAME_FILES, root_of

    if not path.is_dir():
        beside = [each.name for each in path.parent.glob("*/")]
        if not root_of(path.name, beside):
            fail(f"{path} is not a folder.", 2)
        member = chosen_games(path.parent, [path.name])[0]
        return {member.id: member}, member.id
    if any(file.name.lower() in GAME_FILES for file in path.iterdir()):
        family = Family(path)
        return {member.id: member for member in family.members}, family.id
    return {member.id: member for member in chosen_games(path)}, ""
