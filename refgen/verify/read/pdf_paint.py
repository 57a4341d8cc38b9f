"""What one page of a PDF paints besides its words: its figures, and the colours of its text."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain
from math import ceil, floor
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image

from refgen.verify.read.detailed import ANY, Drawing
from refgen.verify.read.pdf_objects import Box, PageObjects, TextRun, colour_by, switch

# The pixels along each side of a picture, as it is compared.
SIDE = 40
# It is drawn this many times as large, so that thin lines keep their weight.
_FINER = 4


def lettering(texts: Iterable[str]) -> str:
    return "".join("".join(texts).split())


class PagePaint:
    """`figures` are the author's pictures: the marked-content ids of each, and its stated box."""

    def __init__(self, objects: PageObjects, figures: Sequence[tuple[list[int], list[float]]]):
        self._objects, self._figures = objects, figures
        self.frames = [objects.frame_of(*figure) for figure in figures]
        self._handles = [
            [h for id in ids for h in objects.handles_of.get(id, ())] for ids, _ in figures
        ]

    def drawings(self) -> list[Drawing]:
        """Each figure by itself, as it fills its frame."""
        objects, found = self._objects, []
        everything = objects.things if self._figures else []
        switch(everything, False)
        for (ids, _), own, frame in zip(self._figures, self._handles, self.frames, strict=True):
            switch(own, True)
            letters = lettering(run.text for id in ids for run in objects.runs_of.get(id, ()))
            found.append(Drawing(self._square(frame), letters))
            switch(own, False)
        switch(everything, True)
        return found

    def _square(self, frame: Box) -> bytes:
        side = SIDE * _FINER
        across = side / max(frame.right - frame.left, 0.01)
        down = side / max(frame.bottom - frame.top, 0.01)
        bitmap = pdfium.PdfBitmap.new_native(side, side, raw.FPDFBitmap_BGRA)
        bitmap.fill_rect((0, 0, 0, 0), 0, 0, side, side)
        place = raw.FS_MATRIX(across, 0, 0, down, -frame.left * across, -frame.top * down)
        area = raw.FS_RECTF(0, 0, side, side)
        raw.FPDF_RenderPageBitmapWithMatrix(bitmap.raw, self._objects.page.raw, place, area, 0)
        pixels: bytes = bitmap.to_pil().reduce(_FINER).tobytes()
        bitmap.close()
        return pixels

    def ink(self, run: TextRun) -> str:
        return ANY if run.painted else colour_by(raw.FPDFPageObj_GetFillColor, run.handle)

    def ground(self, box: Box) -> str:
        """The commonest colour behind something, since a line may cross it."""
        left, top = floor(box.left), floor(box.top)
        area = left, top, max(left + 1, ceil(box.right)), max(top + 1, ceil(box.bottom))
        sides = zip(area, self._bare.size * 2, strict=True)
        left, top, right, bottom = (min(max(edge, 0), side) for edge, side in sides)
        patch = self._bare.crop((left, top, right, bottom))
        counted: Any = patch.getcolors(patch.width * patch.height or 1)
        return "#" + bytes(max(counted)[1]).hex() if counted else ""

    @cached_property
    def _bare(self) -> Image.Image:
        """The page without its text and pictures, at a pixel to the point."""
        hidden = [*chain(*self._handles), *(run.handle for run in self._objects.runs)]
        switch(hidden, False)
        bitmap = self._objects.page.render(1, draw_annots=False, may_draw_forms=False)
        page: Image.Image = bitmap.to_pil().convert("RGB")
        bitmap.close()
        switch(hidden, True)
        return page
