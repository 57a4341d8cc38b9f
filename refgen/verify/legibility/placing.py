"""Whether the text of a PDF page lies where it can be read, and is large enough."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

from refgen.verify.legibility.bands import strays
from refgen.verify.legibility.ink import ink_flaws
from refgen.verify.read.parts import ReadTable
from refgen.verify.read.pdf import PageReading
from refgen.verify.read.pdf_objects import Box, PageObjects, TextRun, around
from refgen.verify.read.text import quote

Flaw = tuple[TextRun, str]


def flaws(objects: PageObjects, reading: PageReading, floor: float) -> Iterator[Flaw]:
    """Each run that cannot be read as it should be, with the reason. This spoils the page."""
    runs = sorted((run for run in objects.runs if run.inked), key=lambda run: run.box.top)
    on_page = []
    for run in runs:
        left, top, right, bottom = run.box
        if min(left, top, objects.width - right, objects.height - bottom) < 0:
            yield run, "runs off the page"
        elif run.size < (floor / 2 if run.is_mark else floor) - 0.05:
            yield run, f"is {run.size:.1f} pt, under the floor of {floor:g} pt"
        elif run.reversed:
            yield run, "is mirrored or upside down"
        else:
            on_page.append(run)
    for run in (run for run in objects.runs if run.blank):
        yield run, f"leaves no ink for '{run.blank}', which is blank in its font"
    yield from _overlaps(runs)
    for table in reading.tables:
        yield from _in_table(table, reading, runs, objects.right_to_left)
    yield from _untagged(reading, runs)
    yield from _out_of_order(reading, objects.right_to_left)
    yield from ink_flaws(objects, [run for run in on_page if not run.painted])


def _overlaps(runs: list[TextRun]) -> Iterator[Flaw]:
    for index, run in enumerate(runs):
        left, _, right, bottom = run.box
        for later in range(index + 1, len(runs)):
            other = runs[later].box
            if other.top >= bottom:
                break
            if other.left >= right or other.right <= left:
                continue
            if _collide(run.box, other, min(run.size, runs[later].size)):
                yield runs[later], f"overlaps {quote(run.text)}"


def _collide(upper: Box, lower: Box, size: float) -> bool:
    """Neighbouring letters and lines may reach a little into each other's boxes."""
    wide = min(upper.right, lower.right) - max(upper.left, lower.left)
    high = min(upper.bottom, lower.bottom) - lower.top
    narrowest = min(upper.right - upper.left, lower.right - lower.left)
    thinnest = min(upper.bottom - upper.top, lower.bottom - lower.top)
    across = wide > max(0.15 * size, min(0.25 * size, 0.6 * narrowest))
    return across and high > min(0.25 * size, 0.6 * thinnest)


def _in_table(
    table: ReadTable, reading: PageReading, page: list[TextRun], right_to_left: bool
) -> Iterator[Flaw]:
    inked = {
        cell: runs
        for row in table.head + table.body
        for cell in row
        if (runs := [run for run in reading.cells.get(cell, ()) if run.inked])
    }
    if not inked:
        return
    boxes = {cell: around([run.box for run in runs]) for cell, runs in inked.items()}
    as_read = {cell: box.mirrored() for cell, box in boxes.items()} if right_to_left else boxes
    yield from strays(table, inked, as_read)
    own = {run for runs in inked.values() for run in runs}
    for run in _within(around(boxes.values()), page):
        if run not in own:
            yield run, "lies inside a table that it is no part of"


def _within(area: Box, page: list[TextRun]) -> Iterator[TextRun]:
    start = bisect_left(page, area.top - 20, key=lambda run: run.box.top)
    end = bisect_right(page, area.bottom, key=lambda run: run.box.top)
    return (run for run in page[start:end] if area.holds_middle_of(run.box))


def _untagged(reading: PageReading, page: list[TextRun]) -> Iterator[Flaw]:
    """Text on a card that its tags leave out, so that nothing else would read it."""
    for card in reading.cards:
        if own := {run for run in card if run.inked}:
            for run in _within(around(run.box for run in own), page):
                if run not in own:
                    yield run, "lies on a card that it is no part of"


def _out_of_order(reading: PageReading, right_to_left: bool) -> Iterator[Flaw]:
    for flow in reading.flows:
        inked = [runs for line in flow if (runs := [run for run in line if run.inked])]
        lines = [(runs[0], around(run.box for run in runs)) for runs in inked]
        lines = [(run, box.mirrored() if right_to_left else box) for run, box in lines]
        for (first, before), (run, after) in pairwise(lines):
            if after.bottom < before.top and after.left < before.right:
                yield run, f"stands above {quote(first.text)}, which it should follow"
