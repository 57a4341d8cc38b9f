"""Gives each of the author's texts in the language that a game is being loaded in.

Whatever the loader reads as words for a reader passes through here: prose by `ProseReader`, and
titles and labels by `Namespace.line`. So a new key that is read by either is translated, and
`refgen translate` finds it, with nothing more to say. What a translation lacks stays as it is.
"""

import re
from bisect import bisect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from refgen.loader.translations import Entry, Translation, key_of
from refgen.problems import Place, Problem, Problems
from refgen.source.nodes import Node, Text, text_at
from refgen.values.rich import original, translated
from refgen.values.runtime import Value
from refgen.values.types import Unit

_HAS_WORDS = re.compile(r"[^\W\d_]{2}|[^\W\d_\x00-\u052f]")
# A fenced block is one paragraph, whatever empty lines it has.
_PARAGRAPH = re.compile(r"^(```|~~~)[\s\S]*?^\1|\S.*(?:\n[ \t]*\S.*)*", re.MULTILINE)


@dataclass
class Wanted:
    """A text that a translation should have, with where it is written."""

    # The text, and for a unit its plural.
    sources: tuple[str, ...]
    # Each place with its path, such as rules.combat.title.
    places: dict[Place, str] = field(default_factory=dict)
    remarks: dict[str, None] = field(default_factory=dict)


class _Pieced(Text):
    """Paragraphs that come from several entries of a file, each still located."""

    starts: list[int]
    places: list[Place]

    def place_at(self, offset: int) -> Place:
        return self.places[max(0, bisect(self.starts, offset) - 1)]


class Translator:
    """With no `translation` it only gathers the texts, and with no `nodes` either it idles.

    `nodes` is all that the game has written, by its top keys.
    """

    def __init__(self, nodes: Mapping[str, Node] = {}, translation: Translation | None = None):
        self._nodes, self.translation = nodes, translation
        self.is_active = bool(nodes)
        self.wanted: dict[str, Wanted] = {}

    @property
    def problems(self) -> list[Problem]:
        return list(self.translation.problems) if self.translation else []

    def text(self, typed: Text, remark: str = "") -> Text:
        """The translation, located in its own file, or else `typed` itself."""
        if not self.is_active:
            return typed
        paragraphs = list(_PARAGRAPH.finditer(typed))
        if not paragraphs[1:] or self._entry(typed, typed.place):
            entry = self._met((typed.strip(),), typed.place, typed.place, remark)
            return text_at(entry.forms[0], entry.place) if entry else typed
        # An edit to a long text then makes only its own paragraph stale.
        words, starts, places, end = "", [], [], 0
        for found in paragraphs:
            place = typed.place_at(found.start())
            entry = self._met((found[0].strip(),), typed.place, place, remark)
            words, end = words + typed[end : found.start()], found.end()
            starts.append(len(words))
            places.append(entry.place if entry else place)
            words += entry.forms[0].strip() if entry else found[0]
        pieced = _Pieced(words)
        pieced.place, pieced.starts, pieced.places = typed.place, starts, places
        return pieced if self.translation else typed

    def line(self, typed: Text, read: Callable[[Text, str], str], remark: str = "") -> str:
        """A title or label, which still knows its `original`, since tables are matched by that.

        `read` takes the text, and for a translation also what its source was read as.
        """
        own, other = read(typed, ""), self.text(typed, remark)
        return own if other is typed else translated(read(other, own), own)

    def plain(self, typed: Text | None, remark: str = "") -> str:
        """One line with no emphasis or icons."""
        return self.line(typed, lambda text, _: one_line(text), remark) if typed else ""

    def name(self, words: str, place: Place, remark: str = "") -> str:
        """For words that are made from a name: their translation, or nothing."""
        typed = text_at(words, place)
        other = self.text(typed, remark)
        return "" if other is typed else translated(one_line(other), "")

    def unit(self, unit: tuple[str, str], place: Place) -> tuple[str, str]:
        entry = self._met(unit, place, place, "A unit.") if self.is_active else None
        # A file that was written by hand may have just the plural, as the game has it.
        if entry is None or not entry.forms[1:]:
            entry = self._entry(unit[1], place) or entry
        if entry is None or self.translation is None:
            return unit
        forms = tuple(map(one_line, entry.forms))
        return Unit.of(forms, self.translation.language.form_for, unit)

    def tell_apart(self, labels: Mapping[Value, str], problems: Problems) -> None:
        """Two labels that the source tells apart must not become one."""
        seen: dict[str, object] = {}
        for value, label in labels.items() if self.translation else ():
            first = seen.setdefault(label, value)
            was, other = original(label), original(labels[first])
            if first != value and (was != other or not was):
                message = (
                    f"Both '{other or first}' and '{was or value}' would be '{label}', "
                    "so readers could not tell them apart."
                )
                if place := self._place_of(label):
                    problems.error(place, "translation", message)

    def _place_of(self, label: str) -> Place | None:
        every = self.translation.entries.values() if self.translation else ()
        typed = key_of(getattr(label, "typed", label))
        found = (e.place for each in every for e in each.values() if key_of(e.forms[0]) == typed)
        return max(found, key=lambda place: place.line, default=None)

    def _met(self, sources: tuple[str, ...], at: Place, place: Place, remark: str) -> Entry | None:
        """`at` is where the whole text starts, and `place` where this part of it does."""
        from refgen.loader.faithful import words_of

        if _HAS_WORDS.search(words_of(sources[0])):
            wanted = self.wanted.setdefault(key_of(sources[0]), Wanted(sources))
            wanted.sources = max(wanted.sources, sources, key=len)
            wanted.places[place] = self._paths.get(at, "")
            wanted.remarks |= {remark: None} if remark else {}
        return self._entry(sources[0], at)

    def _entry(self, source: str, place: Place) -> Entry | None:
        """The one with the longest context that the place lies in."""
        entries = self.translation.entries.get(key_of(source), {}) if self.translation else {}
        if not any(entries):
            return entries.get("")
        path = self._paths.get(place, "")
        fitting = [context for context in entries if serves(context, path)]
        return entries[max(fitting, key=len)] if fitting else None

    @cached_property
    def _paths(self) -> dict[Place, str]:
        return dict(pair for key, node in self._nodes.items() for pair in _paths_in(node, str(key)))


def serves(context: str, path: str) -> bool:
    return not context or f"{path}.".startswith(f"{context}.")


def one_line(text: str) -> str:
    """Only a translation can hold a no-break space, and it is meant."""
    return re.sub(r"[^\S\u00a0\u202f]+", " ", text).strip()


def _paths_in(node: Node, path: str) -> Iterator[tuple[Place, str]]:
    if isinstance(node, Text):
        yield node.place, path
    elif isinstance(node, dict):
        for key, inner in node.items():
            yield key.place, f"{path}.{key}"
            yield from _paths_in(inner, f"{path}.{key}")
    else:
        for inner in node or ():
            yield from _paths_in(inner, path)
