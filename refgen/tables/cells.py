"""What stands around a cell's value, and what a spreadsheet does to it."""

import re
from collections.abc import Iterable
from contextlib import suppress

from refgen.problems import Fault, RuleError
from refgen.source.nodes import Text, text_at
from refgen.tables.written import Row, Spoilt
from refgen.values.cells import read_match
from refgen.values.ranges import Match
from refgen.values.types import Type

CITATION = re.compile(r"(?<!\\)\^([^\W\d]\w*(?:-\w+)*)\s*$")
DASHES = ("-", "–", "—")
BLANKS = ("", *DASHES)

_EMPHASIS = re.compile(r"(\*{1,3}|_{1,3})(?![\s*_])((?:(?!\1).)+)(?<!\s)\1")
_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}([.,])\d{3}(?!\d)")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
_LONE_ZERO = re.compile(r"(?<![^,/ ])0(?= ?[,/]|$)")


def unstressed(cell: str) -> str:
    """On one line, and without emphasis around the whole of it. Codes such as `2**` stay."""
    words = " ".join(cell.split()) if "\n" in cell else str(cell)
    while words.startswith(("*", "_")) and (found := _EMPHASIS.fullmatch(words)):
        words = found[2]
    return words


def bare_head(cell: str) -> str:
    """A header or input cell without its emphasis and the notes that it cites."""
    while "^" in cell and (found := CITATION.search(cell, max(0, len(cell) - 200))):
        cell = cell[: found.start()].rstrip()
    return unstressed(cell)


def input_match(type: Type, cell: str) -> Match | None:
    """What a cell holds, or None if it is no cell for an input of this type."""
    with suppress(RuleError):
        if (words := bare_head(cell)) not in BLANKS or words in type.words:
            return read_match(type, words)
    return None


def could_head(type: Type, cell: str) -> bool:
    """Whether a cell could head a column of a grid, even with a slip in it."""
    words = _DECIMAL_COMMA.sub(".", cell)
    return "{{" in cell or bool(input_match(type, words) or re.fullmatch(r"[\d, ]+", cell))


def with_tens(rows: list[Row], columns: Iterable[tuple[int, Type]]) -> list[Row]:
    """A d10 shows 0 for 10. That is what a 0 means in a column that has no other 10."""
    for at, type in columns:
        if type.die and type.die.zero_is_top:
            held = (input_match(type, row[at]) for row in rows)
            if not any(match and match.holds(10) for match in held):
                rows = [[*row[:at], _as_ten(row[at]), *row[at + 1 :]] for row in rows]
    return rows


def _as_ten(cell: Text) -> Text:
    words, zeros = _LONE_ZERO.subn("10", unstressed(cell))
    return text_at(words, cell.place) if zeros else cell


def refuse_spoilt(cell: Text) -> None:
    if isinstance(cell, Spoilt):
        raise Fault(cell.place, "cell", cell.fault)


def spreadsheet_number(cell: Text, type: Type, separator: str, is_input: bool) -> Text:
    """A cell of a CSV file, with a decimal comma made a point. One with two readings is refused."""
    if not (separator and type.numeric) or cell in type.words:
        return cell
    reaches_thousands = type.high is None or type.high >= 1000
    grouped = _GROUPED.search(cell)
    if grouped and reaches_thousands and (grouped[1] == "," or separator == ";"):
        message = (
            f"In '{cell}' the '{grouped[1]}' may mark thousands or decimals. "
            "Leave out a thousands mark, or write another number of decimals."
        )
        raise Fault(cell.place, "cell", message)
    if is_input and re.fullmatch(r"[-+−]?\d+,0+", cell):
        message = (
            f"'{cell}' may be a list or have a decimal comma. "
            "Leave out the decimals, or put a space after the comma."
        )
        raise Fault(cell.place, "cell", message)
    # In an input cell a comma also makes a list.
    if separator == "," or is_input or "," not in cell:
        return cell
    return text_at(_DECIMAL_COMMA.sub(".", cell), cell.place)
