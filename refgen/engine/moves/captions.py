"""The signs on a diagram and the words that explain them. The verifier looks for these too."""

from __future__ import annotations

from collections.abc import Iterator

from refgen.engine.moves.result import Reason, Search
from refgen.language.spelling import english, ref_words
from refgen.problems import counted, listed
from refgen.values.hexes import EDGES, OFF, position
from refgen.values.runtime import Value
from refgen.values.types import Type

START, GOAL, END, CROSSED, BARRED, ARROW = "■", "◆", "●", "○", "×", "→"


def captions(search: Search, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """The key's fixed lines, each as its sign and its words."""
    move, types = search.move, search.rule.inputs
    placed = (move.board, move.start, move.toward)
    unusual = [
        _stated(name, search.inputs[name], type)
        for name, type in types.items()
        if name not in placed and search.inputs[name] != type.default
    ]
    unit = types[move.start].label_for(move.start)
    yield START, f"{unit} ({', '.join(unusual)})" if unusual else unit
    if search.goal in EDGES:
        yield GOAL, f"{move.goal_label} ({search.goal})"
    elif search.goal:
        yield GOAL, f"{types[move.toward].label_for(move.toward)} ({search.goal})"
    if search.ends:
        yield END, f"May end here ({counted(len(search.options), 'path')})"
    if search.crossed:
        yield CROSSED, "May pass, but not stop"
    if search.exits:
        yield "", f"May leave the map from {listed(search.exits, 'or', most=40)}"
    if not search.options:
        yield "", "No legal path"
    if path:
        yield ARROW, ": ".join(filter(None, ("Example path", _costs(search, path))))


def reason_words(reason: Reason) -> str:
    return f"{reason.text} {ref_words(reason.ref)}".strip()


def text_alternative(search: Search, path: tuple[str, ...]) -> str:
    """Everything that a diagram shows, for a reader who cannot see it."""
    board, type = search.board, search.board_type
    heading = f", heading for {search.goal}" if search.goal else ""
    sentences = [f"A map of {board.columns} by {board.rows} hexes. From {search.start}{heading}."]
    for name, tag in type.hex_tags.items():
        if hexes := sorted((h for h, tags in board.hexes.items() if name in tags), key=position):
            sentences.append(f"{tag.label}: {listed(hexes, most=40)}.")
    for name, tag in type.side_tags.items():
        if sides := ["–".join(side) for side, tags in board.sides.items() if name in tags]:
            sentences.append(f"{tag.label}: {listed(sides, most=40)}.")
    sentences.append(search.summary)
    for reason, hexes in search.barred_by_reason.items():
        sentences.append(f"Barred, {listed(hexes, most=40)}: {reason.text}.")
    if path:
        stops = ("off the map" if name == OFF else name for name in path)
        sentences.append(f"The arrow goes {', '.join(stops)}.")
    return " ".join(sentences)


def _costs(search: Search, path: tuple[str, ...]) -> str:
    (output,) = search.rule.outputs.values()
    types = output.item.fields if output.item else {}
    owed = ((name, cost) for name, cost in search.option(path).items() if name != "path" and cost)
    return ", ".join(_stated(name, cost, types[name]) for name, cost in owed)


def _stated(name: str, value: Value, type: Type) -> str:
    """A value in the fewest words that still say what it is."""
    if value is True:
        return type.label_for(name)
    words = english.value(value, type)
    speaks_for_itself = type.unit or (type.kind == "choice" and value in type.labels)
    return words if speaks_for_itself else f"{type.label_for(name)}: {words}"
