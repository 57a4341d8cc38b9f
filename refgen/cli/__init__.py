"""The `refgen` command."""

import atexit
import gc
import io
import sys


def main() -> None:
    # A build makes millions of objects that live to its end. Looking through them less often
    # keeps its time in step with its size.
    gc.set_threshold(50_000, 20, 50)
    # Nor need they be looked through once more on the way out.
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    from refgen.cli.app import gathered

    gathered(*sys.argv[1:2])(prog_name="refgen")
