"""Reads a printed input cell, such as "26–50" or "Woods, Town", as the values that it holds."""

from __future__ import annotations

import re
from collections.abc import Iterable

from refgen.values.ranges import Match, Span
from refgen.values.runtime import Value
from refgen.values.types import Type
from refgen.verify.read.parts import folded
from refgen.verify.words.values import FIGURE, names_of, read_number


class RangeReader:
    """For one input. `texts` are the free texts or hexes that its table names."""

    def __init__(self, type: Type, texts: Iterable[Value] = ()) -> None:
        self.type = type
        own = (False, True) if type.kind == "yes/no" else ()
        self.names: dict[str, list[Value]] = {}
        for value in dict.fromkeys([*own, *type.words.values(), *type.labels, *texts]):
            for name in dict.fromkeys(map(folded, names_of(value, type))):
                self.names.setdefault(name, []).append(value)
        self.most_commas = max((name.count(",") for name in self.names), default=0)

    def read(self, text: str) -> Match | None:
        """None when a reader could make nothing of it."""
        plain = folded(text)
        if plain == "Any" and plain not in self.names:
            return Match(anything=True)
        pieces = plain.split(",")
        spans: list[Span] = []
        words: list[Value] = []
        start = 0
        while start < len(pieces):
            # A label may itself hold commas, so the longest reading is tried first.
            for end in range(min(len(pieces), start + self.most_commas + 1), start, -1):
                if part := self._part(",".join(pieces[start:end])):
                    break
            else:
                return None
            spans += part.spans
            words += part.words
            start = end
        return Match(tuple(spans), tuple(words))

    def has_two_readings(self, text: str) -> bool:
        """Whether this label could also be taken for another value, or for any."""
        values = self.names.get(plain := folded(text), [])
        span = self._span(plain) if values and self.type.numeric else None
        as_figures = span is not None and span != Span(values[0], values[0])
        return len(values) > 1 or as_figures or (bool(values) and plain == "Any")

    def _part(self, text: str) -> Match | None:
        if values := self.names.get(text):
            words = tuple(value for value in values if isinstance(value, str | bool))
            return Match(tuple(Span(v, v) for v in values if v not in words), words)
        span = self._span(text) if self.type.numeric else None
        if span is None:
            return None
        span = span.whole() if self.type.kind == "integer" else span
        backwards = span.low is not None and span.high is not None and span.low > span.high
        return None if backwards else Match((span,))

    def _span(self, text: str) -> Span | None:
        if text == "Anynumber":
            return Span(None, None)
        for unit in map(folded, self.type.unit or ()):
            text = (
                text.removesuffix(unit)
                if re.search(r"[\d+¼½¾⅓⅔]" + re.escape(unit) + "$", text)
                else text
            )
        figure = f"({FIGURE})(?:{re.escape(folded(self.type.suffix))})?"
        if found := re.fullmatch(f"([<>≤≥]?){figure}", text):
            sign, end = found[1], read_number(found[2])
            low, high = (None if sign in ("<", "≤") else end), (None if sign in (">", "≥") else end)
            return None if end is None else Span(low, high, sign == ">", sign == "<")
        if found := re.fullmatch(rf"({FIGURE})\+", text):
            end = read_number(found[1])
            return None if end is None else Span(end, None)
        if found := re.fullmatch(f"(>?){figure}(?:-|to)(<?){figure}", text):
            low, high = read_number(found[2]), read_number(found[4])
            if low is not None and high is not None:
                return Span(low, high, bool(found[1]), bool(found[3]))
        return None
