"""Says a fault once, with a count, when many cells of a table have it."""

import re
from types import TracebackType

from refgen.problems import AlreadyReported, Fault, Place, Problems, counted, listed

# What tells one cell's message from the next: the first words in quotes, or a date.
_OWN_WORDS = re.compile(r"(?<!for )'.*?'(?!\w)|(?<=a date), \S+|(?<=a time), \S+")


class Repeats:
    """Like `with problems`, but it holds its faults back until `report`."""

    def __init__(self) -> None:
        self._alike: dict[tuple[str, str], dict[Place, str]] = {}

    def __bool__(self) -> bool:
        return bool(self._alike)

    def __enter__(self) -> None:
        return None

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> bool:
        if isinstance(error, Fault):
            message = error.message
            general = _OWN_WORDS.sub("", message, count=1) if error.code == "cell" else message
            # A merged cell is one cell, however many rows it stands in.
            self._alike.setdefault((error.code, general), {}).setdefault(error.place, message)
        return isinstance(error, Fault | AlreadyReported)

    def report(self, problems: Problems) -> None:
        for (code, _), found in self._alike.items():
            first, *others = found
            message = found[first]
            if others:
                more = counted(len(others), "more row" if code == "table" else "more cell")
                lines = dict.fromkeys(place.line for place in others)
                where = f"{'lines' if len(lines) > 1 else 'line'} {listed(lines, most=5)}"
                message += f" The same goes for {more}, on {where}."
            problems.error(first, code, message)
