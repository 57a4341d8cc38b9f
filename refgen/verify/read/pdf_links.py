"""The links of one page of a PDF: where each lies, and where it leads."""

import ctypes
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw


class Landing(NamedTuple):
    """A place in the same PDF: its page, counted from 1, and points from that page's top left."""

    page: int
    x: float
    y: float


def links_of(page: pdfium.PdfPage) -> Iterator[tuple[tuple[float, ...], str | Landing]]:
    """Each link's corners, as the PDF has them, and an address or a landing."""
    position, link, area = ctypes.c_int(), raw.FPDF_LINK(), raw.FS_RECTF()
    while raw.FPDFLink_Enumerate(page.raw, position, ctypes.byref(link)):
        raw.FPDFLink_GetAnnotRect(link, area)
        if destination := raw.FPDFLink_GetDest(page.pdf.raw, link):
            target: str | Landing = _landing(page.pdf, destination)
        else:
            action = raw.FPDFLink_GetAction(link)
            size = raw.FPDFAction_GetURIPath(page.pdf.raw, action, None, 0)
            address = ctypes.create_string_buffer(size)
            raw.FPDFAction_GetURIPath(page.pdf.raw, action, address, size)
            target = address.value.decode("utf-8", "replace")
        yield (area.left, area.bottom, area.right, area.top), target


def _landing(document: pdfium.PdfDocument, destination: Any) -> Landing:
    index = raw.FPDFDest_GetDestPageIndex(document.raw, destination)
    known = [ctypes.c_int() for _ in range(3)]
    x, y, zoom = (ctypes.c_float() for _ in range(3))
    raw.FPDFDest_GetLocationInPage(destination, *known, x, y, zoom)
    height = document.get_page_size(index)[1] if 0 <= index < len(document) else 0
    return Landing(index + 1, x.value, height - y.value)
