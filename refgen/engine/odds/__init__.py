"""Exact odds: every state that a rule can be in is carried through its steps at once."""

from refgen.engine.odds.walk import Oddsmaker

__all__ = ["Oddsmaker"]
