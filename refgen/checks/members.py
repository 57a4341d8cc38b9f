"""Checks the games of a folder, and tells each problem once: for the first game that has it."""

from collections.abc import Callable, Iterable

from refgen.checks import Checked, check_game
from refgen.engine import Engine
from refgen.loader.family import Member
from refgen.model.game import GameModel
from refgen.problems import Problem, Problems


class MemberChecker:
    """`more` finds further problems in a game, such as what its examples leave untested."""

    def __init__(self, more: Callable[[GameModel], Iterable[Problem]] = lambda _: ()) -> None:
        self._more = more
        self._checked: dict[Member, tuple[Checked, list[Problem]]] = {}
        # By game, each problem as it was found and as it is told.
        self._told: dict[Member, dict[Problem, Problem]] = {}

    def check(self, member: Member, problems: Problems) -> Checked:
        """Raises ContentError if the game does not load."""
        if member not in self._checked:
            game, found = member.load(), Problems()
            if member.language:
                # It has its source's rules, and the same figures and marks in its words.
                checked = self.check(member.source, Problems())
                found.extend([*self._checked[member.source][1], *game.warnings])
            else:
                checked = check_game(Engine(game), found)
                found.extend(self._more(game))
            if member.parent and list(found):
                self.check(member.parent, Problems())
            self._checked[member] = checked, list(found)
        checked, own = self._checked[member]
        problems.extend(self.told(member, own))
        return checked

    def told(self, member: Member, problems: Iterable[Problem]) -> list[Problem]:
        known, parent = self._told.setdefault(member, {}), member.parent
        inherited: dict[Problem, Problem] = {}
        while parent:
            inherited |= self._told.get(parent, {})
            parent = parent.parent
        return [known.setdefault(p, inherited.get(p) or member.told(p)) for p in problems]
