"""Whether text shows on paper. The page is drawn whole, without its text, and as text alone."""

from collections.abc import Iterator
from math import ceil, floor
from typing import Any

import pypdfium2.raw as raw
from PIL import Image, ImageChops

from refgen.verify.read.pdf_objects import PageObjects, TextRun, switch

# Pixels to the point, at which the thinnest stroke of 8 pt type still fills about one.
_SCALE = 1.6
# Of 255: a pixel that is at least half inside a glyph must differ by this from what is under it.
_CONTRAST = 28
_SOLID = [255 * (shade < 128) for shade in range(256)]
_TRACE = [255 * (shade < 225) for shade in range(256)]
_UNCHANGED = [255 * (change < _CONTRAST) for change in range(256)]


def ink_flaws(objects: PageObjects, runs: list[TextRun]) -> Iterator[tuple[TextRun, str]]:
    if not runs:
        return
    scale = _SCALE * min(3, max(1, 8 / min(run.size / (0.5 if run.is_mark else 1) for run in runs)))
    whole, bare, letters = _rasters(objects, scale)
    unchanged = ImageChops.difference(whole, bare).point(_UNCHANGED)
    lost = ImageChops.darker(letters.point(_SOLID), unchanged)
    if lost.getbbox():
        lost = ImageChops.darker(lost, _off_rules(bare, ceil(1.5 * scale)))
    any_lost, traces = lost.getbbox(), letters.point(_TRACE)
    across, down = whole.width / objects.width, whole.height / objects.height
    for run in runs:
        left, top, right, bottom = run.box
        # Glyphs are drawn up to a pixel aside, which could take a lone "l" out of its own box.
        aside = int((right - left) * across < 3)
        area = (
            floor(left * across) - aside,
            floor(top * down),
            ceil(right * across) + aside,
            ceil(bottom * down),
        )
        inked = traces.crop(area).getbbox()
        # The area is rounded outwards, and the tip of a stroke may leave no trace.
        slack = 1 + aside + 0.12 * run.size * scale
        if not inked:
            yield run, "leaves no ink: it is clipped or transparent"
        elif max(*inked[:2], area[2] - area[0] - inked[2], area[3] - area[1] - inked[3]) > slack:
            yield run, "is cut off"
        elif (any_lost and lost.crop(area).histogram()[255] > 2) or (
            _is_slight(run) and unchanged.crop(area).getextrema() == (255, 255)
        ):
            yield run, "is covered, or too like its background"


def leaves_ink(objects: PageObjects, handles: list[Any]) -> bool:
    """Whether the page looks different without these."""
    whole = _drawn(objects, 1, annotations=False)
    switch(handles, False)
    without = _drawn(objects, 1, annotations=False)
    switch(handles, True)
    return ImageChops.difference(whole, without).point(_UNCHANGED).getextrema() != (255, 255)


def _off_rules(bare: Image.Image, reach: int) -> Image.Image:
    """All but thin level lines. An underline crosses letters in their own colour."""
    above, below = (
        ImageChops.difference(bare, ImageChops.offset(bare, 0, shift)).point(_UNCHANGED)
        for shift in (reach, -reach)
    )
    return ImageChops.lighter(above, below)


def _is_slight(run: TextRun) -> bool:
    """A dash or a point may have too few solid pixels to be missed."""
    return min(run.box.right - run.box.left, run.box.bottom - run.box.top) < 0.3 * run.size


def _rasters(objects: PageObjects, scale: float) -> tuple[Image.Image, Image.Image, Image.Image]:
    text = [run.handle for run in objects.runs]
    whole = _drawn(objects, scale, annotations=True)
    switch(text, False)
    bare = _drawn(objects, scale, annotations=True)
    switch(text, True)
    switch(objects.graphics, False)
    for handle in text:
        raw.FPDFPageObj_SetFillColor(handle, 0, 0, 0, 255)
    return whole, bare, _drawn(objects, scale, annotations=False)


def _drawn(objects: PageObjects, scale: float, annotations: bool) -> Image.Image:
    bitmap = objects.page.render(
        scale, grayscale=True, draw_annots=annotations, may_draw_forms=False
    )
    picture: Image.Image = bitmap.to_pil().copy()
    bitmap.close()
    return picture
