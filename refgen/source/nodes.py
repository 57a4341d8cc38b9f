"""Text, lists and mappings that remember where they were written."""

from __future__ import annotations

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from refgen.problems import Place

# Text, Items or Mapping. `shapes.conform` settles which, so readers need not ask again.
Node = Any


class Text(str):
    """A scalar exactly as written."""

    place: Place
    # True when each line of the text is one line of the file, as under `|`.
    line_for_line = False
    # How far right of the other lines the first one starts, in a part of such a text.
    _inset = 0

    @cached_property
    def _line_starts(self) -> list[int]:
        return [-self._inset, *(found.end() for found in re.finditer("\n", self))]

    def place_at(self, offset: int) -> Place:
        file, line, column = self.place
        if self.line_for_line:
            down = bisect(self._line_starts, offset) - 1
            return Place(file, line + down, column - self._inset + offset - self._line_starts[down])
        if column + offset <= len(self.place.excerpt):
            return Place(file, line, column + offset)
        # The scalar was folded over several lines: look for the word itself.
        word = "".join(self[offset : offset + 40].split()[:1])
        for number, source in enumerate(file.lines[line : line + 50], line + 1):
            if word and word in source:
                return Place(file, number, source.index(word) + 1)
        return self.place

    def part(self, start: int, end: int | None = None) -> Text:
        """A stretch of the text without the space around it, still located."""
        stretch = self[start:end]
        words = stretch.lstrip()
        part = text_at(words.rstrip(), self.place_at(start + len(stretch) - len(words)))
        if self.line_for_line and "\n" in part:
            part.line_for_line = True
            part._inset = part.place.column - self.place.column + self._inset
        return part

    def lines(self) -> list[Text]:
        if not self.line_for_line:
            return [text_at(line, self.place) for line in self.split("\n")]
        file, first, column = self.place
        return [
            text_at(line, Place(file, number, column))
            for number, line in enumerate(self.split("\n"), first)
        ]


def text_at(words: str, place: Place) -> Text:
    text = Text(words)
    text.place = place
    return text


class Items(list[Node]):
    def __init__(self, place: Place, items: Iterable[Node] = ()) -> None:
        super().__init__(items)
        self.place = place


class Mapping(dict[Any, Node]):
    """Keys are `Text`, so a message can point at one."""

    def __init__(self, place: Place, entries: Iterable[Node] = (), damaged: bool = False) -> None:
        super().__init__(entries)
        self.place = place
        # Set when an entry was dropped and reported, so that its absence is not reported too.
        self.damaged = damaged

    def key(self, name: str) -> Text:
        found: Text = next(key for key in self if key == name)
        return found


def texts_in(node: Node) -> Iterator[Text]:
    """Every scalar and key, however deep."""
    if isinstance(node, Text):
        yield node
    else:
        for inner in [*node, *node.values()] if isinstance(node, dict) else node or ():
            yield from texts_in(inner)


def plain(node: Node) -> Any:
    """The same data without places."""
    if isinstance(node, dict):
        return {str(key): plain(value) for key, value in node.items()}
    return [plain(item) for item in node] if isinstance(node, list) else str(node)
