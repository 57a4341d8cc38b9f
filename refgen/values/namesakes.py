"""Tells apart values that are equal, but need not behave alike.

'low' of [low, high] equals 'low' of [high, low], yet only the first is under 'high'. A band has a
number where a plain choice of its spelling has none, and text sorts by the alphabet. So whatever
merges equal values, or remembers an answer by them, adds their `marks` to its key.
"""

from collections.abc import Hashable

from refgen.values.runtime import OpenEnd, Record, Value

_NUMBERS = frozenset([int, bool, type(None)])


class Namesakes:
    """The first word of each spelling that is met has no mark, so most values have none at all."""

    __slots__ = ("_first", "found")

    def __init__(self) -> None:
        self._first: dict[str, object] = {}
        # Whether any value has had a mark.
        self.found = False

    def marks(self, value: Value) -> Hashable:
        """Equal values behave alike if these are equal too. Lists and records are looked into."""
        if type(value) is tuple:
            if _NUMBERS.issuperset(map(type, value)):
                return ()
            return tuple([(at, m) for at, item in enumerate(value) if (m := self.marks(item))])
        if type(value) is Record:
            return frozenset((n, m) for n, item in value.items() if (m := self.marks(item))) or ()
        if not isinstance(value, str) or type(value) is OpenEnd:
            return ()
        scales = getattr(value, "scales", None)
        if self._first.setdefault(value, scales) == scales:
            return ()
        self.found = True
        return (scales,)
