"""Ties the preview, its server and the builds behind it to changes on disk."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

from watchfiles import watch

from refgen.build.faults import FailedSheet
from refgen.build.output import refuse_overlap
from refgen.build.request import BuildRequest
from refgen.build.serve.builder import Builder
from refgen.build.serve.preview import Preview
from refgen.build.serve.server import Server
from refgen.problems import Problem
from refgen.source.files import is_hidden

_IDLE_MS = 500
# An editor's several writes for one save fall well within this.
_SETTLE_MS = 25


class LivePreview:
    def __init__(self, request: BuildRequest, port: int, log: Callable[[str], None]) -> None:
        self.sources = [request.content.resolve(), (request.project / "templates").resolve()]
        refuse_overlap(request.out, self.sources)
        self.log, self.preview = log, Preview(request.content, request.project, request.pdf)
        options = [f"--content={request.content}", f"--out={request.out}", f"--jobs={request.jobs}"]
        self.builder = Builder(options if request.pdf else [*options, "--no-pdf"], self._built)
        self._told: list[Problem] = []
        self.server = Server(port, self.preview, request.out, self.builder.is_due)

    def run(self, stop: Event) -> None:
        try:
            self._refresh(())
            Thread(target=self.server.serve_forever, daemon=True).start()
            self.log(f"Serving on http://127.0.0.1:{self.server.server_port}/ until Ctrl+C.")
            while not stop.is_set():
                try:
                    self._watch(stop)
                except OSError as error:
                    # A folder went away as it was being read. The next watch looks at all afresh.
                    self.log(f"{error.filename}: {error.strerror}.")
                    stop.wait(_IDLE_MS / 1000)
            self.server.shutdown()
        finally:
            self.builder.pause()
            self.server.server_close()

    def _watch(self, stop: Event) -> None:
        """Until a source folder comes, goes or is replaced: a watch stays with the one it found."""
        watched = self._folders()
        if not watched:
            self._refresh(self.sources)
            stop.wait(_IDLE_MS / 1000)
            return
        batches = watch(
            *watched,
            watch_filter=lambda _, path: not is_hidden(Path(path).name),
            step=_SETTLE_MS,
            stop_event=stop,
            rust_timeout=_IDLE_MS,
            yield_on_timeout=True,
        )
        for count, changes in enumerate(batches):
            # The first look catches what changed before the watch began.
            if changes or not count:
                self._refresh([Path(path) for _, path in changes] if count else self.sources)
            if watched != self._folders():
                return

    def _folders(self) -> dict[Path, int]:
        found = {}
        for source in filter(Path.is_dir, self.sources):
            with suppress(OSError):  # it has gone again
                found[source] = source.stat().st_ino
        return found

    def _refresh(self, touched: Sequence[Path]) -> None:
        ready = self.preview.refresh(touched, self.builder.pause)
        self._tell()
        self.builder.resume(ready, self.preview.has_game)

    def _built(self, game: str, problems: list[Problem], sheets: list[FailedSheet]) -> None:
        failed = any(problem.severity == "error" for problem in problems)
        self.preview.failed[game] = sheets
        self.preview.report(game, problems, always=bool(sheets) or game in self.server.awaited)
        self.server.awaited.discard(game)
        self._tell()
        self.log(f"{game}: {'not built' if failed else 'built and verified'}.")

    def _tell(self) -> None:
        known, self._told = self._told, self.preview.problems()
        for problem in self._told:
            if problem not in known:
                self.log(str(problem))
