"""Values and ranges in the players' words. Traces and cards use this; the verifier may not."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from math import floor

from refgen.values.hexes import Board
from refgen.values.numbers import Number
from refgen.values.ranges import Match, Span
from refgen.values.runtime import Value
from refgen.values.types import NUMBER, Type, spaced, titled

_VULGAR = {Fraction(1, 2): "½", Fraction(1, 4): "¼", Fraction(3, 4): "¾"}
_VULGAR |= {Fraction(1, 3): "⅓", Fraction(2, 3): "⅔"}


def number_words(number: Number, signed: bool = False) -> str:
    sign = "−" if number < 0 else "+" if signed and number > 0 else ""
    size = max(number, -number)
    units, rest = floor(size), size % 1
    if not rest:
        return f"{sign}{units}"
    if rest in _VULGAR:
        return f"{sign}{units or ''}{_VULGAR[Fraction(rest)]}"
    if 1000 % rest.denominator == 0:
        return f"{sign}{units}.{int(rest * 1000):03}".rstrip("0")
    return f"{sign}{size}"


def value_words(value: Value, type: Type | None = None, unit: bool = True) -> str:
    """A value as it reads in a cell or an answer."""
    type = type or NUMBER
    if isinstance(value, tuple):
        between = "; " if value and isinstance(value[0], dict | tuple) else ", "
        return between.join(value_words(item, type.item, unit) for item in value) or "None"
    if isinstance(value, dict):
        fields = ((name, item, type.fields.get(name)) for name, item in value.items())
        return ", ".join(_field_words(*field) for field in fields)
    if isinstance(value, Board):
        return f"{value.columns} by {value.rows} hexes"
    if value in type.legend_entries:
        return str(value)
    if label := type.labels.get(value) or type.also.get(value):
        return label
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, str):
        return _choice_words(value, type) if value in type.words else str(value)
    figure = number_words(value, type.signed) + type.suffix
    return with_unit(figure, type, abs(value) == 1) if unit else figure


def _choice_words(value: str, type: Type) -> str:
    is_band = bool(type.numbers) and not any(":" in name for name in type.choices)
    if is_band:
        return value.replace("-", "–")
    # Where `d` and `D` are both choices, a capital would make one of the other.
    return spaced(value) if titled(value) in type.words else titled(value)


def _field_words(name: str, value: Value, type: Type | None) -> str:
    words = value_words(value, type)
    if isinstance(value, str) or (type and value in type.labels):
        return words
    return f"{(type and type.label) or spaced(name)} {words}"


def with_unit(figure: str, type: Type, one: bool) -> str:
    if not type.unit:
        return figure
    unit = type.unit[0 if one else 1]
    return figure + unit if unit in ("%", "°", '"', "″") else f"{figure} {unit}"


def prose_words(value: Value, type: Type | None) -> str:
    """A value as it reads inside a sentence, where the author writes the unit."""
    if isinstance(value, tuple):
        return ", ".join(prose_words(item, type.item if type else None) for item in value)
    labelled = type and not isinstance(value, dict) and (value in type.labels or value in type.also)
    if isinstance(value, bool) and not labelled:
        return "yes" if value else "no"
    if isinstance(value, str) and not labelled and not (type and type.numbers):
        return str(value) if type and type.kind == "text" else spaced(value)
    return value_words(value, type, unit=False)


def named_words(values: Mapping[str, Value], types: Mapping[str, Type]) -> str:
    """Several values, each after its label."""
    return "; ".join(
        f"{field_label(name, types[name])}: {value_words(value, types[name])}"
        for name, value in values.items()
    )


def field_label(name: str, type: Type) -> str:
    return f"{type.group}, {type.label_for(name)}" if type.group else type.label_for(name)


def match_words(match: Match, type: Type) -> str:
    """An input cell, with true dashes and signs."""
    if match.anything:
        return "Any"
    parts = [_span_words(span, type) for span in match.spans]
    return ", ".join(parts + [value_words(word, type) for word in match.words])


def _span_words(span: Span, type: Type) -> str:
    low, high = (None if end is None else number_words(end, type.signed) for end in span[:2])
    if low is None:
        return "Any number" if high is None else f"{'<' if span.high_open else '≤'}{high}"
    if high is None:
        if span.low_open:
            return f">{low}"
        # "4+" would be misread where it is also how the value 4 prints.
        return f"≥{low}" if type.suffix or not low[0].isdigit() else f"{low}+"
    if span.low == span.high:
        return value_words(span.low, type, unit=False)
    if span.low_open or span.high_open:
        return f"{'>' * span.low_open}{low} to {'<' * span.high_open}{high}"
    if type.suffix or not (low[0].isdigit() and high[0].isdigit()):
        return f"{low}{type.suffix} to {high}{type.suffix}"
    return f"{low}–{high}"


def percent_words(chance: Fraction) -> str:
    """Rounded half up, but never 0% or 100% unless that is exact."""
    percent = floor(chance * 100 + Fraction(1, 2))
    if percent == 0 and chance:
        return "<1%"
    return ">99%" if percent == 100 and chance != 1 else f"{percent}%"


def mean_words(mean: Number) -> str:
    hundredths = floor(max(mean, -mean) * 100 + Fraction(1, 2))
    return f"{'−' if mean < 0 and hundredths else ''}{hundredths // 100}.{hundredths % 100:02}"


def ref_words(ref: str) -> str:
    return f"§{ref}" if ref[:1].isdigit() else ref
