"""Verifies the files of one game, wherever they come from: a folder, or a build's memory."""

import re
from collections import Counter
from pathlib import Path

from refgen.engine import Engine
from refgen.model.cards import Edition, Sheet
from refgen.output import paths
from refgen.problems import Problems, whole_file
from refgen.verify.pages import PageChecker

_UTF_8 = re.compile(rb"""^\xef\xbb\xbf|<meta[^>]+charset\s*=\s*["']?utf-?8""", re.IGNORECASE)


class GameVerifier:
    """`where` is the output folder, for messages. `counts` says how much has been compared."""

    def __init__(self, engine: Engine, problems: Problems, where: Path) -> None:
        self.engine, self.problems, self.where = engine, problems, where
        self._pages = PageChecker(engine)
        self.counts: Counter[str] = self._pages.counts

    def page(self, path: str, html: bytes) -> None:
        # Browsers look no further than this for it. Many hosts say it for the page.
        if not html.isascii() and not _UTF_8.search(html[:1024]):
            message = (
                'The page does not start with <meta charset="utf-8">, so a browser may garble '
                "its dashes and signs."
            )
            self.problems.warn(whole_file(self.where / path), "encoding", message)
        for message in self._pages.faults(path, html):
            self.problems.error(whole_file(self.where / path), "mismatch", message)

    def pdf(self, sheet: Sheet, edition: Edition, data: bytes) -> None:
        from refgen.verify.sheets import SheetChecker

        place = whole_file(self.where / paths.sheet_pdf(self.engine.game.id, sheet.id, edition))
        checker = SheetChecker(self.engine, sheet, edition)
        for code, message in checker.faults(data):
            self.problems.error(place, code, message)
        self.counts.update(checker.counts)
