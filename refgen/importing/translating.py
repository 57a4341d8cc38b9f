"""Writes a game's gettext file, or brings it up to date. No translator's work is ever dropped."""

import os
import re
from collections.abc import Iterator
from difflib import get_close_matches
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import unescape, write_po

from refgen.language.locales import locale_of
from refgen.language.shipped import shipped
from refgen.loader.faithful import words_of
from refgen.loader.family import Family
from refgen.loader.po_files import forms_of, read_po_file
from refgen.loader.progress import all_texts, fixed_words
from refgen.loader.translations import default_words, key_of
from refgen.loader.wording import Wanted, serves
from refgen.source.files import refuse_link
from refgen.source.saving import writing

_HEAD = """\
# Keep each figure, {{ value }}, §section, ^note and :icon: as it is.
# Give a term as [[its name|your words]].
# An empty or fuzzy entry prints as its source.
# 'refgen translate' brings this file up to date."""
_FIXED = "One of refgen's fixed words. Keep each {placeholder}, in any order."
_DRAFT = "This was still fuzzy when its source went."
_MOST_PLACES = 6
# Looking for the old form of each new text is quadratic, so it stops after this many pairs.
_MOST_PAIRS = 250_000


def write_translation(family: Family, path: Path, tag: str, with_fixed: bool) -> bool:
    """Gives whether the file changed. That of the game's own language has only fixed words."""
    is_own = tag.lower() == family.language.lower()
    texts = {} if is_own else all_texts(family)
    catalogue = _opened(path, tag, family)
    kept = {key_of(forms_of(message.id)[0]) for message in catalogue}
    is_english = tag.lower().partition("-")[0] == "en"
    for key, fixed in fixed_words().items():
        is_lacking = not (is_english or fixed.sources[0] in shipped(tag).translations)
        if key not in texts and (with_fixed or is_own or is_lacking or key in kept):
            texts[key] = Wanted(fixed.sources, {}, {_FIXED: None} | fixed.remarks)
    brought_up_to_date(catalogue, texts, default_words(tag), family.folder.path)
    text = BytesIO()
    write_po(text, catalogue, width=79, include_previous=True, include_lineno=False)
    if path.is_file() and path.read_bytes() == text.getvalue():
        return False
    path.parent.mkdir(exist_ok=True)
    # A hidden file is no part of the game, so one that a full disk cuts short does no harm.
    with writing(path):
        (scratch := path.with_name(f".{path.name}.new")).write_bytes(text.getvalue())
        os.replace(scratch, path)
    return True


def _opened(path: Path, tag: str, family: Family) -> Catalog:
    refuse_link(path, family.folder.path)
    if path.exists():
        catalogue = read_po_file(path, tag).catalogue
    else:
        catalogue = Catalog(locale_of(tag), header_comment=_HEAD, fuzzy=False)
        catalogue.last_translator = catalogue.language_team = catalogue.msgid_bugs_address = ""
        catalogue.revision_date = catalogue.creation_date
    if catalogue.project in ("PROJECT", ""):
        catalogue.project, catalogue.version = family.id, ""
    catalogue.charset = "utf-8"
    return catalogue


