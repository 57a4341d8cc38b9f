"""A `refgen build` that gets ready, and then waits to be told its game on standard input.

`serve` starts one ahead of each edit, since loading the libraries takes as long as a small sheet.
"""

import sys
from importlib import import_module

from refgen import bundled
from refgen.build.keys import code_key
from refgen.cli import main
from refgen.markup.templates import Templates
from refgen.print.weasy.pango import missing_pango

_FOR_PAGES = ("cli.build", "build.site", "build.games", "build.members")
_FOR_PRINT = ("print.press", "verify.sheets")


def stand_by(options: list[str]) -> None:
    # Now, so that it is the key of the code that runs even if refgen is upgraded meanwhile.
    code_key()
    prints = "--no-pdf" not in options and not missing_pango()
    for module in _FOR_PAGES + _FOR_PRINT if prints else _FOR_PAGES:
        import_module(f"refgen.{module}")
    packaged = Templates(bundled.TEMPLATES)
    for name in packaged.under(""):
        if name.endswith(".html"):
            packaged.environment.get_template(name)
    # Nothing comes if `serve` ends first.
    if game := sys.stdin.buffer.read().decode():
        sys.argv[1:] = ["build", f"--game={game}", *options]
        main()


if __name__ == "__main__":
    stand_by(sys.argv[1:])
