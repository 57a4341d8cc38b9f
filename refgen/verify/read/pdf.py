"""Reads one page of a tagged PDF through its structure tree, keeping where each word lies."""

from __future__ import annotations

import re
from collections.abc import Container
from dataclasses import dataclass, field
from functools import reduce
from itertools import groupby, pairwise
from typing import Any, cast

from refgen.verify.read.detailed import SeenDetail, like, together, with_detail
from refgen.verify.read.parts import (
    Area,
    Group,
    ItemNumber,
    Label,
    Part,
    ReadCell,
    ReadFigure,
    ReadLine,
    ReadLink,
    ReadTable,
    Writing,
    laid_out,
)
from refgen.verify.read.pdf_links import Landing
from refgen.verify.read.pdf_objects import Box, PageObjects, TextRun, around
from refgen.verify.read.pdf_paint import PagePaint
from refgen.verify.read.pdf_tree import CellTag, TagElement, child_tags, read_tree, tags_within
from refgen.verify.read.text import BREAK, marked, pictured, struck

_GROUPS = {"Art": "article", "Sect": "section"}
_INLINE = {"Span", "Link", "NonStruct"}
_NOWHERE = Box(0, 0, 0, 0)
_MARK = re.compile(r"[†‡*¶◆]+|[a-z][0-9]*|R[0-9]+", re.IGNORECASE)
_ROMAN = dict(zip("ivxlcdm", (1, 5, 10, 50, 100, 500, 1000), strict=True))


@dataclass
class PageReading:
    """The page's parts, and the runs of text that make up each."""

    parts: list[Part] = field(default_factory=list)
    cells: dict[ReadCell, list[TextRun]] = field(default_factory=dict)
    tags: dict[ReadCell, CellTag] = field(default_factory=dict)
    tables: list[ReadTable] = field(default_factory=list)
    cards: list[list[TextRun]] = field(default_factory=list)
    # Each section's lines and tables, in reading order.
    flows: list[list[list[TextRun]]] = field(default_factory=list)
    # Each line of a card, with where it starts.
    lines: list[tuple[Box, str, Group]] = field(default_factory=list)
    # The ink of each article, and of each section outside them.
    places: dict[Group, Box] = field(default_factory=dict)
    # How the author's pictures look, and the objects that draw them, by their text alternatives.
    pictures: dict[str, tuple[SeenDetail, list[Any]]] = field(default_factory=dict)
    # The links that lead within the PDF.
    landings: dict[ReadLink, Landing] = field(default_factory=dict)


def read_page(
    objects: PageObjects, pictures: Container[str], inks: bool = False, grounds: bool = False
) -> PageReading:
    """Lettering inside the `pictures`, named by their text alternatives, is not text.

    The `inks` and `grounds` of the text take time to read, which most games are spared.
    """
    reader = _TagReader(objects)
    if tree := read_tree(objects.page):
        top, drawn = tree
        figures = [each for each in drawn if each.alt in pictures]
        _read_paint(objects, figures, inks, grounds)
        for each in reversed(figures):
            handles = [handle for id in each.ids for handle in objects.handles_of.get(id, ())]
            reader.reading.pictures[each.alt] = each.detail, handles
        reader.reading.parts = reader.inside(top)
    return reader.reading


def _read_paint(objects: PageObjects, figures: list[TagElement], inks: bool, grounds: bool) -> None:
    paint = PagePaint(objects, [(figure.ids, figure.box) for figure in figures])
    for figure, drawing, frame in zip(figures, paint.drawings(), paint.frames, strict=True):
        figure.detail = SeenDetail(ground=paint.ground(frame) if grounds else "", picture=drawing)
        figure.foot = frame.bottom
        objects.take_as_picture(figure.ids)
    for run in objects.runs if inks or grounds else ():
        run.detail = SeenDetail(paint.ink(run) * inks, paint.ground(run.box) if grounds else "")


