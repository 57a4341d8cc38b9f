"""Reads one page of a tagged PDF through its structure tree, keeping where each word lies."""

from __future__ import annotations

import ctypes
import re
from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any

import pypdfium2.raw as raw

from refgen.verify.read.parts import (
    Group,
    Label,
    Part,
    ReadCell,
    ReadFigure,
    ReadLine,
    ReadTable,
    laid_out,
)
from refgen.verify.read.pdf_objects import Box, PageObjects, TextRun, around
from refgen.verify.read.text import BREAK, marked, pictured

_GROUPS = {"Art": "article", "Sect": "section"}
_INLINE = {"Span", "Link", "NonStruct"}
_NOWHERE = Box(0, 0, 0, 0)
_MARK = re.compile(r"[†‡*¶]+|[a-z][0-9]*|R[0-9]+")


@dataclass(slots=True)
class _Element:
    tag: str
    # Elements, and the ids of marked content.
    children: list[_Element | int]
    alt: str = ""
    spans: tuple[int, int] = (1, 1)


@dataclass
class PageReading:
    """The page's parts, and the runs of text that make up each."""

    parts: list[Part] = field(default_factory=list)
    cells: dict[ReadCell, list[TextRun]] = field(default_factory=dict)
    tables: list[ReadTable] = field(default_factory=list)
    cards: list[list[TextRun]] = field(default_factory=list)
    # Each section's lines and tables, in reading order.
    flows: list[list[list[TextRun]]] = field(default_factory=list)


def read_page(objects: PageObjects, pictures: Container[str]) -> PageReading:
    """Lettering inside the `pictures`, named by their text alternatives, is not text."""
    tree = raw.FPDF_StructTree_GetForPage(objects.page.raw)
    reader = _TagReader(objects, pictures)
    if tree:
        elements = _Elements()
        count = raw.FPDF_StructTree_CountChildren(tree)
        roots = (raw.FPDF_StructTree_GetChildAtIndex(tree, index) for index in range(count))
        top = _Element("Div", [elements.read(root) for root in roots if root])
        raw.FPDF_StructTree_Close(tree)
        reader.reading.parts = reader.inside(top)
    return reader.reading


class _Elements:
    def __init__(self) -> None:
        self.buffer = ctypes.create_string_buffer(64)
        self.number = ctypes.c_float()

    def read(self, handle: Any) -> _Element:
        size = raw.FPDF_StructElement_GetType(handle, self.buffer, 64)
        element = _Element(self.buffer.raw[: max(0, size - 2) : 2].decode("latin-1"), [])
        for index in range(raw.FPDF_StructElement_CountChildren(handle)):
            if child := raw.FPDF_StructElement_GetChildAtIndex(handle, index):
                element.children.append(self.read(child))
            elif (id := raw.FPDF_StructElement_GetChildMarkedContentID(handle, index)) >= 0:
                element.children.append(id)
            elif element.tag == "TR":
                # PDFium leaves out an element that draws nothing.
                element.children.append(_Element("TD", []))
        if element.tag in ("TD", "TH"):
            attributes = raw.FPDF_StructElement_GetAttributeAtIndex(handle, 0)
            element.spans = self._span(attributes, b"RowSpan"), self._span(attributes, b"ColSpan")
        elif element.tag == "Figure":
            alt = ctypes.create_string_buffer(raw.FPDF_StructElement_GetAltText(handle, None, 0))
            raw.FPDF_StructElement_GetAltText(handle, alt, len(alt))
            element.alt = alt.raw[:-2].decode("utf-16-le", "replace")
        return element

    def _span(self, attributes: Any, name: bytes) -> int:
        value = raw.FPDF_StructElement_Attr_GetValue(attributes, name)
        if value and raw.FPDF_StructElement_Attr_GetNumberValue(value, self.number):
            return min(max(1, int(self.number.value)), 65534)
        return 1


