"""Reads the numbers in a declaration: a range, a ratio or a band."""

import re
from fractions import Fraction

from refgen.problems import Fault
from refgen.source.nodes import Text
from refgen.values.numbers import NUMBER, Number, open_ends, parse_number, tidy
from refgen.values.ranges import Span

_RANGE = re.compile(rf"({NUMBER})?\s*\.\.\s*({NUMBER})?")
_RATIO = rf"({NUMBER}) ?[-:–] ?({NUMBER})"
_BAND = rf"({NUMBER})(?: ?(?:[-–—]|\.\.|to) ?{NUMBER})?"


def read_span(text: Text) -> Span | None:
    """`-3..3`, `0..` or `..5`; None when the text is not of that form."""
    found = _RANGE.fullmatch(text)
    if not found or text == "..":
        return None
    low, high = (parse_number(end) if end else None for end in found.groups())
    if [low, high].count(None) != found.groups().count(None):  # such as 1/0
        return None
    if low is not None and high is not None and low > high:
        raise Fault(text.place, "type", f"The range {text} runs backwards.")
    return Span(low, high)


def _closed(text: str) -> str:
    """A ratio or band without the mark of an open end."""
    return next((end for end, _, _ in open_ends(text[:200])), text[:200])


def read_ratio(text: Text) -> Number:
    found = re.fullmatch(_RATIO, _closed(text))
    top, bottom = map(parse_number, found.groups()) if found else (None, None)
    if top is None or not bottom:
        raise Fault(text.place, "type", f"'{text}' is not a ratio such as 3:1, 3-2, <1:2 or 6:1+.")
    return tidy(Fraction(top) / bottom)


def read_band(text: Text) -> Number:
    found = re.fullmatch(_BAND, _closed(text))
    if not found or (lowest := parse_number(found[1])) is None:
        raise Fault(text.place, "type", f"'{text}' is not a band such as 4, 6-8, <1 or 9+.")
    return lowest
