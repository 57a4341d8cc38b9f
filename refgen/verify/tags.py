"""Checks what a PDF tells those who do not look at it: a screen reader, and a print dialog."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from refgen.model.sheets import Sheet
from refgen.verify.read.parts import ReadCell, ReadTable
from refgen.verify.read.pdf_tree import CellTag
from refgen.verify.read.text import quote

_WAYS = {
    raw.Simplex: "on one side",
    raw.DuplexFlipLongEdge: "on both sides, flipped on the long edge",
    raw.DuplexFlipShortEdge: "on both sides, flipped on the short edge",
}


def printing_faults(document: pdfium.PdfDocument, sheet: Sheet) -> Iterator[str]:
    if raw.FPDF_VIEWERREF_GetPrintScaling(document.raw):
        yield "This does not ask to be printed at 100%."
    # A leaf is turned like the page of a book, about its upright edge.
    width, height = document.get_page_size(0)
    due = raw.DuplexFlipShortEdge if width > height else raw.DuplexFlipLongEdge
    if len(document) == 1 or (sheet.deck and (sheet.deck.fold or not sheet.deck.backs)):
        due = raw.Simplex
    if raw.FPDF_VIEWERREF_GetDuplex(document.raw) != due:
        yield f"This does not ask to be printed {_WAYS[due]}."


def header_fault(table: ReadTable, tags: Mapping[ReadCell, CellTag]) -> str:
    """The first cell whose tag is at odds with the headers that stand over it and before it."""
    grid = table.head + table.body
    places: dict[ReadCell, list[tuple[int, int]]] = defaultdict(list)
    for row, cells in enumerate(grid):
        for column, cell in enumerate(cells):
            if cell in tags:
                places[cell].append((row, column))
    headers = [cell for cell in places if tags[cell].is_header]
    by_id = {tags[cell].id: cell for cell in headers}
    on_top = set()
    for cell in headers:
        row, column = places[cell][0]
        after = (tags[other] for other in grid[row][column:] if other in tags)
        if row < len(table.head) and all(tag.is_header for tag in after):
            on_top.add(cell)
        if tags[cell].scope != (scope := "Column" if cell in on_top else "Row"):
            return f"the header {quote(cell.text)} is not tagged as heading its {scope.lower()}"
    at_side = set(headers) - on_top
    section: list[ReadCell] = []
    for cell, spots in places.items():
        line = grid[spots[0][0]]
        is_wide = len(line) > 1 and line[0] is line[-1]
        if tags[cell].is_header:
            section = [cell] if is_wide and cell in at_side else section
            continue
        due = [] if is_wide else [*section]
        for row, column in () if is_wide else spots:
            due += (other for other in grid[row][:column] if other in at_side)
            above = (other for cells in table.head[:row] for other in cells[column : column + 1])
            due += (other for other in above if other in on_top)
        named = [by_id.get(id) for id in tags[cell].headers]
        if set(named) != set(due):
            return (
                f"a screen reader is told that {quote(cell.text)} is headed by {_listed(named)}, "
                f"but it is headed by {_listed(due)}"
            )
    return ""


def _listed(cells: Iterable[ReadCell | None]) -> str:
    words = (quote(cell.text) if cell else "a lost cell" for cell in dict.fromkeys(cells))
    return ", ".join(words) or "nothing"
