"""Fitting a value to its type, whether it was typed by a person or worked out by a rule."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Literal

from refgen import limits
from refgen.problems import LimitError, RuleError, did_you_mean, listed, located
from refgen.values import hexes
from refgen.values.hexes import Board
from refgen.values.numbers import parse_number, tidy
from refgen.values.open_ends import as_number
from refgen.values.rich import original
from refgen.values.runtime import OpenEnd, Record, Value, quoted
from refgen.values.types import INTEGER, Tag, Type, folded

_Purpose = Literal["read", "accept", "pass on"]
_TRUTHS = {"yes": True, "true": True, "no": False, "false": False}
_MONTH = "(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*"
_DATE = (
    rf"(?i)\d+[-/. ]+{_MONTH}.*|{_MONTH}[-/. ]+\d+.*|\d+([-/.])\d+\1\d+(?:[ T][\d:]+)?"
    r"|\d\d?[-/.] ?[^\W\d]{3,5}\.?|\d+[月월] ?\d+[日일]"  # months in other languages
)
_TIME = re.compile(r"\d+:\d\d(?::\d\d)?(?: ?[AP]M)?")


def read(type: Type, raw: Value) -> Value:
    """A value from outside: text from a file or the command line, or a Python object."""
    try:
        return _fit(type, raw, "read")
    except RuleError as error:
        raise located(error, getattr(raw, "place", None)) from None


def accept(type: Type, value: Value) -> Value:
    """A value that a rule worked out. Text is never taken for a number here."""
    return _fit(type, value, "accept")


def pass_on(type: Type, value: Value) -> Value:
    """The same for an input of another rule, where an open band such as `<5` stays open."""
    return _fit(type, value, "pass on")


def _fit(type: Type, raw: Value, purpose: _Purpose) -> Value:
    outside = purpose == "read"
    if isinstance(raw, OpenEnd) and not type.numeric:
        value = type.words.get(str(raw)) or _pass_number(type, raw.figure, outside)
    elif isinstance(raw, str):
        if raw in type.words:
            return type.words[raw]
        value = _parse(type, raw) if outside else _pass_text(type, raw)
    elif isinstance(raw, bool):
        value = _pass_truth(type, raw, outside)
    elif isinstance(raw, int | Fraction):
        value = _pass_number(type, tidy(raw), outside)
    elif isinstance(raw, float):
        raise RuleError(f"{raw} is a float, which is not exact. Pass an int, a Fraction or text.")
    else:
        value = _compound(type, raw, purpose)
    if value is None or (type.numeric and not _within(type, value)):
        raise RuleError(
            f"{quoted(raw)} is not allowed: it takes {type.described}.{hint(type, raw)}"
        )
    return value.figure if isinstance(value, OpenEnd) and purpose == "accept" else value


def _within(type: Type, value: Value) -> bool:
    if isinstance(value, OpenEnd):
        value = value if value.lean else value.figure
    elif isinstance(value, str):
        return True
    if type.die:
        return value in type.die.ways
    return (
        (type.kind == "number" or isinstance(value, int))
        and (type.low is None or value >= type.low)
        and (type.high is None or value <= type.high)
    )


def _pass_truth(type: Type, truth: bool, outside: bool) -> Value:
    if type.kind == "yes/no":
        return truth
    return None if outside else _pass_number(type, int(truth), outside)


def _pass_number(type: Type, value: Value, outside: bool) -> Value:
    if type.numeric:
        return value
    if type.kind == "yes/no":
        return bool(value) if value in (0, 1) and not outside else None
    return type.words.get(str(value))


def _pass_text(type: Type, text: str) -> Value:
    if type.numeric:
        return as_number(text, type)
    if type.kind == "hex":
        return str(text) if text == hexes.OFF or hexes.HEX_NAME.fullmatch(text) else None
    return str(text) if type.kind == "text" else None


def _parse(type: Type, raw: str) -> Value:
    text = raw.strip()
    if type.kind == "text":
        return str(raw)
    if type.numeric and (value := read_number(type, text)) is not None:
        return value
    if type.kind == "yes/no" and text.lower() in _TRUTHS:
        return _TRUTHS[text.lower()]
    if type.kind == "hex" and (hexes.HEX_NAME.fullmatch(text.upper()) or text == hexes.OFF):
        return text if text == hexes.OFF else text.upper()
    return read_word(type, text)


def read_number(type: Type, text: str) -> Value:
    if (suffix := original(type.suffix)) and text.endswith(suffix):
        text = text.removesuffix(suffix).strip()
    if text == "00" and type.die and type.die.percentile:
        return 100
    return parse_number(text)


def read_word(type: Type, text: str) -> Value:
    """The one value that has this spelling or label, in any letter case."""
    if text in type.words:
        return type.words[text]
    if (value := type.meanings.get(folded(text))) is not None:
        return value
    # A spreadsheet writes the choice 12 as 12.0.
    whole = re.fullmatch(r"(.+)\.0+", text)
    return type.words.get(whole[1]) if whole else None


def is_date(text: str) -> bool:
    """Whether a spreadsheet may have made it of a range. 1/2/3 is more likely three numbers."""
    if found := re.fullmatch(r"(\d+)/(\d+)/(\d+)", text):
        first, second, third = map(int, found.groups())
        return not first + 1 == second == third - 1
    return bool(re.fullmatch(_DATE, text))


def hint(type: Type, raw: Value) -> str:
    """The likely cause of text that is not a value of its type."""
    if not isinstance(raw, str) or len(raw) > 200:
        return ""
    if is_date(raw) or (type.numbers and _TIME.fullmatch(raw)):
        return (
            " It looks like a range or ratio that a spreadsheet turned into a date or time: "
            "format the column as text and type it again."
        )
    if type.numeric and re.fullmatch(r"[-+−]?\d+(?:[,' ]\d+)+(?:\.\d+)?", raw):
        return " Write numbers with a decimal point, not a decimal comma, and no thousands mark."
    if type.numeric and re.fullmatch(r"[-+]?[\d.,]+[eE][-+]?\d+", raw):
        return " A spreadsheet rounds what it shows this way: format the column as plain numbers."
    return did_you_mean(raw, type.words)


def _compound(type: Type, raw: Value, purpose: _Purpose) -> Value:
    fit = {"read": read, "accept": accept, "pass on": pass_on}[purpose]
    if type.item and isinstance(raw, list | tuple):
        if len(raw) > limits.LIST_ITEMS:
            raise LimitError(f"A list holds at most {limits.LIST_ITEMS:,} items.")
        return tuple(fit(type.item, item) for item in raw)
    if type.kind == "board":
        if isinstance(raw, Board):
            return raw
        return _board(type, raw) if isinstance(raw, Mapping) else None
    if type.kind != "record" or not isinstance(raw, Mapping):
        return None
    _refuse_unknown(raw, type.fields, "a field of this record")
    record = Record()
    for name, inner in type.fields.items():
        if name not in raw and inner.default is None:
            raise RuleError(f"The record {quoted(raw)} needs '{name}'.")
        try:
            record[name] = fit(inner, raw[name]) if name in raw else inner.default
        except RuleError as error:
            raise about(name, error) from None
    return record


def about(subject: str, error: RuleError) -> RuleError:
    """The same error, saying first what it is about."""
    error.args = (f"{subject}: {error}",)
    return error


def _refuse(raw: Value, message: str) -> RuleError:
    return located(RuleError(message), getattr(raw, "place", None))


def _refuse_unknown(names: Value, known: Value, what: str) -> None:
    for name in names:
        if not isinstance(name, str) or name not in known:
            advice = did_you_mean(str(name), known) or f" There is {listed(known) or 'none'}."
            raise _refuse(name, f"{quoted(name)} is not {what}.{advice}")


def _board(type: Type, raw: Mapping[str, Value]) -> Board:
    _refuse_unknown(raw, ("size", "hexes", "sides"), "a part of a board")
    size = raw.get("size")
    if not isinstance(size, list | tuple) or len(size) != 2:
        raise _refuse(size, "A board needs its columns and rows, such as size: [9, 9].")
    columns, rows = (read(INTEGER, count) for count in size)
    if not 1 <= min(columns, rows) <= max(columns, rows) <= limits.BOARD_SIDE:
        raise _refuse(size, f"A board has from 1 to {limits.BOARD_SIDE} columns and rows.")
    board = Board(columns, rows, {}, {})
    for name, tags in _entries(raw, "hexes"):
        key = _hex_on(board, name, name)
        board.hexes[key] = _tags(tags, type.hex_tags, "a hex tag", board.hexes.get(key, ()))
    for name, tags in _entries(raw, "sides"):
        pair = [_hex_on(board, part, name) for part in re.split("[-–]", str(name))]
        if len(pair) != 2 or hexes.distance(*pair) != 1:
            raise _refuse(name, f"{name} is not a side between two hexes that touch.")
        side = hexes.side(*pair)
        board.sides[side] = _tags(tags, type.side_tags, "a side tag", board.sides.get(side, ()))
    return board


def _entries(raw: Mapping[str, Value], part: str) -> Value:
    entries = raw.get(part) or {}
    if not isinstance(entries, Mapping):
        raise _refuse(entries, f"A board's {part} are written as {{name: [tag, tag]}}.")
    return entries.items()


def _hex_on(board: Board, name: Value, written: Value) -> str:
    upper = str(name).strip().upper()
    try:
        board.require(upper)
    except RuleError as error:
        raise _refuse(written, str(error)) from None
    return upper


def _tags(raw: Value, known: dict[str, Tag], what: str, had: tuple[str, ...]) -> tuple[str, ...]:
    tags = raw if isinstance(raw, list | tuple | set | frozenset) else [raw]
    _refuse_unknown(tags, known, what)
    return tuple(sorted({*had, *map(str, tags)}))
