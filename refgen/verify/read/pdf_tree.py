"""A page's structure tree, as PDFium gives it: the tags, before any meaning is put on them."""

from __future__ import annotations

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pypdfium2.raw as raw

from refgen.verify.read.detailed import PLAIN, SeenDetail


class CellTag(NamedTuple):
    """What a screen reader is told: a header's id and scope, or the ids of a cell's headers."""

    is_header: bool
    id: str = ""
    scope: str = ""
    headers: tuple[str, ...] = ()


@dataclass(slots=True)
class TagElement:
    tag: str
    # Elements, and the ids of marked content.
    children: list[TagElement | int]
    alt: str = ""
    spans: tuple[int, int] = (1, 1)
    cell: CellTag | None = None
    # Of a figure: the box that its tag states, what it draws, and how far down it ends.
    box: list[float] = field(default_factory=list)
    detail: SeenDetail = PLAIN
    foot: float = 0

    @property
    def ids(self) -> list[int]:
        return [child for child in self.children if isinstance(child, int)]


def read_tree(page: Any) -> tuple[TagElement, list[TagElement]] | None:
    """The whole tree and its figures, or None if the page has no tags."""
    if not (tree := raw.FPDF_StructTree_GetForPage(page.raw)):
        return None
    elements = _Elements()
    count = raw.FPDF_StructTree_CountChildren(tree)
    roots = (raw.FPDF_StructTree_GetChildAtIndex(tree, index) for index in range(count))
    top = TagElement("Div", [elements.read(root) for root in roots if root])
    raw.FPDF_StructTree_Close(tree)
    return top, elements.figures


def tags_within(element: TagElement) -> Iterator[TagElement]:
    for child in child_tags(element):
        yield child
        yield from tags_within(child)


def child_tags(parent: TagElement) -> list[TagElement]:
    return [child for child in parent.children if isinstance(child, TagElement)]


class _Elements:
    def __init__(self) -> None:
        self.buffer = ctypes.create_string_buffer(64)
        self.number = ctypes.c_float()
        self.length = ctypes.c_ulong()
        self.figures: list[TagElement] = []

    def read(self, handle: Any) -> TagElement:
        size = raw.FPDF_StructElement_GetType(handle, self.buffer, 64)
        element = TagElement(self._buffered(size), [])
        for index in range(raw.FPDF_StructElement_CountChildren(handle)):
            if child := raw.FPDF_StructElement_GetChildAtIndex(handle, index):
                element.children.append(self.read(child))
            elif (id := raw.FPDF_StructElement_GetChildMarkedContentID(handle, index)) >= 0:
                element.children.append(id)
            elif element.tag == "TR":
                # PDFium leaves out an element that draws nothing.
                element.children.append(TagElement("TD", []))
        if element.tag in ("TD", "TH"):
            attributes = raw.FPDF_StructElement_GetAttributeAtIndex(handle, 0)
            element.spans = self._span(attributes, b"RowSpan"), self._span(attributes, b"ColSpan")
            element.cell = self._cell(handle, element.tag == "TH", attributes)
        elif element.tag == "Figure":
            alt = ctypes.create_string_buffer(raw.FPDF_StructElement_GetAltText(handle, None, 0))
            raw.FPDF_StructElement_GetAltText(handle, alt, len(alt))
            element.alt = alt.raw[:-2].decode("utf-16-le", "replace")
            element.box = self._box(raw.FPDF_StructElement_GetAttributeAtIndex(handle, 0))
            self.figures.append(element)
        return element

    def _cell(self, handle: Any, is_header: bool, attributes: Any) -> CellTag:
        if is_header:
            id = self._buffered(raw.FPDF_StructElement_GetID(handle, self.buffer, 64))
            scope = raw.FPDF_StructElement_Attr_GetValue(attributes, b"Scope")
            return CellTag(True, id, self._string(scope))
        return CellTag(False, headers=tuple(map(self._string, _items(attributes, b"Headers"))))

    def _string(self, value: Any) -> str:
        found = raw.FPDF_StructElement_Attr_GetStringValue(value, self.buffer, 64, self.length)
        return self._buffered(self.length.value) if found else ""

    def _buffered(self, size: int) -> str:
        return self.buffer.raw[: max(0, size - 2) : 2].decode("latin-1")

    def _box(self, attributes: Any) -> list[float]:
        edges = []
        for edge in _items(attributes, b"BBox"):
            if raw.FPDF_StructElement_Attr_GetNumberValue(edge, self.number):
                edges.append(self.number.value)
        return edges

    def _span(self, attributes: Any, name: bytes) -> int:
        value = raw.FPDF_StructElement_Attr_GetValue(attributes, name)
        if value and raw.FPDF_StructElement_Attr_GetNumberValue(value, self.number):
            return min(max(1, int(self.number.value)), 65534)
        return 1


def _items(attributes: Any, name: bytes) -> list[Any]:
    value = raw.FPDF_StructElement_Attr_GetValue(attributes, name)
    count = raw.FPDF_StructElement_Attr_CountChildren(value) if value else 0
    return [raw.FPDF_StructElement_Attr_GetChildAtIndex(value, index) for index in range(count)]
