"""How much of each rule was tried, and how that is told."""

from refgen.frozen import frozen
from refgen.problems import counted


@frozen
class Tried:
    # The cases that were tried with every roll.
    cases: int
    # All that there are, or None if they have no end.
    of: int | None
    # Further cases, which were played with only some of their rolls.
    played: int = 0

    @property
    def whole(self) -> bool:
        return self.cases == self.of

    def for_json(self) -> dict[str, int | None]:
        return {"cases": self.cases, "of": self.of}

    def __str__(self) -> str:
        words = f"{counted(self.cases, 'case')} of an open range"
        if self.of is not None:
            words = f"{self.cases:,} of {counted(self.of, 'case')}"
        return f"{words}, and {self.played:,} with only some rolls" if self.played else words
