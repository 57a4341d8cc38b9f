"""Rule references for tabletop games. These four names are the whole public interface."""

from refgen.game import Game, load
from refgen.problems import ContentError, RuleError

__all__ = ["ContentError", "Game", "RuleError", "load"]
