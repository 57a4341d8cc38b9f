"""`refgen verify`."""

from contextlib import suppress

from refgen.cli.common import CONTENT, OUT, AsJson, Content, Out, finish
from refgen.problems import Fault, Problems, counted, whole_file


def command(content: Content = CONTENT, out: Out = OUT, as_json: AsJson = False) -> None:
    """Read the built pages and PDFs back, and compare them with the engine.

    \b
    Examples:
      refgen verify
      refgen verify --out /srv/www/aids --json
    """
    from refgen.build.keys import code_key
    from refgen.output.manifest import read_manifest
    from refgen.verify.folder import verify_folder

    problems = Problems()
    counts = verify_folder(content, out, problems)
    with suppress(Fault):  # a damaged manifest has been reported
        if problems.error_count and (built := read_manifest(out)) and built.refgen != code_key():
            message = "Another version of refgen built this, and may word cards differently."
            problems.warn(whole_file(out), "stale", message)
    pages, pdfs, games = (counted(counts[noun], noun) for noun in ("page", "PDF", "game"))
    finish(problems, as_json, success=f"{pages} and {pdfs} of {games} agree with the engine.")
