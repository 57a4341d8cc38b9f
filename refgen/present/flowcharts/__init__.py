"""A flowchart, drawn to fit the room that it is given.

lettering  measures the words, and `nodes` makes a sized box of each
rows       sets the boxes in rows, in the order that fast-sugiyama finds
placing    spreads each row across the width, and `routing` draws the arrows between rows
fitting    tries several widths of box, and cuts a chart that no room holds
drawing    gives the outlines; `walker` is the form that asks one question at a time
"""

from collections.abc import Sequence

from refgen.frozen import frozen
from refgen.present.flowcharts.fitting import ChartFitter
from refgen.present.flowcharts.printed import Drawing
from refgen.present.flowcharts.walker import Walker
from refgen.present.rooms import Room


@frozen
class PrintedChart:
    colour: str
    # The text alternatives of the first drawing, and of each other.
    alt: str
    alt_continued: str
    fitter: ChartFitter
    walker: Walker | None

    def drawings(self, rooms: Sequence[Room]) -> list[Drawing]:
        return self.fitter.drawings(rooms)
