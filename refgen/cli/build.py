"""`refgen build`."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from refgen.cli.common import CONTENT, OUT, AsJson, Content, Out, all_folders, chosen_games, finish
from refgen.output.paths import DRAFT_REPORT
from refgen.problems import Problems, counted

NoPdf = Annotated[bool, typer.Option("--no-pdf", help="Leave out the PDFs and pictures.")]
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs", "-j", min=1, metavar="N", help="Processes for PDFs; one a core if not given."
    ),
]


def can_print() -> bool:
    """Without Pango, say how to get it and go on without PDFs."""
    from refgen.print.weasy.pango import missing_pango

    if advice := missing_pango():
        print(advice, file=sys.stderr)
    return not advice


def command(
    content: Content = CONTENT,
    out: Out = OUT,
    game: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Build only this game; may be repeated.")
    ] = None,
    no_pdf: NoPdf = False,
    jobs: Jobs = None,
    as_json: AsJson = False,
    draft: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="Write a draft here instead, even if it fails, with each fault outlined.",
        ),
    ] = None,
    # For `serve`: the JSON also holds pictures of the sheets that fail.
    show_sheets: Annotated[bool, typer.Option(hidden=True)] = False,
) -> None:
    """Check, render and verify the site and its sheets.

    Only what has changed is built again, and a failure leaves the previous output as it was.

    \b
    Examples:
      refgen build
      refgen build --game st-vith --no-pdf --out preview
      refgen build --draft draft
    """
    from refgen.build.faults import FailedSheet, as_json_data
    from refgen.build.request import BuildRequest
    from refgen.build.site import build
    from refgen.source.files import composed

    folders, problems = all_folders(content), Problems()
    only = [composed(id) for id in game or ()]
    # Only the id of a variant or a translation needs its folder to be read.
    if unsure := [id for id in only if id not in folders]:
        chosen_games(content, unsure)
    processes = jobs or os.cpu_count() or 1
    failed: list[FailedSheet] = []
    if draft:
        from refgen.build.draft import refuse_real_output

        refuse_real_output(draft, out)
    with _showing_progress() as progress:
        plan = BuildRequest(content, out, folders, only, not no_pdf, processes, progress, can_print)
        plan = replace(plan, out=draft or out, draft=bool(draft))
        built = build(replace(plan, show=failed.append) if show_sheets else plan, problems)
    if draft:
        remark = f"This is only a draft, and {out} is as it was. Open {draft / DRAFT_REPORT}"
        return finish(problems, as_json, remarks=[remark])
    success = ""
    if built:
        # Other games' output is left as it is, so it may no longer match.
        left = tuple(f"{id}/" for id in built.manifest.games if not plan.wants(id))
        files = [path for path in built.manifest.files if not path.startswith(left)]
        pages, sheets = (sum(path.endswith(end) for path in files) for end in (".html", ".pdf"))
        made = f"{counted(pages, 'page')} and {counted(sheets, 'PDF')}"
        changed = counted(built.changed_files, "file")
        success = f"{made} match the rules; {changed} changed. Open {out / 'index.html'}"
    sheets_json = {"sheets": list(map(as_json_data, failed))} if show_sheets else None
    finish(problems, as_json, success=success, more_json=sheets_json)


@contextmanager
def _showing_progress() -> Iterator[Callable[..., None]]:
    """On standard error: a bar on a terminal, and plain lines anywhere else."""
    if not sys.stderr.isatty():
        yield _plain_line
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    words = TextColumn("{task.description}", markup=False)
    columns = (SpinnerColumn(), BarColumn(20), TimeElapsedColumn(), words)
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=None)

        def update(doing: str, done: int = 0, total: int = 0) -> None:
            bar.update(task, description=doing, completed=done, total=total or None)

        yield update


def _plain_line(doing: str, done: int = 0, total: int = 0) -> None:
    print(f"[{done + 1}/{total}] {doing}" if total else doing, file=sys.stderr, flush=True)
