"""Runs a game's rules: answers, play with a trace, and exact odds."""

from refgen.engine.account import TraceLine
from refgen.engine.engine import Engine, Play
from refgen.engine.outcomes import Outcomes

__all__ = ["Engine", "Outcomes", "Play", "TraceLine"]
