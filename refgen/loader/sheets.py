"""Reads sheets and decks, and makes the default sheet of a game that has none."""

import re
from collections.abc import Collection
from dataclasses import replace

from refgen import limits
from refgen.language.catalogue import Language
from refgen.loader import scalars
from refgen.loader.cards import check_id
from refgen.loader.context import refuse_strays
from refgen.loader.namespace import Namespace
from refgen.loader.themes import read_theme
from refgen.loader.translations import supplied
from refgen.model.sheets import NEW_PAGE, PAPERS, Column, ColumnBand, Deck, Sheet, cards_in
from refgen.model.themes import Theme
from refgen.problems import AlreadyReported, Fault, did_you_mean, listed
from refgen.source.nodes import Mapping, Node, Text
from refgen.values.types import Type

CARD_SIZES = {"poker": (63, 88), "tarot": (70, 120), "a6": (105, 148), "a5": (148, 210)}
# What fits on both papers inside a home printer's margins, with crop marks, head and foot.
_LARGEST = (180, 230)
_POINTS = Type("number", 4, 36)
_ORIENTATION = Type("choice", choices=("portrait", "landscape"))
_BELONGS_TO: dict[str, tuple[str, ...]] = dict.fromkeys(
    ("backs", "back_offset", "bleed", "fold"), ("deck",)
)


def read_sheets(
    written: Mapping, cards: Collection[str], language: Language, theme: Theme, names: Namespace
) -> dict[str, Sheet]:
    if not written and cards:
        title = supplied(language.say("Quick reference"))
        sheet = Sheet(
            "quick-reference", title, tuple(cards), written.place, grows=True, theme=theme
        )
        return {sheet.id: sheet}
    sheets = {}
    for id, node in written.items():
        with names.problems:
            check_id(id, "sheet")
            if node is None or node.damaged:
                raise AlreadyReported
            own = read_theme(node, theme, names)
            sheets[str(id)] = replace(_sheet(id, node, cards, names), theme=own)
    return sheets


def _sheet(id: Text, node: Mapping, cards: Collection[str], names: Namespace) -> Sheet:
    refuse_strays(node, "deck" if "deck" in node else "", _BELONGS_TO)
    backs = node.get("backs", {})
    entries = [_entry(entry, node, cards, names) for entry in node["cards"]]
    for name in filter(None, backs.values()):
        _card(name, cards, names)
    for front in backs:
        if front not in entries:
            raise Fault(front.place, "unknown-name", f"'{front}' is not among this deck's cards.")
    if not any(map(cards_in, entries)):
        raise Fault(node["cards"].place, "missing-key", "A sheet needs at least one card.")
    floor = float(scalars.setting(node, "min_type_size", _POINTS, Sheet.min_type_size))
    size = float(scalars.setting(node, "type_size", _POINTS, max(floor, Sheet.type_size)))
    if size < floor:
        message = f"type_size is under the floor of {floor:g} pt. Lower min_type_size too."
        raise Fault(node["type_size"].place, "value", message)
    for key in ("columns", "orientation", "large_print"):
        if key in node and "deck" in node:
            raise Fault(node.key(key).place, "unknown-key", f"A deck has no '{key}'.")
    return Sheet(
        str(id),
        names.title(node, named=id),
        tuple(entries),
        id.place,
        columns=scalars.setting(node, "columns", Type("integer", 1, limits.COLUMNS), Sheet.columns),
        pages=scalars.setting(node, "pages", Type("integer", 1), None),
        landscape=scalars.setting(node, "orientation", _ORIENTATION, "") == "landscape",
        type_size=size,
        min_type_size=floor,
        grows="type_size" not in node,
        papers=_papers(node),
        mono="mono" not in node or scalars.flag(node, "mono"),
        large_print=scalars.flag(node, "large_print"),
        deck=_deck(node) if "deck" in node else None,
    )


def _card(name: Text, cards: Collection[str], names: Namespace) -> str:
    if name not in cards:
        message = f"There is no card '{name}'.{did_you_mean(name, [*cards, NEW_PAGE])}"
        names.problems.error(name.place, "unknown-name", message)
    return str(name)


