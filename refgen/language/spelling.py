"""Values and ranges in the players' words. Traces and cards use this; the verifier may not."""

import re
from collections.abc import Mapping
from fractions import Fraction
from math import floor

from refgen.language.catalogue import ENGLISH, Language, messages
from refgen.values.dice import Explosions
from refgen.values.hexes import Board
from refgen.values.numbers import Number
from refgen.values.ranges import Match, Span
from refgen.values.rich import strung
from refgen.values.runtime import Value
from refgen.values.types import NUMBER, Type, spaced, titled

_VULGAR = {Fraction(1, 2): "½", Fraction(1, 4): "¼", Fraction(3, 4): "¾"}
_VULGAR |= {Fraction(1, 3): "⅓", Fraction(2, 3): "⅔"}
# "1–5", "A–5" and "5–6+" read well. Signed numbers and longer labels need the word "to".
_END = r"(?:\d[\d.,/¼½¾⅓⅔]*|[^\W\d_¼½¾⅓⅔]{1,2})"
_TAKES_A_DASH = re.compile(rf"{_END}–{_END}\+?")
# Translators: {die} is such as "d6", and {throws} such as "8" or "2 or 3".
_STOPS = messages(
    "These odds stop an exploding {die} after {throws} throw.",
    "These odds stop an exploding {die} after {throws} throws.",
)
_STOPS_UNNAMED = messages(
    "These odds stop an exploding die after {throws} throw.",
    "These odds stop an exploding die after {throws} throws.",
)

_HOLDERS = (tuple, dict, Board)

BETWEEN_FACTS = "\N{NO-BREAK SPACE}· "


