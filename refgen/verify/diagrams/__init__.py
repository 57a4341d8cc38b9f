"""Reads a diagram as a player would, and compares it with the engine's search."""

from collections.abc import Container, Sequence

from refgen.engine import Engine
from refgen.engine.moves.captions import common_captions, own_captions, text_alternative
from refgen.engine.moves.questions import search_behind
from refgen.model.rules import Rule
from refgen.values.runtime import Value
from refgen.verify.diagrams.board import ReadBoard
from refgen.verify.diagrams.key import check_key, check_lone_key
from refgen.verify.diagrams.marks import check_marks
from refgen.verify.read.parts import Part, ReadFigure
from refgen.verify.read.text import Mismatch, folded, quote


def check_diagram(
    engine: Engine,
    rule: Rule,
    given: dict[str, Value],
    path: tuple[str, ...],
    parts: Sequence[Part],
    keyed: Container[str] = (),
) -> None:
    """`parts` is all that was printed for the diagram: the board, and then its key."""
    if not parts or not isinstance(figure := parts[0], ReadFigure):
        raise Mismatch("The diagram's board is missing.")
    search, board = search_behind(engine, rule, given), ReadBoard(figure)
    key = check_key(search, own_captions(search, path, keyed), board.hexes, parts[1:])
    check_marks(search, path, board, key)
    alt = text_alternative(search, path)
    if folded(figure.alt) != folded(alt):
        raise Mismatch(f"The diagram's text alternative is {quote(figure.alt)}, not '{alt}'.")


def check_map_key(engine: Engine, rule: Rule, parts: Sequence[Part]) -> None:
    check_lone_key(common_captions(rule, engine.language), parts)
