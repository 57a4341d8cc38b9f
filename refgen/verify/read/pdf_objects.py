"""What one page of a PDF draws: runs of text, and everything else."""

from __future__ import annotations

import ctypes
import re
from collections.abc import Iterable, Iterator, Sequence
from ctypes import c_float, c_int, c_uint, c_void_p
from dataclasses import dataclass
from functools import cached_property
from math import hypot
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from refgen.verify.read.detailed import PLAIN, SeenDetail
from refgen.verify.read.leftward import from_the_left, runs_leftward
from refgen.verify.read.parts import ReadShape
from refgen.verify.read.pdf_links import Landing, links_of

_LEFTWARD = re.compile("[\u0590-\u08ff]+(?:[ 0-9]* [\u0590-\u08ff]+)+")


class Box(NamedTuple):
    """In points from the page's top left."""

    left: float
    top: float
    right: float
    bottom: float

    def mirrored(self) -> Box:
        """For checks that take the left for the start of a line."""
        return Box(-self.right, self.top, -self.left, self.bottom)

    def holds_middle_of(self, other: Box) -> bool:
        x, y = (other.left + other.right) / 2, (other.top + other.bottom) / 2
        return self.left < x < self.right and self.top < y < self.bottom


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


@dataclass(eq=False, slots=True)
class TextRun:
    """Glyphs that are drawn together, on one line. The box hugs their outlines."""

    handle: Any
    box: Box
    baseline: float
    size: float
    reversed: bool
    text: str = ""
    is_mark: bool = False
    # A letter or digit for which its font has no outline.
    blank: str = ""
    # The card that it is printed on, as its band reads.
    card: str = ""
    struck: bool = False
    # A colour emoji is a picture that is drawn over its glyph. The box is then the picture's.
    painted: bool = False
    detail: SeenDetail = PLAIN

    @property
    def inked(self) -> bool:
        return self.box.right > self.box.left and self.box.bottom > self.box.top


def _bare(function: Any, result: Any) -> Any:
    """A call made once a glyph. Plain addresses are several times quicker than pointer objects."""
    return ctypes.cast(function, ctypes.CFUNCTYPE(result, c_void_p, c_int))


_owner_of = _bare(raw.FPDFText_GetTextObject, c_void_p)
_code_of = _bare(raw.FPDFText_GetUnicode, c_uint)
_is_generated = _bare(raw.FPDFText_IsGenerated, c_int)


