"""Reads the lines of a PDF that run from right to left, by where each letter stands."""

import ctypes
import re
import unicodedata

import pypdfium2 as pdfium
import pypdfium2.raw as raw


def from_the_left(glyphs: pdfium.PdfTextPage, letters: dict[int, str]) -> str:
    """PDFium orders letters by a guess of its own at the direction, so that is undone."""
    x, y = ctypes.c_double(), ctypes.c_double()

    def place(index: int) -> tuple[float, int]:
        raw.FPDFText_GetCharOrigin(glyphs.raw, index, x, y)
        return round(x.value, 2), index

    text = "".join(letters[index] for index in sorted(letters, key=place))
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def runs_leftward(text: str) -> bool:
    """Of one element's text on one line. Figures and Latin words have elements of their own."""
    classes = set(map(unicodedata.bidirectional, text))
    if classes & {"R", "AL"}:
        return True
    return not (classes & {"L", "EN", "AN"} or re.search(r"[½¼¾⅓⅔≤≥<>]", text))
