"""Decides what a table is: a list, a grid, a grid of ranges, or only something to print."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from refgen.importing.arranging import FoundTable, even_rows, find_table
from refgen.importing.cells import as_prose, plain_words
from refgen.importing.drafts import Draft, DraftField
from refgen.importing.fields import Fields
from refgen.importing.inputs import all_numbers, find_inputs, has_gaps, input_cells
from refgen.importing.numbers import Numbers, are_ratios, is_numbers
from refgen.problems import counted, listed
from refgen.tables.cells import BLANKS, DASHES, unstressed
from refgen.tables.headers import die_in
from refgen.tables.written import Row, WrittenTable, is_across, is_single

Lines = list[list[str]]


def draft_of(written: WrittenTable) -> Draft:
    found = find_table(written)
    guesser = _Guesser(written, found)
    draft = guesser.rule() or guesser.printed()
    draft.above, draft.below = found.above, guesser.below
    if found.parts > 1:
        draft.guesses.append(f"its {found.parts} parts side by side are one table")
    # Whatever has been guessed, no word of the table may go missing.
    labels = [f"{field.group} {field.header}" for field in draft.inputs + draft.outputs]
    kept = _words([draft.title, *draft.above, *draft.below, *labels], *draft.lines)
    if _words(*written.rows) <= kept:
        return draft
    header, *body = _unmerged(even_rows(written))
    summary = f"{counted(len(body), 'row')}, only printed, since its shape is not clear"
    return Draft(plain_words(written.title), written.place, [header, *body], summary)


def _words(*rows: Iterable[str]) -> set[str]:
    cells = {str(cell) for row in rows for cell in row}
    return {word for cell in cells for word in re.findall(r"[^\W_]+", plain_words(cell).lower())}


def _unmerged(rows: list[Row]) -> Lines:
    """A Markdown table has no spans, so a merged cell stands where it starts in each row."""
    return [["" if at and c is row[at - 1] else c for at, c in enumerate(row)] for row in rows]


class _Guesser:
    def __init__(self, written: WrittenTable, found: FoundTable) -> None:
        self.title, self.table, self.place = found.title, found.table, written.place
        self.header = [plain_words(cell) for cell in self.table.header]
        self.groups = [*map(plain_words, self.table.groups)] or [""] * len(self.header)
        self.fields = Fields(f"{found.title} {written.lead}")
        self.rows: list[Row] = []
        self.below = found.below
        # The words of each remark, by the number of rows above it.
        self.remarks: dict[int, list[str]] = defaultdict(list)
        body = self.table.body
        firsts = [row[0] for row in body if row[0] not in DASHES and not is_single(row)]
        numbered = sum(map(is_numbers, firsts)) / max(1, len(firsts))
        for row in body:
            if _is_remark(row, numbered):
                cells = {id(cell): cell for cell in row if unstressed(cell) not in BLANKS}
                self.remarks[len(self.rows)] += [" – ".join(cells.values())] if cells else []
            else:
                self.rows.append(row)

    def rule(self) -> Draft | None:
        if len(self.header) < 2 or len(self.rows) < 2:
            return None
        if ranges := self._grid_of_ranges():
            return ranges
        keys = find_inputs(self.header, self.rows)
        if list(keys) == [0] and (grid := self._grid(keys[0])):
            return grid
        return self._list(keys) if keys else None

    def printed(self) -> Draft:
        pairs = zip(self.groups, self.header, strict=True)
        header = [": ".join(filter(None, pair)) for pair in pairs]
        body = _unmerged(self.table.body)
        summary = f"{counted(len(body), 'row')}, only printed, since no column looks a row up"
        return Draft(self.title, self.place, [header, *body], summary)

    def _column(self, at: int) -> list[str]:
        return [row[at] for row in self.rows]

    def _list(self, keys: dict[int, list[str]]) -> Draft:
        header, groups = self.header, self.groups
        inputs = [self.fields.input(f"{groups[at]} {header[at]}".strip(), keys[at]) for at in keys]
        others = [at for at in range(len(header)) if at not in keys]
        outputs = [self.fields.output(header[at], self._column(at), groups[at]) for at in others]
        columns = [*keys.values(), *map(self._column, others)]
        lines = self._with_remarks([list(row) for row in zip(*columns, strict=True)], len(inputs))
        lines.insert(0, [field.header for field in inputs + outputs])
        shape = counted(len(self.rows), "row")
        placed = zip([*keys, *others], lines[0], strict=True)
        if made_up := [f"'{words}'" for at, words in placed if not (header[at] or groups[at])]:
            self.fields.guesses.append(f"the header{'s' * len(made_up[1:2])} {listed(made_up)}")
        if self.table.on_its_side:
            lines, shape = [list(line) for line in zip(*lines, strict=True)], f"{shape} on its side"
        return self._draft(lines, inputs, outputs, shape, has_gaps(inputs, [*keys.values()]))

    def _grid(self, side: list[str]) -> Draft | None:
        """With numbers or odds along the top. Words there are more often names of results."""
        tops = self.header[1:]
        is_scale = are_ratios(tops) or (all_numbers(tops) and not Numbers(tops).overlaps)
        if len(tops) < 2 or not is_scale or len(set(self.groups[1:])) > 1:
            return None
        first, second = f"{self.groups[0]} {self.header[0]}".strip(), self.groups[1]
        # A corner may name both edges, as in "Roll \ Odds".
        if not second and (both := re.fullmatch(r"([^\\/]+)[\\/]+([^\\/]+)", first)):
            first, second = (part.strip(" ↓→") for part in both.groups())
        down, across = self.fields.input(first, side), self.fields.input(second, tops, "Column")
        output = self.fields.output("", [cell for row in self.rows for cell in row[1:]])
        lines = [[key, *row[1:]] for key, row in zip(side, self.rows, strict=True)]
        lines = [[down.header, *tops], *self._with_remarks(lines, 1)]
        gaps = has_gaps([down], [side]) or has_gaps([across], [tops])
        shape = f"a grid of {len(side)} by {len(tops)}"
        draft = self._draft(lines, [down, across], [output], shape, gaps)
        draft.key = "grid"
        return draft

    def _grid_of_ranges(self) -> Draft | None:
        """Results in one column, and in each of the others the rolls of one die that give them."""
        every = range(len(self.header))
        filled = [[c for c in map(unstressed, self._column(at)) if c not in BLANKS] for at in every]
        rolls = {at: cells for at, cells in enumerate(filled) if cells and all_numbers(cells)}
        results = [at for at in every if at not in rolls]
        heads = input_cells([self.header[at] for at in rolls]) or []
        groups = {self.groups[at] for at in rolls}
        if len(results) != 1 or len(set(heads)) < max(2, len(rolls)) or len(groups) > 1:
            return None
        numbers = [Numbers(cells) for cells in rolls.values()]
        if self.remarks or any(n.overlaps or n.spans != numbers[0].spans for n in numbers):
            return None
        if numbers[0].spans[1:] or not any(each.has_ranges for each in numbers):
            return None
        (group,), (result,) = groups, results
        roll = self.fields.input(group if die_in(group) else "Roll", max(rolls.values(), key=len))
        across = self.fields.input("" if die_in(group) else group, heads, "Column")
        heading = f"{self.groups[result]} {self.header[result]}".strip()
        output = self.fields.output(heading, self._column(result))
        lines = [[output.header, *heads]]
        lines += [[row[result], *(unstressed(row[at]) for at in rolls)] for row in self.rows]
        shape = f"a grid of {len(self.rows)} by {len(heads)} with the rolls in its cells"
        draft = self._draft(lines, [across, roll], [output], shape, has_gaps([across], [heads]))
        draft.key = "grid"
        draft.keys["cells"] = roll.name
        return draft

    def _with_remarks(self, lines: Lines, inputs: int) -> Lines:
        """The notes under an upright table are its last remarks."""
        if not self.table.on_its_side:
            self.remarks[len(lines)] += self.below
            self.below = []
        every, rest = [], [""] * (len(lines[0]) - inputs - 1)
        for number in range(len(lines) + 1):
            every += [[*["-"] * inputs, as_prose(w), *rest] for w in self.remarks.get(number, ())]
            every += lines[number : number + 1]
        return every

    def _draft(
        self,
        lines: Lines,
        inputs: list[DraftField],
        outputs: list[DraftField],
        shape: str,
        refuses: bool,
    ) -> Draft:
        summary = f"{shape}, by {listed(field.told for field in inputs)}"
        draft = Draft(self.title, self.place, lines, summary, self.fields.guesses, inputs, outputs)
        draft.has_spans = any(a is b and a for row in self.rows for a, b in pairwise(row[1:]))
        if refuses:
            draft.keys["otherwise"] = "refuse"
            draft.guesses.append("the cases in no row cannot happen")
        return draft


def _is_remark(row: Row, numbered: float) -> bool:
    """`numbered` is the share of the table's rows that start with a number."""
    first = unstressed(row[0])
    if is_across(row) or (numbered > 0.5 and first and first in BLANKS):
        return True
    if not first or is_numbers(first):
        return False
    is_section = is_single(row) and (numbered > 0.5 or len(row) > 2)
    return is_section or (numbered >= 0.8 and not re.search(r"\d", first))
