"""`refgen verify`."""

from __future__ import annotations

from refgen.cli.common import CONTENT, OUT, AsJson, Content, Out, finish
from refgen.problems import Problems, counted


def command(content: Content = CONTENT, out: Out = OUT, as_json: AsJson = False) -> None:
    """Read the built pages and PDFs back, and compare them with the engine.

    \b
    Examples:
      refgen verify
      refgen verify --out /srv/www/aids --json
    """
    from refgen.verify.folder import verify_folder

    problems = Problems()
    counts = verify_folder(content, out, problems)
    pages, pdfs, games = (counted(counts[noun], noun) for noun in ("page", "PDF", "game"))
    finish(problems, as_json, success=f"{pages} and {pdfs} of {games} agree with the engine.")
