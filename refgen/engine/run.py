"""What one question carries with it while it is answered."""

from __future__ import annotations

from typing import TYPE_CHECKING

from refgen import limits
from refgen.engine.account import Account
from refgen.engine.rolls import Roller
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
    __slots__ = ("_namesakes", "_remainders", "account", "roller", "search", "work")

    def __init__(self, roller: Roller, work: int = limits.WORK) -> None:
        super().__init__()
        self.left = self.work = work
        self.roller = roller
        # Set only while a trace is being written.
        self.account: Account | None = None
        self.search: Search | None = None
        self._remainders: dict[tuple[object, ...], Rest] = {}
        self._namesakes: Namesakes | None = None

    @property
    def namesakes(self) -> Namesakes:
        self._namesakes = self._namesakes or Namesakes()
        return self._namesakes

    def queue(self, items: tuple[Value, ...], loop: object) -> Rest | bool:
        """The items as a chain that ends in False, so that a long list hashes at no cost."""
        self.spend(len(items))
        rest: Rest | bool = False
        # A trace shares no remainder with an earlier loop, since it tells yes from 1.
        shared, marks = {} if self.account else self._remainders, self.namesakes.marks
        for item in reversed(items):
            rest = shared.setdefault((loop, item, marks(item), rest), Rest(item, rest))
        return rest
