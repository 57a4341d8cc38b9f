"""Which columns of a table look a row up."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from math import prod

from refgen.importing.cells import plain_words
from refgen.importing.drafts import DraftField
from refgen.importing.numbers import Numbers, are_ratios, is_numbers
from refgen.tables.cells import BLANKS
from refgen.tables.headers import die_in
from refgen.tables.shapes import filled_down
from refgen.tables.written import Row

_MOST_INPUTS = 3
_MOST_SLIPS = 2
# A longer cell is a sentence, and nobody looks a table up by a sentence.
_LONGEST_NAME = 80


def find_inputs(header: list[str], rows: list[Row]) -> dict[int, list[str]]:
    """Their cells, by column: the fewest from the left that tell the rows apart, or a die's."""
    dice = [at for at, words in enumerate(header) if die_in(words) or words.lower() == "roll"]
    rolls = input_cells([row[dice[0]] for row in rows]) if dice else None
    by_die = {dice[0]: rolls} if rolls and all_numbers(rolls) else {}
    if rolls and by_die and not Numbers(rolls).overlaps:
        return by_die
    # An overlap under a die that nothing else explains is a slip, for `check` to name.
    slipped = by_die if dice[:1] == [0] and rolls and Numbers(rolls).overlaps <= _MOST_SLIPS else {}
    keys: dict[int, list[str]] = {}
    for at in range(min(_MOST_INPUTS, len(header) - 1)):
        cells = input_cells([row[at] for row in filled_down(rows, [at])])
        # Names with no header over them might be anything.
        if not cells or not (any(header) or all_numbers(cells)):
            break
        keys[at] = cells
        if len(set(zip(*keys.values(), strict=True))) == len(rows):
            return keys if not at or _are_nested([*keys.values()]) else slipped
    return slipped


def _are_nested(columns: list[list[str]]) -> bool:
    """Whether the last column starts again under each value of the others."""
    *outer, last = columns
    parts = _parts(columns)
    if len(parts) != len([*groupby(zip(*outer, strict=True))]) or 2 * len(parts) > len(last) + 1:
        return False
    if not all_numbers(last):
        return len(set(last)) < len(last)
    return Numbers(last).overlaps > 0 and not any(Numbers(part).overlaps for part in parts)


def _parts(columns: Sequence[list[str]]) -> list[list[str]]:
    """The cells of the last column, for each value of the others."""
    parts = defaultdict(list)
    for *outer, cell in zip(*columns, strict=True):
        parts[tuple(outer)].append(cell)
    return list(parts.values())


def has_gaps(inputs: Sequence[DraftField], columns: Sequence[list[str]]) -> bool:
    """Whether some case is in no row by design. A roll that is missed is a fault instead."""
    *outer, last = columns
    parts = _parts(columns)
    if len(parts) < prod(len(set(column)) for column in outer):
        return True
    counted = (cells for field, cells in zip(inputs, columns, strict=True) if field.is_count)
    if any(Numbers(cells).spans[1:] for cells in counted):
        return True
    if inputs[-1].is_count:
        whole = Numbers(last).spans
        return any(Numbers(part).spans != whole for part in parts)
    names = len(set(last))
    return not inputs[-1].is_roll and any(len(part) < names for part in parts)


def input_cells(cells: Sequence[str]) -> list[str] | None:
    """The cells as an input would have them, or None if they are no input's."""
    words = list(map(plain_words, cells))
    is_named = all(cell not in BLANKS and len(cell) <= _LONGEST_NAME for cell in words)
    return words if is_named else None


def all_numbers(cells: Sequence[str]) -> bool:
    return all(map(is_numbers, cells)) and not are_ratios(list(dict.fromkeys(cells)))
