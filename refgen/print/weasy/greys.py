"""Turns the colours that style sheets cannot reach, those of SVG pictures, to grey."""

import re
from typing import Any

_COLOUR = re.compile(rb"([\d.]+) ([\d.]+) ([\d.]+) (rg|RG)")


def to_greys(document: Any, pdf: Any) -> None:
    """A WeasyPrint finisher. Each item of a content stream is one operator with its operands."""
    for each in pdf.objects:
        if isinstance(each, dict) and "ShadingType" in each:
            _gradient_to_grey(each["Function"])
        operators = getattr(each, "stream", [])
        for index, operator in enumerate(operators):
            if isinstance(operator, bytes) and (colour := _COLOUR.fullmatch(operator)):
                grey = _grey(*map(float, colour.groups()[:3]))
                operators[index] = b"%.3f %s" % (grey, b"g" if colour[4] == b"rg" else b"G")


def _gradient_to_grey(function: Any) -> None:
    for stretch in function.get("Functions", [function]):
        for end in (stretch["C0"], stretch["C1"]):
            if len(end) == 3:
                end[:] = [round(_grey(*end), 3)] * 3


def _grey(red: float, green: float, blue: float) -> float:
    return 0.299 * red + 0.587 * green + 0.114 * blue
