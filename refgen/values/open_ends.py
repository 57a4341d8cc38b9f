"""A band or ratio with an open end, once it has been passed where a number is wanted.

A band stands for its lowest number, so `5-9` and `10+` become 5 and 10 there, and `>9` becomes 10
among whole numbers. `<5` and `≤4` have no lowest number. They stay open, so that a table can make
sure that every number in them has the same answer.
"""

from math import ceil, floor

from refgen.values.numbers import Number
from refgen.values.ranges import Span
from refgen.values.runtime import Choice, OpenEnd, Value, measure
from refgen.values.types import Type


def as_number(band: Value, type: Type) -> Number | OpenEnd | None:
    """What a choice counts as in a numeric type. None if it is no band or ratio."""
    figure = measure(band)
    if figure is None or not (band.falls or band.lean):
        return figure
    if type.kind == "number":
        return OpenEnd.of(band, figure, band.lean)
    if not band.falls:
        return _face(type, floor(figure) + 1, 1)
    highest = ceil(figure) - 1 if band.lean else floor(figure)
    return OpenEnd.of(band, _face(type, highest, -1), 0)


def _face(type: Type, start: int, step: int) -> int:
    """A d66 has no 20, so the highest roll under 21 is 16."""
    faces = type.die.ways if type.die else ()
    if not faces or not min(faces) < start < max(faces):
        return start
    while start not in faces:
        start += step
    return start


def numbers_in(end: OpenEnd) -> Span:
    """Those that must agree on an answer. For an end that rises, only the first of them count."""
    if not end.falls:
        return Span(end.figure, None, low_open=True)
    return Span(0 if _is_ratio(end) else None, end.figure, high_open=end.lean < 0)


def _is_ratio(word: Choice) -> bool:
    return ":" in word
