"""The signs on a diagram and the words that explain them. The verifier looks for these too."""

from collections.abc import Container, Iterator
from functools import partial

from refgen.engine.moves.result import MOST_LISTED, Reason, Search
from refgen.language.catalogue import Language, message
from refgen.language.spelling import ref_words
from refgen.model.rules import Move, Rule
from refgen.values.hexes import EDGES, OFF, position
from refgen.values.runtime import Value
from refgen.values.types import Type

START, GOAL, END, CROSSED, BARRED, ARROW = "■", "◆", "●", "○", "×", "→"
# Translators: The edge of the map that a unit heads for.
_EDGE_NAMES = message("north"), message("east"), message("south"), message("west")
_EDGES = dict(zip(EDGES, _EDGE_NAMES, strict=True))


def common_captions(rule: Rule, language: Language) -> dict[str, str]:
    """What each sign means on any diagram of a move."""
    move, types = rule.body, rule.inputs
    assert isinstance(move, Move)
    return {
        START: types[move.start].label_for(move.start),
        **({GOAL: move.goal_label} if move.toward and _heads_for_edges(types[move.toward]) else {}),
        END: language.say("May end here"),
        CROSSED: language.say("May pass, but not stop"),
        ARROW: language.say("Example path"),
    }


def _heads_for_edges(goal: Type) -> bool:
    return any(edge in goal.words for edge in EDGES)


def captions(search: Search, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """The key's fixed lines, each as its sign and its words."""
    move, types, language = search.move, search.rule.inputs, search.spell.language
    common, placed = common_captions(search.rule, language), (move.board, move.start, move.toward)
    unusual = [
        _stated(search, name, search.inputs[name], type)
        for name, type in types.items()
        if name not in placed and search.inputs[name] != type.default
    ]
    yield START, f"{common[START]} ({', '.join(unusual)})" if unusual else common[START]
    if search.goal in EDGES:
        yield GOAL, move.goal_label
    elif search.goal:
        yield GOAL, f"{types[move.toward].label_for(move.toward)} ({search.goal})"
    if search.ends:
        yield END, common[END]
    if search.crossed:
        yield CROSSED, common[CROSSED]
    if search.exits:
        exits = language.listed(search.exits, "or", MOST_LISTED)
        yield "", language.say("May leave the map from {hexes}", hexes=exits)
    if not search.options:
        yield "", language.say("No legal path")
    if path and (costs := _costs(search, path)):
        yield ARROW, language.say("Example path: {costs}", costs=costs)
    elif path:
        yield ARROW, common[ARROW]


def own_captions(
    search: Search, path: tuple[str, ...], keyed: Container[str]
) -> list[tuple[str, str]]:
    """Less the common ones, if the move is among those `keyed` by a `key` block nearby."""
    common = (
        common_captions(search.rule, search.spell.language) if search.rule.name in keyed else {}
    )
    return [(sign, words) for sign, words in captions(search, path) if common.get(sign) != words]


def goal_words(search: Search) -> str:
    return search.spell.say(_EDGES[search.goal]) if search.goal in EDGES else search.goal


def reason_words(reason: Reason) -> str:
    return f"{reason.text} {ref_words(reason.ref)}".strip()


def text_alternative(search: Search, path: tuple[str, ...]) -> str:
    """Everything that a diagram shows, for a reader who cannot see it."""
    board, type, say = search.board, search.board_type, search.spell.say
    listed = partial(search.spell.language.listed, most=MOST_LISTED)
    sentences = [say("A map of {columns} by {rows} hexes.", columns=board.columns, rows=board.rows)]
    if search.goal:
        goal = goal_words(search)
        sentences.append(say("From {hex}, heading for {goal}.", hex=search.start, goal=goal))
    else:
        sentences.append(say("From {hex}.", hex=search.start))
    for name, tag in type.hex_tags.items():
        if hexes := sorted((h for h, tags in board.hexes.items() if name in tags), key=position):
            sentences.append(say("{terrain}: {hexes}.", terrain=tag.label, hexes=listed(hexes)))
    for name, tag in type.side_tags.items():
        if sides := ["–".join(side) for side, tags in board.sides.items() if name in tags]:
            sentences.append(say("{terrain}: {hexes}.", terrain=tag.label, hexes=listed(sides)))
    sentences.append(search.summary)
    for reason, hexes in search.barred_by_reason.items():
        sentences.append(say("Barred, {hexes}: {reason}.", hexes=listed(hexes), reason=reason.text))
    if path:
        stops = (say("off the map") if name == OFF else name for name in path)
        sentences.append(say("The arrow goes {hexes}.", hexes=", ".join(stops)))
    return " ".join(sentences)


def _costs(search: Search, path: tuple[str, ...]) -> str:
    (output,) = search.rule.outputs.values()
    types = output.item.fields if output.item else {}
    owed = ((name, cost) for name, cost in search.option(path).items() if name != "path" and cost)
    return ", ".join(_stated(search, name, cost, types[name]) for name, cost in owed)


def _stated(search: Search, name: str, value: Value, type: Type) -> str:
    """A value in the fewest words that still say what it is."""
    if value is True:
        return type.label_for(name)
    words = search.spell.value(value, type)
    speaks_for_itself = type.unit or (type.kind == "choice" and value in type.labels)
    label = search.spell.language.label(type.label_for(name))
    return words if speaks_for_itself else f"{label} {words}"
