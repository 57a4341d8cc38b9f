"""Reports characters that the game's fonts do not have, at the line where they were typed."""

import unicodedata
from collections.abc import Collection, Iterable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any

from fontTools.pens.recordingPen import RecordingPen
from fontTools.ttLib import TTFont
from weasyprint.text.ffi import harfbuzz_vector

from refgen.problems import Fault, Place, Problems
from refgen.source.files import read_text

_TEXT_FILES = (".yaml", ".yml", ".csv", ".md", ".po", ".svg", ".html", ".css")
_ADVICE = "Use another character, or name a font that has it under 'fonts' in game.yaml."


class Characters:
    def __init__(self, files: Iterable[Path], fallback: Place, problems: Problems) -> None:
        self._files = [file for file in files if file.suffix.lower() in _TEXT_FILES]
        self._fallback, self._problems = fallback, problems
        self._reported: set[str] = set()
        self._lent_an_alphabet: set[str] = set()

    def check(self, fonts: Iterable[Any], own_families: Collection[str]) -> None:
        """Look at the fonts that WeasyPrint drew a document with."""
        for font in fonts:
            missing = set(map(chr, font.missing))
            for character in self._new(missing):
                message = f"No font has {_named(character)}, so it cannot be printed. {_ADVICE}"
                self._problems.error(self._place(character), "font", message)
            for character in self._new(_unpainted(font)):
                message = (
                    f"{_named(character)} is a colour emoji of the font {font.family}, which this "
                    "computer cannot print. Use an icon or another character, or install an emoji "
                    "font that is made of pictures."
                )
                self._problems.error(self._place(character), "font", message)
            if font.family.casefold() in own_families:
                continue
            if borrowed := self._new(set("".join(font.to_unicode.values())) - missing):
                self._warn(borrowed, font.family)

    def _warn(self, characters: list[str], family: str) -> None:
        # A whole alphabet from one font is one fault, not hundreds.
        if family in self._lent_an_alphabet:
            return
        if many := len(characters) > 5:
            self._lent_an_alphabet.add(family)
        # The 1 of a keycap emoji would be looked for in the wrong place.
        characters = sorted(characters, key=str.isascii)
        for character in characters[:1] if many else characters:
            what = _named(character)
            what += f" and {len(characters) - 1} other characters are" if many else " is"
            message = (
                f"{what} printed from this computer's font {family}, so another computer "
                f"may print differently or not at all. {_ADVICE}"
            )
            self._problems.warn(self._place(character), "font", message)

    def _new(self, characters: set[str]) -> list[str]:
        new = sorted(each for each in characters - self._reported if not each.isspace())
        self._reported.update(new)
        return new

    def _place(self, character: str) -> Place:
        for file in self._files:
            with suppress(Fault):
                source = read_text(file).place.file
                for number, line in enumerate(source.lines, 1):
                    is_comment = file.suffix != ".md" and line.lstrip().startswith("# ")
                    if character in line and not is_comment:
                        return Place(source, number, line.index(character) + 1)
        return self._fallback


def _unpainted(font: Any) -> set[str]:
    """Layers of colour need HarfBuzz 13, or else an outline in the font as it was embedded."""
    if "COLR" not in font.tables or font.png or font.svg or (font.colr and harfbuzz_vector):
        return set()
    embedded = TTFont(BytesIO(font.file_content), fontNumber=font.index)
    outlines = embedded.getGlyphSet()
    blank: set[str] = set()
    for glyph, text in font.to_unicode.items():
        pen = RecordingPen()
        if (name := embedded.getGlyphName(glyph)) in outlines:
            outlines[name].draw(pen)
        blank.update("" if pen.value else text.lstrip("0123456789#*")[:1])
    return blank


def _named(character: str) -> str:
    name = f"U+{ord(character):04X} {unicodedata.name(character, '').lower()}"
    return f"'{character}' ({name.strip()})"
