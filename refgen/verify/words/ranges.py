"""Reads a printed input cell, such as "26–50" or "Woods, Town", as the values that it holds."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Self

from refgen.language.catalogue import Language
from refgen.values.numbers import Number
from refgen.values.ranges import Match, Span
from refgen.values.runtime import Value
from refgen.values.types import Type
from refgen.verify.read.text import CASED, as_read, folded
from refgen.verify.words.values import PARTED, figure_pattern, names_of, read_number


class RangeReader:
    """For one input. `texts` are the free texts or hexes that its table names."""

    def __init__(self, type: Type, language: Language, texts: Iterable[Value] = ()) -> None:
        self.type, self.language, self.any = type, language, folded(language.say("Any"))
        self.comma = language.between_numbers.strip() if type.numeric else ","
        own = (False, True) if type.kind == "yes/no" else ()
        self.names: dict[str, list[Value]] = {}
        for value in dict.fromkeys([*own, *type.words.values(), *type.labels, *texts]):
            for name in dict.fromkeys(map(folded, map(as_read, names_of(value, type, language)))):
                self.names.setdefault(name, []).append(value)
        self._labelled: dict[str, Number] = {
            name: value
            for name, (value, *_) in self.names.items()
            if not isinstance(value, str | bool)
        }
        self._spellings = _spellings(language, type.suffix, tuple(self._labelled), CASED.get())
        self.most_commas = max((name.count(self.comma) for name in self.names), default=0)

    def read(self, text: str) -> Match | None:
        """None when a reader could make nothing of it."""
        plain = folded(text)
        if plain == self.any and plain not in self.names:
            return Match(anything=True)
        if self.comma != "," and PARTED.search(text) and "," not in "".join(self.names):
            return None
        if self.comma not in plain:
            return self._part(plain)
        pieces = plain.split(self.comma)
        spans: list[Span] = []
        words: list[Value] = []
        start = 0
        while start < len(pieces):
            # A label may itself hold commas, so the longest reading is tried first.
            for end in range(min(len(pieces), start + self.most_commas + 1), start, -1):
                if part := self._part(self.comma.join(pieces[start:end])):
                    break
            else:
                return None
            spans += part.spans
            words += part.words
            start = end
        return Match(tuple(spans), tuple(words))

    def has_two_readings(self, text: str) -> bool:
        """Whether this label could also be taken for another value, or for any."""
        if not (values := self.names.get(plain := folded(text), [])):
            return False
        span = self._in_figures._span(plain) if self.type.numeric else None
        as_figures = span is not None and span != Span(values[0], values[0])
        return len(values) > 1 or as_figures or plain == self.any

    @cached_property
    def _in_figures(self) -> Self:
        return type(self)(replace(self.type, labels={}), self.language)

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
        for unit in map(folded, self.type.unit or ()):
            text = re.sub(rf"(?<=[\d+¼½¾⅓⅔]){re.escape(unit)}$", "", text)
        for pattern, low_open, high_open in self._spellings:
            if found := pattern.fullmatch(text):
                ends = {side: self._end(end) for side, end in found.groupdict().items()}
                low, high = ends.get("low", ends.get("only")), ends.get("high", ends.get("only"))
                return None if None in ends.values() else Span(low, high, low_open, high_open)
        return None

    def _end(self, text: str) -> Number | None:
        """A number that has a label is known to the player by that alone: an ace is A, not 1."""
        if text in self._labelled:
            return self._labelled[text]
        figure = read_number(text.removesuffix(folded(self.type.suffix)), self.language)
        return None if figure in self.type.labels else figure


@lru_cache(maxsize=64)
def _spellings(
    language: Language, suffix: str, labels: tuple[str, ...], _cased: object
) -> list[tuple[re.Pattern[str], bool, bool]]:
    """A pattern for each way to write a range, and whether it leaves out its low or high end."""
    say, low, high = language.say, "{low}", "{high}"
    above, below = say(">{low}", low=low), say("<{high}", high=high)
    # A single value comes first, since with the suffix "+" that is what "4+" is.
    forms = ["{only}", say("{low}–{high}", low=low, high=high), say("{low}+", low=low)]
    forms += [above, below, say("≤{high}", high=high), say("≥{low}", low=low), say("Any number")]
    forms += [say("{low} or more", low=low), say("{high} or less", high=high)]
    forms += [say("{low} to {high}", low=a, high=b) for a in (low, above) for b in (high, below)]
    figure = f"{figure_pattern(language).pattern}(?:{re.escape(folded(suffix))})?"
    end = "|".join([*map(re.escape, labels), figure])

    def pattern(form: str) -> str:
        plain = re.escape(folded(form))
        return re.sub(r"\\{(\w+)\\}", lambda side: f"(?P<{side[1]}>{end})", plain)

    return [(re.compile(pattern(form)), above in form, below in form) for form in forms]
