"""Exact numbers, read as people type them."""

import re
import unicodedata
from collections.abc import Iterator
from fractions import Fraction

from refgen import limits
from refgen.problems import LimitError

Number = int | Fraction

VULGAR = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
NUMBER = (
    rf"(?:[-+−–] ?)?(?:(?:[0-9]+ )?[0-9]+[/⁄][0-9]+|(?:[0-9]+ ?)?[{VULGAR}]|[0-9]*\.[0-9]+|[0-9]+)"
)
_NUMBER = re.compile(NUMBER)
# East Asian keyboards type digits and signs at full width.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
TOO_LONG = f"A number has at most {limits.DIGITS} digits."
_TOO_BIG = 10**limits.DIGITS
# Each open form: its pattern, whether the value is the low end, and whether it is left out.
_OPEN = [
    (re.compile(pattern, re.IGNORECASE), is_low, left_out)
    for pattern, is_low, left_out in [
        (r"(?:≥|>=)\s*(.+)", True, False),
        (r"(?:≤|<=)\s*(.+)", False, False),
        (r"(?:>|(?:over|above|more than) (?=\W?\d))\s*(.+)", True, True),
        (r"(?:<|(?:under|below|less than) (?=\W?\d))\s*(.+)", False, True),
        (r"(.+?)\s*(?:\+|\.\.| (?:or|and) (?:more|higher|above|over|greater|up))", True, False),
        (r"(.+) (?:or|and) (?:less|fewer|lower|below|under)", False, False),
        (r"(.*\d) ?[-–−]", False, False),
        (r"(?:\.\.|up to )(.+)", False, False),
    ]
]


def narrowed(text: str) -> str:
    return text.translate(_NARROW)


def tidy(number: Number) -> Number:
    """A whole number as an int; anything past the limit is refused."""
    if abs(number.numerator) >= _TOO_BIG or number.denominator >= _TOO_BIG:
        raise LimitError(f"A number has grown past the limit of {limits.DIGITS} digits.")
    return number.numerator if number.denominator == 1 else number


def parse_number(text: str) -> Number | None:
    """`2`, `-0.5`, `1/2`, `½` or `1½`; None for anything else."""
    if len(text) > limits.DIGITS:
        return None
    if text.isascii() and text.isdigit():
        return int(text)
    if not _NUMBER.fullmatch(text := narrowed(text)):
        return None
    digits = re.sub(f"[{VULGAR}]", lambda m: " " + unicodedata.normalize("NFKD", m[0]), text)
    try:
        size = sum(Fraction(part) for part in digits.lstrip("-+−–").replace("⁄", "/").split())
    except ZeroDivisionError:
        return None
    return tidy(-size if text[0] in "-−–" else size)


def open_ends(text: str) -> Iterator[tuple[str, bool, bool]]:
    """Each reading of an open range: its one end, if that is the low end, and if it is left out."""
    for pattern, is_low, left_out in _OPEN:
        if found := pattern.fullmatch(text):
            yield found[1], is_low, left_out
