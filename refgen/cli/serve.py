"""`refgen serve`."""

import os
import signal
import sys
from contextlib import suppress
from threading import Event
from typing import Annotated

import typer

from refgen.cli.build import Jobs, NoPdf, can_print
from refgen.cli.common import CONTENT, OUT, Content, Out, all_folders, fail


def command(
    content: Content = CONTENT,
    out: Out = OUT,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    no_pdf: NoPdf = False,
    jobs: Jobs = None,
) -> None:
    """Preview the site while you edit it.

    Pages reload as soon as you save, and problems show in the browser. The checks and the PDFs
    follow in the background, into the output folder. Only this computer can open the preview.

    \b
    Examples:
      refgen serve
      refgen serve --port 8080 --no-pdf
    """
    from refgen.build.request import BuildRequest
    from refgen.build.serve.watching import LivePreview

    # One core is left for the pages.
    processes = jobs or max(1, (os.cpu_count() or 1) - 1)
    folders = all_folders(content)
    plan = BuildRequest(content, out, folders, pdf=not no_pdf and can_print(), jobs=processes)
    try:
        preview = LivePreview(plan, port, lambda line: print(line, file=sys.stderr, flush=True))
    except OSError as error:
        fail(f"Cannot serve on port {port}: {error.strerror}. Choose another with --port.")
    stop = Event()
    signal.signal(signal.SIGTERM, lambda *_: stop.set())
    with suppress(KeyboardInterrupt):
        preview.run(stop)
