"""Reads a die of the author's own: its faces, or the dice that are read as its digits."""

import re
from collections import Counter
from functools import lru_cache

from refgen import limits
from refgen.loader import scalars
from refgen.loader.spans import read_span
from refgen.problems import Fault, LimitError
from refgen.source.nodes import Items, Mapping, Node, Text
from refgen.values.dice import Die, digit_die, numbered_die
from refgen.values.numbers import parse_number
from refgen.values.types import Type

_DIGIT_SIDES = Type("integer", 2, 10)
_COUNT = Type("integer", 1, limits.LIST_ITEMS)
_ORDER = Type("choice", choices=("ascending", "descending"))
_ENTRY = re.compile(r"(\w+) *:(\s*\[.*\]\s*(?=,|$)|\s*\{.*\}\s*|[^,]*)")


@lru_cache(maxsize=1024)
def die_type(die: Die) -> Type:
    return Type("integer", min(die.ways), max(die.ways), die=die)


def read_digits(written: Node, node: Mapping) -> Type:
    if not (isinstance(written, Items) and written[1:]):
        raise Fault(written.place, "type", "List the sides of two dice or more, such as [6, 8].")
    sides = [scalars.value_at(_DIGIT_SIDES, each, "digits") for each in written]
    try:
        return die_type(digit_die(sides, str(scalars.setting(node, "order", _ORDER, ""))))
    except LimitError as error:
        raise Fault(written.place, "limit", str(error)) from None


def read_faces(node: Node) -> Type:
    """From a range, a list, or faces with their counts."""
    if isinstance(node, Text):
        span = read_span(node)
        if span is None or not (isinstance(span.low, int) and isinstance(span.high, int)):
            message = "Faces are a list, a range such as 0..9, or counts such as {hit: 3, miss: 9}."
            raise Fault(node.place, "type", message)
        _check_size(node, span.high + 1 - span.low)
        return die_type(numbered_die(f"the die {node}", range(span.low, span.high + 1)))
    _check_size(node, len(node))
    if isinstance(node, Items):
        return _counted(f"the die {', '.join(node)}", Counter(map(str, node)))
    if "" in node:
        raise Fault(node.place, "type", "A face is empty. Give it a name, such as blank.")
    counts = {str(face): scalars.value_at(_COUNT, count, face) for face, count in node.items()}
    return _counted("the die " + ", ".join(f"{face} ×{n}" for face, n in counts.items()), counts)


def _check_size(node: Node, faces: int) -> None:
    if not 0 < faces <= limits.DIE_SIDES:
        raise Fault(node.place, "limit", f"A die has from 1 to {limits.DIE_SIDES:,} faces.")


def _counted(name: str, counts: dict[str, int]) -> Type:
    numbers = Counter[int]()
    for face, count in counts.items():
        if not isinstance(number := parse_number(face), int):
            break
        numbers[number] += count
    else:
        return die_type(numbered_die(name, numbers))
    die = Die(name, {})
    type = Type("choice", choices=tuple(counts), die=die)
    die.ways.update({type.words[face]: ways for face, ways in counts.items()})
    return type


def written_in_line(text: Text) -> Mapping:
    """A `{faces: …}` or `{digits: …}` inside an expression, as YAML would have given it."""
    inside = text.part(1, len(text) - 1)
    found = list(_ENTRY.finditer(inside))
    keys = [each[1] for each in found]
    known = keys in (["faces"], ["digits"], ["digits", "order"])
    if not known or _ENTRY.sub("", inside).strip(", "):
        message = "Write the die as {faces: …}, {digits: […]} or {digits: […], order: …}."
        raise Fault(text.place, "type", message)
    entries = ((inside.part(*each.span(1)), _node(inside.part(*each.span(2)))) for each in found)
    return Mapping(text.place, entries)


def _node(text: Text) -> Node:
    parts = [text.part(*part.span()) for part in re.finditer(r"[^][{},\s][^][{},]*", text)]
    if text.startswith("["):
        return Items(text.place, parts)
    if not text.startswith("{"):
        return text
    counts = Mapping(text.place)
    for part in parts:
        colon = part.rfind(":")
        if colon < 0 or (face := part.part(0, colon)) in counts:
            raise Fault(part.place, "type", "Write each face once, with its count: {hit: 3}.")
        counts[face] = part.part(colon + 1)
    return counts
