"""Runs a game's rules: answers, play with a trace, and exact odds."""

from refgen.engine.account import Entry
from refgen.engine.engine import Engine, Play

__all__ = ["Engine", "Entry", "Play"]
