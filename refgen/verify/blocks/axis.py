"""The printed ranges along one side of a table, set against the content's over the whole domain.

Both are cut into the regions that no cell of either divides, so the cost follows the table.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice, pairwise
from typing import NamedTuple

from refgen.values.dice import Die
from refgen.values.ranges import UNNAMED, Cuts, Match, Piece, Span, bits, regions
from refgen.values.runtime import Value
from refgen.values.types import Type
from refgen.verify.blocks.headings import Headings
from refgen.verify.blocks.printed_table import Spot
from refgen.verify.blocks.proof import Proof
from refgen.verify.read.detailed import ANY, DueDetail
from refgen.verify.read.text import Mismatch, folded, quote, split_marks
from refgen.verify.words.ranges import RangeReader
from refgen.verify.words.values import Said, described, detailed, joined, shade_of

Inputs = dict[str, Value]
Matches = Sequence[Match]
_ANY_GROUND = DueDetail(ground=ANY)


def _cuts(type: Type, cells: Matches) -> Cuts:
    """Cells are compared past the ends of a type too, where "0–50" would mislead on a d100."""
    return Cuts(replace(type, low=None, high=None, die=None) if type.numeric else type, cells)


class Case(NamedTuple):
    """A region: where a player finds it, its strip of the content, and inputs that lie in it.

    There are no inputs when it is outside their types.
    """

    printed: int | None
    entry: int | None
    inputs: list[Inputs]


class Axis:
    """A line is a printed row, or a run of columns. `lines` has the cells that head each."""

    def __init__(
        self, proof: Proof, headings: Headings, names: list[str], lines: Mapping[int, list[Spot]]
    ) -> None:
        self.proof, self.table, self.spots = proof, headings.table, list(lines.values())
        self._all_types = headings.content.inputs
        self.types = types = {name: self._all_types[name] for name in names}
        self.strips = headings.content.layout.strips(
            names, len(set(names) & set(headings.sections))
        )
        self.first_wins = headings.content.body.first_wins
        # The plan may have regrouped the rows, so the cases are cut by the written cells as well.
        places, rows = list(map(list(self._all_types).index, names)), headings.content.body.rows
        is_regrouped = len(self.strips) != len(rows) or headings.sections
        written = (tuple(row.matches[p] for p in places) for row in rows if is_regrouped)
        self._written = list(dict.fromkeys(written))
        self.entries = [strip.matches for strip in self.strips]
        # Names a printed label that would explain a fault.
        self._cause = ""
        self._sections = {n: headings.content.titles[n] for n in headings.sections}
        by_input = [self._read(index, type) for index, type in enumerate(types.values())]
        self.printed = [[cells[line] for cells in by_input] for line in range(len(lines))]
        # The bits of the lines and of the entries that hold each region, and each piece.
        self._regions: list[tuple[int, int]] = []
        self._pieces: list[tuple[int, int]] = []
        self.cases = list(self._cases(by_input))
        for spots, matches in zip(self.spots, self.printed, strict=True):
            for name, spot, match in zip(types, spots, matches, strict=True):
                self._check_details(name, spot, match)

    def _check_details(self, name: str, spot: Spot, match: Match) -> None:
        """Only a cell that holds one word is shaded, and never a section's heading."""
        type = self.types[name]
        ends = (end for span in match.spans for end in dict.fromkeys(span[:2]) if end is not None)
        said = ([Said(value, type, unit=False)] for value in (*ends, *match.words))
        wording = joined(said, ", ") or [self.proof.say("Any")]
        if name in self._sections and spot.row is not None:
            text, lead = self.table.rows[spot.row][0].text, [self._sections[name], ":"]
            self.table.check_details(
                spot._replace(text=text), detailed([*lead, *wording], _ANY_GROUND)
            )
        elif len(match.words) == 1 and not match.spans and match.words[0] in type.colours:
            self.table.check_details(spot, detailed(wording, shade_of(match.words[0], type)))
        else:
            self.table.check_details(spot, wording)

    def _read(self, index: int, type: Type) -> list[Match]:
        written = [entry[index] for entry in self.entries]
        texts = [word for m in written for word in m.words] if type.kind in UNNAMED else []
        reader, gaps = RangeReader(type, self.proof.language, texts), _between_faces(type)
        matches = []
        for row, column, text in (spots[index] for spots in self.spots):
            match = reader.read(words := split_marks(text)[0])
            if reader.names and reader.has_two_readings(words):
                self._cause = f" The label {quote(words)} can be read in two ways here. Change it."
            if match is None or (gaps and _new_ends_in(gaps, match, written)):
                raise Mismatch(
                    f"{self.table.place(row, column)}: {quote(text)} is not a value or range "
                    f"of this input, which takes {type.described}."
                )
            self.proof.owe(type, match.words)
            matches.append(match)
        return matches

    def _cases(self, by_input: list[list[Match]]) -> Iterator[Case]:
        """A region has a bit for each line, then each entry, then each of the two `_extents`,
        then each written row."""
        count, total = len(self.spots), len(self.spots) + len(self.entries)
        others = [*self.entries, *zip(*map(_extents, self.types.values()), strict=True)]
        others += self._written
        columns = [
            _cuts(type, [*printed, *(row[index] for row in others)])
            for index, (type, printed) in enumerate(zip(self.types.values(), by_input, strict=True))
        ]
        sides = [(1 << count) - 1, (1 << total) - (1 << count)]

        def split(held: int) -> tuple[int, int]:
            return held & sides[0], (held & sides[1]) >> count

        compared = 2 << total
        self._pieces = [split(held) for cuts in columns for held in cuts.holders if held & compared]
        every = regions(columns, total + 2 + len(self._written), sides if self.first_wins else ())
        found = [(region, held) for region, held in every if held & compared]
        self._regions = [split(held) for _, held in found]
        for (region, held), (lines, entries) in zip(found, self._regions, strict=True):
            too_many = lines.bit_count() > entries.bit_count()
            if too_many or bool(lines) != bool(entries):
                raise Mismatch(self._fault(self._probes(region)[0], lines, entries) + self._cause)
            probes = self._probes(region) if held >> total & 1 else []
            yield Case(next(bits(lines), None), next(bits(entries), None), probes)

    def _probes(self, region: list[list[Piece]]) -> list[Inputs]:
        """Both ends of each piece of each input."""
        ends = [list(dict.fromkeys(chain(*map(_ends, pieces)))) for pieces in region]
        every = list(zip(self.types, ends, strict=True))
        corner = {name: values[0] for name, values in every}
        return [corner] + [corner | {name: end} for name, values in every for end in values[1:]]

    def _fault(self, inputs: Inputs, lines: int, entries: int) -> str:
        """For inputs that too many lines hold, or none."""
        if not self.types:
            return f"row {lines.bit_length()} is not in the content."
        case = self.words(inputs)
        places = " and ".join(self._place(line, inputs) for line in islice(bits(lines), 2))
        if lines:
            why = f"both hold {case}" if entries else f"holds {case}, which it does not in the rule"
            return f"{places}: {why}."
        if rest := next((own for own, others in self._regions if own and others & entries), 0):
            return f"{self._place(next(bits(rest)), inputs)}: should hold {case} too."
        earlier = (entries & -entries) - 1
        after = max([0, *(own.bit_length() for own, others in self._regions if others & earlier)])
        near = [self._place(n, inputs) for n in (after - 1, after) if 0 <= n < len(self.spots)]
        return f"{' or '.join(near)}: nothing holds {case}. It is missing here."

    def _place(self, line: int, inputs: Inputs) -> str:
        """The line's first cell that does not hold the inputs, or else its first."""
        held = list(map(Match.holds, self.printed[line], inputs.values()))
        return self.table.place(*self.spots[line][held.index(False) if False in held else 0][:2])

    def words(self, inputs: Inputs) -> str:
        """A case, for a message."""
        types = self._all_types
        said = [(f"{types[n].label_for(n)} ", Said(v, types[n], False)) for n, v in inputs.items()]
        return described(joined(said, ", "), self.proof.language)

    def _check_marks(self, line: int, entry: int) -> None:
        for spot, own in zip(self.spots[line], self.strips[entry].notes, strict=True):
            words, marks = split_marks(spot.text)
            if (marks or own) and folded(marks) != folded(self.proof.marks(own)):
                raise self.table.fault(spot, [words, self.proof.marks(own)])

    def check_order(self, verify: Callable[[int, int], None] | None = None) -> None:
        """Each line must be one entry, or a run of them, in the content's order.

        `verify` compares a line with an entry that decides nothing, so that no case has. Without
        it, such an entry becomes a case of the latest line that can be its own.
        """
        within = [(1 << len(self.spots)) - 1] * len(self.entries)
        for printed, entries in self._pieces:
            for entry in bits(entries):
                within[entry] &= printed
        decisive = {case.entry for case in self.cases}
        # The bits of the lines that the entries so far can have led to.
        reached = 0
        for entry, lines in enumerate(within):
            before, reached = reached, (reached | reached << 1 if entry else 1) & lines
            if not reached:
                raise self._misplaced(before.bit_length())
            if entry not in decisive and verify:
                reached = _verified(_verified(reached, entry, self._check_marks), entry, verify)
            elif entry not in decisive:
                self.cases.append(Case(reached.bit_length() - 1, entry, []))
        if not reached >> len(self.spots) - 1:
            raise self._misplaced(reached.bit_length())
        # A line may not hold more than its entries, even where an earlier one would win.
        if self.first_wins:
            for printed, entries in self._pieces:
                for entry in bits(entries):
                    printed &= ~within[entry]
                if printed:
                    raise self._misplaced(next(bits(printed)))
        for line, own, _ in self.cases:
            if line is not None and own is not None:
                self._check_marks(line, own)

    def _misplaced(self, line: int) -> Mismatch:
        spots = self.spots[min(line, len(self.spots) - 1)]
        place = self.table.place(*spots[-1][:2]) if spots else f"row {line + 1}"
        return Mismatch(f"{place}: this is not what the content has next, in its order.")


