"""The room that a drawing may take on a card, in twentieths of its type size."""

from typing import NamedTuple

EM = 20


class Room(NamedTuple):
    """The most that one drawing may take."""

    width: int
    height: int


def room_on_card(width: float, height: float, size: float) -> Room:
    """Inside a card of so many millimetres, whose type is of `size` points."""
    em = size * 25.4 / 72
    # The frame and its padding take some of the width; the band, a heading and the foot, height.
    return Room(int((width / em - 1.6) * EM), int((height / em - 6) * EM))


# A column of the usual sheet, and then its whole width. The site draws for these too.
USUAL_ROOMS: tuple[Room, ...] = (
    room_on_card(95, 250, 9),
    room_on_card(194, 250, 9),
    room_on_card(194, 250, 8),
)