class _TagReader:
    def __init__(self, objects: PageObjects, pictures: Container[str]) -> None:
        self.objects, self.pictures, self.reading = objects, pictures, PageReading()
        self.parts: list[Part] = []
        # Every run so far. Those from `line_start` on are not yet in a line or cell.
        self.runs: list[TextRun] = []
        self.line_start = 0
        self.open: list[str] = []
        self.headings: set[TextRun] = set()
        self.flow: list[list[TextRun]] = []

    def inside(self, element: _Element) -> list[Part]:
        outer, self.parts = self.parts, []
        self._children(element)
        self._end_line()
        inner, self.parts = self.parts, outer
        return inner

    def _children(self, element: _Element) -> None:
        for child in element.children:
            if isinstance(child, int):
                self.runs += self.objects.runs_of.get(child, ())
            elif child.tag in _INLINE or ("TD" in self.open and child.tag != "Figure"):
                start = len(self.runs)
                self._children(child)
                if child.tag == "Link":
                    self._note_mark(start)
                # In a cell, as anywhere, a bullet is the printer's.
                for run in self.runs[start:] if child.tag == "Lbl" else ():
                    run.text = run.text.replace("•", "")
            elif child.tag == "Figure":
                self._figure(child)
            # A list's bullets are the browser's or the printer's, not the content's.
            elif child.tag == "Lbl":
                self._end_line()
                self._children(child)
                self._taken()
            else:
                self._end_line()
                self._block(child)
                self._end_line()

    def _note_mark(self, start: int) -> None:
        own = self.runs[start:]
        # A mark that stands alone, as in a cell, is still smaller than the plain text before it.
        before = (self.runs[index] for index in range(start - 1, -1, -1))
        before = (run for run in before if run not in self.headings)
        text = next((run for run in before if not run.is_mark), None)
        if text and len(own) == 1 and own[0].size < 0.9 * text.size:
            own[0].is_mark = bool(_MARK.fullmatch(own[0].text.strip()))

    def _block(self, element: _Element) -> None:
        tag, start = element.tag, len(self.runs)
        if tag == "Table":
            self._table(element)
            self.flow.append(self.runs[start:])
            return
        # WeasyPrint tags the boxes that it makes up as it does their parent.
        is_group = tag in _GROUPS and tag not in self.open
        self.open.append(tag)
        if not is_group:
            self._children(self._in_order(element) if tag == "L" else element)
            self._end_line()
        elif tag == "Sect":
            self.flow = []
            self.parts.append(Group("section", self.inside(element)))
            self.reading.flows.append(self.flow)
            self.flow = []
        else:
            self.parts.append(card := Group("article", self.inside(element)))
            band = next((part.text for part in card.parts if isinstance(part, ReadLine)), "")
            self.reading.cards.append(self.runs[start:])
            for run in self.reading.cards[-1]:
                run.card = band
        if re.fullmatch("H[1-6]", tag):
            self.headings.update(self.runs[start:])
        self.open.pop()

    def _in_order(self, items: _Element) -> _Element:
        """The tags put a nested list after its whole item, even when more of the item follows."""
        ordered: list[_Element | int] = []
        for child in items.children:
            last = ordered[-1] if ordered else 0
            if isinstance(child, _Element) and child.tag == "L" and isinstance(last, _Element):
                level = self._level(child)
                later = [part for part in last.children if self._level(part) > level]
                last.children = [part for part in last.children if self._level(part) <= level]
                ordered += [child, _Element("LI", later)]
            else:
                ordered.append(child)
        return _Element("L", ordered)

    def _level(self, element: _Element | int) -> float:
        if isinstance(element, int):
            return max((run.baseline for run in self.objects.runs_of.get(element, ())), default=0)
        return self._level(element.children[0]) if element.children else 0

    def _taken(self) -> list[TextRun]:
        runs, self.line_start = self.runs[self.line_start :], len(self.runs)
        return runs

    def _end_line(self) -> None:
        if self.line_start < len(self.runs):
            runs = self._taken()
            if text := _words(runs).strip():
                self.parts.append(ReadLine(text))
                self.flow.append(runs)

    def _figure(self, element: _Element) -> None:
        ids = [child for child in element.children if isinstance(child, int)]
        if element.alt in self.pictures:
            self.objects.take_as_picture(ids)
        if self.line_start < len(self.runs) or "TD" in self.open:
            # An icon takes its place among the words.
            size = self.runs[-1].size if self.runs else 0
            self.runs.append(TextRun(None, _NOWHERE, 0, size, False, pictured(element.alt)))
            return
        figure = ReadFigure(element.alt)
        for id in ids:
            figure.shapes += self.objects.shapes_of(id)
            self.runs += self.objects.runs_of.get(id, ())
        labels: list[list[TextRun]] = []
        for run in self._taken():
            if not labels or not _runs_on(labels[-1][-1], run):
                labels.append([])
            labels[-1].append(run)
        for runs in labels:
            box = around(run.box for run in runs)
            figure.labels.append(Label(_words(runs), (box.left + box.right) / 2, runs[0].baseline))
        self.parts.append(figure)

    def _table(self, element: _Element) -> None:
        table = ReadTable([], [])
        for group in _elements(element):
            if group.tag in ("THead", "TBody", "TFoot"):
                rows = [[self._cell(cell) for cell in _elements(row)] for row in _elements(group)]
                (table.head if group.tag == "THead" else table.body).extend(laid_out(rows))
            else:
                self._children(group)
                self._end_line()
        self.parts.append(table)
        self.reading.tables.append(table)

    def _cell(self, element: _Element) -> ReadCell:
        self.open.append("TD")
        self._children(element)
        self.open.pop()
        runs = self._taken()
        cell = ReadCell(_words(runs), *element.spans)
        self.reading.cells[cell] = runs
        return cell


def _elements(parent: _Element) -> list[_Element]:
    return [child for child in parent.children if isinstance(child, _Element)]


def _runs_on(before: TextRun, after: TextRun) -> bool:
    """Whether the eye reads the second straight on from the first."""
    gap, drop = after.box.left - before.box.right, after.baseline - before.baseline
    return -0.3 * after.size < gap < 0.25 * after.size and abs(drop) < 0.15 * after.size


def _words(runs: list[TextRun]) -> str:
    words = []
    for index, run in enumerate(runs):
        if index and not _runs_on(runs[index - 1], run):
            words.append(BREAK if run.baseline - runs[index - 1].baseline > 0.7 * run.size else " ")
        words.append(marked(run.text) if run.is_mark else run.text)
    return "".join(words)