def _ends(piece: Piece) -> tuple[Value, Value]:
    """The printed end first, since a message names the first that fails."""
    endless = piece.match.spans and piece.match.spans[0].low is None
    return (piece.last, piece.first) if endless else (piece.first, piece.last)


def _verified(lines: int, entry: int, verify: Callable[[int, int], None]) -> int:
    faults = []
    for line in bits(lines):
        try:
            verify(line, entry)
        except Mismatch as fault:
            faults.append(fault)
            lines &= ~(1 << line)
    if not lines:
        raise faults[-1]
    return lines


def ways(die: Die, matches: Matches) -> int:
    """How many of the die's throws some match holds."""
    faces: set[Value] = set()
    for match in matches:
        faces.update(die.ways if match.anything else match.words)
        for low, high, _, _ in match.spans:
            if isinstance(low, int) and isinstance(high, int) and high - low < len(die.ways):
                faces.update(range(low, high + 1))
            else:
                faces.update(filter(Match((Span(low, high),)).holds, die.ways))
    return sum(map(die.ways.__getitem__, die.ways.keys() & faces))


def _between_faces(type: Type) -> list[Span]:
    """The numbers that a die such as d66 skips. A range may run across them or not."""
    if not (type.die and type.numeric):
        return []
    faces = type.die.ways
    if max(faces) - min(faces) < len(faces):
        return []
    return [Span(low + 1, high - 1) for low, high in pairwise(sorted(faces)) if high > low + 1]


def _new_ends_in(gaps: list[Span], match: Match, written: Matches) -> bool:
    """On a d66, "11–47" holds the same faces as "11–46", but would puzzle a player."""
    ends = {end for span in match.spans for end in span[:2] if end is not None}
    loose = {end for end in ends if any(gap.holds(end) for gap in gaps)}
    return bool(loose and loose - {end for m in written for span in m.spans for end in span[:2]})


def _extents(type: Type) -> tuple[Match, Match]:
    """The values of the type, and those that cells are compared over."""
    if not type.numeric:
        return Match(anything=True), Match(anything=True)
    codes, gaps = tuple(type.words.values()), _between_faces(type)
    lows = [None, *(gap.high + 1 for gap in gaps if gap.high is not None)]
    highs = [*(gap.low - 1 for gap in gaps if gap.low is not None), None]
    return Match((Span(type.low, type.high),), codes), Match(tuple(map(Span, lows, highs)), codes)
