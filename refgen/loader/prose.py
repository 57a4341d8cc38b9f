"""Finds the format's marks in Markdown, and checks what they point at."""

import re
from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import unquote

from refgen import limits
from refgen.expressions.checker import Scope
from refgen.expressions.kinds import kind_of
from refgen.expressions.syntax import BRACES, Expression, parse
from refgen.language.catalogue import Language
from refgen.loader.marking import Marker
from refgen.loader.namespace import Namespace
from refgen.loader.rich import ATTRIBUTES, ICON, TERM
from refgen.model.markdown import PILL
from refgen.model.prose import Mark, Note, Prose, Section, Term
from refgen.problems import Fault, Place, did_you_mean
from refgen.source.files import Folder
from refgen.source.nodes import Node, Text
from refgen.values.runtime import Value
from refgen.values.types import Type

Notes = Mapping[str, Note]
_MARKS = re.compile(
    r"(?P<literal>\\.|^ {0,3}(?P<fence>```|~~~)[\s\S]*?^ {0,3}(?P=fence)"
    r"|(?<!`)(?P<ticks>`+)(?!`)[^`]+(?P=ticks)|\]\([^()\s]*\)|<[a-z]+:[^<>\s]*>)"
    rf"|{BRACES}"
    r"|(?P<unclosed>\{\{)"
    rf"|{TERM}|{ATTRIBUTES}"
    r"|§ ?(?P<section>[A-Za-z]{0,3}\d\w*(?:\.\w+)*)"
    r"|(?: (?<=\S ))?\^(?P<note>[^\W\d][\w]*(?:-\w+)*)"
    rf"|{ICON}",
    re.MULTILINE,
)

_TOUCHES = re.compile(r"[\w:]")
_TABLE_RULE = re.compile(r"^[ |:]*-[- :]*\|[-| :]*$", re.MULTILINE)


