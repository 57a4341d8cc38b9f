"""Reading an input cell: a value, a range, an open range, a comma list of those, or `any`."""

import re

from refgen.problems import RuleError
from refgen.values.numbers import narrowed, open_ends
from refgen.values.ranges import Match, Span, exactly
from refgen.values.reading import hint, is_date, read, read_number, read_word
from refgen.values.runtime import Value
from refgen.values.types import Type

_BETWEEN = re.compile(r"\s*(?:\.\.\.?|…|\b(?:to|through|thru)\b|[-–—−‑~〜])\s*", re.IGNORECASE)
_OR = re.compile(r"(?:^|\s+)(?:or|and|&)\s+|\s*/\s*", re.IGNORECASE)
_PLAIN_RANGE = re.compile(r"([0-9]{1,9})[-–]([0-9]{1,9})")


def read_match(type: Type, text: str) -> Match:
    if text in type.words:
        return exactly(type.words[text])
    if text.lower() == "any":
        return Match(anything=True)
    if type.kind == "text":
        return Match(words=tuple(dict.fromkeys(str(part).strip() for part in text.split(","))))
    text = narrowed(text) if type.numeric else text
    if whole := _part(type, text):
        return whole
    if type.numeric and not type.die and re.search(r"\d,0\d\d", text):
        raise RuleError(f"'{text}' has a thousands mark. Write its numbers without one.")
    spans: list[Span] = []
    words: list[Value] = []
    for part in map(str.strip, text.split(",")):
        for match in _either(type, part):
            spans += match.spans
            words += match.words
    if type.kind == "number" and re.search(r"\d,\d", text) and _part(type, text.replace(",", ".")):
        raise RuleError(
            f"'{text}' may be a list or have a decimal comma. "
            "Use a decimal point, or put a space after the comma."
        )
    return Match(tuple(spans), tuple(dict.fromkeys(words)))


def _either(type: Type, text: str) -> list[Match]:
    """One value or range, or several as in `9 or 10` and `-2/-1`."""
    if whole := _part(type, text):
        return [whole]
    # A spreadsheet makes 4/3/2026 of a range, and that is no list.
    sides = [] if len(text) > 200 or is_date(text) else _OR.split(text)
    sides = sides[1:] if sides[1:] and not sides[0] and text[0] != "/" else sides
    matches = [_part(type, side) for side in sides if side != text]
    if matches and all(matches):
        return list(filter(None, matches))
    raise RuleError(
        f"'{text}' is not a value or range of this input, which takes "
        f"{type.described}.{hint(type, text)}"
    )


def _part(type: Type, text: str) -> Match | None:
    if type.numeric and (plain := _PLAIN_RANGE.fullmatch(text)) and not type.labels:
        return _range(type, text, _end(type, plain[1]), _end(type, plain[2]))
    if len(text) > 200:
        return None
    if type.kind == "integer" and _are_neighbours(text):
        return None
    # `4+` is four or more, even where the value 4 prints that way.
    if type.numeric and text[-1:] != "+" and (value := read_number(type, text)) is not None:
        return _numbers(type, text, Span(value, value))
    if (value := read_word(type, text)) is not None:
        return exactly(value)
    if type.kind in ("yes/no", "hex"):
        try:
            return exactly(read(type, text))
        except RuleError:
            return None
    for written, is_low, left_out in open_ends(text):
        if (end := _end(type, written)) is not None:
            span = (
                Span(end, None, low_open=left_out) if is_low else Span(None, end, False, left_out)
            )
            return _numbers(type, text, span) if type.numeric else _choices(type, span)
    for split in _BETWEEN.finditer(text, 1):
        # The dash that follows a separator is a minus, so each separator is tried alone.
        low, high = _end(type, text[: split.start()]), _end(type, text[split.end() :])
        if low is not None and high is not None:
            return _range(type, text, low, high)
    # Numbered lists end each number with a point.
    return _part(type, text[:-1]) if type.numeric and re.search(r"\d\.$", text) else None


def _are_neighbours(text: str) -> bool:
    """Where only whole numbers fit, `3/4` is 3 and 4."""
    found = re.fullmatch(r"([1-9]\d*)/(\d+)", text)
    return found is not None and int(found[2]) == int(found[1]) + 1


def _end(type: Type, text: str) -> Value:
    """One end of a range: a number, or the rank of a choice."""
    if type.numeric:
        return read_number(type, text.strip())
    return type.scale.ranks.get(read_word(type, text.strip()))


def _range(type: Type, text: str, low: Value, high: Value) -> Match:
    if type.die and not type.numeric:
        low, high = sorted((low, high))
    # Authors write a run of penalties as -1 to -3.
    if type.numeric and high < low <= 0:
        low, high = high, low
    if type.die and type.die.zero_is_top and high == 0 < low:
        high = type.die.top
    if low > high and type.die and type.die.percentile and text.startswith("00"):
        raise RuleError(
            f"On a d100 00 is 100, so '{text}' cannot start with it. "
            "For a table that runs from 00 to 99, make the die {faces: 0..99}."
        )
    if low > high:
        raise RuleError(f"The range '{text}' runs backwards. Write its lower end first.")
    span = Span(low, high)
    return _numbers(type, text, span) if type.numeric else _choices(type, span)


def _numbers(type: Type, text: str, span: Span) -> Match:
    if type.kind == "number":
        return Match((span,))
    if any(end is not None and end.denominator != 1 for end in span[:2]):
        raise RuleError(f"'{text}' has a fraction, but this input takes {type.described}.")
    return Match((span.whole(),))


def _choices(type: Type, ranks: Span) -> Match:
    held = (type.words[name] for name in type.choices if ranks.holds(type.scale.ranks[name]))
    return Match(words=tuple(held))
