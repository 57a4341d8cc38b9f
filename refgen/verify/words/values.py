"""Reads printed words back as values. Nothing here is shared with the code that prints them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from refgen import limits
from refgen.language.catalogue import Language
from refgen.values.dice import Explosions
from refgen.values.hexes import Board
from refgen.values.numbers import Number
from refgen.values.runtime import Value
from refgen.values.types import NUMBER, Type, spaced, titled
from refgen.verify.read.detailed import LEGENDS, DueDetail, together, with_detail
from refgen.verify.read.text import Mismatch, as_read, folded, quote

# Where the decimal mark is a comma, "1, 5" is two numbers, though it folds as one and a half does.
PARTED = re.compile(r"[0-9]\s*,\s+[0-9]")


class Said(NamedTuple):
    """A value that some text must state. In `prose` the author writes the unit and the capital."""

    value: Value
    type: Type | None = None
    unit: bool = True
    prose: bool = False
    # In its plain words, as a menu must have it.
    plain: bool = False
    detail: DueDetail = DueDetail()


# What a text must say, in order: fixed words and values.
Piece = str | Said
Wording = Sequence[Piece]


@lru_cache(maxsize=16)
def figure_pattern(language: Language) -> re.Pattern[str]:
    mark = re.escape(language.decimal_mark)
    return re.compile(f"[-+]?(?:[0-9]+/[0-9]+|[0-9]*[¼½¾⅓⅔]|[0-9]+(?:{mark}[0-9]+)?)")


@lru_cache(maxsize=8192)
def read_number(text: str, language: Language) -> Number | None:
    """The number that folded text stands for."""
    if len(text) > 2 * limits.DIGITS + 2 or not figure_pattern(language).fullmatch(text):
        return None
    digits = text.lstrip("+-")
    if digits.isascii() and digits.isdigit():
        return int(text)
    if digits[-1] in "¼½¾⅓⅔":
        size = int(digits[:-1] or 0) + Fraction(unicodedata.numeric(digits[-1])).limit_denominator()
    elif re.search("/0+$", digits):
        return None
    else:
        size = Fraction(digits.replace(language.decimal_mark, "."))
    size = -size if text[0] == "-" else size
    return size.numerator if size.denominator == 1 else size


def reads(text: str, wording: Wording, language: Language) -> bool:
    """Whether the text says all of this and nothing more."""
    plain = folded(text)
    parted = language.decimal_mark == "," and PARTED.findall(text)
    if parted and len(parted) > len(PARTED.findall(described(wording, language))):
        return False
    if len(wording) == 1:
        return len(plain) in _part_ends(plain, 0, wording[0], False, language)
    return len(plain) in _ends(plain, 0, wording, language)


def detailed(wording: Wording, detail: DueDetail) -> list[Piece]:
    """With this colour or link wherever it has none of its own."""
    return [
        with_detail(as_read(piece), detail)
        if isinstance(piece, str)
        else piece._replace(detail=piece.detail.within(detail))
        for piece in wording
    ]


def shade_of(value: Value, type: Type) -> DueDetail:
    """The ground that a value has in a cell or a legend."""
    if type.colours and value in type.colours:
        return DueDetail(ground=type.colours[value])
    return DueDetail(ground=LEGENDS * (isinstance(value, str) and value in type.legend_entries))


def plainly(wording: Wording) -> Wording:
    return [
        str(piece) if isinstance(piece, str) else piece._replace(plain=True) for piece in wording
    ]


def states(text: str, wording: Wording, language: Language) -> bool:
    """As `reads`, but the plain words will do: a menu or a released template shows no icons."""
    return reads(text, wording, language) or reads(text, plainly(wording), language)


def expect(text: str, wording: Wording, language: Language, what: str) -> None:
    if not states(text, wording, language):
        raise Mismatch(f"{what} is {quote(text)}, not {quote(described(wording, language))}.")


def chances_of(odds: Iterable[tuple[Value, Fraction]], name: str) -> dict[Value, Fraction]:
    found: dict[Value, Fraction] = {}
    for outputs, chance in odds:
        value = outputs[name]
        found[value] = found[value] + chance if value in found else chance
    return found


@lru_cache(maxsize=1024)
def percentage(chance: Number, language: Language, out_of: int = 1) -> str:
    """To the nearest whole percent, and 0% or 100% only when exact."""
    ways, total = chance.numerator, chance.denominator * out_of
    nearest = (200 * ways + total) // (2 * total)
    if nearest == 0 and ways:
        return language.say("<{high}", high=language.say("{percent}%", percent=1))
    if nearest == 100 and ways != total:
        return language.say(">{low}", low=language.say("{percent}%", percent=99))
    return language.say("{percent}%", percent=nearest)


def stopping(explosions: Explosions, language: Language) -> str:
    """What odds must say of the exploding dice behind them."""
    said = []
    for die, counts in explosions.items():
        throws = language.listed([str(count) for count in counts], "or")
        named = language.count(
            "These odds stop an exploding {die} after {throws} throw.",
            "These odds stop an exploding {die} after {throws} throws.",
            max(counts),
            die=die,
            throws=throws,
        )
        unnamed = language.count(
            "These odds stop an exploding die after {throws} throw.",
            "These odds stop an exploding die after {throws} throws.",
            max(counts),
            throws=throws,
        )
        said.append(named if die else unnamed)
    return " ".join(said)


def two_decimals(mean: Number, language: Language) -> str:
    """A half goes away from zero."""
    nearest = (200 * abs(mean.numerator) + mean.denominator) // (2 * mean.denominator)
    sign = "-" if nearest and mean < 0 else ""
    return f"{sign}{nearest // 100}{language.decimal_mark}{nearest % 100:02}"


def joined(wordings: Iterable[Wording], between: str) -> list[Piece]:
    return [piece for wording in wordings for piece in (between, *wording)][1:]


def cited(ref: str) -> str:
    """A section number as it follows some words."""
    return f" §{ref}" if ref[:1].isdigit() else ref and f" {ref}"


def named(values: Mapping[str, Value], types: Mapping[str, Type], language: Language) -> Wording:
    return joined(
        (_fact(name, Said(v, types[name]), language) for name, v in values.items()), " · "
    )


def _fact(name: str, said: Said, language: Language) -> Wording:
    """A label may go only where the value's own words repeat it. Alone, it means Yes."""
    value, type = said.value, said.type or NUMBER
    label = str(type.full_label(name))
    if value is True and not type.labels:
        return [label]
    own: Wording = ["–" if value == "" else said]
    words = names_of(value, type, language) if isinstance(value, str | int) else ()
    shown = str(words[0]) if words else described(own, language)
    if re.search(f"(^| ){re.escape(label.casefold())}( |$)", shown.casefold()):
        return own
    needs_colon = not type.numbers and (words or not type.numeric)
    return [language.label(label) if needs_colon else label, " ", *own]


