"""Reads a gettext file as editors save it, and says where a broken one is broken."""

from __future__ import annotations

import re
from gettext import c2py
from pathlib import Path
from typing import NamedTuple

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import PoFileError, PoFileParser

from refgen.language.locales import locale_of
from refgen.problems import Fault, Place, SourceFile
from refgen.source.files import composed, read_bytes, read_text, without_invisibles

# Babel takes a line's first and last characters for its quotes without looking.
_LINE = re.compile(r'(#.*|((msgctxt|msgid|msgid_plural|msgstr(\[\d\])?) +)?"([^"\\]|\\.)*")?')
_BROKEN = 'This cannot be read. An entry is a line msgid "source", then msgstr "translation".'


class PoFile(NamedTuple):
    catalogue: Catalog
    file: SourceFile


class _Catalogue(Catalog):
    """Babel keeps the first of two entries for one text without a word."""

    file: SourceFile

    def __setitem__(self, id: str | tuple[str, ...] | list[str], message: Message) -> None:
        first = self.get(id, message.context) if id else None
        if first and first.string != message.string:
            words = f"This text has another translation at line {first.lineno}. Keep one of them."
            raise Fault(Place(self.file, message.lineno or 1), "translation", words)
        try:
            super().__setitem__(id, message)
        except ValueError:
            words = "This header cannot be read."
            raise Fault(_plural_line(self.file), "translation", words) from None


def forms_of(words: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(words) if isinstance(words, tuple | list) else (words or "",)


def read_po_file(path: Path, tag: str = "") -> PoFile:
    """With no rule for plurals in its header, it has that of the language `tag`."""
    catalogue = _Catalogue(locale_of(tag) if tag else None, fuzzy=False)
    catalogue.file = file = read_text(path).place.file
    for number, line in enumerate(file.lines, 1):
        if not _LINE.fullmatch(line.strip()):
            raise Fault(Place(file, number), "translation", _BROKEN)
    # From the bytes again, since read_text drops the no-break spaces that French needs.
    text = without_invisibles(composed(read_bytes(path).decode("utf-8-sig")))
    # Babel cannot read what an obsolete entry used to translate, which Poedit leaves in.
    lines = ("" if line.startswith("#~|") else line for line in re.split("\r\r?\n|[\r\n]", text))
    parser = PoFileParser(catalogue, abort_invalid=True)
    try:
        parser.parse(lines)
    except PoFileError as error:
        advice = " It has more forms than nplurals allows." * ("num_plurals" in str(error))
        raise Fault(Place(file, error.lineno + 1), "translation", _BROKEN + advice) from None
    except (ValueError, IndexError):
        raise Fault(Place(file, parser.offset + 1), "translation", _BROKEN) from None
    _check_plural_rule(catalogue.plural_expr, catalogue.num_plurals, file)
    return PoFile(catalogue, file)


def _plural_line(file: SourceFile) -> Place:
    lines = (number for number, line in enumerate(file.lines, 1) if "Plural-Forms" in line)
    return Place(file, next(lines, 1))


def _check_plural_rule(rule: str, forms: int, file: SourceFile) -> None:
    try:
        sound = set(map(c2py(rule), range(1000))) <= set(range(min(forms, 10)))
    except (ValueError, SyntaxError, ZeroDivisionError):
        sound = False
    if not sound:
        message = "The plural rule must give each n a form under nplurals, as plural=(n != 1) does."
        raise Fault(_plural_line(file), "translation", message)
