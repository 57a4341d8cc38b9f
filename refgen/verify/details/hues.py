"""Tells which of an author's colours a printed one is, however it was paled or darkened."""

from collections.abc import Iterable
from colorsys import rgb_to_hsv
from functools import lru_cache
from math import dist

# Of 255. Parts that differ by less than this make a grey.
_GREY = 12
# How far from white a shade is at least. A stripe or a header's wash is fainter.
_DEPTH = 38
_DEGREES = 10
_ROUNDING = 4


def _parts(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def _chroma(colour: str) -> int:
    return max(_parts(colour)) - min(_parts(colour))


def is_grey(colour: str) -> bool:
    return _chroma(colour) <= _GREY


def is_faint(colour: str) -> bool:
    return 255 - min(_parts(colour)) < _DEPTH


def is_dark(colour: str) -> bool:
    return sum(_parts(colour)) < 3 * 150


def is_same(seen: str, colour: str) -> bool:
    return dist(_parts(seen), _parts(colour)) < _ROUNDING


@lru_cache(maxsize=4096)
def is_of(seen: str, colour: str, rivals: Iterable[str] = ()) -> bool:
    """Whether it has that colour's hue, and is no nearer to a rival: navy has the hue of blue."""
    if is_grey(colour):
        return is_grey(seen)
    if _chroma(seen) < _chroma(colour) * (0.3 if is_dark(seen) else 0.15):
        return False
    turn = abs(rgb_to_hsv(*_parts(seen))[0] - rgb_to_hsv(*_parts(colour))[0])
    # The weaker a colour is, the further its hue is turned by rounding.
    if 360 * min(turn, 1 - turn) > _DEGREES + 60 / _chroma(seen):
        return False
    return all(_off(seen, colour) < _off(seen, rival) + _ROUNDING for rival in rivals)


def _off(seen: str, colour: str) -> float:
    """How far it is from every mix of the colour with white, or with black."""

    def from_mixes(end: int) -> float:
        line, point = ([part - end for part in _parts(each)] for each in (colour, seen))
        along = sum(a * b for a, b in zip(line, point, strict=True))
        share = min(1, along / (sum(part * part for part in line) or 1))
        return dist(point, [share * part for part in line])

    return min(from_mixes(0), from_mixes(255))
