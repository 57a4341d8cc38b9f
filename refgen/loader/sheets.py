"""Reads sheets and decks, and makes the default sheet of a game that has none."""

import re
from collections.abc import Collection

from refgen.language.catalogue import Language
from refgen.loader import scalars
from refgen.loader.cards import check_id
from refgen.loader.context import refuse_strays
from refgen.loader.namespace import Namespace
from refgen.loader.translations import supplied
from refgen.model.cards import NEW_PAGE, Deck, Sheet
from refgen.problems import AlreadyReported, Fault, did_you_mean, listed
from refgen.source.nodes import Mapping, Text
from refgen.values.types import Type, titled

CARD_SIZES = {"poker": (63, 88), "tarot": (70, 120), "a6": (105, 148), "a5": (148, 210)}
# What fits on both papers inside a home printer's margins, with crop marks, head and foot.
_LARGEST = (180, 230)
_POINTS = Type("number", 4, 36)
_ORIENTATION = Type("choice", choices=("portrait", "landscape"))
_BELONGS_TO: dict[str, tuple[str, ...]] = {"backs": ("deck",), "back_offset": ("deck",)}


def read_sheets(
    written: Mapping, cards: Collection[str], language: Language, names: Namespace
) -> dict[str, Sheet]:
    if not written and cards:
        title = supplied(language.say("Quick reference"))
        return {"quick-reference": Sheet("quick-reference", title, tuple(cards), written.place)}
    sheets = {}
    for id, node in written.items():
        with names.problems:
            check_id(id, "sheet")
            if node is None or node.damaged:
                raise AlreadyReported
            sheets[str(id)] = _sheet(id, node, cards, names)
    return sheets


def _sheet(id: Text, node: Mapping, cards: Collection[str], names: Namespace) -> Sheet:
    refuse_strays(node, "deck" if "deck" in node else "", _BELONGS_TO)
    backs = node.get("backs", {})
    for name in (*(entry for entry in node["cards"] if entry != NEW_PAGE), *backs.values()):
        if name is not None and name not in cards:
            message = f"There is no card '{name}'.{did_you_mean(name, [*cards, NEW_PAGE])}"
            names.problems.error(name.place, "unknown-name", message)
    for front in backs:
        if front not in node["cards"]:
            raise Fault(front.place, "unknown-name", f"'{front}' is not among this deck's cards.")
    if all(name == NEW_PAGE for name in node["cards"]):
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
        names.title(node, default=titled(id.replace("-", " "))),
        tuple(map(str, node["cards"])),
        id.place,
        columns=scalars.setting(node, "columns", Type("integer", 1, 3), Sheet.columns),
        pages=scalars.setting(node, "pages", Type("integer", 1), None),
        landscape=scalars.setting(node, "orientation", _ORIENTATION, "") == "landscape",
        type_size=size,
        min_type_size=floor,
        large_print=scalars.flag(node, "large_print"),
        deck=_deck(node) if "deck" in node else None,
    )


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
    return Deck(size[0], size[1], backs, (float(offset[0]), float(offset[1])))
