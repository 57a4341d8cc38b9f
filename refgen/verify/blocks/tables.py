"""Takes a printed table or grid as a player would, and compares it with the engine."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from refgen.model import rules
from refgen.model.prose import Note
from refgen.model.rules import Rule
from refgen.plan import phrases
from refgen.problems import LimitError, RuleError
from refgen.values.runtime import Value
from refgen.values.types import Type
from refgen.verify.blocks.axis import Axis, Inputs, chance, title
from refgen.verify.blocks.printed_table import ANYTHING, PrintedTable
from refgen.verify.blocks.proof import Proof
from refgen.verify.read.parts import Mismatch
from refgen.verify.words.values import Said, Wording, reads

Head = list[list[Wording]]
CHANCE: list[Wording] = [[phrases.CHANCE]]


def check_table(proof: Proof, rule: Rule) -> None:
    body = rule.body
    assert isinstance(body, rules.Table)
    dice = [name for name, type in rule.inputs.items() if type.die]
    # Under `match: first` a row's own chance would mislead, so none is printed.
    rolled = dice[0] if len(dice) == 1 and not body.first_wins else ""
    if body.grid_width:
        _Grid(proof, rule, body, rolled).check()
    else:
        _Table(proof, rule, body, rolled).check()
    if body.first_wins:
        proof.line([phrases.first_fit(body)], "the line under the table")


def output_head(
    proof: Proof, outputs: Mapping[str, Type], notes: Mapping[str, Sequence[Note]]
) -> Head:
    return [
        [
            *[[type.group]] * bool(type.group),
            [phrases.header(name, type) + proof.marks(notes.get(name, ()))],
        ]
        for name, type in outputs.items()
    ]


def _answer(proof: Proof, rule: Rule, inputs: Inputs) -> dict[str, Value] | None:
    proof.counts["question to the engine"] += 1
    try:
        return proof.engine.answer(rule.name, inputs)
    except LimitError:
        raise
    except RuleError:
        return None


def _uncovered(case: str, answered: bool) -> Mismatch:
    printed, engine = ("no answer", "one") if answered else ("an answer", "none")
    return Mismatch(f"for {case} the table has {printed}, and the engine has {engine}.")


class _Table:
    def __init__(self, proof: Proof, rule: Rule, body: rules.Table, rolled: str) -> None:
        self.proof, self.rule, self.body = proof, rule, body
        head: Head = []
        self.columns = []
        for name, type in rule.inputs.items():
            self.columns.append(len(head))
            head.append([title(name, type, proof.marks(body.header_notes.get(name, ())))])
            head += [CHANCE] * (name == rolled)
        self.rolled, self.first_output = rolled, len(head)
        self.has_refs = any(row.ref for row in body.rows)
        head += output_head(proof, rule.outputs, body.header_notes)
        head += [[[phrases.REF]]] if self.has_refs else []
        self.table = proof.table(head)
        self.count = len(self.table.rows) - bool(body.otherwise)

    def check(self) -> None:
        rule, body = self.rule, self.body
        if body.otherwise and self.count > 0:
            self.table.expect(self.count, 0, [phrases.OTHERWISE])
        spots = [[(row, column) for column in self.columns] for row in range(self.count)]
        entries = [row.matches for row in body.rows]
        axis = self.axis = Axis(
            self.proof, self.table, rule.inputs, spots, entries, body.first_wins
        )
        for line, entry, probes in axis.cases:
            row = self.count if line is None and body.otherwise else line
            agreed = None
            for inputs in probes:
                answer = _answer(self.proof, rule, inputs)
                if (answer is None) != (row is None):
                    raise _uncovered(axis.words(inputs), answer is not None)
                if answer is not None and row is not None and answer != agreed:
                    self._results(row, entry, answer, inputs)
                    agreed = answer
            if line is not None and entry is not None and not probes:
                self._as_written(line, entry)
        axis.check_order(self._as_written)
        if body.otherwise:
            self._otherwise(body.otherwise)
        if die := self.rolled and rule.inputs[self.rolled].die:
            index = list(rule.inputs).index(self.rolled)
            axis.check_chances(index, die, self.columns[index] + 1)

    def _as_written(self, row: int, entry: int) -> None:
        """For a row that no input reaches, so that the engine cannot be asked."""
        written = dict(zip(self.rule.outputs, self.body.rows[entry].outputs, strict=True))
        self._results(row, entry, written)

    def _results(
        self, row: int, entry: int | None, answer: Mapping[str, Value], inputs: Inputs | None = None
    ) -> None:
        source, left = None if entry is None else self.body.rows[entry], self.first_output
        for index, (name, type) in enumerate(self.rule.outputs.items()):
            notes = source.notes[len(self.columns) + index] if source else ()
            wording, column = self.proof.result(answer[name], type, notes), left + index
            if not reads(self.table.rows[row][column].text, wording):
                why = f"for {self.axis.words(inputs)} the engine gives" if inputs else ""
                raise self.table.fault(row, column, wording, why)
        if source:
            self.axis.check_marks(row, source.notes)
        if self.has_refs:
            ref = source.ref if source else ""
            self.table.expect(row, self.table.width - 1, [ref or phrases.NOTHING])

    def _otherwise(self, values: dict[str, Value]) -> None:
        self._results(self.count, None, values)
        die = self.rolled and self.rule.inputs[self.rolled].die
        for column in range(1, self.first_output):
            if die and len(self.columns) == 1:
                held = [matches[0] for matches in self.axis.printed]
                self.table.expect(self.count, column, [chance(die, held, holding=False)])
            else:
                self.table.expect(self.count, column, [phrases.OTHERWISE])


class _Grid:
    def __init__(self, proof: Proof, rule: Rule, body: rules.Table, rolled: str) -> None:
        self.proof, self.rule, self.body, self.lines = proof, rule, body, body.grid_lines
        (down, down_type), (across, across_type) = rule.inputs.items()
        ((self.output, self.type),) = rule.outputs.items()
        if phrases.unit_in_header(self.type):
            shown = phrases.header(self.output, self.type)
            proof.line([f"{phrases.SHOWS} {shown}"], "the line over the grid")
        self.die = down_type.die if rolled == down else None
        corner = phrases.corner(rule, body.caption) + proof.marks(body.header_notes[down])
        head: Head = [[[corner]], *[CHANCE] * bool(self.die)]
        self.left = len(head)
        head += [[title(across, across_type), ANYTHING]] * body.grid_width
        self.table: PrintedTable = proof.table(head)
        self.down = Axis(
            proof,
            self.table,
            {down: down_type},
            [[(row, 0)] for row in range(len(self.table.rows))],
            [line[0].matches[:1] for line in self.lines],
            body.first_wins,
        )
        self.across = Axis(
            proof,
            self.table,
            {across: across_type},
            [[(None, column)] for column in range(self.left, len(head))],
            [cell.matches[1:] for cell in self.lines[0]],
            body.first_wins,
        )

    def check(self) -> None:
        otherwise = self.body.otherwise
        for row, line, downs in self.down.cases:
            for column, place, acrosses in self.across.cases:
                probes = [first | acrosses[0] for first in downs] if acrosses else []
                probes += [downs[-1] | second for second in acrosses[1:]] if downs else []
                if row is None or line is None or column is None or place is None:
                    for inputs in probes:
                        if _answer(self.proof, self.rule, inputs) != otherwise:
                            raise _uncovered(self._words(inputs), True)
                else:
                    self._probe(row, column, self.lines[line][place], probes)
        self.across.check_order()
        for column, cell in enumerate(self.lines[0]):
            self.across.check_marks(column, cell.notes[1:2])
        self.down.check_order(self._as_written)
        # Columns are never merged, so those that no input reaches stand where they were written.
        unasked = set(range(self.body.grid_width)) - {case.entry for case in self.across.cases}
        for row, line, _ in self.down.cases:
            if row is not None and line is not None:
                self._as_written(row, line, sorted(unasked))
        if self.die:
            self.down.check_chances(0, self.die, 1)
        if otherwise:
            value = otherwise[self.output]
            self.proof.owe(self.type, [value])
            said = phrases.NOTHING if value == "" else Said(value, self.type)
            self.proof.line([f"{phrases.OTHERWISE}: ", said], "the line under the grid")

    def _words(self, inputs: Inputs) -> str:
        return f"{self.down.words(inputs)}, {self.across.words(inputs)}"

    def _probe(self, row: int, column: int, cell: rules.Row, probes: list[Inputs]) -> None:
        agreed = None
        for inputs in probes:
            if (answer := _answer(self.proof, self.rule, inputs)) is None:
                raise _uncovered(self._words(inputs), False)
            if answer != agreed:
                wording = self.proof.result(answer[self.output], self.type, cell.notes[2])
                if not reads(self.table.rows[row][self.left + column].text, wording):
                    why = f"for {self._words(inputs)} the engine gives"
                    raise self.table.fault(row, self.left + column, wording, why)
                agreed = answer
        if not probes:
            self._written_cell(row, column, cell)

    def _as_written(self, row: int, line: int, columns: Sequence[int] | None = None) -> None:
        self.down.check_marks(row, self.lines[line][0].notes)
        for column in range(self.body.grid_width) if columns is None else columns:
            self._written_cell(row, column, self.lines[line][column])

    def _written_cell(self, row: int, column: int, cell: rules.Row) -> None:
        wording = self.proof.result(cell.outputs[0], self.type, cell.notes[2])
        self.table.expect(row, self.left + column, wording)
