"""Breaks words into lines, measured in the game's own fonts and never in the computer's.

The lines are fixed here because a box is drawn round them: a browser and the printer would each
break them in their own way.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO
from itertools import islice, takewhile
from math import ceil
from string import digits
from typing import Literal, NamedTuple

from refgen.model.game import GameModel
from refgen.model.themes import FontFile
from refgen.present.rooms import EM
from refgen.present.typefaces import SERIF_OPTICAL_SIZE, packaged_family
from refgen.values.rich import Element, Words

# These two are also in flowchart.css.
LINE = 23
_ICON = 1.15 * EM
_SLACK = 1.02
_BOLD_TAGS = ("strong", "colour", "pill", "mark")
_PICTURES = ("icon", "image")
# No line breaks inside these. Each has a size of type, and ems of padding.
_UNBROKEN = {"ref": (1, 0), "mark": (0.72, 0.15), "pill": (1, 1.2), "tint": (1, 0.7)}


class Lettered(NamedTuple):
    """Words with a line end at each break, and the room that they take."""

    words: Words = ""
    width: int = 0
    height: int = 0


class _Run(NamedTuple):
    width: float
    # A line may end at a gap, which then takes no room, and must at a break.
    kind: Literal["ink", "gap", "break"] = "ink"


class _Font:
    """Letters side by side. Kerning, ligatures and joining only make a word narrower than that."""

    def __init__(self, data: bytes, index: int, bold: bool) -> None:
        from fontTools.ttLib import TTFont

        font = TTFont(BytesIO(data), fontNumber=index, lazy=True)
        place = {"wght": 700 if bold else 400, "opsz": SERIF_OPTICAL_SIZE}
        self._glyphs, self._names = font.getGlyphSet(location=place), font.getBestCmap() or {}
        self._em = font["head"].unitsPerEm
        # Figures are set all of one width.
        self._ems = dict.fromkeys(digits, max(map(self._measured, digits)))

    def width(self, word: str) -> float:
        for letter in set(word) - self._ems.keys():
            self._ems[letter] = self._measured(letter)
        return EM * sum(self._ems[letter] for letter in word)

    def _measured(self, letter: str) -> float:
        if ord(letter) in self._names:
            return float(self._glyphs[self._names[ord(letter)]].width / self._em)
        # A letter that the font lacks comes from another, and is taken to be square. Those of
        # Hebrew and Arabic are narrower.
        if unicodedata.category(letter) in ("Mn", "Cf"):
            return 0
        return 0.7 if unicodedata.bidirectional(letter) in ("R", "AL") else 1


_font = lru_cache(maxsize=8)(_Font)


class Lettering:
    """A word is taken to be as wide as it is upright or in italics, whichever is wider."""

    def __init__(self, game: GameModel, style: str) -> None:
        own = {face: file for face, file in game.fonts.items() if face != "heading"}
        files = own or {face: FontFile(path) for face, path in packaged_family(style).items()}
        self._fonts = {
            bold: [
                _font(file.path.read_bytes(), file.index, bold)
                for face, file in files.items()
                if bold or "bold" not in face
            ]
            for bold in (False, True)
        }
        self._widths: dict[tuple[str, bool], float] = {}

    def set(self, words: Words, most: int, bold: bool = False) -> Lettered:
        """In as few lines as fit `most`, and those about equally long."""
        runs = list(self._runs(words, bold))
        widths, ends = _lines(runs, most)
        while (tighter := _lines(runs, max(widths) - 1))[0] != widths:
            if len(tighter[0]) > len(widths):
                break
            widths, ends = tighter
        broken = _broken(words, iter(ends))
        return Lettered(broken, ceil(max(widths) * _SLACK) + 2, len(widths) * LINE)

    def _runs(self, words: Words, bold: bool) -> Iterator[_Run]:
        for piece in _pieces(words):
            if isinstance(piece, str):
                yield _Run(self._width(piece, bold), "ink" if piece.strip(" ") else "gap")
            elif piece.tag == "br":
                yield _Run(0, "break")
            elif piece.tag in _PICTURES:
                yield _Run(_ICON)
            else:
                inner = self._runs(piece.children, bold or piece.tag in _BOLD_TAGS)
                if piece.tag in _UNBROKEN:
                    size, padding = _UNBROKEN[piece.tag]
                    yield _Run(size * sum(run.width for run in inner) + padding * EM)
                else:
                    yield from inner

    def _width(self, word: str, bold: bool) -> float:
        if (word, bold) not in self._widths:
            self._widths[word, bold] = max(font.width(word) for font in self._fonts[bold])
        return self._widths[word, bold]


def _pieces(words: Words) -> Iterator[str | Element]:
    """Words, elements and the gaps between them. A gap is a space, or "" in Chinese or Japanese."""
    for piece in [words] if isinstance(words, str) else words:
        if isinstance(piece, Element):
            yield piece
            continue
        # French has a space before some signs, and no line starts with them.
        for index, word in enumerate(re.split(r" (?![:;?!»])", re.sub(r"[ \t\n]+", " ", piece))):
            yield from [" "] if index else []
            start = 0
            for at in range(1, len(word)):
                if unicodedata.east_asian_width(word[at - 1]) in ("W", "F") and word[at].isalpha():
                    yield from (word[start:at], "")
                    start = at
            yield from [word[start:]] if word else []


def _broken(words: Words, ends: Iterator[bool]) -> Words:
    """`ends` says of each gap in turn whether a line ends there."""
    pieces: list[str | Element] = []
    for piece in _pieces(words):
        if isinstance(piece, str):
            text = "\n" if not piece.strip(" ") and next(ends) else piece
            before = pieces.pop() if pieces and isinstance(pieces[-1], str) else ""
            pieces.append(f"{before}{text}")
        elif piece.tag in (*_UNBROKEN, *_PICTURES):
            pieces.append(piece)
        else:
            pieces.append(piece._replace(children=_broken(piece.children, ends)))
    return tuple(pieces)


def _lines(runs: list[_Run], most: float) -> tuple[list[float], list[bool]]:
    """The width of each line, and for each gap whether a line ends there."""
    widths, ends = [0.0], []
    for index, run in enumerate(runs):
        if run.kind == "gap":
            word = sum(each.width for each in takewhile(_is_ink, islice(runs, index + 1, None)))
            ends.append(bool(word and widths[-1] and widths[-1] + run.width + word > most))
        if run.kind == "break" or (run.kind == "gap" and ends[-1]):
            widths.append(0.0)
        else:
            widths[-1] += run.width
    return widths, ends


def _is_ink(run: _Run) -> bool:
    return run.kind == "ink"
