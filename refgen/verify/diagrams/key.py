"""Checks a diagram's key, and reads from it what each lettered cross means."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest

from refgen.engine.moves import Reason, Search, captions
from refgen.verify.reading import Figure, Line, Mismatch, Part, folded, quote


def check_key(
    search: Search, path: tuple[str, ...], shown: Collection[str], parts: Sequence[Part]
) -> dict[Reason, str]:
    """Gives the sign that the key has for each reason."""
    printed = list(_entries(parts))
    signs: dict[Reason, str] = {}
    wanted = [f"{sign} {words}" for sign, words in captions.captions(search, path)]
    for reason in search.barred_by_reason:
        entry = printed[len(wanted)] if printed[len(wanted) :] else ""
        sign = re.match(rf"{captions.BARRED}[a-z]+(?= )", entry)
        if not sign or sign[0] in signs.values():
            raise Mismatch(f"The diagram's key has {quote(entry)} for the reason '{reason.text}'.")
        signs[reason] = sign[0]
        wanted.append(f"{sign[0]} {captions.reason_words(reason)}")
    wanted += _tags(search, shown)
    for entry, words in zip_longest(printed, wanted, fillvalue=""):
        if folded(entry) != folded(words):
            raise Mismatch(f"The diagram's key has {quote(entry)}, not {quote(words.strip())}.")
    return signs


def _entries(parts: Sequence[Part]) -> Iterator[str]:
    """Each line, after whatever is written on its swatch."""
    swatch = ""
    for part in parts:
        if isinstance(part, Figure):
            swatch += "".join(label.text for label in part.labels)
        elif isinstance(part, Line):
            yield " ".join(f"{swatch} {part.text}".split())
            swatch = ""
        else:
            raise Mismatch("The diagram's key holds something that is not an entry.")
    if swatch:
        yield swatch


def _tags(search: Search, shown: Collection[str]) -> Iterator[str]:
    board, type = search.board, search.board_type
    in_hexes = {key for name in shown for key in board.hexes.get(name, ())}
    for key, tag in type.hex_tags.items():
        if key in in_hexes:
            yield tag.label if tag.draw == "ground" else f"{tag.symbol} {tag.label}"
    sides = (keys for side, keys in board.sides.items() if all(name in shown for name in side))
    on_sides = {key for keys in sides for key in keys}
    yield from (tag.label for key, tag in type.side_tags.items() if key in on_sides)
