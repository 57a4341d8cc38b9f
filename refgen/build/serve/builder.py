"""Runs `refgen build` behind the preview, one game at a time and the last edited first.

A build can be killed at any moment without harm, so an edit simply ends the one that is running.
"""

import json
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from subprocess import PIPE, Popen
from threading import Condition, Thread

from refgen.build.faults import FailedSheet, from_json_data
from refgen.problems import Problem

Done = Callable[[str, list[Problem], list[FailedSheet]], None]


class Builder:
    def __init__(self, options: Sequence[str], done: Done) -> None:
        self._options, self._done = [*options, "--json", "--show-sheets"], done
        self._due: list[str] = []
        self._paused = False
        self._running: Popen[bytes] | None = None
        self._changed = Condition()
        Thread(target=self._work, daemon=True).start()

    def is_due(self, game: str) -> bool:
        return game in self._due

    def pause(self) -> None:
        with self._changed:
            self._paused = True
            if self._running:
                self._running.kill()
            self._running = None

    def resume(self, games: Sequence[str], known: Callable[[str], bool]) -> None:
        with self._changed:
            self._due = list(filter(known, dict.fromkeys([*games, *self._due])))
            self._paused = False
            self._changed.notify_all()

    def _work(self) -> None:
        while True:
            command = [sys.executable, "-m", "refgen.cli.standby", *self._options]
            process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE)
            with self._changed:
                self._changed.wait_for(lambda: self._due and not self._paused)
                game, self._running = self._due[0], process
            output, errors = process.communicate(game.encode())
            with self._changed:
                was_stopped, self._running = self._running is not process, None
                # A game whose folder went away meanwhile is no longer due.
                if not was_stopped and game in self._due:
                    self._due.remove(game)
                    self._done(game, *_results(game, output, errors))


def _results(game: str, output: bytes, errors: bytes) -> tuple[list[Problem], list[FailedSheet]]:
    # A build that is killed or runs out of disk may stop in the middle of its report.
    with suppress(json.JSONDecodeError):
        told = json.loads(output)
        problems = [Problem(**problem) for problem in told["problems"]]
        return problems, list(map(from_json_data, told.get("sheets", ())))
    cause = errors.decode(errors="replace").strip().rpartition("\n")[2]
    return [Problem("error", "build", game, 1, 1, cause or "The build stopped.")], []
