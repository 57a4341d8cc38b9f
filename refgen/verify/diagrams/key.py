"""Checks a diagram's key, and reads from it what each lettered cross and swatch means."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import zip_longest
from math import dist

from refgen.engine.moves import Reason, Search, captions
from refgen.frozen import frozen
from refgen.verify.read.parts import Part, ReadFigure, ReadLine, ReadShape
from refgen.verify.read.text import Mismatch, folded, quote

Entry = tuple[str, list[ReadShape]]


@frozen
class Key:
    signs: dict[Reason, str]
    # The swatch of each sign and tag that the key shows.
    of_signs: dict[str, list[ReadShape]]
    in_hexes: dict[str, list[ReadShape]]
    on_sides: dict[str, list[ReadShape]]


def check_key(
    search: Search, own: list[tuple[str, str]], shown: Collection[str], parts: Sequence[Part]
) -> Key:
    """`own` are the lines that come before the lettered crosses."""
    entries, lines = list(_entries(parts)), own.copy()
    signs: dict[Reason, str] = {}
    for reason in search.barred_by_reason:
        entry = entries[len(lines)][0] if entries[len(lines) :] else ""
        sign = re.match(rf"{captions.BARRED}[a-z]+(?= )", entry, re.IGNORECASE)
        if not sign or sign[0].lower() in signs.values():
            raise Mismatch(f"The diagram's key has {quote(entry)} for the reason '{reason.text}'.")
        signs[reason] = sign[0].lower()
        lines.append((sign[0], captions.reason_words(reason)))
    in_hexes, on_sides = _tags(search, shown)
    _check_entries(entries, lines, [*in_hexes.values(), *on_sides.values()])
    swatches = iter(shapes for _, shapes in entries)
    return Key(
        signs,
        {sign: next(swatches) for sign, _ in lines},
        {tag: next(swatches) for tag in in_hexes},
        {tag: next(swatches) for tag in on_sides},
    )


def check_lone_key(lines: Mapping[str, str], parts: Sequence[Part]) -> None:
    _check_entries(list(_entries(parts)), list(lines.items()), [])


def _check_entries(entries: list[Entry], lines: list[tuple[str, str]], tags: list[str]) -> None:
    wanted = [*(f"{sign} {words}" for sign, words in lines), *tags]
    for entry, words in zip_longest((words for words, _ in entries), wanted, fillvalue=""):
        if folded(entry) != folded(words):
            raise Mismatch(f"The diagram's key has {quote(entry)}, not {quote(words.strip())}.")
    for (words, shapes), due in zip(entries, [*(sign for sign, _ in lines), *tags], strict=True):
        if bool(shapes) != bool(due):
            fault = "a stray" if shapes else "no"
            raise Mismatch(f"The diagram's key has {fault} swatch for {quote(words)}.")


def _entries(parts: Sequence[Part]) -> Iterator[Entry]:
    """Each line, after whatever is written on its swatch, and the swatch's shapes."""
    symbol, shapes = "", list[ReadShape]()
    for part in parts:
        if isinstance(part, ReadFigure):
            symbol += "".join(label.text for label in part.labels)
            symbol += captions.ARROW * any(map(_is_an_arrow, part.shapes))
            shapes += part.shapes
        elif isinstance(part, ReadLine):
            yield " ".join(f"{symbol} {part.text}".split()), shapes
            symbol, shapes = "", []
        else:
            raise Mismatch("The diagram's key holds something that is not an entry.")
    if symbol or shapes:
        yield f"{symbol} (a swatch)", shapes


def _is_an_arrow(shape: ReadShape) -> bool:
    """A shaft, a barb, the tip again, and the other barb. No pattern is so wide."""
    if len(shape.points) != 5 or shape.fill:
        return False
    tail, tip, barb, again, _ = shape.points
    return dist(tip, again) < 0.01 * dist(tail, tip) and dist(tail, tip) > 2 * dist(tip, barb)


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
