"""Compares what is drawn in each hex, and the arrow, with the engine's search."""

from collections import defaultdict

from refgen.engine.moves import Reason, Search, captions
from refgen.problems import listed
from refgen.values.hexes import EDGES
from refgen.verify.diagrams.board import ReadBoard
from refgen.verify.diagrams.key import Key
from refgen.verify.read.text import Mismatch, folded


def check_marks(search: Search, path: tuple[str, ...], board: ReadBoard, key: Key) -> None:
    if beyond := [name for name in board.hexes if not search.board.holds(name)]:
        raise Mismatch(f"The diagram shows {beyond[0]}, which is off the map.")
    wanted = _texts(search, board, key.signs)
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
    drawn_arrows = board.arrows()
    arrows, route = [hexes for hexes, _ in drawn_arrows], [[search.start, *path]] if path else []
    if arrows != route:
        raise Mismatch(f"The diagram's arrow goes {_spelt(arrows)}, not {_spelt(route)}.")
    _check_swatches(search, board, key, {ink for _, ink in drawn_arrows})
    _check_ground(search, board, key)
    _check_sides(search, board, key)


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


def _check_swatches(search: Search, board: ReadBoard, key: Key, arrow_inks: set[str]) -> None:
    """Each sign stands in the key on a ground that the board has, and the arrow in its own ink."""
    grounds = {shape.fill for shape in board.shapes}
    bare = {name for name in (*search.ends, *search.crossed) if not search.board.hexes.get(name)}
    tints = {fill for name, fill in board.fills().items() if name in bare}
    for sign, swatch in key.of_signs.items():
        if sign in (captions.END, captions.CROSSED):
            is_alike = tints <= {swatch[0].fill}
        elif sign == captions.ARROW:
            is_alike = swatch[-1].stroke in arrow_inks
        else:
            # The band of an edge is left out of a board that is cropped short of it.
            is_alike = sign in ("", captions.GOAL) or swatch[0].fill in grounds
        if not is_alike:
            raise Mismatch(f"The diagram's key shows {sign} unlike the board.")


def _check_ground(search: Search, board: ReadBoard, key: Key) -> None:
    """Mono changes colours, so each hex is held to the key's swatch and not to the rules."""
    fills, inks, tags = board.fills(), board.inks(), search.board_type.hex_tags
    grounds = [name for name in key.in_hexes if tags[name].draw == "ground"]
    reached = {*search.ends, *search.crossed}
    for name in board.hexes:
        held = [tag for tag in grounds if tag in search.board.hexes.get(name, ())]
        shaded = fills.get(name) == key.in_hexes[held[-1]][0].fill if held else True
        patterns = ((name, key.in_hexes[tag][-1].stroke) for tag in held if tags[tag].pattern)
        if (name in fills) != bool(held or name in reached) or not shaded or set(patterns) - inks:
            raise Mismatch(f"The diagram's shading of {name} is not that of its terrain.")


def _check_sides(search: Search, board: ReadBoard, key: Key) -> None:
    drawn = board.marked_sides()
    wanted = {
        frozenset(side): {key.on_sides[tag][-1].stroke for tag in tags if tag in key.on_sides}
        for side, tags in search.board.sides.items()
        if all(name in board.hexes for name in side)
    }
    if wrong := [s for s in {*drawn, *wanted} if drawn.get(s, set()) != wanted.get(s, set())]:
        names = sorted("–".join(sorted(side)) or "the margin" for side in wrong)
        raise Mismatch(f"The diagram's hex sides are wrong at {listed(names)}.")


def _spelt(arrows: list[list[str]]) -> str:
    return " and ".join(", ".join(arrow) for arrow in arrows) or "nowhere"
