"""`refgen import`"""

import re
from pathlib import Path
from typing import Annotated

import typer

from refgen.cli.common import CONTENT, Content, fail
from refgen.problems import counted


def command(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Markdown, HTML, CSV, TSV, .xlsx or .ods."),
    ],
    game: Annotated[str, typer.Option(metavar="ID", help="The game to make, or to add to.")],
    content: Content = CONTENT,
) -> None:
    """Make rules of the tables in pages and spreadsheets.

    It says what it guessed, and never overwrites a file.

    \b
    Examples:
      refgen import encounters.md --game my-game
      refgen import charts.xlsx saved-page.html --game my-game
      refgen import 'charts.xlsx#Combat' --game my-game
    """
    from refgen import limits
    from refgen.importing.games import plan_import, write_files
    from refgen.source.files import composed

    game = composed(game)
    if not re.fullmatch(r"[^\W_][\w-]*", game) or len(game) > limits.NAME_LENGTH:
        fail(f"A game's id is a folder's name, in letters, digits, - and _, not '{game}'.", 2)
    imported = plan_import(files, content / game)
    write_files(imported.files)
    for source in imported.sources:
        if not source.drafts:
            print(f"{source.path} has no table.")
            continue
        print(f"Wrote {counted(len(source.drafts), 'table')} to {source.target}:")
        for draft in source.drafts:
            print(f"  {draft.name}: {draft.summary}.")
            if draft.guesses:
                print(f"    Guessed: {'; '.join(draft.guesses)}.")
        for note in source.notes:
            print(f"  {note}")
    for note in imported.notes:
        print(note)
    option = "" if content == CONTENT else f" --content {content}"
    print(f"Next: refgen check --game {game}{option}")
