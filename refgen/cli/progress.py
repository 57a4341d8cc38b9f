"""Progress on standard error: a bar on a terminal, and plain lines anywhere else."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def showing_progress() -> Iterator[Callable[..., None]]:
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
