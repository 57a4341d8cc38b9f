"""`column` and `shift`: finding a column among ordered choices, and moving along them."""

from functools import lru_cache

from refgen.problems import RuleError
from refgen.values.numbers import Number, open_ends
from refgen.values.open_ends import as_number, numbers_in
from refgen.values.runtime import OpenEnd, Value, as_word, measure, number, quoted, whole
from refgen.values.types import INTEGER, NUMBER, Type


@lru_cache(maxsize=256)
def _columns(type: Type) -> list[tuple[Number, bool, bool]]:
    """Each choice's number, whether it takes all under that, and whether it leaves that out."""
    ends = (next(open_ends(name), (name, True, False)) for name in type.choices)
    return [(n, not low, out) for n, (_, low, out) in zip(type.numbers, ends, strict=True)]


def column(type: Type, value: Value, below: Value = None) -> Value:
    if measure(value) is None:
        value = number(value)
    elif str(value) in type.choices:
        return type.words[str(value)]
    else:
        value = as_number(value, INTEGER if _are_whole(type, value) else NUMBER)
    reached = _reached(type, value) or below
    if reached is None:
        raise RuleError(
            f"{value} is under the first column, {type.choices[0]}. Say what happens with below=."
        )
    if isinstance(value, OpenEnd) and value.falls:
        _refuse_a_span(type, value, _word(type, reached), below)
    return _word(type, reached)


def _are_whole(type: Type, band: str) -> bool:
    """Among bands of whole numbers, `>9` starts at 10. Among ratios, nothing lies next to 2:1."""
    if any(":" in word for word in (band, *type.choices)):
        return False
    return all(figure.denominator == 1 for figure in (number(band), *type.numbers))


def _reached(type: Type, value: Value) -> str | None:
    reached = None
    for name, (figure, from_below, left_out) in zip(type.choices, _columns(type), strict=True):
        if from_below and (value < figure if left_out else value <= figure):
            return name
        if value > figure if left_out and not from_below else value >= figure:
            reached = name
    return reached


def _refuse_a_span(type: Type, end: OpenEnd, highest: str, below: Value) -> None:
    low = numbers_in(end).low
    lowest = _reached(type, type.numbers[0] - 1 if low is None else low) or below
    lowest = _word(type, type.choices[0] if lowest is None else lowest)
    if lowest != highest:
        raise RuleError(
            f"'{end}' has no one column: its numbers run from '{lowest}' to '{highest}'. "
            "Split the band, or find the column from the number itself."
        )


def shift(
    type: Type, start: Value, places: Value, below: Value = None, above: Value = None
) -> Value:
    start = _word(type, start)
    if start in type.also:
        return start
    index = type.choices.index(start) + whole(places)
    if index < 0:
        return _word(type, type.choices[0] if below is None else below)
    if index >= len(type.choices):
        return _word(type, type.choices[-1] if above is None else above)
    return type.words[type.choices[index]]


def _word(type: Type, value: Value) -> Value:
    word = as_word(value)
    if isinstance(value, OpenEnd) and word not in type.words and not value.lean:
        word = str(value.figure)
    if word not in type.words:
        raise RuleError(f"{quoted(value)} is not {type.described}.")
    return type.words[word]
