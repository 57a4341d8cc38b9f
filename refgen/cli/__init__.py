"""The `refgen` command."""

import io
import sys

from refgen.collector import collect_seldom


def main() -> None:
    collect_seldom()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    from refgen.cli.app import gathered

    gathered(*sys.argv[1:2])(prog_name="refgen")