class _TagReader:
    def __init__(self, objects: PageObjects) -> None:
        self.objects, self.reading = objects, PageReading()
        self.parts: list[Part] = []
        # Every run so far. Those from `line_start` on are not yet in a line or cell.
        self.runs: list[TextRun] = []
        self.line_start = 0
        self.open: list[str] = []
        self.flow: list[list[TextRun]] = []
        self.links: list[ReadLink] = []
        self.card = Group("article", [])
        # Of the list item whose first words are yet to come, and of the last item of each list.
        self.number: ItemNumber | None = None
        self.counted: list[int] = [0]

    def inside(self, element: TagElement) -> list[Part]:
        outer, self.parts = self.parts, []
        self._children(element)
        self._end_line()
        inner, self.parts = self.parts, outer
        return inner

    def _children(self, element: TagElement) -> None:
        for child in element.children:
            if isinstance(child, int):
                self.runs += self.objects.runs_of.get(child, ())
            elif self._is_written_over(child):
                self._written_over(child)
            elif child.tag in _INLINE or ("TD" in self.open and child.tag != "Figure"):
                start = len(self.runs)
                self._children(child)
                if child.tag == "Link":
                    self._link(start)
                # In a cell, as anywhere, a bullet is the printer's.
                for run in self.runs[start:] if child.tag == "Lbl" else ():
                    run.text = run.text.replace("•", "")
            elif child.tag == "Figure":
                self._figure(child)
            elif child.tag == "Lbl":
                self._end_line()
                self._children(child)
                label = _words(self._taken())
                if (number := _number(label, self.counted[-1] + 1)) is not None:
                    self.number = ItemNumber(number, "".join(filter(str.isalpha, label)))
                    self.counted[-1] = number
            else:
                self._end_line()
                self._block(child)
                self._end_line()

    def _link(self, start: int) -> None:
        own = [run for run in self.runs[start:] if run.inked]
        targets = [self.objects.link_under(run) for run in own]
        # The contents list has no marks, and a side's rulings may.
        has_marks = "Art" in self.open or ("Sect" in self.open and "TD" not in self.open)
        if len(own) == 1 and _MARK.fullmatch(own[0].text.strip()) and has_marks:
            own[0].is_mark = self._is_raised(own[0], start, isinstance(targets[0], Landing))
        for run, target in zip(own, targets, strict=True):
            run.detail = run.detail._replace(link=str(target or ""))
        for target, pairs in groupby(zip(targets, own, strict=True), lambda pair: pair[0]):
            runs = [run for _, run in pairs]
            words = runs[0].text if runs[0].is_mark else _words(runs)
            if target is not None:
                self.links.append(ReadLink(words, str(target), runs[0].is_mark))
            if isinstance(target, Landing):
                self.reading.landings[self.links[-1]] = target

    def _is_raised(self, run: TextRun, start: int, leads_within: bool) -> bool:
        """A note mark is smaller than the words before it, so that 2ᵃ cannot be read as 2a."""
        earlier = (index for index in range(start - 1, -1, -1) if self.runs[index].inked)
        at = next((index for index in earlier if not self.runs[index].is_mark), -1)
        if at < self.line_start and leads_within:
            return True
        return at >= 0 and run.size < 0.9 * self.runs[at].size

    def _block(self, element: TagElement) -> None:
        tag, start = element.tag, len(self.runs)
        if tag == "Table":
            self._table(element)
            self.flow.append(self.runs[start:])
            return
        # WeasyPrint tags the boxes that it makes up as it does their parent.
        is_group = tag in _GROUPS and tag not in self.open
        self.open.append(tag)
        if tag == "L":
            self.counted.append(0)
            self._children(self._in_order(element))
            self._end_line()
            self.counted.pop()
            self.number = None
        elif not is_group:
            self._children(element)
            self._end_line()
        elif tag == "Sect":
            self.flow, self.links = [], []
            self.parts.append(Group("section", self.inside(element), self.links))
            self.reading.flows.append(self.flow)
            self.flow, self.links = [], []
        else:
            self.card = card = Group("article", [])
            card.parts = self.inside(element)
            self.parts.append(card)
            band = next((part.text for part in card.parts if isinstance(part, ReadLine)), "")
            self.reading.cards.append(self.runs[start:])
            for run in self.reading.cards[-1]:
                run.card = band
        if is_group and "Art" not in self.open[:-1]:
            boxes = [run.box for run in self.runs[start:] if run.inked]
            self.reading.places[cast(Group, self.parts[-1])] = around(boxes or [_NOWHERE])
        self.open.pop()

    def _in_order(self, items: TagElement) -> TagElement:
        """The tags put a nested list after its whole item, even when more of the item follows."""
        ordered: list[TagElement | int] = []
        for child in items.children:
            last = ordered[-1] if ordered else 0
            if isinstance(child, TagElement) and child.tag == "L" and isinstance(last, TagElement):
                level = self._level(child)
                later = [part for part in last.children if self._level(part) > level]
                last.children = [part for part in last.children if self._level(part) <= level]
                ordered += [child, TagElement("LI", later)]
            else:
                ordered.append(child)
        return TagElement("L", ordered)

    def _level(self, element: TagElement | int) -> float:
        if isinstance(element, int):
            return max((run.baseline for run in self.objects.runs_of.get(element, ())), default=0)
        return self._level(element.children[0]) if element.children else 0

    def _taken(self) -> list[TextRun]:
        runs, self.line_start = self.runs[self.line_start :], len(self.runs)
        return runs

    def _end_line(self) -> None:
        if self.line_start < len(self.runs):
            runs = self._taken()
            if text := (whole := _words(runs)).strip():
                self.parts.append(ReadLine(like(text, whole), self.number))
                self.reading.lines.append((runs[0].box, text, self.card))
                self.number = None
                self.flow.append(runs)

    def _figure(self, element: TagElement) -> None:
        words = with_detail(pictured(element.alt), element.detail)
        if self.line_start < len(self.runs) or "TD" in self.open or "Figure" in self.open:
            # An icon takes its place among the words.
            size = self.runs[-1].size if self.runs else 0
            self.runs.append(TextRun(None, _NOWHERE, element.foot, size, False, words))
            return
        figure, self.number = ReadFigure(element.alt, number=self.number, words=words), None
        for id in element.ids:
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

    def _is_written_over(self, element: TagElement) -> bool:
        """As WeasyPrint tags a <figure> that holds a drawing, and words that lie on it."""
        if element.tag != "NonStruct" or len(inner := child_tags(element)) < 2:
            return False
        drawing, *blocks = inner
        if drawing.tag != "Figure" or not {each.tag for each in blocks} <= {"P", "Div"}:
            return False
        frame = self.objects.frame_of(drawing.ids, drawing.box)
        ids = (id for block in blocks for each in tags_within(block) for id in each.ids)
        runs = (run for id in ids for run in self.objects.runs_of.get(id, ()))
        return any(frame.holds_middle_of(run.box) for run in runs)

    def _written_over(self, element: TagElement) -> None:
        """A flowchart. Its words are not lines of the card, since only their places order them."""
        drawing, *writings = child_tags(element)
        self._end_line()
        self._figure(drawing)
        figure = cast(ReadFigure, self.parts[-1])
        self.open.append("Figure")
        for writing in writings:
            self._children(writing)
            runs = self._taken()
            icons = (each for each in tags_within(writing) if each.tag == "Figure")
            boxes = [run.box for run in runs if run.inked]
            boxes = boxes or [self.objects.frame_of(each.ids, each.box) for each in icons]
            whole = _words(runs)
            area = Area(*around(boxes or [_NOWHERE]))
            figure.writings.append(Writing(like(whole.strip(), whole), area))
        self.open.pop()

    def _table(self, element: TagElement) -> None:
        table = ReadTable([], [])
        for group in child_tags(element):
            if group.tag in ("THead", "TBody", "TFoot"):
                rows = [[self._cell(cell) for cell in child_tags(row)] for row in child_tags(group)]
                (table.head if group.tag == "THead" else table.body).extend(laid_out(rows))
            else:
                self._children(group)
                self._end_line()
        self.parts.append(table)
        self.reading.tables.append(table)

    def _cell(self, element: TagElement) -> ReadCell:
        self.open.append("TD")
        self._children(element)
        self.open.pop()
        runs = self._taken()
        cell = ReadCell(_words(runs), *element.spans)
        self.reading.cells[cell] = runs
        if element.cell:
            self.reading.tags[cell] = element.cell
        return cell


