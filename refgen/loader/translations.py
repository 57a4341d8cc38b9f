"""A folder's gettext files, translations/TAG.po.

The file of the game's own language corrects its fixed words. Each of the others is a translation.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from refgen import limits
from refgen.language.catalogue import ENGLISH, Language
from refgen.language.locales import conventions
from refgen.language.shipped import shipped
from refgen.loader.project import translation_files
from refgen.problems import Fault, Place, Problems, whole_file
from refgen.source.files import is_hidden, refuse_link

TAG = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*")


class Supplied(str):
    """Fixed words in a place that the author left empty. Fingerprints take only `source`."""

    source: str


def supplied(words: str, source: str = "") -> Supplied:
    made = Supplied(words)
    made.source = source
    return made


class Entry(NamedTuple):
    # One, or as many as the language has plurals.
    forms: tuple[str, ...]
    place: Place


@dataclass
class Translation:
    language: Language = ENGLISH
    # The finished entries, by the `key_of` their source and then by their context.
    entries: dict[str, dict[str, Entry]] = field(default_factory=dict)
    # The keys of those that are marked as needing another look.
    fuzzy: set[str] = field(default_factory=set)
    problems: Problems = field(default_factory=Problems)


def key_of(source: str) -> str:
    """Wrapping a text's lines in another way does not make its translation stale."""
    return " ".join(source.split())


def tag_of(file: Path) -> str:
    return file.stem.replace("_", "-")


def file_for(folder: Path, tag: str) -> Path | None:
    """pt-BR is looked for as pt-BR.po, pt_BR.po and pt.po."""
    files = {file.stem.lower(): file for file in translation_files(folder)}
    names = (tag, tag.replace("-", "_"), tag.partition("-")[0])
    return next((files[name.lower()] for name in names if name.lower() in files), None)


def translated_into(folder: Path, own: str, problems: Problems) -> dict[str, Path]:
    """The files of the languages other than the game's own, by tag."""
    files, found = translation_files(folder), dict[str, Path]()
    own_file = file_for(folder, own) if files else None
    for file in (file for file in files if file != own_file and not is_hidden(file.name)):
        if not TAG.fullmatch(tag := tag_of(file)):
            message = "This is left out, since its name is no language tag such as de or pt-BR."
            problems.warn(whole_file(file), "translation", message)
        elif tag.lower() in (own.lower(), *map(str.lower, found)):
            problems.error(whole_file(file), "duplicate", f"There are two files for '{tag}'.")
        elif len(found) == limits.LANGUAGES:
            message = f"A game has at most {limits.LANGUAGES} translations."
            raise Fault(whole_file(file), "limit", message)
        else:
            found[tag] = file
    return found


def read_language(folder: Path, tag: str, problems: Problems) -> Language:
    """The fixed words of what is written in this language."""
    if file := file_for(folder, tag or "en"):
        translation = read_translation(file, tag or "en", ENGLISH)
        problems.extend(translation.problems)
        return translation.language
    return shipped(tag) if tag else ENGLISH


def default_words(tag: str) -> dict[str, tuple[str, ...]]:
    """The fixed words that a file need not give. A region may write its figures its own way."""
    known: dict[str, tuple[str, ...]] = {k: (own,) for k, own in conventions(tag).items()}
    return shipped(tag).translations | known


def read_translation(path: Path, tag: str, written_in: Language) -> Translation:
    """`written_in` is the language of its sources, whose figures it must keep."""
    translation = Translation()
    with translation.problems:
        refuse_link(path, path.parent.parent)
        _read(path, tag, written_in, translation)
    return translation


def _read(path: Path, tag: str, written_in: Language, translation: Translation) -> None:
    # Most games have no translation, and start sooner without this import.
    from refgen.loader.faithful import figure_fault, is_message, placeholder_fault
    from refgen.loader.po_files import forms_of, read_po_file

    catalogue, file = read_po_file(path, tag)
    finished: list[tuple[tuple[str, ...], str, Entry]] = []
    words = default_words(tag)
    for message in catalogue:
        sources, forms = forms_of(message.id), forms_of(message.string)
        if not (message.id and all(form.strip() for form in forms)):
            continue
        if message.fuzzy:
            translation.fuzzy.add(key_of(sources[0]))
            continue
        entry = Entry(forms, Place(file, message.lineno or 1))
        faults = [placeholder_fault(sources, form) for form in forms if is_message(sources[0])]
        if not _refused(entry, faults, translation.problems):
            finished.append((sources, message.context or "", entry))
            words |= {} if message.context else {sources[0]: forms}
    translation.language = language = Language(words, catalogue.plural_expr)
    for sources, context, entry in finished:
        faults = [figure_fault(sources[-1], form, written_in, language) for form in entry.forms]
        if not _refused(entry, faults, translation.problems):
            translation.entries.setdefault(key_of(sources[0]), {})[context] = entry


def _refused(entry: Entry, faults: list[str], problems: Problems) -> bool:
    for form, fault in zip(entry.forms, faults, strict=False):
        if fault:
            shown = key_of(form)
            shown = shown if len(shown) <= 60 else f"{shown[:57]}..."
            problems.error(entry.place, "translation", f"The translation '{shown}' {fault}.")
            return True
    return False