def _entry(
    node: Node, sheet: Mapping, cards: Collection[str], names: Namespace
) -> str | ColumnBand:
    if isinstance(node, Text):
        return NEW_PAGE if node == NEW_PAGE else _card(node, cards, names)
    if node.damaged or any(column.damaged for column in node["columns"]):
        raise AlreadyReported
    if "deck" in sheet:
        raise Fault(node.place, "unknown-key", "A deck has no 'columns'.")
    if not 1 <= len(node["columns"]) <= limits.COLUMNS:
        raise Fault(node.place, "limit", f"A band has from 1 to {limits.COLUMNS} columns.")
    columns = [_column(column, cards, names) for column in node["columns"]]
    whole = sum(column.width for column in columns)
    for written, column in zip(node["columns"], columns, strict=True):
        if column.width * limits.COLUMN_SHARES < whole:
            message = (
                f"A column takes at least 1/{limits.COLUMN_SHARES} of its band, and this one has "
                f"a width of {column.width:g} in {whole:g}. A column with no 'width' has 1."
            )
            raise Fault(written.place, "limit", message)
    return ColumnBand(tuple(columns))


def _column(node: Mapping, cards: Collection[str], names: Namespace) -> Column:
    ids = [id for id in scalars.one_or_more(node, "cards") if id]
    if not ids:
        raise Fault(node["cards"].place, "missing-key", "A column needs at least one card.")
    for id in (id for id in ids if id == NEW_PAGE):
        message = "'new_page' cannot stand in a column. Put it between two bands."
        raise Fault(id.place, "value", message)
    width = float(scalars.setting(node, "width", Type("number", 0, 1000), 1))
    if not width:
        raise Fault(node["width"].place, "value", "A column's width is more than 0.")
    return Column(names.title(node), width, tuple(_card(id, cards, names) for id in ids))


def _papers(node: Mapping) -> tuple[str, ...]:
    written, known = scalars.one_or_more(node, "papers"), listed(PAPERS, "or")
    for paper in (paper for paper in written if paper.lower() not in PAPERS):
        raise Fault(paper.place, "value", f"'{paper}' is not a paper. Choose from {known}.")
    if "papers" in node and not written:
        raise Fault(node["papers"].place, "missing-key", f"Name at least one of {known}.")
    return tuple(dict.fromkeys(paper.lower() for paper in written)) or Sheet.papers


def _deck(node: Mapping) -> Deck:
    text = node["deck"]
    given = re.fullmatch(r"(\d+(?:\.\d+)?) ?[x×] ?(\d+(?:\.\d+)?)(?: ?mm)?", text)
    size = (float(given[1]), float(given[2])) if given else CARD_SIZES.get(text.lower())
    if size is None:
        message = f"A deck's size is {listed(CARD_SIZES, 'or')}, or millimetres such as 60x90."
        raise Fault(text.place, "value", message)
    if min(size) < 30 or min(size) > _LARGEST[0] or max(size) > _LARGEST[1]:
        message = f"A card is from 30x30 to {_LARGEST[0]}x{_LARGEST[1]} mm."
        raise Fault(text.place, "limit", message)
    offset = scalars.setting(node, "back_offset", Type("list", item=Type("number", -5, 5)), (0, 0))
    if len(offset) != 2:
        message = "An offset is [right, down] in millimetres."
        raise Fault(node["back_offset"].place, "value", message)
    backs = {str(front): str(back) for front, back in node.get("backs", {}).items()}
    bleed = float(scalars.setting(node, "bleed", Type("number", 0, limits.BLEED), 0))
    fold = scalars.flag(node, "fold")
    if fold and not backs:
        raise Fault(node.key("fold").place, "missing-key", "A deck that folds needs 'backs'.")
    if fold and any(offset):
        message = "A deck that folds is printed on one side, so its backs need no offset."
        raise Fault(node.key("back_offset").place, "value", message)
    return Deck(size[0], size[1], backs, (float(offset[0]), float(offset[1])), bleed, fold)
