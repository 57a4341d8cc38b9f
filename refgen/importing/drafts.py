"""What `import` has made of a table, ready to be written."""

import keyword
import re
import unicodedata
from dataclasses import dataclass, field

from refgen.problems import Place
from refgen.values.dice import NOTATION

# A name that is cut short should not end in one of these.
_SMALL_WORDS = {"a", "an", "and", "by", "for", "in", "is", "of", "on", "or", "the", "to", "your"}


@dataclass
class DraftField:
    name: str
    # As it is written in YAML, or the choices.
    type: str | list[str]
    # What heads its column.
    header: str
    # More keys of its type, such as `label`.
    keys: dict[str, str] = field(default_factory=dict)
    # What stands over its header.
    group: str = ""
    # How many values a calculator would offer; 0 if it cannot.
    size: int = 0
    # Of an input in numbers: whether they are rolled, or are of anything else.
    is_roll: bool = False
    is_count: bool = False

    @property
    def told(self) -> str:
        """Its die, or else its name."""
        is_die = isinstance(self.type, str) and NOTATION.fullmatch(self.type)
        return str(self.type) if is_die else self.name


@dataclass
class Draft:
    """A rule, or with no outputs a table that is only printed."""

    title: str
    place: Place
    # Header first.
    lines: list[list[str]]
    # What it was read as, and what was guessed, for the author.
    summary: str
    guesses: list[str] = field(default_factory=list)
    inputs: list[DraftField] = field(default_factory=list)
    outputs: list[DraftField] = field(default_factory=list)
    key: str = "table"
    # More keys of the rule, such as `otherwise`.
    keys: dict[str, str] = field(default_factory=dict)
    above: list[str] = field(default_factory=list)
    below: list[str] = field(default_factory=list)
    # Some of its results are one cell over several columns.
    has_spans: bool = False
    name: str = ""


class Names:
    """Gives out names, each once."""

    def __init__(self, taken: set[str] | None = None) -> None:
        self._taken = {name.casefold() for name in taken or ()}
        self._last: dict[str, int] = {}

    def fresh(self, words: str, fallback: str, joint: str = "_") -> str:
        stem = name_for(words, fallback).replace("_", joint)
        name = stem
        while name.casefold() in self._taken:
            self._last[stem] = self._last.get(stem, 1) + 1
            name = f"{stem}{joint}{self._last[stem]}"
        self._taken.add(name.casefold())
        return name


def name_for(words: str, fallback: str) -> str:
    """The first few words, as a name that the format allows."""
    words = re.sub(r"(?<=\w)['’]", "", unicodedata.normalize("NFKC", words[:200]).lower())
    parts = "".join(mark if f"a{mark}".isidentifier() else " " for mark in words).split()
    kept = parts[:6]
    while parts[6:] and kept[1:] and kept[-1] in _SMALL_WORDS:
        kept.pop()
    name = "_".join(kept)[:50].strip("_")
    if not name[:1].isalpha() or name != name.lower():
        return f"{fallback}_{name}".strip("_") if name == name.lower() else fallback
    return f"{name}_" if keyword.iskeyword(name) or name in ("yes", "no", "true", "false") else name