def described(wording: Wording, language: Language) -> str:
    """What should have been printed, with its details."""
    return together(
        as_read(p) if isinstance(p, str) else with_detail(_described(p, language), p.detail)
        for p in wording
    )


def _described(said: Said, language: Language) -> str:
    value, type = said.value, said.type or NUMBER
    if isinstance(value, tuple | dict | Board):
        return described(_contents(said, type, language), language)
    if names := names_of(value, type, language):
        return str(names[-1]) if said.prose else (str if said.plain else as_read)(names[0])
    return f"{'+' if type.signed and value > 0 else ''}{value}{type.suffix}{_unit(said, type)}"


def names_of(value: Value, type: Type, language: Language) -> tuple[str, ...]:
    """The words that stand for a single value; none when it prints as a figure."""
    if value in type.legend_entries:
        return (str(value),)
    if own := type.labels.get(value) or type.also.get(value):
        return (own,)
    if isinstance(value, bool):
        say = language.say
        return (say("Yes"), say("yes")) if value else (say("No"), say("no"))
    if not isinstance(value, str):
        return ()
    if type.kind in ("text", "hex"):
        return (type.shown(value),)
    # Where `d` and `D` are both choices, a capital is no longer only a matter of style.
    capital = titled(value)
    if capital != value and capital in type.words:
        return (spaced(value),)
    return tuple(dict.fromkeys([capital, str(value), spaced(value)]))


def _ends(text: str, start: int, wording: Wording, language: Language) -> set[int]:
    """Each place in folded text where this wording, begun at `start`, may end."""
    places, gap = {start}, False
    for part in wording:
        if isinstance(part, str):
            gap = gap or part[:1].isspace()
            if not folded(part):
                continue
        places = {end for place in places for end in _part_ends(text, place, part, gap, language)}
        gap = isinstance(part, str) and part[-1].isspace()
        if not places:
            break
    return places


def _part_ends(text: str, start: int, part: Piece, gap: bool, language: Language) -> Iterable[int]:
    if gap and text[start : start + 1] == " ":
        start += 1
    elif gap and re.fullmatch("[0-9]{2}", text[max(0, start - 1) : start + 1]):
        return ()
    if isinstance(part, str):
        return [start + len(word)] if text.startswith(word := folded(as_read(part)), start) else ()
    value, type = part.value, part.type or NUMBER
    if isinstance(value, tuple | dict | Board):
        return _ends(text, start, _contents(part, type, language), language)
    if names := names_of(value, type, language):
        # Inside a sentence a value is only words.
        words = map(folded, map(str if part.plain or part.prose else as_read, names))
        return [start + len(word) for word in words if text.startswith(word, start)]
    found = figure_pattern(language).match(text, start)
    if not found or (value > 0 and (text[start] == "+") != type.signed):
        return ()
    # In "{{ a }}/{{ b }}" the figure stops short of what looks like one fraction.
    stops = range(found.end(), start, -1)
    figures = [end for end in stops if read_number(text[start:end], language) == value]
    if tail := type.suffix + _unit(part, type):
        return [end for after in figures for end in _ends(text, after, [tail], language)]
    return figures


def _unit(said: Said, type: Type) -> str:
    wanted = said.unit and not said.prose
    return " " + type.unit_for(said.value) if type.unit and wanted else ""


def _contents(said: Said, type: Type, language: Language) -> Wording:
    """A list, record or board, as the single values that it prints."""
    value = said.value
    if isinstance(value, Board):
        return [language.say("{columns} by {rows} hexes", columns=value.columns, rows=value.rows)]
    if isinstance(value, dict):
        return joined((_field(said, name, type.fields.get(name)) for name in value), ", ")
    if not value:
        return ["" if said.prose else language.say("None")]
    between = ", " if all(isinstance(v, str | bool) for v in value) else language.between_numbers
    nested = isinstance(value[0], dict | tuple) and not said.prose
    items = ([said._replace(value=item, type=type.item)] for item in value)
    return joined(items, "; " if nested else between)


def _field(record: Said, name: str, type: Type | None) -> Wording:
    """A figure needs its field's name, and a word speaks for itself."""
    said = Said(record.value[name], type, record.unit and not record.prose, plain=True)
    if isinstance(said.value, str) or (type and said.value in type.labels):
        return [said]
    return [f"{(type and type.label) or spaced(name)} ", said]
