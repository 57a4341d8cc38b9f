"""Works out from its header cells what each row and column of a printed table stands for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from refgen.model.rules import Row, Table
from refgen.plan.tables import TableLayout
from refgen.values.runtime import Value
from refgen.values.types import Type
from refgen.verify.blocks.printed_table import Head, PrintedTable, Spot
from refgen.verify.read.text import Mismatch, folded
from refgen.verify.words.values import Wording


@dataclass
class TableContent:
    """What a table must tell a player, however it is laid out."""

    layout: TableLayout
    titles: Mapping[str, str]
    # What heads each result.
    results: Sequence[Head]
    # Whether a lone result needs no title under an input that runs along the top.
    implied: bool
    # The cells for some outputs and the row that gives them. A look-up's are worded already.
    worded: Callable[[Sequence[Value], Row | None], Sequence[Wording]] = lambda cells, _: cells
    # The engine's outputs for some inputs, unless the rows are themselves its answers.
    ask: Callable[[dict[str, Value]], Sequence[Value] | None] | None = None
    otherwise: Sequence[Value] | None = None

    @property
    def inputs(self) -> Mapping[str, Type]:
        return self.layout.inputs

    @property
    def body(self) -> Table:
        return self.layout.body


class Headings:
    """An input has a column, or runs `across` with its values under its title, or heads `sections`.

        | Roll | Chance |  Ground   |    Roll has a column, and Ground runs across.
        |      |        | Open| Bog |    Each of its values starts a run of the results.
        | Season: Winter            |    Season heads sections.
        | 1–3  | 50%    |  2  |  1  |

    `rows` and `runs` give the cells that say what each stands for, by its row or first column.
    """

    def __init__(
        self, table: PrintedTable, content: TableContent, lists_the_rest: bool = True
    ) -> None:
        self.table, self.content, say = table, content, table.language.say
        self.columns: dict[str, int] = {}
        self.across: list[str] = []
        self.sections: list[str] = []
        self.first_result = 0
        before_results = range(table.width - len(content.results))
        chances = sum(table.is_headed(column, [[say("Chance")]]) for column in before_results)
        self.has_chance = chances > [*content.titles.values()].count(say("Chance"))
        for name, title in content.titles.items():
            if table.is_headed(self.first_result, [[title]]):
                table.expect_head(self.first_result, [[title]])
                self.columns[name] = self.first_result
                self.first_result += 1
                if name == content.layout.rolled and self.has_chance:
                    table.expect_head(self.first_result, [[say("Chance")]])
                    self.first_result += 1
        above = table.head(self.first_result)[:-1]
        for name in (name for name in content.titles if name not in self.columns):
            runs_across = folded(content.titles[name]) in map(folded, above[2 * len(self.across) :])
            (self.across if runs_across else self.sections).append(name)
        # A grid has no row for the other cases, since it would need a column for them too.
        is_listed = lists_the_rest and content.otherwise and not (self.across or self.sections)
        self.otherwise = len(table.rows) - 1 if is_listed else None
        self.rows = self._rows()
        end = table.width if self.across else self.first_result + 1
        starts = range(self.first_result, end, len(content.results))
        self.runs = {start: self._run(start) for start in starts}
        table.expect_head(starts[-1] + len(content.results), [])

    def _run(self, start: int) -> list[Spot]:
        table, content = self.table, self.content
        head = table.head(start)
        values = (head[1::2] + ["…"] * len(self.across))[: len(self.across)]
        pairs = zip(self.across, values, strict=True)
        above = [[words] for name, value in pairs for words in (content.titles[name], value)]
        untitled = content.implied and len(content.results) == 1 and len(head) == len(above) > 0
        for column, title in enumerate(content.results, start):
            table.expect_head(column, above if untitled else [*above, *title])
        return [Spot(None, start, value) for value in values]

    def _rows(self) -> dict[int, list[Spot]]:
        table = self.table
        rows: dict[int, list[Spot]] = {}
        opened: dict[str, Spot] = {}
        for row, cells in enumerate(table.rows[: self.otherwise]):
            if self.sections and cells[0] is cells[-1] and (name := self._section(cells[0].text)):
                if name in opened and opened[name].row not in range(max(rows, default=0)):
                    raise Mismatch(f"{table.row_name(opened[name].row)} has no rows under it.")
                value = folded(cells[0].text).removeprefix(self._lead(name))
                opened[name] = Spot(row, 0, value)
            elif lost := [name for name in self.sections if name not in opened]:
                table.expect_head(self.first_result, [[self.content.titles[lost[0]]]])
                raise Mismatch("the columns are out of order.")
            else:
                own = [Spot(row, column, cells[column].text) for column in self.columns.values()]
                rows[row] = [opened[name] for name in self.sections] + own
        if len(table.rows[: self.otherwise]) - 1 not in rows:
            raise Mismatch("the table has lost its rows, or its last section has.")
        return rows

    def _lead(self, name: str) -> str:
        return folded(self.table.language.label(self.content.titles[name]))

    def _section(self, text: str) -> str:
        return next((n for n in self.sections if folded(text).startswith(self._lead(n))), "")
