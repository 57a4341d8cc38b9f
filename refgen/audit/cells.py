"""Reads the cells of someone else's table, which are written for people, not for refgen."""

import re
from contextlib import suppress
from fractions import Fraction

from refgen.audit.spreadsheet import unguarded
from refgen.problems import Fault, Problems, RuleError
from refgen.source.files import clean_text
from refgen.source.nodes import plain
from refgen.source.yaml_file import parse_yaml
from refgen.tables.cells import BLANKS, CITATION
from refgen.values.cells import read_match
from refgen.values.numbers import narrowed
from refgen.values.ranges import Match, exactly
from refgen.values.reading import read
from refgen.values.runtime import Value
from refgen.values.types import Type

_DRESSING = re.compile(r"^[*_`]+|(?:[*_`†‡¶⁰¹²³⁴-⁹ ]|\[\^\w+\])+$")
_EXPONENT = re.compile(r"[-+]?\d{1,30}(?:\.\d{1,30})?[eE][-+]?\d\d?")
_RATIO = re.compile(r"([<>≤≥]?[\d.½]+) ?(?:[-–:]|to) ?([\d.½]+\+?)")
# An x is left out: some tables tick with it, and some cross out.
_TICKS = {"y": "yes", "✓": "yes", "✔": "yes", "1": "yes", "n": "no", "✗": "no", "0": "no"}


def bare(cell: str) -> str:
    """A cell without emphasis and note marks."""
    return _DRESSING.sub("", CITATION.sub("", unguarded(cell))).strip()


def _spellings(cell: str, type: Type) -> list[str]:
    """The cell as it stands, then with less around its value, then as the rule may spell it."""
    plain_cell = bare(cell)
    others = [plain_cell.removesuffix(unit).strip() for unit in reversed(type.unit or ())]
    others.append(narrowed(plain_cell).removesuffix("."))
    if type.numbers and (ratio := _RATIO.fullmatch(plain_cell)):
        others += [mark.join(ratio.groups()) for mark in ":-"]
    if type.kind == "yes/no":
        others.append(_TICKS.get(plain_cell.lower(), plain_cell))
    return list(dict.fromkeys([unguarded(cell), plain_cell, *others]))


def input_cell(cell: str, type: Type) -> Match:
    """A list or record stands as its own text, until `value_of` is asked for it."""
    if not cell:
        raise RuleError("the cell is empty.")
    if type.compound:
        value_of(cell, type)
        return exactly(str(cell))
    for spelling in _spellings(cell, type):
        with suppress(RuleError):
            return read_match(type, spelling)
    return read_match(type, bare(cell))


def says(cell: str, type: Type, value: Value, blank: str) -> bool:
    """Whether an output cell gives this value."""
    if cell in BLANKS and cell not in type.words:
        if not blank:
            return bool(value in ((), "", cell))
        cell = blank
    if type.kind == "text":
        return " ".join(value.split()) in (" ".join(s.split()) for s in _spellings(cell, type))
    return bool(output_cell(cell, type) == value)


def output_cell(cell: str, type: Type) -> Value:
    """The cell's value, or None when it is no value of the type."""
    for spelling in _spellings(cell, type):
        with suppress(RuleError):
            return value_of(without_exponent(spelling) if type.numeric else spelling, type)
    return None


def without_exponent(text: str) -> str:
    """Spreadsheets and programs write some numbers as 5e-01."""
    return str(Fraction(text)) if _EXPONENT.fullmatch(text) else text


def value_of(text: str, type: Type) -> Value:
    if not type.compound or text in type.words:
        return read(type, text)
    if type.item and not type.item.compound:
        items = [item.strip() for item in text.strip("[]").split(",") if item.strip()]
        return read(type, [] if text == "None" and type.item.kind != "choice" else items)
    try:
        return read(type, plain(parse_yaml(clean_text(text, "cell"), Problems())))
    except Fault as fault:
        raise RuleError(fault.message) from None
