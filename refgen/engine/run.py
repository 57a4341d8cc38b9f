"""What one question carries with it while it is answered."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from refgen import limits
from refgen.engine.account import Account
from refgen.engine.rolls import Roller, Seeded
from refgen.expressions.closures import Budget
from refgen.values.namesakes import Namesakes
from refgen.values.runtime import Value

if TYPE_CHECKING:
    from refgen.engine.moves import Search


class Rest:
    """The items that an `each` has still to take. Equal remainders are one object."""

    __slots__ = ("item", "rest")

    def __init__(self, item: Value, rest: Rest | bool) -> None:
        self.item, self.rest = item, rest


class Run(Budget):
    # Set only while a trace is being written.
    account: Account | None = None
    search: Search | None = None

    def __init__(self, roller: Roller | None, work: int = limits.WORK) -> None:
        self.left = self.work = work
        if roller:
            self.roller = roller

    @cached_property
    def roller(self) -> Roller:
        """With none given, dice fall at random."""
        return Seeded(None)

    @cached_property
    def namesakes(self) -> Namesakes:
        return Namesakes()

    @cached_property
    def _remainders(self) -> dict[tuple[object, ...], Rest]:
        return {}

    def queue(self, items: tuple[Value, ...], loop: object) -> Rest | bool:
        """The items as a chain that ends in False, so that a long list hashes at no cost."""
        self.spend(len(items))
        rest: Rest | bool = False
        # A trace shares no remainder with an earlier loop, since it tells yes from 1.
        shared, marks = {} if self.account else self._remainders, self.namesakes.marks
        for item in reversed(items):
            rest = shared.setdefault((loop, item, marks(item), rest), Rest(item, rest))
        return rest
