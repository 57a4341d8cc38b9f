"""The `refgen` command."""

import gc


def main() -> None:
    # A build makes millions of objects that live to its end. Looking through them less often
    # keeps its time in step with its size.
    gc.set_threshold(50_000, 20, 50)
    from refgen.cli.app import app

    app(prog_name="refgen")
