"""Turns what WeasyPrint logs into problems."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager

from refgen.problems import Fault, Place, Problems

# Characters are reported with their source line, and the rest says nothing about the content.
_QUIET = re.compile(r"\.notdef glyph|Using fontTools instead|(Invalid|Expected a) media type")
_POSITION = re.compile(r",? at (\d+):(\d+)")


class Messages(logging.Handler):
    def __init__(self, place: Place, problems: Problems) -> None:
        super().__init__(logging.WARNING)
        self._place, self._problems = place, problems
        self._style_sheet = False
        self._refused: set[str] = set()

    @contextmanager
    def about(self, place: Place, style_sheet: bool = False) -> Iterator[None]:
        """Meanwhile, messages are problems at this place and reach no log."""
        self._place, self._style_sheet = place, style_sheet
        loggers = [logging.getLogger(name) for name in ("weasyprint", "fontTools")]
        before = [(logger.handlers, logger.propagate) for logger in loggers]
        loggers[0].handlers, loggers[1].handlers = [self], [logging.NullHandler()]
        for logger in loggers:
            logger.propagate = False
        try:
            yield
        except Fault:
            raise
        except Exception as error:
            # WeasyPrint can fail in any way on an odd style sheet, font or picture.
            message = (
                f"WeasyPrint failed ({type(error).__name__}: {error}). "
                "Look for the cause in the game's fonts and pictures, and in templates/."
            )
            raise Fault(place, "print", message) from error
        finally:
            for logger, (handlers, propagate) in zip(loggers, before, strict=True):
                logger.handlers, logger.propagate = handlers, propagate

    def refuse(self, url: str, reason: str) -> None:
        """Report a file that may not be read, in place of WeasyPrint's own words about it."""
        self._refused.add(url)
        name = url.rstrip("/").rpartition("/")[2]
        lines = enumerate(self._place.file.lines if self._style_sheet else [], 1)
        line = next((number for number, text in lines if name in text), self._place.line)
        self._problems.error(self._place._replace(line=line), "file", reason)

    def emit(self, record: logging.LogRecord) -> None:
        text, place = record.getMessage().rstrip("."), self._place
        if _QUIET.match(text) or any(url in text for url in self._refused):
            return
        if self._style_sheet and (at := _POSITION.search(text)):
            place = Place(place.file, int(at[1]), int(at[2]))
            text = _POSITION.sub("", text) + ". Put rules for the web alone in '@media screen'"
        lost = record.levelno >= logging.ERROR or text.startswith("Font-face")
        self._problems.report("error" if lost else "warning", place, "print", f"In print: {text}.")
