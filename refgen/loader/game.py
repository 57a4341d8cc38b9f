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
from refgen.loader.marking import Marker
from refgen.loader.namespace import Namespace
from refgen.loader.pictures import Pictures
from refgen.loader.project import game_id
from refgen.loader.prose import ProseReader
from refgen.loader.rich import RichReader
from refgen.loader.rules import check_calls, read_rules
from refgen.loader.sheets import read_sheets
from refgen.loader.texts import name_values, read_texts, translate_literals
from refgen.loader.themes import read_theme
from refgen.loader.translations import read_language
from refgen.loader.wording import Translator
from refgen.loader.yaml_files import KnownFiles
from refgen.model.cards import OddsTable, Page
from refgen.model.family import Marks
from refgen.model.game import About, GameModel
from refgen.model.prose import Note
from refgen.model.rules import Rule
from refgen.model.themes import FontFile, Theme
from refgen.output.paths import page_id
from refgen.problems import ContentError, Fault, Problems
from refgen.source.files import Folder, read_text
from refgen.source.nodes import Mapping, Text, text_at

T = TypeVar("T")

_UNKNOWN = ("unknown-name", "unknown-type", "unknown-term", "unknown-note")


@collector_paused()
def load_game(path: Path, known: KnownFiles | None = None) -> GameModel:
    problems, folder = Problems(), Folder(path)
    return build_game(folder, [read_layer(folder, problems, known)], problems)


def build_game(
    folder: Folder,
    layers: Sequence[Layer],
    problems: Problems,
    words: Translator | None = None,
    marks: Marks | None = None,
) -> GameModel:
    """The game that these layers make, each changing those before it."""
    words = words or Translator()
    layer = reduce(partial(laid_over, problems=problems), layers)
    head, written, about = layer.head, layer.written, _about(layer.head, words, problems)
    language = written_in = read_language(folder.path, about.language, problems)
    if words.translation:
        language = replace(words.translation.language, is_translation=True)
    palette = dict(PALETTE)
    for name, colour in head.get("palette", {}).items():
        palette[name.lower()] = PALETTE["grey"]  # so that its users are not reported too
        with problems:
            if colour is not None:
                palette[name.lower()] = read_colour(colour, PALETTE)
    term_names = {str(name): words.plain(name, "A term.") for name in written["terms"]}
    words.tell_apart(term_names, problems)
    rich = RichReader(Pictures(folder, problems), term_names, palette)
    rich.pictures.words = words
    names = Namespace(written, rich, words, problems)
    with problems:
        about = replace(about, title=names.title(head))
    types = _each(names.named_type, written["types"], problems)
    values = _each(names.constant, written["values"], problems)
    values = name_values(values, layer.variants, names)
    _each(names.signature, written["rules"], problems)

    prose = ProseReader(names, folder, language, written_in)
    prose.marker = Marker(marks, language, head.place) if marks else None
    prose.rulings = prose.notes(written["rulings"], rulings=True)
    terms = {term_names[n]: prose.phrase(text or n, {}) for n, text in written["terms"].items()}
    rules = read_rules(names, prose)
    read_texts(rules.values(), values.values(), names)
    _number_rulings(prose.rulings.values(), rules.values())
    cards = CardReader(rules, terms, prose).read() if written["cards"] else default_cards(rules)
    theme = read_theme(head, Theme(), names)
    for id, card in cards.items() if theme.colour else ():
        cards[id] = card if card.has_own_colour else replace(card, colour=theme.colour)
    if prose.marker:
        cards = {id: prose.marker.card(card) for id, card in cards.items()}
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
    translate_literals(prose.expressions if words.is_active else (), words)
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
        sections={str(ref).lstrip("§ "): words.plain(t) for ref, t in written["sections"].items()},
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


def _about(head: Mapping, words: Translator, problems: Problems) -> About:
    keys = ("title", "summary", "edition", "version", "date", "credit", "licence")
    said = {key: words.plain(head.get(key)) for key in keys}
    if "title" in head and not said["title"]:
        problems.error(head["title"].place, "missing-key", "A game needs a title.")
    with problems:
        said["language"] = scalars.language(head)
    return About(**said)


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
            if heading := re.match(r"\s*# +([^\n*_`\[{^§\\&]+)(?:\n|$)", text):
                typed = text_at(heading[1].strip(" #"), text.place_at(heading.start(1)))
                title = prose.names.words.plain(typed, "A page's title.")
                body = Text("\n" * heading[0].count("\n") + text[heading.end() :])
                body.place, body.line_for_line = text.place, True
                text = body
            else:
                title = prose.names.titled(Path(name).stem, text.place)
            pages[id] = Page(id, title, prose.read(text, {}))
    return pages


def _read_fonts(written: Mapping, folder: Folder, problems: Problems) -> dict[str, FontFile]:
    if written.keys() - {"heading"} and "regular" not in written and not written.damaged:
        message = "Fonts needs 'regular', which the bold and italic ones go with."
        problems.error(written.place, "missing-key", message)
    return _each(lambda face: read_font(folder, written[face]), written, problems)
