"""Compares what is drawn in each hex, and the arrow, with the engine's search."""

from __future__ import annotations

from collections import defaultdict

from refgen.engine.moves import Reason, Search, captions
from refgen.problems import listed
from refgen.values.hexes import EDGES
from refgen.verify.diagrams.board import ReadBoard
from refgen.verify.reading import Mismatch, folded


def check_marks(
    search: Search, path: tuple[str, ...], board: ReadBoard, signs: dict[Reason, str]
) -> None:
    if beyond := [name for name in board.hexes if not search.board.holds(name)]:
        raise Mismatch(f"The diagram shows {beyond[0]}, which is off the map.")
    wanted = _texts(search, board, signs)
    for place in dict.fromkeys((*wanted, *board.texts)):
        drawn, right = sorted(board.texts.get(place, [])), sorted(wanted.get(place, []))
        if drawn != right:
            where = (
                f"On the diagram's {place} edge" if place in EDGES else f"In the diagram, {place}"
            )
            raise Mismatch(
                f"{where} shows {' '.join(drawn) or 'nothing'}, "
                f"but the engine gives {' '.join(right) or 'nothing'}."
            )
    arrows, route = board.arrows(), [[search.start, *path]] if path else []
    if arrows != route:
        raise Mismatch(f"The diagram's arrow goes {_spelt(arrows)}, not {_spelt(route)}.")
    _check_terrain(search, board)


def _texts(search: Search, board: ReadBoard, signs: dict[Reason, str]) -> dict[str, list[str]]:
    texts = defaultdict(list)
    texts[search.start].append(captions.START)
    if search.goal in EDGES or search.goal in board.hexes:
        texts[search.goal].append(captions.GOAL)
    # From the options themselves, which are the rule's answer.
    ends = {option["path"][-1] for option in search.options}
    for name in sorted({name for option in search.options for name in option["path"]} - {"off"}):
        texts[name].append(captions.END if name in ends else captions.CROSSED)
    for name, reason in search.barred.items():
        texts[name].append(signs[reason])
    for name in board.hexes:
        for key in search.board.hexes.get(name, ()):
            tag = search.board_type.hex_tags.get(key)
            if tag and tag.draw != "ground" and tag.symbol:
                texts[name].append(folded(tag.symbol))
    return texts


def _check_terrain(search: Search, board: ReadBoard) -> None:
    """That terrain is drawn where it lies. Mono changes colours, so they are not compared."""
    grounds = {key for key, tag in search.board_type.hex_tags.items() if tag.draw == "ground"}
    tinted = {name for name in board.hexes if grounds & set(search.board.hexes.get(name, ()))}
    if wrong := board.tinted() ^ {*tinted, *search.ends, *search.crossed}:
        raise Mismatch(f"The diagram's shading is wrong in {listed(sorted(wrong))}.")
    tagged = (side for side, keys in search.board.sides.items() if keys)
    sides = {frozenset(side) for side in tagged if all(name in board.hexes for name in side)}
    if misdrawn := board.marked_sides() ^ sides:
        names = sorted("–".join(sorted(side)) or "the margin" for side in misdrawn)
        raise Mismatch(f"The diagram's hex sides are wrong at {listed(names)}.")


def _spelt(arrows: list[list[str]]) -> str:
    return " and ".join(", ".join(arrow) for arrow in arrows) or "nowhere"