class PageObjects:
    """`runs_of` and `shapes_of` go by the marked-content ids that the structure tree names."""

    def __init__(self, page: pdfium.PdfPage, right_to_left: bool = False) -> None:
        self.page, self.right_to_left = page, right_to_left
        left, bottom, right, top = page.get_bbox()
        self.width, self.height = right - left, top - bottom
        self.runs: list[TextRun] = []
        self.graphics: list[Any] = []
        self.runs_of: dict[int, list[TextRun]] = {}
        # What each id draws. A group, such as one that is half transparent, counts as one thing.
        self.handles_of: dict[int, list[Any]] = {}
        # All but the groups that hold marked content.
        self.things: list[Any] = []
        self._letters_seen: dict[int, set[str]] = {}
        self._paths: dict[int, list[tuple[Any, pdfium.PdfMatrix]]] = {}
        # What is drawn with some text, and after it: a line through it, or its colour emoji.
        self._over: dict[int, list[Box]] = {}
        self._edges = [c_float() for _ in range(4)]
        self._matrix = raw.FS_MATRIX()
        count = raw.FPDFPage_CountObjects(page.raw)
        objects = (raw.FPDFPage_GetObject(page.raw, index) for index in range(count))
        self._page_place = pdfium.PdfMatrix(1, 0, 0, -1, -left, top)
        self._collect(objects, self._page_place, -1)
        for id, boxes in self._over.items():
            self._read_over(self.runs_of[id], boxes)
        self._read_text()

    def _collect(self, objects: Iterable[Any], place: pdfium.PdfMatrix, outer_id: int) -> None:
        for handle in objects:
            kind = raw.FPDFPageObj_GetType(handle)
            id = outer_id if outer_id >= 0 else raw.FPDFPageObj_GetMarkedContentID(handle)
            if outer_id < 0 <= id:
                self.handles_of.setdefault(id, []).append(handle)
            if outer_id < 0 and (id >= 0 or kind != raw.FPDF_PAGEOBJ_FORM):
                self.things.append(handle)
            if kind == raw.FPDF_PAGEOBJ_TEXT:
                self.runs.append(self._run(handle, place))
                self.runs_of.setdefault(id, []).append(self.runs[-1])
                self._over.pop(id, None)
            elif kind == raw.FPDF_PAGEOBJ_FORM:
                count = raw.FPDFFormObj_CountObjects(handle)
                inner = (raw.FPDFFormObj_GetObject(handle, index) for index in range(count))
                self._collect(inner, self._placed(handle, place), id)
            else:
                self.graphics.append(handle)
                if id >= 0 and id in self.runs_of and _is_painted(handle):
                    self._over.setdefault(id, []).append(self._box(handle, place))
                if kind == raw.FPDF_PAGEOBJ_PATH and id >= 0:
                    self._paths.setdefault(id, []).append((handle, place))

    def _placed(self, handle: Any, place: pdfium.PdfMatrix) -> pdfium.PdfMatrix:
        raw.FPDFPageObj_GetMatrix(handle, self._matrix)
        return pdfium.PdfMatrix.from_raw(self._matrix).multiply(place)

    def _box(self, handle: Any, place: pdfium.PdfMatrix) -> Box:
        left, bottom, right, top = self._edges
        raw.FPDFPageObj_GetBounds(handle, left, bottom, right, top)
        return Box(*place.on_rect(left.value, bottom.value, right.value, top.value))

    def _run(self, handle: Any, place: pdfium.PdfMatrix) -> TextRun:
        box, points = self._box(handle, place), self._edges[0]
        raw.FPDFTextObj_GetFontSize(handle, points)
        a, b, c, d, _, baseline = self._placed(handle, place).get()
        size = abs(points.value) * min(hypot(a, b), hypot(c, d))
        return TextRun(handle, box, baseline, size, a < -1e-3 or a * d - b * c > 0)

    def _read_over(self, runs: list[TextRun], boxes: list[Box]) -> None:
        size, baseline = runs[0].size, runs[0].baseline
        text, last = around(run.box for run in runs), boxes[-1]
        is_across = last.left < text.left + 0.2 * size and last.right > text.right - 0.2 * size
        if is_across and baseline - 0.6 * size < last.top < last.bottom < baseline + 0.05 * size:
            boxes.pop()
            for run in runs:
                run.struck = True
        ends = [*(run.box.left for run in runs[1:]), self.width]
        for run, end in zip(runs, ends, strict=True):
            own = [box for box in boxes if run.box.left < (box.left + box.right) / 2 < end]
            if own and (picture := around(own)).bottom - picture.top > 0.3 * size:
                run.box, run.painted = picture, True
                _give_width(run.handle)

    def _read_text(self) -> None:
        glyphs = self.page.get_textpage()
        address = ctypes.addressof(glyphs.raw.contents)
        letters: dict[int, dict[int, str]] = {}
        for index in range(glyphs.count_chars()):
            code = _code_of(address, index)
            if code > 32 or not _is_generated(address, index):
                letters.setdefault(_owner_of(address, index), {})[index] = chr(code)
        for run in self.runs:
            own = letters.get(ctypes.addressof(run.handle.contents), {})
            text = "".join(own.values()) or " "
            if self.right_to_left and own:
                run.text = from_the_left(glyphs, own)
            else:
                run.text = text if text.isascii() else _as_written(text)
            shown = [index for index, letter in own.items() if not letter.isspace()]
            if shown and not run.painted:
                self._tighten(run, glyphs, shown)
                self._find_blanks(run, glyphs, own)
        glyphs.close()
        for runs in self.runs_of.values() if self.right_to_left else ():
            if runs_leftward("".join(run.text for run in runs)):
                runs.reverse()
                for run in runs:
                    run.text = run.text[::-1]

    def _tighten(self, run: TextRun, glyphs: pdfium.PdfTextPage, shown: list[int]) -> None:
        """PDFium's box takes in the spot on the baseline where each space stands."""
        on_baseline = any(letter.isascii() and letter.isalnum() for letter in run.text)
        ends = {shown[0], shown[-1]} if on_baseline else shown
        box = around(self._page_place.on_rect(*glyphs.get_charbox(index)) for index in ends)
        run.box = Box(box.left, run.box.top, box.right, run.box.bottom) if on_baseline else box

    def _find_blanks(self, run: TextRun, glyphs: pdfium.PdfTextPage, own: dict[int, str]) -> None:
        """Each letter and digit of a font is looked at once, where it is first used."""
        font = ctypes.addressof(raw.FPDFTextObj_GetFont(run.handle).contents)
        seen = self._letters_seen.setdefault(font, set())
        for index, letter in () if seen.issuperset(run.text) else own.items():
            if letter not in seen and letter.isalnum():
                left, bottom, right, top = glyphs.get_charbox(index)
                if min(right - left, top - bottom) < 0.005 * run.size:
                    run.blank = letter
            seen.add(letter)

    @cached_property
    def _links(self) -> list[tuple[Box, str | Landing]]:
        return [(Box(*self._page_place.on_rect(*area)), to) for area, to in links_of(self.page)]

    def link_under(self, run: TextRun) -> str | Landing | None:
        """Where a click on this text leads. Of links that overlap, the nearest is taken."""
        x, y = run.box.left + run.box.right, run.box.top + run.box.bottom
        # That of a note mark has no height, since the mark takes up none in its line.
        level = (k for k in self._links if k[0].top < run.box.bottom and k[0].bottom > run.box.top)
        found = (link for link in level if 2 * link[0].left < x < 2 * link[0].right)
        return min(
            found,
            key=lambda link: hypot(sum(link[0][::2]) - x, sum(link[0][1::2]) - y),
            default=(None, None),
        )[1]

    def frame_of(self, ids: Iterable[int], stated: Sequence[float]) -> Box:
        """The room that a figure's tag gives it, unless a style has moved its drawing away."""
        boxes = [
            self._box(each, self._page_place) for id in ids for each in self.handles_of.get(id, ())
        ]
        drawn = around(boxes or [Box(0, 0, 0, 0)])
        frame = Box(*self._page_place.on_rect(*stated)) if len(stated) == 4 else drawn
        meets = all(
            drawn[side] < frame[side + 2] and frame[side] < drawn[side + 2] for side in (0, 1)
        )
        return frame if meets else drawn

    def take_as_picture(self, ids: Iterable[int]) -> None:
        for run in (run for id in ids for run in self.runs_of.pop(id, ())):
            self.runs.remove(run)
            self.graphics.append(run.handle)

    def shapes_of(self, id: int) -> Iterator[ReadShape]:
        x, y, filled, stroked = c_float(), c_float(), c_int(), c_int()
        for handle, outer in self._paths.get(id, ()):
            place, points = self._placed(handle, outer), []
            for index in range(raw.FPDFPath_CountSegments(handle)):
                raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(handle, index), x, y)
                points.append(place.on_point(x.value, y.value))
            # A closed outline comes back to its first corner.
            if points[1:] and points[0] == points[-1]:
                points.pop()
            raw.FPDFPath_GetDrawMode(handle, filled, stroked)
            yield ReadShape(
                tuple(points),
                colour_by(raw.FPDFPageObj_GetFillColor, handle) if filled else "",
                colour_by(raw.FPDFPageObj_GetStrokeColor, handle) if stroked else "",
            )


