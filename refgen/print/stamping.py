"""Marks a finished PDF as a draft, and outlines its faults. No template can hide these marks."""

import ctypes
from collections.abc import Sequence
from io import BytesIO
from math import atan2, degrees, hypot

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from refgen.output.outlines import Outline

# A magenta, which no colour of the palette is near.
_INK = 230, 0, 126
_FAINT = 40
# Points.
_LINE, _CLEARANCE = 2.0, 2.0


def stamped(pdf: bytes, outlines: Sequence[Outline]) -> bytes:
    with pdfium.PdfDocument(pdf) as document:
        for number, page in enumerate(document, 1):
            _stamp(document, page)
            for outline in dict.fromkeys(each for each in outlines if each.page == number):
                _outline(page, outline)
            page.gen_content()
        document.save(out := BytesIO())
    return out.getvalue()


def _stamp(document: pdfium.PdfDocument, page: pdfium.PdfPage) -> None:
    """From corner to corner, and faint enough to read through."""
    width, height = page.get_size()
    word = raw.FPDFPageObj_NewTextObj(document.raw, b"Helvetica-Bold", hypot(width, height) / 6)
    letters = ctypes.create_string_buffer("DRAFT\0".encode("utf-16-le"))
    raw.FPDFText_SetText(word, ctypes.cast(letters, raw.FPDF_WIDESTRING))
    raw.FPDFPageObj_SetFillColor(word, *_INK, _FAINT)
    edges = [ctypes.c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(word, *edges)
    left, bottom, right, top = (edge.value for edge in edges)
    centred = pdfium.PdfMatrix().translate(-(left + right) / 2, -(bottom + top) / 2)
    turned = centred.rotate(degrees(atan2(height, width)), ccw=True)
    raw.FPDFPageObj_Transform(word, *turned.translate(width / 2, height / 2).get())
    raw.FPDFPage_InsertObject(page.raw, word)


def _outline(page: pdfium.PdfPage, outline: Outline) -> None:
    """What runs off the page is outlined at its edge."""
    width, height = page.get_size()

    def within(start: float, end: float, side: float) -> tuple[float, float]:
        start = min(max(start - _CLEARANCE, _LINE), side - 4 * _LINE)
        return start, max(min(end + _CLEARANCE, side - _LINE), start + 3 * _LINE)

    left, right = within(outline.left, outline.right, width)
    top, bottom = within(outline.top, outline.bottom, height)
    box = raw.FPDFPageObj_CreateNewRect(left, height - bottom, right - left, bottom - top)
    raw.FPDFPageObj_SetStrokeColor(box, *_INK, 255)
    raw.FPDFPageObj_SetStrokeWidth(box, _LINE)
    raw.FPDFPath_SetDrawMode(box, raw.FPDF_FILLMODE_NONE, True)
    raw.FPDFPage_InsertObject(page.raw, box)