class Speller:
    def __init__(self, language: Language) -> None:
        self.language, self.say = language, language.say

    def number(self, number: Number, signed: bool = False) -> str:
        sign = "−" if number < 0 else "+" if signed and number > 0 else ""
        size = -number if number < 0 else number
        units, rest = size // 1, size % 1
        if not rest:
            return f"{sign}{units}"
        if rest in _VULGAR:
            return f"{sign}{units or ''}{_VULGAR[Fraction(rest)]}"
        if 1000 % rest.denominator == 0:
            return f"{sign}{units}{self.language.decimal_mark}{int(rest * 1000):03}".rstrip("0")
        return f"{sign}{size}"

    def value(self, value: Value, type: Type | None = None, unit: bool = True) -> str:
        """A value as it reads in a cell or an answer."""
        type = type or NUMBER
        if isinstance(value, _HOLDERS):
            return self._contents(value, type, unit)
        if value in type.legend_entries:
            return str(value)
        if label := type.labels.get(value) or type.also.get(value):
            return label
        if isinstance(value, bool):
            return self.say("Yes") if value else self.say("No")
        if isinstance(value, str):
            return _choice_words(value, type) if value in type.words else type.shown(value)
        figure = self.number(value, type.signed) + type.suffix
        return with_unit(figure, type, value) if unit else figure

    def _contents(self, value: Value, type: Type, unit: bool) -> str:
        if isinstance(value, Board):
            return self.say("{columns} by {rows} hexes", columns=value.columns, rows=value.rows)
        if isinstance(value, dict):
            return ", ".join(self._field(n, item, type.fields.get(n)) for n, item in value.items())
        between = "; " if value and isinstance(value[0], dict | tuple) else self._comma(value)
        words = strung(between, (self.value(item, type.item, unit) for item in value))
        # Translators: A list with nothing in it.
        return words or self.say("None")

    def _comma(self, values: tuple[Value, ...]) -> str:
        words_alone = all(isinstance(value, str | bool) for value in values)
        return ", " if words_alone else self.language.between_numbers

    def _field(self, name: str, value: Value, type: Type | None) -> str:
        words = self.value(value, type)
        if isinstance(value, str) or (type and value in type.labels):
            return words
        return f"{(type and type.label) or spaced(name)} {words}"

    def in_prose(self, value: Value, type: Type | None) -> str:
        """A value as it reads inside a sentence, where the author writes the unit."""
        if isinstance(value, tuple):
            return self._comma(value).join(self.in_prose(v, type and type.item) for v in value)
        labelled = type and not isinstance(value, dict) and value in (*type.labels, *type.also)
        if isinstance(value, bool) and not labelled:
            return self.say("yes") if value else self.say("no")
        if isinstance(value, str) and not labelled and not (type and type.numbers):
            return type.shown(value) if type and type.kind == "text" else spaced(value)
        return self.value(value, type, unit=False)

    def lead(self, name: str, value: Value, type: Type, words: str) -> str:
        """What stands before a value's `words` to say what it is, as in "Attack 12".

        It is "Terrain:" before "Woods", and nothing before "No river", which says so itself.
        """
        label = str(type.full_label(name))
        if f" {label.casefold()} " in f" {words.casefold()} ":
            return ""
        is_figure = type.numbers or (type.numeric and value not in (*type.labels, *type.also))
        return label if is_figure else self.language.label(label)

    def fact(self, name: str, value: Value, type: Type, words: str = "") -> str:
        """A value in the fewest words that still say what it is. A Yes is its label: "Night"."""
        if value is True and not type.labels:
            return str(type.full_label(name))
        words = words or self.value(value, type) or "–"
        return f"{self.lead(name, value, type, words)} {words}".lstrip()

    def facts(self, values: Mapping[str, Value], types: Mapping[str, Type]) -> str:
        return BETWEEN_FACTS.join(self.fact(name, v, types[name]) for name, v in values.items())

    def match(self, match: Match, type: Type) -> str:
        """An input cell, with true dashes and signs."""
        if match.anything:
            return self.say("Any")
        parts = [self._span(span, type) for span in match.spans]
        parts += [self.value(word, type) for word in match.words]
        return strung(self.language.between_numbers if type.numeric else ", ", parts)

    def _span(self, span: Span, type: Type) -> str:
        say, labels = self.say, type.labels
        if span.low is not None and span.low == span.high:
            return self.value(span.low, type, unit=False)
        low, high = (self._end(end, type) for end in span[:2])
        above = say(">{low}", low=low) if span.low_open else low
        below = say("<{high}", high=high) if span.high_open else high
        if not (low or high):
            return say("Any number")
        if not low and not span.high_open:
            is_word = span.high in labels
            return say("{high} or less", high=high) if is_word else say("≤{high}", high=high)
        if not high and not span.low_open:
            if span.low in labels:
                return say("{low} or more", low=low)
            # "4+" would be misread where it is also how the value 4 prints.
            is_plain = low[0].isdigit() and not type.suffix
            return say("{low}+", low=low) if is_plain else say("≥{low}", low=low)
        if not (low and high):
            return above or below
        if span.low_open or span.high_open:
            return say("{low} to {high}", low=above, high=below)
        low, high = (self.value(end, type, unit=False) for end in span[:2])
        if type.suffix or not _TAKES_A_DASH.fullmatch(f"{low}–{high}"):
            return say("{low} to {high}", low=low, high=high)
        return say("{low}–{high}", low=low, high=high)

    def _end(self, end: Number | None, type: Type) -> str:
        if end is None:
            return ""
        return self.value(end, type) if end in type.labels else self.number(end, type.signed)

    def percent(self, chance: Fraction) -> str:
        """Rounded half up, but never 0% or 100% unless that is exact."""
        percent = floor(chance * 100 + Fraction(1, 2))
        if percent == 0 and chance:
            return self.say("<{high}", high=self.say("{percent}%", percent=1))
        if percent == 100 and chance != 1:
            return self.say(">{low}", low=self.say("{percent}%", percent=99))
        return self.say("{percent}%", percent=percent)

    def mean(self, mean: Number) -> str:
        hundredths = floor(max(mean, -mean) * 100 + Fraction(1, 2))
        sign = "−" if mean < 0 and hundredths else ""
        return f"{sign}{hundredths // 100}{self.language.decimal_mark}{hundredths % 100:02}"

    def stops(self, explosions: Explosions) -> list[str]:
        """At the table an exploding die may go on for ever, so odds are those of a shorter one."""
        sentences = []
        for die, throws in explosions.items():
            parts = {"die": die, "throws": self.language.listed(map(str, throws), "or")}
            sentences.append(
                self.language.count(*(_STOPS if die else _STOPS_UNNAMED), throws[-1], **parts)
            )
        return sentences


# For messages to the author, which are English whatever the game's language.
english = Speller(ENGLISH)


def _choice_words(value: str, type: Type) -> str:
    is_band = bool(type.numbers) and not any(":" in name for name in type.choices)
    if is_band:
        return value.replace("-", "–")
    # Where `d` and `D` are both choices, a capital would make one of the other.
    return spaced(value) if titled(value) in type.words else titled(value)


def with_unit(figure: str, type: Type, number: Number) -> str:
    if not type.unit:
        return figure
    unit = type.unit_for(number)
    return figure + unit if unit in ("%", "°", '"', "″") else f"{figure} {unit}"


def ref_words(ref: str) -> str:
    return f"§{ref}" if ref[:1].isdigit() else ref
