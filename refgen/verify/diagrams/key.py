"""Checks a diagram's key, and reads from it what each lettered cross and swatch means."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from refgen.engine.moves import Reason, Search, captions
from refgen.verify.read.parts import Part, ReadFigure, ReadLine, ReadShape
from refgen.verify.read.text import Mismatch, folded, quote


@dataclass(frozen=True)
class Key:
    signs: dict[Reason, str]
    # The swatch of each tag that the diagram shows.
    in_hexes: dict[str, list[ReadShape]]
    on_sides: dict[str, list[ReadShape]]


def check_key(
    search: Search, path: tuple[str, ...], shown: Collection[str], parts: Sequence[Part]
) -> Key:
    entries = list(_entries(parts))
    printed = [words for words, _ in entries]
    wanted = [f"{sign} {words}" for sign, words in captions.captions(search, path)]
    signs: dict[Reason, str] = {}
    for reason in search.barred_by_reason:
        entry = printed[len(wanted)] if printed[len(wanted) :] else ""
        sign = re.match(rf"{captions.BARRED}[a-z]+(?= )", entry, re.IGNORECASE)
        if not sign or sign[0].lower() in signs.values():
            raise Mismatch(f"The diagram's key has {quote(entry)} for the reason '{reason.text}'.")
        signs[reason] = sign[0].lower()
        wanted.append(f"{sign[0]} {captions.reason_words(reason)}")
    in_hexes, on_sides = _tags(search, shown)
    swatches = iter([shapes for _, shapes in entries[len(wanted) :]])
    plain = len(wanted)
    wanted += [*in_hexes.values(), *on_sides.values()]
    for entry, words in zip_longest(printed, wanted, fillvalue=""):
        if folded(entry) != folded(words):
            raise Mismatch(f"The diagram's key has {quote(entry)}, not {quote(words.strip())}.")
    for index, (words, shapes) in enumerate(entries):
        if bool(shapes) != (index >= plain):
            fault = "a stray" if shapes else "no"
            raise Mismatch(f"The diagram's key has {fault} swatch for {quote(words)}.")
    return Key(signs, {k: next(swatches) for k in in_hexes}, {k: next(swatches) for k in on_sides})


def _entries(parts: Sequence[Part]) -> Iterator[tuple[str, list[ReadShape]]]:
    """Each line, after whatever is written on its swatch, and the swatch's shapes."""
    symbol, shapes = "", list[ReadShape]()
    for part in parts:
        if isinstance(part, ReadFigure):
            symbol += "".join(label.text for label in part.labels)
            shapes += part.shapes
        elif isinstance(part, ReadLine):
            yield " ".join(f"{symbol} {part.text}".split()), shapes
            symbol, shapes = "", []
        else:
            raise Mismatch("The diagram's key holds something that is not an entry.")
    if symbol or shapes:
        yield f"{symbol} (a swatch)", shapes


def _tags(search: Search, shown: Collection[str]) -> tuple[dict[str, str], dict[str, str]]:
    """The entries that the tags in these hexes need, and those on their sides."""
    board, type = search.board, search.board_type
    held = {key for name in shown for key in board.hexes.get(name, ())}
    in_hexes = {
        key: tag.label if tag.draw == "ground" else f"{tag.symbol} {tag.label}"
        for key, tag in type.hex_tags.items()
        if key in held
    }
    sides = (keys for side, keys in board.sides.items() if all(name in shown for name in side))
    held = {key for keys in sides for key in keys}
    return in_hexes, {key: tag.label for key, tag in type.side_tags.items() if key in held}
