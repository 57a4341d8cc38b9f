"""Reads printed words back as values. Nothing here is shared with the code that prints them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from refgen import limits
from refgen.values.hexes import Board
from refgen.values.numbers import Number
from refgen.values.runtime import Value, typed
from refgen.values.types import NUMBER, Type, spaced, titled
from refgen.verify.read.parts import folded

FIGURE = r"[-+]?(?:[0-9]+/[0-9]+|[0-9]*[¼½¾⅓⅔]|[0-9]+(?:\.[0-9]+)?)"
_FIGURE = re.compile(FIGURE)
_PERCENT = re.compile("[0-9]{1,3}%")
_ROUNDED = re.compile(r"[<>]?[0-9]+%|-?[0-9]+\.[0-9]+")


class Said(NamedTuple):
    """A value that some text must state. In `prose` the author writes the unit and the capital."""

    value: Value
    type: Type | None = None
    unit: bool = True
    prose: bool = False


class Rounded(NamedTuple):
    """A chance that is printed as a percentage, or else a mean."""

    value: Number
    percent: bool


# What a text must say, in order: fixed words and values.
Piece = str | Said | Rounded
Wording = Sequence[Piece]


@lru_cache(maxsize=8192)
def read_number(text: str) -> Number | None:
    """The number that folded text stands for."""
    if len(text) > 2 * limits.DIGITS + 2 or not _FIGURE.fullmatch(text):
        return None
    digits = text.lstrip("+-")
    if digits.isascii() and digits.isdigit():
        return int(text)
    if digits[-1] in "¼½¾⅓⅔":
        size = int(digits[:-1] or 0) + Fraction(unicodedata.numeric(digits[-1])).limit_denominator()
    elif re.search("/0+$", digits):
        return None
    else:
        size = Fraction(digits)
    size = -size if text[0] == "-" else size
    return size.numerator if size.denominator == 1 else size


def says(text: str, value: Value, type: Type | None, unit: bool = True) -> bool:
    """Whether a reader takes the text for this value, with its unit or without."""
    plain = folded(text)
    return len(plain) in _value_ends(plain, 0, Said(value, type, unit))


def reads(text: str, wording: Wording) -> bool:
    """Whether the text says all of this and nothing more."""
    plain = folded(text)
    if len(wording) == 1 and isinstance(wording[0], str):
        return plain == folded(wording[0])
    return len(plain) in ends(plain, 0, wording)


def says_percent(text: str, chance: Number) -> bool:
    """True to the nearest whole percent, and 0% or 100% only when exact."""
    plain, ways, total = folded(text), chance.numerator, chance.denominator
    if plain == "<1%":
        return 0 < 200 * ways < total
    if plain == ">99%":
        return 199 * total <= 200 * ways < 200 * total
    if not _PERCENT.fullmatch(plain):
        return False
    printed = int(plain[:-1])
    if printed in (0, 100):
        return 100 * ways == printed * total
    return (2 * printed - 1) * total <= 200 * ways < (2 * printed + 1) * total


def says_mean(text: str, mean: Number) -> bool:
    """True to two decimals, a half going away from zero."""
    plain = folded(text)
    if not re.fullmatch(r"-?[0-9]{1,400}\.[0-9]{2}", plain):
        return False
    printed, half = Fraction(plain), Fraction(1, 200)
    return printed * mean >= 0 and abs(printed) - half <= abs(Fraction(mean)) < abs(printed) + half


def described(wording: Wording) -> str:
    """What should have been printed, for a message."""
    return "".join(part if isinstance(part, str) else _described(part) for part in wording)


def _described(said: Said | Rounded) -> str:
    if isinstance(said, Rounded):
        return f"{float(said.value):.2%}" if said.percent else f"{float(said.value):.3f}"
    value, type = said.value, said.type or NUMBER
    if isinstance(value, tuple | dict | Board):
        return typed(value)
    if names := names_of(value, type):
        return names[-1 if said.prose else 0]
    return f"{'+' if type.signed and value > 0 else ''}{value}{type.suffix}{_unit(said, type)}"


def names_of(value: Value, type: Type) -> tuple[str, ...]:
    """The words that stand for a single value; none when it prints as a figure."""
    if value in type.legend_entries:
        return (str(value),)
    if label := type.labels.get(value) or type.also.get(value):
        return (label,)
    if isinstance(value, bool):
        return ("Yes", "yes") if value else ("No", "no")
    if not isinstance(value, str):
        return ()
    if type.kind in ("text", "hex"):
        return (str(value),)
    # Where `d` and `D` are both choices, a capital is no longer only a matter of style.
    capital = titled(value)
    if capital != value and capital in type.words:
        return (spaced(value),)
    return tuple(dict.fromkeys([capital, str(value), spaced(value)]))


def ends(text: str, start: int, wording: Wording) -> set[int]:
    """Each place in folded text where this wording, begun at `start`, may end."""
    places, gap = {start}, False
    for part in wording:
        if isinstance(part, str):
            gap = gap or part[:1].isspace()
            if not folded(part):
                continue
        places = {end for place in places for end in _part_ends(text, place, part, gap)}
        gap = isinstance(part, str) and part[-1].isspace()
        if not places:
            break
    return places


def _part_ends(text: str, start: int, part: Piece, gap: bool) -> Iterable[int]:
    if gap and text[start : start + 1] == " ":
        start += 1
    elif gap and re.fullmatch("[0-9]{2}", text[max(0, start - 1) : start + 1]):
        return ()
    if isinstance(part, Rounded):
        found, true = _ROUNDED.match(text, start), says_percent if part.percent else says_mean
        return [found.end()] if found and true(found[0], part.value) else []
    return (
        _word_ends(text, start, [part]) if isinstance(part, str) else _value_ends(text, start, part)
    )


def _word_ends(text: str, start: int, words: Iterable[str]) -> list[int]:
    return [start + len(word) for word in map(folded, words) if text.startswith(word, start)]


def _value_ends(text: str, start: int, said: Said) -> Iterable[int]:
    value, type = said.value, said.type or NUMBER
    if isinstance(value, tuple | dict | Board):
        return ends(text, start, list(_contents(said, type)))
    if names := names_of(value, type):
        return _word_ends(text, start, names)
    figures = _figure_ends(text, start, value, type.signed)
    if tail := type.suffix + _unit(said, type):
        return [end for after in figures for end in ends(text, after, [tail])]
    return figures


def _unit(said: Said, type: Type) -> str:
    wanted = said.unit and not said.prose
    return " " + type.unit[abs(said.value) != 1] if type.unit and wanted else ""


def _figure_ends(text: str, start: int, value: Number, signed: bool) -> Iterator[int]:
    found = _FIGURE.match(text, start)
    if not found or (value > 0 and (text[start] == "+") != signed):
        return
    # In "{{ a }}/{{ b }}" the figure stops short of what looks like one fraction.
    for end in range(found.end(), start, -1):
        if read_number(text[start:end]) == value:
            yield end


def _contents(said: Said, type: Type) -> Iterator[str | Said]:
    """A list, record or board, as the single values that it prints."""
    value = said.value
    if isinstance(value, Board):
        yield f"{value.columns} by {value.rows} hexes"
    elif isinstance(value, dict):
        for index, (name, item) in enumerate(value.items()):
            inner = type.fields.get(name)
            yield ", " * bool(index)
            if not (isinstance(item, str) or (inner and item in inner.labels)):
                yield f"{(inner and inner.label) or spaced(name)} "
            yield Said(item, inner, said.unit and not said.prose)
    elif not value:
        yield "" if said.prose else "None"
    else:
        nested = isinstance(value[0], dict | tuple) and not said.prose
        for index, item in enumerate(value):
            yield ("; " if nested else ", ") * bool(index)
            yield said._replace(value=item, type=type.item)
