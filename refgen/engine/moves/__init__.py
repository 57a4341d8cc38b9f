"""Finds every legal path on a hex board, from the clauses of a `move` rule."""

from refgen.engine.moves.result import Reason, Search
from refgen.engine.moves.search import compile_move

__all__ = ["Reason", "Search", "compile_move"]