class ProseReader:
    def __init__(
        self, names: Namespace, folder: Folder, language: Language, written_in: Language
    ) -> None:
        # They differ in a translation.
        self.language, self.written_in = language, written_in
        self.marker: Marker | None = None
        self.names, self.folder, self.problems = names, folder, names.problems
        self.terms, self.pictures = names.rich.terms, names.rich.pictures
        self.rulings: dict[str, Note] = {}
        self.all: list[Prose] = []
        # Every {{ }}, with where the author wrote its text.
        self.expressions: list[tuple[Expression, Place]] = []

    def notes(self, written: Mapping[Text, Node], rulings: bool = False) -> dict[str, Note]:
        notes = {
            str(name): Note(str(name), name.place, number if rulings else 0)
            for number, name in enumerate(written, 1)
        }
        for name, text in written.items():
            if not re.fullmatch(r"[^\W\d]\w*(?:-\w+)*", name):
                message = f"'{name}' cannot be cited with ^. Start with a letter and use no spaces."
                self.problems.error(name.place, "name", message)
            parts = text if isinstance(text, Mapping) else {"text": text}
            words = parts.get("text")
            notes[name].text = self.phrase(name if words is None else words, notes)
            if parts.get("why"):
                notes[name].why = self.phrase(parts["why"], notes)
        return notes

    def note(self, name: str, place: Place, notes: Notes) -> Note:
        if found := notes.get(name) or self.rulings.get(name):
            return found
        advice = did_you_mean(name, [*notes, *self.rulings])
        raise Fault(place, "unknown-note", f"There is no note or ruling '{name}'.{advice}")

    def phrase(self, text: Text, notes: Notes, scope: Scope | None = None) -> Prose:
        if _TABLE_RULE.search(text):
            message = "A table cannot stand in a note, step, term or ruling. Put it on a card."
            self.problems.warn(text.place, "phrase", message)
        return self.read(text, notes, scope, phrase=True)

    def caption(
        self, text: Text, notes: Notes, given: dict[str, Value], types: Mapping[str, Type]
    ) -> Prose:
        """A phrase whose {{ values }} may read the inputs that are `given`."""
        scope = Scope(self.names, self.problems, {name: kind_of(types[name]) for name in given})
        prose = replace(self.phrase(text, notes, scope), given=given)
        with self.names.defining("(prose)"):
            for expression in prose.expressions:
                scope.check(expression)
        self.all.append(prose)
        return prose

    def read(
        self, text: Text, notes: Notes, scope: Scope | None = None, phrase: bool = False
    ) -> Prose:
        """With a `scope`, the prose belongs to a trace, and whoever owns that checks its values."""
        marks: list[Mark] = []
        written_at, text = text.place, self.names.words.text(text)

        def slot(found: re.Match[str]) -> str:
            if found[0] == "{" or found["attributes"]:
                return self.names.rich.attributes(found) or self._unread(found, text)
            with self.problems:
                if mark := self._mark(found, text, notes, check=scope is None):
                    marks.append(mark)
                    return f"\ufdd0{len(marks) - 1}\ufdd1"
            return found[0]

        markdown = _MARKS.sub(slot, text).strip()
        prose = Prose(markdown, tuple(marks), phrase, text.place)
        self.expressions += ((each, written_at) for each in prose.expressions)
        if self.marker:
            prose = self.marker.prose(prose, written_at)
        if sum(map(markdown.count, "*_~>")) > limits.NESTING and prose.depth > limits.NESTING:
            message = f"This text is nested over {limits.NESTING} levels deep."
            self.problems.error(text.place, "limit", message)
        elif "![" in markdown:
            self._check_pictures(prose, text)
        if scope is None:
            self.all.append(prose)
        return prose

    def _mark(self, found: re.Match[str], text: Text, notes: Notes, check: bool) -> Mark | None:
        if found["literal"]:
            return None
        if found["value"] is not None:
            expression = parse(text.part(*found.span("value")))
            if check:
                with self.names.defining("(prose)"):
                    Scope(self.names, self.problems).check(expression)
            return expression
        place = text.place_at(found.start())
        if found["unclosed"]:
            raise Fault(place, "expression", "This {{ is never closed with }}.")
        if found["term"]:
            name = " ".join(found["term"].split())
            if name.casefold() not in self.terms:
                advice = did_you_mean(name, self.terms.values())
                raise Fault(place, "unknown-term", f"'{name}' is not among the terms.{advice}")
            return Term(self.terms[name.casefold()], " ".join((found["shown"] or name).split()))
        if found["section"]:
            return Section(found["section"], place)
        if found["note"]:
            return self.note(found["note"], text.place_at(found.start("note") - 1), notes)
        icon = self.pictures.icon(found["icon"], place)
        # ":coin:" on its own must be an icon, but "a:b:c" need not be.
        around = text[max(0, found.start() - 1) : found.start()] + text[found.end() :][:1]
        if not icon and not _TOUCHES.search(around):
            self.pictures.take(f"icons/{found['icon']}.svg", place)
        return icon

    def _unread(self, found: re.Match[str], text: Text) -> str:
        """Braces that look like attributes but are none print as they are typed."""
        typed, place = (found["attributes"] or "").lower(), text.place_at(found.start())
        known = [*self.names.rich.palette, PILL]
        if text[found.start() - 1] == ")" and re.search(r"(width|height)=|\.[a-z]", typed):
            advice = " A picture takes .left, .right or .centre, and a width in mm, cm, em or %."
        else:
            advice = did_you_mean(typed[1:], known) if typed[:1] == "." else ""
        if advice:
            self.problems.warn(
                place, "attributes", f"{found[0]} is printed as it is typed.{advice}"
            )
        return f"\\{found[0]}"

    def _check_pictures(self, prose: Prose, text: Text) -> None:
        for node in prose.tree.walk():
            if node.type == "image":
                address = unquote(str(node.attrs["src"]))
                place = text.place_at(max(0, text.find(address)))
                with self.problems:
                    if re.match(r"[A-Za-z][\w+.-]*:|/", address):
                        message = "A picture must be a file in the game's folder, not an address."
                        raise Fault(place, "picture", message)
                    node.attrs["src"] = self.pictures.take(address, place)