def brought_up_to_date(
    catalogue: Catalog, texts: dict[str, Wanted], supplied: dict[str, tuple[str, ...]], top: Path
) -> None:
    """Each text gets its old entry, or the one most like it as a fuzzy draft, or an empty one.

    A fixed word that is `supplied` starts as that. Entries that nothing wants become obsolete.
    """
    old: dict[str, dict[str, Message]] = {}
    for message in (*catalogue.obsolete.values(), *(each for each in catalogue if each.id)):
        contexts = old.setdefault(key_of(forms_of(message.id)[0]), {})
        if any(forms_of(message.string)) or (message.context or "") not in contexts:
            contexts[message.context or ""] = message
    for message in list(catalogue):
        catalogue.delete(message.id, message.context)
    spare = {
        key: own[""] for key, own in old.items() if key not in texts and _has_words(own.get(""))
    }
    drafts = dict(_drafts([key for key in texts if key not in old], spare))
    for key, wanted in texts.items():
        contexts = old.get(key, {})
        before = contexts.pop("", None) or drafts.get(key)
        message = _entry(wanted, before, catalogue.num_plurals, top)
        if (
            not any(forms_of(message.string))
            and not wanted.places
            and wanted.sources[0] in supplied
        ):
            forms = supplied[wanted.sources[0]]
            message.string = (
                _filled(forms, catalogue.num_plurals) if wanted.sources[1:] else forms[0]
            )
        catalogue[message.id] = message
        for context in [c for c in contexts if any(serves(c, p) for p in wanted.places.values())]:
            places = {place: path for place, path in wanted.places.items() if serves(context, path)}
            own = Wanted(wanted.sources, places, wanted.remarks)
            message = _entry(own, contexts.pop(context), catalogue.num_plurals, top)
            catalogue[message.id] = message
    left = (message for contexts in old.values() for message in contexts.values())
    catalogue.obsolete = {(str(m.id), m.context or ""): m for m in left if _has_words(m)}
    for message in catalogue.obsolete.values():
        # Babel writes no flags here, so a draft would come back as finished work.
        message.user_comments = _comments(message) + [_DRAFT] * _is_draft(message)


def _comments(message: Message) -> list[str]:
    """The translator's own. Babel reads an entry's earlier source as comments that start with |."""
    return [line for line in message.user_comments if line[:1] != "|" and line != _DRAFT]


def _previous(message: Message) -> list[str]:
    lines = " ".join(line[1:].strip() for line in message.user_comments if line[:1] == "|")
    found = re.search(r'msgid ((?:"(?:[^"\\]|\\.)*" ?)+)', lines)
    parts = re.findall(r'"(?:[^"\\]|\\.)*"', found[1]) if found else []
    return ["".join(map(unescape, parts))] if parts else []


def _is_draft(message: Message) -> bool:
    return message.fuzzy or _DRAFT in message.user_comments


def _has_words(message: Message | None) -> bool:
    return bool(message and any(forms_of(message.string)))


def _drafts(new: list[str], spare: dict[str, Message]) -> Iterator[tuple[str, Message]]:
    by_words = {key_of(words_of(key)).casefold(): message for key, message in spare.items()}
    for key in new[: _MOST_PAIRS // max(1, len(spare))] if spare else ():
        if close := get_close_matches(key_of(words_of(key)).casefold(), by_words, 1, 0.7):
            yield key, by_words[close[0]]


def _filled(forms: tuple[str, ...], plurals: int) -> tuple[str, ...]:
    return (*forms, *forms[-1:] * plurals)[:plurals]


def _entry(wanted: Wanted, before: Message | None, plurals: int, top: Path) -> Message:
    sources, forms = wanted.sources, forms_of(before.string if before else None)
    paths = [path for path in dict.fromkeys(wanted.places.values()) if path]
    where = [f"In {', '.join(paths[:_MOST_PLACES])}{' and more' * bool(paths[_MOST_PLACES:])}"]
    files = dict.fromkeys(Path(os.path.relpath(place.file.name, top)) for place in wanted.places)
    message = Message(
        sources if sources[1:] else sources[0],
        _filled(forms, plurals) if sources[1:] else forms[0],
        locations=[(file.as_posix(), 0) for file in files][:_MOST_PLACES],
        auto_comments=[*wanted.remarks, *where * bool(paths)],
        context=before.context if before else None,
    )
    # Babel takes "50% of" and "{{ x }}" for a program's formats, and editors would then check them.
    message.flags = set()
    if before and any(forms):
        was = forms_of(before.id)
        has_moved = key_of(was[0]) != key_of(sources[0])
        if has_moved or _is_draft(before) or len(was) < len(sources):
            message.flags = {"fuzzy"}
            message.previous_id = [key_of(was[0])] if has_moved else _previous(before)
    message.user_comments = _comments(before) if before else []
    return message
