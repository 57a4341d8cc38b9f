"""Reads a folder's fixed words from its gettext file, translations/TAG.po."""

import re
from gettext import c2py
from pathlib import Path

from refgen.language.catalogue import ENGLISH, PLACEHOLDER, Language
from refgen.loader.project import translation_files
from refgen.problems import Fault, Place, Problems, SourceFile, listed
from refgen.source.files import composed, read_bytes, read_text, refuse_link

# Babel takes a line's first and last characters for its quotes without looking.
_LINE = re.compile(r'(#.*|((msgctxt|msgid|msgid_plural|msgstr(\[\d\])?) +)?"([^"\\]|\\.)*")?')
_BROKEN = 'This cannot be read. An entry is a line msgid "English", then msgstr "translation".'


class Supplied(str):
    """Fixed words in a place that the author left empty. Fingerprints take only `source`."""

    source: str


def supplied(words: str, source: str = "") -> Supplied:
    made = Supplied(words)
    made.source = source
    return made


def read_language(folder: Path, tag: str, problems: Problems) -> Language:
    """pt-BR is looked for as pt-BR.po, pt_BR.po and pt.po. With no file it is English."""
    files = {file.stem.lower(): file for file in translation_files(folder)}
    for name in (tag, tag.replace("-", "_"), tag.partition("-")[0]):
        if file := files.get(name.lower()):
            with problems:
                refuse_link(file, folder)
                return _read(file, problems)
            break
    return ENGLISH


def _read(path: Path, problems: Problems) -> Language:
    from babel.messages.pofile import PoFileError, read_po

    file = read_text(path).place.file
    for number, line in enumerate(file.lines, 1):
        if not _LINE.fullmatch(line.strip()):
            raise Fault(Place(file, number), "translation", _BROKEN)
    try:
        # From the bytes again, since read_text drops the no-break spaces that French needs.
        lines = re.split("\r\r?\n|[\r\n]", composed(read_bytes(path).decode("utf-8-sig")))
        catalogue = read_po(lines, abort_invalid=True)
    except PoFileError as error:
        raise Fault(Place(file, error.lineno + 1), "translation", _BROKEN) from None
    except (ValueError, IndexError):
        raise Fault(_plural_line(file), "translation", "This header cannot be read.") from None
    _check_plural_rule(catalogue.plural_expr, catalogue.num_plurals, file)
    translations = {}
    for entry in catalogue:
        english, forms = _forms(entry.id), _forms(entry.string)
        if entry.id and all(forms) and not (entry.fuzzy or entry.context):
            with problems:
                _check_placeholders(english, forms, Place(file, entry.lineno or 1))
                translations[english[0]] = forms
    return Language(translations, catalogue.plural_expr)


def _forms(words: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(words) if isinstance(words, tuple | list) else (words or "",)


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


def _check_placeholders(english: tuple[str, ...], forms: tuple[str, ...], place: Place) -> None:
    wanted = set(PLACEHOLDER.findall(" ".join(english)))
    optional = {"count"} if english[1:] else set()
    for form in forms:
        differs = (set(PLACEHOLDER.findall(form)) ^ wanted) - optional
        if differs or re.search("[{}]", PLACEHOLDER.sub("", form)):
            names = listed(f"{{{name}}}" for name in sorted(wanted))
            rule = f"must have {names}, and no other braces" if names else "may have no braces"
            raise Fault(place, "translation", f"The translation '{form}' {rule}.")
