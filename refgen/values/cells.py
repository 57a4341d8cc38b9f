"""Reading an input cell: a value, a range, an open range, a comma list of those, or `any`."""

import re
from collections.abc import Iterator

from refgen.problems import RuleError
from refgen.values.numbers import narrowed
from refgen.values.ranges import Match, Span, exactly
from refgen.values.reading import hint, read, read_number, read_word
from refgen.values.runtime import Value
from refgen.values.types import Type

_BETWEEN = re.compile(r"\s*(?:\.\.\.?|…|\bto\b|[-–—−‑~〜])\s*", re.IGNORECASE)
_PLAIN_RANGE = re.compile(r"([0-9]{1,9})[-–]([0-9]{1,9})")
# Each open form: its pattern, whether the value is the low end, and whether it is left out.
_OPEN = [
    (re.compile(pattern, re.IGNORECASE), is_low, left_out)
    for pattern, is_low, left_out in [
        (r"(?:≥|>=)\s*(.+)", True, False),
        (r"(?:≤|<=)\s*(.+)", False, False),
        (r">\s*(.+)", True, True),
        (r"<\s*(.+)", False, True),
        (r"(.+?)\s*(?:\+|\.\.| or (?:more|higher|above))", True, False),
        (r"(.+) or (?:less|fewer|lower|below)", False, False),
        (r"\.\.(.+)", False, False),
    ]
]


def open_ends(text: str) -> Iterator[tuple[str, bool, bool]]:
    """Each reading of an open range: its one end, if that is the low end, and if it is left out."""
    for pattern, is_low, left_out in _OPEN:
        if found := pattern.fullmatch(text):
            yield found[1], is_low, left_out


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
    for part in text.split(","):
        if not (match := _part(type, part.strip())):
            raise RuleError(
                f"'{part.strip()}' is not a value or range of this input, which takes "
                f"{type.described}.{hint(type, part.strip())}"
            )
        spans += match.spans
        words += match.words
    if type.kind == "number" and re.search(r"\d,\d", text) and _part(type, text.replace(",", ".")):
        raise RuleError(
            f"'{text}' may be a list or have a decimal comma. "
            "Use a decimal point, or put a space after the comma."
        )
    return Match(tuple(spans), tuple(dict.fromkeys(words)))


def _part(type: Type, text: str) -> Match | None:
    if type.numeric and (plain := _PLAIN_RANGE.fullmatch(text)) and not type.labels:
        return _range(type, text, _end(type, plain[1]), _end(type, plain[2]))
    if len(text) > 200:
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
    return None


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
