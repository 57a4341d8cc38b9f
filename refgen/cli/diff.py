"""`refgen diff`"""

from pathlib import Path
from typing import Annotated

import typer

from refgen.cli.common import AsJson, chosen_folders, fail, print_json

MOST_LINES = 40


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
    """
    from refgen.audit.diff import diff_games
    from refgen.audit.errata import as_markdown, as_text
    from refgen.loader.game import load_game

    if markdown and as_json:
        fail("Choose one of --markdown and --json.", 2)
    games = [
        diff_games(*(load_game(folder) if folder else None for folder in pair))
        for pair in _pairs(old, new, game or [])
    ]
    if as_json:
        print_json({"games": [each.for_json() for each in games]})
    else:
        print((as_markdown if markdown else as_text)(games, None if every else MOST_LINES))
    if exit_code and any(each.status != "same" for each in games):
        raise typer.Exit(1)


def _pairs(old: Path, new: Path, ids: list[str]) -> list[tuple[Path | None, Path | None]]:
    from refgen.loader.project import GAME_FILES, game_id, no_such_game
    from refgen.source.files import composed

    for path in (old, new):
        if not path.is_dir():
            fail(f"{path} is not a folder.", 2)
    single = [p for p in (old, new) if any(f.name.lower() in GAME_FILES for f in p.iterdir())]
    if single[1:]:
        return [(old, new)]
    before, after = ({game_id(p): p} if p in single else chosen_folders(p) for p in (old, new))
    wanted = [*map(composed, ids)] or [*map(game_id, single)] or sorted(before | after)
    for id in wanted:
        if id not in before | after:
            fail(no_such_game(id, before | after), 2)
    return [(before.get(id), after.get(id)) for id in dict.fromkeys(wanted)]
