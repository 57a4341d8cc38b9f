"""Loads a game from its folder, reporting every problem in one run."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial, reduce
from pathlib import Path
from typing import TypeVar

from refgen.collector import collector_paused
from refgen.loader import scalars
from refgen.loader.cards import CardReader, default_cards
from refgen.loader.colours import PALETTE, read_colour
from refgen.loader.fonts import read_font
from refgen.loader.given import cut_down
from refgen.loader.layers import Layer, laid_over, read_layer
from refgen.loader.namespace import Namespace
from refgen.loader.pictures import Pictures
from refgen.loader.project import game_id
from refgen.loader.prose import ProseReader
from refgen.loader.rich import RichReader
from refgen.loader.rules import check_calls, read_rules
from refgen.loader.sheets import read_sheets
from refgen.loader.themes import read_theme
from refgen.loader.translations import read_language
from refgen.loader.yaml_files import KnownFiles
from refgen.model.cards import OddsTable, Page
from refgen.model.game import About, Constant, GameModel
from refgen.model.prose import Note
from refgen.model.rules import Rule
from refgen.model.themes import FontFile, Theme
from refgen.output.paths import page_id
from refgen.problems import ContentError, Fault, Problems
from refgen.source.files import Folder, read_text
from refgen.source.nodes import Mapping, Text
from refgen.values.types import titled

T = TypeVar("T")

_UNKNOWN = ("unknown-name", "unknown-type", "unknown-term", "unknown-note")


@collector_paused()
def load_game(path: Path, known: KnownFiles | None = None) -> GameModel:
    problems, folder = Problems(), Folder(path)
    return build_game(folder, [read_layer(folder, problems, known)], problems)


def build_game(folder: Folder, layers: Sequence[Layer], problems: Problems) -> GameModel:
    """The game that these layers make, each changing those before it."""
    layer = reduce(partial(laid_over, problems=problems), layers)
    head, written, about = layer.head, layer.written, _about(layer.head, problems)
    language = read_language(folder.path, about.language, problems)
    palette = dict(PALETTE)
    for name, colour in head.get("palette", {}).items():
        palette[name.lower()] = PALETTE["grey"]  # so that its users are not reported too
        with problems:
            if colour is not None:
                palette[name.lower()] = read_colour(colour, PALETTE)
    rich = RichReader(Pictures(folder, problems), written["terms"], palette)
    names = Namespace(written, rich, problems)
    with problems:
        about = replace(about, title=names.title(head))
    types = _each(names.named_type, written["types"], problems)
    values = _each(names.constant, written["values"], problems)
    _each(names.signature, written["rules"], problems)

    prose = ProseReader(names, folder, language)
    prose.rulings = prose.notes(written["rulings"], rulings=True)
    terms = {str(n): prose.phrase(text or n, {}) for n, text in written["terms"].items()}
    rules = read_rules(names, prose)
    _read_texts(rules.values(), values.values(), names)
    _number_rulings(prose.rulings.values(), rules.values())
    cards = CardReader(rules, terms, prose).read() if written["cards"] else default_cards(rules)
    theme = read_theme(head, Theme(), names)
    for id, card in cards.items() if theme.colour else ():
        cards[id] = card if card.has_own_colour else replace(card, colour=theme.colour)
    # A broken card is still known by name, so that its sheets are not reported too.
    known_cards = written["cards"] or (
        cards if len(cards) == len(written["rules"]) else written["rules"]
    )
    card_ids = dict.fromkeys(map(str, known_cards))
    sheets = read_sheets(written["sheets"], card_ids, language, theme, names)
    for id, sheet in sheets.items() if written["sheets"] else ():
        with problems:
            sheets[id] = cut_down(sheet, written["sheets"][id].get("given"), cards, names)
    pages = _read_pages(folder, prose, {id.casefold() for id in cards})

    asked = [each for text in prose.all for each in text.expressions]
    blocks = (block for card in cards.values() for block in card.body)
    asked += [block.chance for block in blocks if isinstance(block, OddsTable) and block.chance]
    check_calls(rules, asked, problems)
    fonts = _read_fonts(head.get("fonts", {}), folder, problems)
    if not layer.whole:
        # The unread part may well define these names, and they would hide the real cause.
        raise ContentError(problem for problem in problems if problem.code not in _UNKNOWN)
    problems.raise_errors()
    return GameModel(
        id=game_id(folder.path),
        about=about,
        language=language,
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
        theme=theme,
        fonts=fonts,
        prose=tuple(prose.all),
        pictures=rich.pictures.used,
        rich=tuple(rich.found.values()),
        palette=palette,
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


def _read_texts(rules: Iterable[Rule], values: Iterable[Constant], names: Namespace) -> None:
    """The engine keeps a text as it is typed, and the type `text` knows it as prose."""
    texts = [(value.value, value.place) for value in values if isinstance(value.value, str)]
    for rule in rules:
        if any(
            (type.item or type).kind == "text" for type in (rule.inputs | rule.outputs).values()
        ):
            texts += [(text, rule.place) for text in rule.body.cell_texts]
    for text, place in texts:
        with names.problems:
            names.rich.read(text, place)


def _number_rulings(rulings: Collection[Note], rules: Iterable[Rule]) -> None:
    """Rulings are R1, R2 and so on. Where R2 is a result, such as a retreat, they start at R11."""
    codes = " ".join(code for rule in rules for code in rule.codes) if rulings else ""
    digits = max(map(len, re.findall(r"R(\d{1,3})", codes)), default=0)
    for ruling in rulings if digits else ():
        ruling.ruling += 10**digits


def _each(
    read: Callable[[str], T | None], names: Iterable[str], problems: Problems
) -> dict[str, T]:
    found = {}
    for name in names:
        with problems:
            if (definition := read(name)) is not None:
                found[str(name)] = definition
    return found


def _read_pages(folder: Folder, prose: ProseReader, taken: set[str]) -> dict[str, Page]:
    pages = {}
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
            pages[id] = Page(id, title, prose.read(text, {}))
    return pages


def _read_fonts(written: Mapping, folder: Folder, problems: Problems) -> dict[str, FontFile]:
    if written.keys() - {"heading"} and "regular" not in written and not written.damaged:
        message = "Fonts needs 'regular', which the bold and italic ones go with."
        problems.error(written.place, "missing-key", message)
    return _each(lambda face: read_font(folder, written[face]), written, problems)
