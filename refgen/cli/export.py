"""`refgen export`"""

from pathlib import Path
from typing import Annotated

import typer

from refgen.cli.common import CONTENT, Content, find_game
from refgen.problems import Problems, counted


def command(
    game: Annotated[str, typer.Argument(metavar="GAME", help="See 'refgen list'.")],
    content: Content = CONTENT,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The folder.  [default: export/GAME]")
    ] = None,
    vectors: Annotated[
        int, typer.Option(metavar="N", min=1, max=50_000, help="Test vectors for each rule.")
    ] = 200,
) -> None:
    """Write a game's rules as JSON, its tables as CSV, and test vectors.

    \b
    Examples:
      refgen export st-vith
      refgen export st-vith --out ../module/tests --vectors 1000
    """
    from refgen.audit.export import export
    from refgen.checks import check_game
    from refgen.engine import Engine

    engine, problems = Engine(find_game(content, game)), Problems()
    check_game(engine, problems)
    problems.raise_errors()
    out = out or Path("export", engine.game.id)
    counts = export(engine, out, vectors)
    tables, lines = counted(counts["table"], "table"), counted(counts["vector"], "test vector")
    print(f"Wrote rules.json, {tables} and {lines} to {out}.")
