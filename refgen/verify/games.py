"""Verifies the files of one game, wherever they come from: a folder, or a build's memory."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from selectolax.lexbor import LexborHTMLParser

from refgen.engine import Engine
from refgen.model.sheets import Edition, Sheet
from refgen.output import paths
from refgen.output.outlines import Outline
from refgen.problems import Problems, whole_file
from refgen.verify.direction import direction_faults, without_marks
from refgen.verify.downloads import download_faults
from refgen.verify.pages import PageChecker
from refgen.verify.sampling import sampling_faults
from refgen.verify.styles.sources import SiteStyles, StyleSheet, is_packaged
from refgen.verify.themes import theme_faults
from refgen.verify.words.capitals import cased_words

if TYPE_CHECKING:
    from refgen.verify.styles.page import StyleChecker

_UTF_8 = re.compile(rb"""^\xef\xbb\xbf|<meta[^>]+charset\s*=\s*["']?utf-?8""", re.IGNORECASE)


class GameVerifier:
    """`where` is the output folder, for messages. `counts` says how much has been compared."""

    def __init__(
        self, engine: Engine, problems: Problems, where: Path, styles: SiteStyles | None = None
    ) -> None:
        self.engine, self.problems, self.where = engine, problems, where
        self._styles = styles or SiteStyles()
        frame = self._styles.templates and self._styles.templates / "web/base.html"
        self._pages = PageChecker(engine, self._styles.has_own, bool(frame and frame.is_file()))
        self._stylings: dict[object, StyleChecker] = {}
        self.counts: Counter[str] = self._pages.counts
        # By output path: what failed in each PDF, and which of each page's articles did.
        self.outlines: dict[str, list[Outline]] = {}
        self.cards_at_fault = self._pages.cards_at_fault

    def page(self, path: str, html: bytes) -> None:
        # Browsers look no further than this for it. Many hosts say it for the page.
        if not html.isascii() and not _UTF_8.search(html[:1024]):
            message = (
                'The page does not start with <meta charset="utf-8">, so a browser may garble '
                "its dashes and signs."
            )
            self.problems.warn(whole_file(self.where / path), "encoding", message)
        text = html.decode("utf-8", "replace")
        turned = [*direction_faults(text)] if self.engine.game.right_to_left else []
        page = LexborHTMLParser(text := without_marks(text))
        for message in (
            *turned,
            *self._pages.faults(path, page),
            *theme_faults(self.engine.game, path, page),
        ):
            self.problems.error(whole_file(self.where / path), "mismatch", message)
        sheets = self._styles.of_page(path, page, text)
        if not all(is_packaged(sheet.text) for sheet in sheets):
            with self.problems:
                self._check_styles(path, page, sheets)

    def _check_styles(
        self, path: str, page: LexborHTMLParser, sheets: Sequence[StyleSheet]
    ) -> None:
        from refgen.verify.styles.page import StyleChecker

        key = tuple((sheet.text, sheet.media, sheet.path.count("/")) for sheet in sheets)
        try:
            if key not in self._stylings:
                cased = cased_words(self.engine.game)
                self._stylings[key] = StyleChecker(sheets, self._styles, self.where, cased)
            self._stylings[key].check(page, self.problems)
        except RecursionError:
            message = "This page's styles are nested too deeply to be checked."
            self.problems.error(whole_file(self.where / path), "limit", message)

    def sampling(self, tried: dict[str, list[int]], html: bytes) -> None:
        """The page of checks, against the build's record of the cases that it tried."""
        place = whole_file(self.where / paths.about_page(self.engine.game.id, "checked"))
        for message in sampling_faults(self.engine.game, tried, html):
            self.problems.error(place, "mismatch", message)

    def downloads(self, html: bytes, sides: Mapping[str, int]) -> None:
        """The links on the game's page, against the sides of each PDF by its path."""
        place = whole_file(self.where / paths.game_page(self.engine.game.id))
        for message in download_faults(self.engine.game, html, sides):
            self.problems.error(place, "mismatch", message)

    def pdf(self, sheet: Sheet, edition: Edition, data: bytes, url: str = "") -> None:
        """`url` is where the site is hosted, to which the author's own links lead from paper."""
        from refgen.verify.sheets import SheetChecker

        path = paths.sheet_pdf(self.engine.game.id, sheet.id, edition)
        checker = SheetChecker(self.engine, sheet, edition, url, self._styles.has_own)
        for code, message in checker.faults(data):
            self.problems.error(whole_file(self.where / path), code, message)
        self.outlines[path] = checker.outlines
        self.counts.update(checker.counts)
