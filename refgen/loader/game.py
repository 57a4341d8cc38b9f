"""Loads a game from its folder, reporting every problem in one run."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from refgen import limits
from refgen.collector import collector_paused
from refgen.expressions.syntax import Expression, check_name
from refgen.language.catalogue import ENGLISH
from refgen.loader import scalars
from refgen.loader.cards import CardReader, default_cards
from refgen.loader.colours import PALETTE, read_colour
from refgen.loader.namespace import Namespace
from refgen.loader.project import GAME_FILES, game_id
from refgen.loader.prose import ProseReader
from refgen.loader.rules import check_calls, read_rules
from refgen.loader.sheets import read_sheets
from refgen.loader.types import BUILT_IN
from refgen.loader.yaml_files import KnownFiles, read_file
from refgen.model.cards import OddsTable, Page
from refgen.model.game import About, GameModel
from refgen.model.prose import Note
from refgen.output.paths import page_id
from refgen.problems import ContentError, Fault, Place, Problems, whole_file
from refgen.source import layout
from refgen.source.files import YAML_SUFFIXES, Folder, read_bytes, read_text
from refgen.source.nodes import Mapping, Text
from refgen.values.dice import NOTATION
from refgen.values.types import titled

T = TypeVar("T")

_UNKNOWN = ("unknown-name", "unknown-type", "unknown-term", "unknown-note")
_SHARED = {"types": "a type", "values": "a value", "rules": "a rule"}


@collector_paused()
def load_game(path: Path, known: KnownFiles | None = None) -> GameModel:
    problems, folder = Problems(), Folder(path)
    head, written, whole = _read_files(folder, problems, known)
    palette = dict(PALETTE)
    for name, colour in head.get("palette", {}).items():
        palette[name.lower()] = PALETTE["grey"]  # so that its users are not reported too
        with problems:
            if colour is not None:
                palette[name.lower()] = read_colour(colour, PALETTE)
    names = Namespace(written, palette, problems)
    types = _each(names.named_type, written["types"], problems)
    values = _each(names.constant, written["values"], problems)
    _each(names.signature, written["rules"], problems)

    prose = ProseReader(names, folder)
    prose.rulings = prose.notes(written["rulings"], rulings=True)
    terms = {str(n): prose.phrase(text or n, {}) for n, text in written["terms"].items()}
    rules = read_rules(names, prose)
    cards = CardReader(rules, terms, prose).read() if written["cards"] else default_cards(rules)
    # A broken card is still known by name, so that its sheets are not reported too.
    known_cards = written["cards"] or (
        cards if len(cards) == len(written["rules"]) else written["rules"]
    )
    sheets = read_sheets(
        written["sheets"], dict.fromkeys(map(str, known_cards)), head.place, problems
    )
    pages = _read_pages(folder, prose, {id.casefold() for id in cards})

    asked = [mark for each in prose.all for mark in each.marks if isinstance(mark, Expression)]
    blocks = (block for card in cards.values() for block in card.body)
    asked += [block.chance for block in blocks if isinstance(block, OddsTable) and block.chance]
    check_calls(rules, asked, problems)
    about, fonts = _about(head, problems), {}
    for face, name in head.get("fonts", {}).items():
        with problems:
            fonts[str(face)] = _font(folder, name)
    if not whole:
        # The unread part may well define these names, and they would hide the real cause.
        raise ContentError(problem for problem in problems if problem.code not in _UNKNOWN)
    problems.raise_errors()
    return GameModel(
        id=game_id(path),
        about=about,
        language=ENGLISH,
        folder=folder,
        types=types,
        values=values,
        rules=rules,
        cards=cards,
        sheets=sheets,
        pages=pages,
        terms=terms,
        rulings=prose.rulings,
        sections={str(ref).lstrip("§ "): str(title) for ref, title in written["sections"].items()},
        fonts=fonts,
        prose=tuple(prose.all),
        pictures=prose.pictures,
        filled=names.filled,
        warnings=tuple(problems),
        place=head.place,
    )


def _about(head: Mapping, problems: Problems) -> About:
    keys = ("title", "summary", "edition", "version", "date", "credit", "licence")
    said = {key: scalars.words(head, key) for key in keys}
    if "title" in head and not said["title"]:
        problems.error(head["title"].place, "missing-key", "A game needs a title.")
    with problems:
        said["language"] = scalars.language(head)
    return About(**said)


def _each(
    read: Callable[[str], T | None], names: Iterable[str], problems: Problems
) -> dict[str, T]:
    found = {}
    for name in names:
        with problems:
            if (definition := read(name)) is not None:
                found[str(name)] = definition
    return found


def _read_files(
    folder: Folder, problems: Problems, known: KnownFiles | None
) -> tuple[Mapping, dict[str, Mapping], bool]:
    """game.yaml, each section merged over all the files, and whether none of them was lost."""
    heads = [name for name in folder.files if name.lower() in GAME_FILES]
    if len(heads) != 1:
        message = "A game's folder needs one game.yaml, with 'format: 1' and a title."
        message = message if folder.path.is_dir() else "There is no such folder."
        problems.error(whole_file(folder.path), "file", message)
        problems.raise_errors()
    files: list[Mapping | None] = []
    for name in dict.fromkeys(heads + folder.ending(*YAML_SUFFIXES)):
        files.append(None)
        with problems:
            shape = layout.GAME if name in heads else layout.GAME_PART
            files[-1] = read_file(folder.find(name), shape, problems, known)
    head = files[0] or Mapping(whole_file(folder.path / heads[0]))
    if any(problem.code == "format" for problem in problems):
        raise ContentError(problem for problem in problems if problem.code == "format")

    written = {section: Mapping(head.place) for section in layout.GAME_PART.keys}
    first_places: dict[tuple[str, str], Place] = {}
    for file in filter(None, files):
        for section in (key for key in file if key in written):
            for name, node in file[section].items():
                with problems:
                    # A name that is refused stays known, so that its users are not reported too.
                    written[section].setdefault(name, None)
                    _claim(section, name, first_places)
                    written[section][name] = node
    return head, written, all(file is not None for file in files)


def _claim(section: str, name: Text, first_places: dict[tuple[str, str], Place]) -> None:
    # Ids become file names, and some file systems ignore letter case.
    key = ("names" if section in _SHARED else section, name.casefold())
    if key in first_places:
        places = [first_places[key], name.place]
        if places[0].file is places[1].file:
            places.sort(key=lambda place: place[1:])
        message = f"'{name}' is defined twice: here and at {places[0]}."
        raise Fault(places[1], "duplicate", message)
    first_places[key] = name.place
    if section in _SHARED:
        check_name(name, _SHARED[section])
    if section == "types" and (name in BUILT_IN or NOTATION.fullmatch(name)):
        raise Fault(name.place, "duplicate", f"'{name}' is a built-in type. Choose another name.")


def _read_pages(folder: Folder, prose: ProseReader, taken: set[str]) -> dict[str, Page]:
    pages = {}
    no_notes: dict[str, Note] = {}
    for name in folder.ending(".md"):
        with prose.problems:
            text = read_text(folder.find(name))
            id = page_id(name)
            if id.casefold() in taken:
                message = f"This page would be {id}.html, and so would another page or card."
                raise Fault(text.place, "duplicate", message)
            taken.add(id.casefold())
            title = titled(Path(name).stem.replace("-", " "))
            if heading := re.match(r"\s*# +([^\n*_`\[{^§\\&]+)(?:\n|$)", text):
                title = heading[1].strip(" #")
                body = Text("\n" * heading[0].count("\n") + text[heading.end() :])
                body.place, body.line_for_line = text.place, True
                text = body
            pages[id] = Page(id, title, prose.read(text, no_notes))
    return pages


def _font(folder: Folder, name: Text) -> Path:
    path = folder.find(name, name.place)
    if read_bytes(path, limits.PICTURE_BYTES)[:4] not in (b"\0\1\0\0", b"OTTO", b"true"):
        raise Fault(name.place, "font", f"'{name}' is not a TrueType or OpenType font.")
    return path
