"""What a diagram shows in each hex, whether it is drawn as SVG or in the terminal."""

from collections.abc import Iterator
from functools import cached_property

from refgen.engine.moves import Search, captions
from refgen.values.hexes import EDGES, column_name, hex_name, position
from refgen.values.types import Tag

# A board with more columns or rows than this is cropped to the hexes around the paths.
WHOLE_UP_TO = 9


class Chart:
    def __init__(self, search: Search, path: tuple[str, ...] = ()) -> None:
        self.search, self.path = search, path
        self.letters = {
            reason: captions.BARRED + column_name(reason.number).lower()
            for reason in search.barred_by_reason
        }
        self.marks = (
            dict.fromkeys(search.ends, captions.END)
            | dict.fromkeys(search.crossed, captions.CROSSED)
            | {name: self.letters[reason] for name, reason in search.barred.items()}
        )
        places = [position(name) for name in (search.start, *self.marks)]
        self.columns = _span([x for x, _ in places], search.board.columns)
        self.rows = _span([y // 2 for _, y in places], search.board.rows)
        self.hexes = dict.fromkeys(hex_name(x, 2 * y) for x in self.columns for y in self.rows)

    def tags(self, name: str, *draws: str) -> list[Tag]:
        """What a hex holds, in the order that the board's type declares."""
        held, known = self.search.board.hexes.get(name, ()), self.search.board_type.hex_tags
        return [tag for key, tag in known.items() if key in held and tag.draw in draws]

    def signs(self, name: str) -> list[str]:
        """The unit and the goal, where they stand."""
        places = ((captions.START, self.search.start), (captions.GOAL, self.search.goal))
        return [sign for sign, place in places if place == name]

    @cached_property
    def sides(self) -> dict[tuple[str, str], list[Tag]]:
        known = self.search.board_type.side_tags
        return {
            side: [tag for key, tag in known.items() if key in held]
            for side, held in self.search.board.sides.items()
            if held and all(name in self.hexes for name in side)
        }

    @property
    def goal_edge(self) -> str:
        return self.search.goal if self.search.goal in EDGES else ""

    @property
    def reaches_goal_edge(self) -> bool:
        return any(self.goal_edge in self.search.board.borders(name) for name in self.hexes)

    def hex_tags_shown(self) -> list[Tag]:
        held = {key for name in self.hexes for key in self.search.board.hexes.get(name, ())}
        return [tag for key, tag in self.search.board_type.hex_tags.items() if key in held]

    def side_tags_shown(self) -> list[Tag]:
        held = {key for side in self.sides for key in self.search.board.sides[side]}
        return [tag for key, tag in self.search.board_type.side_tags.items() if key in held]

    def reasons(self) -> Iterator[tuple[str, str]]:
        for reason, sign in self.letters.items():
            yield sign, captions.reason_words(reason)


def _span(used: list[int], size: int) -> range:
    if size <= WHOLE_UP_TO:
        return range(size)
    return range(max(0, min(used) - 1), min(size, max(used) + 2))
