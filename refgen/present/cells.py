"""The cells, headers and legends that every kind of table is made of."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate

from refgen.language.spelling import BETWEEN_FACTS
from refgen.model.prose import Note, Prose
from refgen.plan.labels import NOTHING, header, unit_in_header
from refgen.present.printed import Cell, Item, ItemList, Part, Sentence
from refgen.present.prose import Writer
from refgen.values.dice import Die
from refgen.values.ranges import Match, union
from refgen.values.rich import Element, Words
from refgen.values.runtime import Value
from refgen.values.types import INTEGER, Type

TINTS = 8
_LONGEST_RANGE = 12


class Cells:
    """Makes one card's cells, and remembers the codes that its legends still owe."""

    def __init__(self, writer: Writer) -> None:
        self.writer, self.spell = writer, writer.engine.spell
        self._owed: dict[Type, set[str]] = {}
        self._explained: set[tuple[str, str]] = set()

    def input(self, match: Match, type: Type, notes: Iterable[Note] = ()) -> Cell:
        self.owe(type, match.words)
        words = self.spell.match(match, type)
        style = "range" if _is_one_range(words) else ""
        if type.colours and not match.spans and len(match.words) == 1:
            style = tint(match.words[0], type) if match.words[0] in type.colours else ""
        return Cell(
            self.writer.marked(words, notes), "any" if match.anything else style, header=True
        )

    def output(self, value: Value, type: Type, notes: Iterable[Note] = ()) -> Cell:
        words = self.spell.value(value, type, unit=not unit_in_header(type)) or NOTHING
        self.owe(type, [value])
        style = tint(value, type) or ("range" if "–" in words[1:] and _is_one_range(words) else "")
        return Cell(self.writer.marked(words, notes), style)

    def shows(self, what: Words) -> Part:
        """A line that says what the cells of a table hold."""
        return Sentence("shows", what)

    def given(self, values: Mapping[str, Value], types: Mapping[str, Type]) -> list[Part]:
        return [Sentence("given", self.facts(values, types))] if values else []

    def caption(self, caption: Prose | None) -> list[Part]:
        return [Sentence("given", self.writer.phrase(caption))] if caption else []

    def stops(self, rule: str, cases: Iterable[Mapping[str, Value]]) -> list[Part]:
        """What goes under the odds of these cases, if a die explodes in them."""
        sentences = self.spell.stops(self.writer.engine.explosions(rule, cases))
        return [Sentence("remark", " ".join(sentences))] if sentences else []

    def facts(self, values: Mapping[str, Value], types: Mapping[str, Type]) -> Words:
        """As `Speller.facts` words them, but with the values' icons and the labels set apart."""
        pieces: list[str | Element] = []
        for name, value in values.items():
            self.owe(type := types[name], [value])
            words = self.spell.value(value, type) or NOTHING
            if value is True and not type.labels:
                pieces += [BETWEEN_FACTS, str(type.full_label(name))]
            elif lead := self.spell.lead(name, value, type, words):
                pieces += [BETWEEN_FACTS, Element("label", lead), " ", words]
            else:
                pieces += [BETWEEN_FACTS, words]
        return tuple(pieces[1:])

    def owe(self, type: Type, values: Iterable[Value]) -> None:
        for value in values:
            if type.item and isinstance(value, tuple):
                self.owe(type.item, value)
            elif type.legend and isinstance(value, str) and value in type.legend_entries:
                self._owed.setdefault(type, set()).add(value)

    def legend(self) -> list[Part]:
        """The codes printed since the last legend that the card has not explained yet."""
        items = []
        for type, codes in self._owed.items():
            for code, meaning in type.legend_entries.items():
                if code in codes and (code, meaning) not in self._explained:
                    self._explained.add((code, meaning))
                    items.append(Item(str(code), meaning, style=tint(code, type)))
        self._owed.clear()
        return [ItemList("legend", tuple(items))] if items else []

    def remark(self, text: Prose) -> Cell:
        return Cell(self.writer.phrase(text), "remark")

    def title(self, words: str, notes: Iterable[Note] = ()) -> Cell:
        return Cell(self.writer.marked(words, notes), header=True)

    def output_head(self, name: str, type: Type, notes: Iterable[Note] = ()) -> list[Cell]:
        """The headers over an output's column, from the top down."""
        own = self.title(header(name, type), notes)
        return [self.title(type.group), own] if type.group else [own]


def _is_one_range(words: str) -> bool:
    """Such as 26–50 or −3 to −1, which a line must not break in."""
    return len(words) <= _LONGEST_RANGE and "," not in words and any(map(str.isdigit, words))


def tint(value: Value, type: Type) -> str:
    """The classes for the colour that the author chose, or else for one of the legend's."""
    if type.colours and value in type.colours:
        return type.colours[value] and f"tint hue-{type.colours[value][1:]}"
    if not (type.legend and isinstance(value, str) and value in type.legend_entries):
        return ""
    return f"tint{list(type.legend_entries).index(value) % TINTS}"


def chance_of(die: Die, match: Match) -> Fraction:
    if match.anything:
        return Fraction(1)
    ways = sum(die.ways.get(word, 0) for word in match.words)
    # Spans are joined first, since an author's list of them may overlap.
    for low, high, _, _ in union(INTEGER, [Match(match.spans)]).spans:
        faces, running = _running_ways(die)
        start = 0 if low is None else bisect_left(faces, low)
        end = len(faces) if high is None else bisect_right(faces, high)
        ways += running[end] - running[start]
    return Fraction(ways, die.total)


@lru_cache(maxsize=64)
def _running_ways(die: Die) -> tuple[list[int], list[int]]:
    faces = sorted(die.ways)
    return faces, [0, *accumulate(die.ways[face] for face in faces)]