def _number(label: str, next: int) -> int | None:
    """What "4.", "d." or "iv." counts, and None for a bullet. "i." is 9 if that comes `next`."""
    found = re.fullmatch(r"\W*([0-9]{1,9}|[a-z]{1,9})\W*", label.lower())
    if not found or found[1].isdigit():
        return int(found[1]) if found else None
    lettered = reduce(lambda total, letter: 26 * total + ord(letter) - ord("a") + 1, found[1], 0)
    if lettered == next or not set(found[1]) <= _ROMAN.keys():
        return lettered
    sizes = [_ROMAN[letter] for letter in found[1]]
    return sum(-size if size < after else size for size, after in pairwise([*sizes, 0]))


def _runs_on(before: TextRun, after: TextRun) -> bool:
    """Whether the eye reads the second straight on from the first."""
    gap, drop = after.box.left - before.box.right, after.baseline - before.baseline
    return -0.3 * after.size < gap < 0.25 * after.size and abs(drop) < 0.15 * after.size


def _words(runs: list[TextRun]) -> str:
    words = []
    for index, run in enumerate(runs):
        if index and not _runs_on(runs[index - 1], run):
            words.append(BREAK if run.baseline - runs[index - 1].baseline > 0.7 * run.size else " ")
        words.append(marked(run.text) if run.is_mark else with_detail(run.text, run.detail))
        if run.struck:
            words[-1] = struck(words[-1])
    return together(words)
