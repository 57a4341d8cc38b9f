"""The texts that a translation should have, and how many of them it has."""

from functools import cache, lru_cache
from typing import NamedTuple

from refgen.language.shipped import TEMPLATE
from refgen.loader.family import Family, Member
from refgen.loader.kin import kin_of
from refgen.loader.po_files import forms_of, read_po_file
from refgen.loader.translations import key_of
from refgen.loader.wording import Translator, Wanted, serves
from refgen.problems import Problems, counted


class Progress(NamedTuple):
    game: str
    texts: int
    # Those that have no finished entry, and so are printed as they are written.
    untranslated: int
    # Entries that are marked fuzzy, or whose source is no longer in the game.
    stale: int
    # Those of refgen's own that neither it nor the file has in this language.
    fixed_words: int

    def __str__(self) -> str:
        done = f"{self.texts - self.untranslated:,} of {counted(self.texts, 'text')} translated"
        parts = [done, f"{self.untranslated:,} untranslated", f"{self.stale:,} stale"]
        if self.fixed_words:
            parts.append(f"{counted(self.fixed_words, 'fixed word')} still English")
        return f"{self.game}: {', '.join(parts)}."


@lru_cache(maxsize=32)
def texts_of(member: Member) -> dict[str, Wanted]:
    """Found by loading the game, so they are just those that it reads as words."""
    member.load()
    words = Translator(member.layer(Problems()).nodes)
    kin_of(member, words, member.loaded_with(words).language)
    return words.wanted


def all_texts(family: Family) -> dict[str, Wanted]:
    """Those of the game, and then those that its variants add."""
    every: dict[str, Wanted] = {}
    for member in (member for member in family.members if not member.language):
        for key, wanted in texts_of(member).items():
            own = every.setdefault(key, Wanted(wanted.sources))
            own.sources = max(own.sources, wanted.sources, key=len)
            own.places |= wanted.places
            own.remarks |= wanted.remarks
    return every


@cache
def fixed_words() -> dict[str, Wanted]:
    found = {}
    for message in read_po_file(TEMPLATE).catalogue:
        if message.id:
            remarks = dict.fromkeys([" ".join(message.auto_comments)] * bool(message.auto_comments))
            found[key_of(forms_of(message.id)[0])] = Wanted(forms_of(message.id), {}, remarks)
    return found


def progress_of(member: Member, texts: dict[str, Wanted] | None = None) -> Progress:
    """Of the game's own texts, unless others are given."""
    translation, every = member.family.translation(member.language), all_texts(member.family)
    texts = texts_of(member.source) if texts is None else texts

    def is_done(key: str, wanted: Wanted) -> bool:
        contexts = [c for form in wanted.sources for c in translation.entries.get(key_of(form), ())]
        return all(any(serves(c, path) for c in contexts) for path in wanted.places.values())

    lacking = [key for key, wanted in texts.items() if not is_done(key, wanted)]
    known = {key_of(form) for wanted in every.values() for form in wanted.sources}
    orphans = translation.entries.keys() - known - fixed_words().keys()
    stale = len(orphans) + len(translation.fuzzy.intersection(lacking))
    said = translation.language.translations
    english = sum(wanted.sources[0] not in said for wanted in fixed_words().values())
    is_english = member.language.lower().partition("-")[0] == "en"
    return Progress(member.id, len(texts), len(lacking), stale, 0 if is_english else english)
