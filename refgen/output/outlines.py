"""Where in a PDF a fault lies, so that it can be shown."""

from typing import NamedTuple


class Outline(NamedTuple):
    """In points from the top left of a page. Pages count from 1."""

    page: int
    left: float
    top: float
    right: float
    bottom: float