def switch(handles: Iterable[Any], active: bool) -> None:
    """Whether these are drawn when the page is."""
    for handle in handles:
        raw.FPDFPageObj_SetIsActive(handle, active)


def _is_painted(handle: Any) -> bool:
    if raw.FPDFPageObj_GetType(handle) != raw.FPDF_PAGEOBJ_PATH:
        return True
    filled, stroked = c_int(), c_int()
    raw.FPDFPath_GetDrawMode(handle, filled, stroked)
    read = raw.FPDFPageObj_GetStrokeColor if stroked else raw.FPDFPageObj_GetFillColor
    return bool(colour_by(read, handle))


def _give_width(handle: Any) -> None:
    """PDFium reads no text from glyphs that have no width. It measures them again when moved."""
    raw.FPDFTextObj_SetTextRenderMode(handle, raw.FPDF_TEXTRENDERMODE_STROKE)
    raw.FPDFPageObj_Transform(handle, 1, 0, 0, 1, 0, 0)
    raw.FPDFTextObj_SetTextRenderMode(handle, raw.FPDF_TEXTRENDERMODE_FILL)


def _as_written(text: str) -> str:
    """PDFium gives surrogates in halves, and right-to-left words in their order on the page."""
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _LEFTWARD.sub(lambda words: " ".join(reversed(words[0].split(" "))), whole)


def colour_by(read: Any, handle: Any) -> str:
    red, green, blue, alpha = (c_uint(255) for _ in range(4))
    read(handle, red, green, blue, alpha)
    return f"#{red.value:02x}{green.value:02x}{blue.value:02x}" if alpha.value else ""
