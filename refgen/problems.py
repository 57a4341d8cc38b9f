"""What can go wrong, where it is, and how it is told to an author."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Literal, NamedTuple

Severity = Literal["error", "warning"]


@dataclass(frozen=True, eq=False)
class SourceFile:
    """A file's name and lines, kept so that a problem can quote them."""

    name: str
    lines: list[str] = field(default_factory=list, repr=False)


class Place(NamedTuple):
    """A position in a file, counted from 1."""

    file: SourceFile
    line: int = 1
    column: int = 1

    def __str__(self) -> str:
        return f"{self.file.name}:{self.line}:{self.column}"

    @property
    def excerpt(self) -> str:
        lines = self.file.lines
        return lines[self.line - 1] if 0 < self.line <= len(lines) else ""


def whole_file(name: object) -> Place:
    """The place of a problem that has no line of its own."""
    return Place(SourceFile(str(name)))


@dataclass(frozen=True)
class Problem:
    """One fault in the content or the output."""

    severity: Severity
    code: str
    file: str
    line: int
    column: int
    message: str
    excerpt: str = ""

    def __str__(self) -> str:
        head = f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.message}"
        head += f" [{self.code}]"
        if not self.excerpt.strip():
            return head
        start = max(0, self.column - 80)
        quoted = self.excerpt[start : start + 160].replace("\t", " ")
        return f"{head}\n    {quoted}\n    {' ' * (self.column - 1 - start)}^"


class ContentError(Exception):
    """The content cannot be loaded. `problems` holds every fault that was found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class RuleError(Exception):
    """A rule refuses its inputs, or cannot give an answer for them."""

    # Where in the content it went wrong, when that is known.
    _place: Place | None = None


class LimitError(RuleError):
    """The job is past one of the stated limits."""


def located(error: RuleError, place: Place | None) -> RuleError:
    """Give an error a place, unless it has a more exact one already."""
    error._place = error._place or place
    return error


def place_of(error: RuleError, fallback: Place) -> Place:
    return error._place or fallback


class Fault(Exception):
    """Abandons the definition being read; `Problems` records it and reading goes on."""

    def __init__(self, place: Place, code: str, message: str) -> None:
        super().__init__(message)
        self.place, self.code, self.message = place, code, message


class AlreadyReported(Exception):
    """Abandons a definition that depends on a broken one, without a second message."""


class Problems:
    """Collects problems. As a context manager it records a fault and carries on."""

    def __init__(self) -> None:
        self._found: dict[Problem, None] = {}
        self.error_count = 0

    def __iter__(self) -> Iterator[Problem]:
        return iter(sorted(self._found, key=lambda p: (p.file, p.line, p.column)))

    def extend(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            self._found[problem] = None
            self.error_count += problem.severity == "error"

    def report(self, severity: Severity, place: Place, code: str, message: str) -> None:
        file, line, column = place
        self.extend([Problem(severity, code, file.name, line, column, message, place.excerpt)])

    def error(self, place: Place, code: str, message: str) -> None:
        self.report("error", place, code, message)

    def warn(self, place: Place, code: str, message: str) -> None:
        self.report("warning", place, code, message)

    def raise_errors(self) -> None:
        if self.error_count:
            raise ContentError(self)

    @contextmanager
    def gathering(self) -> Iterator[None]:
        """Like `with problems`, but it also records all that a ContentError holds."""
        try:
            with self:
                yield
        except ContentError as error:
            self.extend(error.problems)

    def __enter__(self) -> None:
        return None

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, Fault):
            self.error(error.place, error.code, error.message)
        return isinstance(error, Fault | AlreadyReported)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence that suggests the nearest known word, or nothing."""
    by_folded = {name.casefold(): name for name in known}
    folded, names = word.casefold()[:80], list(by_folded)
    if len(names) > 100:
        # Comparing is slow, and one slip leaves either the start or the end of a word right.
        backwards = _alike(folded[::-1], [name[::-1] for name in names])
        names = _alike(folded, names) + [name[::-1] for name in backwards]
    close = get_close_matches(folded, names, n=1)
    return f" Did you mean '{by_folded[close[0]]}'?" if close else ""


def _alike(word: str, names: list[str]) -> list[str]:
    """The names that stand around a word in alphabetical order."""
    names = sorted(names)
    at = bisect(names, word)
    return names[max(0, at - 25) : at + 25]


def listed(words: Iterable[object], last: str = "and", most: int = 12) -> str:
    """Words joined as a sentence joins them, cut short when there are many."""
    every = [str(word) for word in words]
    if len(every) > most:
        return f"{', '.join(every[:most])} {last} {len(every) - most} more"
    return f"{', '.join(every[:-1])} {last} {every[-1]}" if every[1:] else "".join(every)


def counted(number: int, noun: str) -> str:
    """The plural falls on the word before a preposition: "2 lines of text"."""
    if number != 1:
        head, *rest = re.split("(?= (?:of|in|to) )", noun)
        noun = re.sub("(?<![aeiou])y$", "ie", head) + "s" + "".join(rest)
    return f"{number:,} {noun}"
