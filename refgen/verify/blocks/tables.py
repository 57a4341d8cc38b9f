"""Takes any printed table as a player would, and compares each cell with the engine."""

from refgen.model.rules import Row
from refgen.plan.labels import NOTHING
from refgen.values.ranges import bits
from refgen.values.runtime import Value
from refgen.verify.blocks.axis import Axis, Inputs, ways
from refgen.verify.blocks.headings import Headings, TableContent
from refgen.verify.blocks.printed_table import PrintedTable, Spot
from refgen.verify.blocks.proof import Proof
from refgen.verify.read.text import Mismatch
from refgen.verify.words.values import percentage, reads


def check_table(proof: Proof, content: TableContent) -> Headings:
    """Proves the next table, and gives the way in which it is laid out."""
    read = proof.table()
    try:
        headings = Headings(PrintedTable(read, proof.language), content)
    except Mismatch as fault:
        try:
            headings = Headings(PrintedTable(read, proof.language, turned=True), content)
        except Mismatch:
            raise fault from None
    _TableCheck(proof, headings).check()
    return headings


def _crossed(downs: list[Inputs], acrosses: list[Inputs]) -> list[Inputs]:
    """Each end of a row and of a column, with one end of the other."""
    probes = [down | across for down in downs for across in acrosses[:1]]
    return probes + [down | across for down in downs[-1:] for across in acrosses[1:]]


class _TableCheck:
    """Where no input runs across, that axis has one case, which holds everything."""

    def __init__(self, proof: Proof, headings: Headings) -> None:
        self.proof, self.headings = proof, headings
        self.table, self.content = headings.table, headings.content
        self.rows, self.runs = list(headings.rows), list(headings.runs)
        self.down = Axis(proof, headings, [*headings.sections, *headings.columns], headings.rows)
        self.across = Axis(proof, headings, headings.across, headings.runs)

    def check(self) -> None:
        headings = self.headings
        self.across.check_order()
        for line, strip, downs in self.down.cases:
            row = headings.otherwise if line is None else self.rows[line]
            for run, crossing, acrosses in self.across.cases:
                probes = downs if acrosses == [{}] else _crossed(downs, acrosses)
                start = None if run is None else self.runs[run]
                self._check_case(row, start, self._source(strip, crossing), probes)
        self.down.check_order(self._check_unreached)
        if headings.otherwise is not None:
            self._check_case(headings.otherwise, headings.first_result, None, [])
        self._check_margin()

    def _source(self, strip: int | None, crossing: int | None) -> Row | None:
        """The row of the content that decides where two strips cross."""
        if strip is None or crossing is None:
            return None
        both = self.down.strips[strip].rows & self.across.strips[crossing].rows
        return self.content.body.rows[next(bits(both))] if both else None

    def _check_unreached(self, line: int, strip: int) -> None:
        for run, crossing, _ in self.across.cases:
            if run is not None:
                self._check_case(self.rows[line], self.runs[run], self._source(strip, crossing), [])

    def _check_case(
        self, row: int | None, start: int | None, source: Row | None, probes: list[Inputs]
    ) -> None:
        """The engine cannot be asked about a cell that no input reaches, so its source decides."""
        ask, written = self.content.ask, source.outputs if source else self.content.otherwise
        agreed = []
        for inputs in probes or [{}]:
            answer = ask(inputs) if ask and probes else written
            if row is None or start is None or (source and answer is None):
                if answer != written:
                    has = "has none" if answer is None else "has one that the table has not"
                    raise Mismatch(f"for an answer to {self.down.words(inputs)}, the engine {has}.")
            elif answer not in agreed:
                self._compare(row, start, answer, source, inputs)
                agreed.append(answer)

    def _compare(
        self, row: int, start: int, outputs: Value, source: Row | None, inputs: Inputs
    ) -> None:
        content, cells = self.content, self.table.rows[row]
        worded = content.worded(outputs, source) if outputs else [[NOTHING]] * len(content.results)
        for column, wording in enumerate(worded, start):
            if not reads(cells[column].text, wording, self.proof.language):
                case = self.down.words(inputs)
                why = f"for {case} the engine gives" if case else "it should be"
                raise self.table.fault(Spot(row, column, cells[column].text), wording, why)

    def _check_margin(self) -> None:
        """The Chance column, and the start of the Otherwise row."""
        headings, table, language = self.headings, self.table, self.proof.language
        rolled = self.content.rolled
        margin = dict.fromkeys(range(headings.first_result), language.say("Otherwise"))
        if rolled in headings.columns and (die := self.content.inputs[rolled].die):
            column, index = headings.columns[rolled] + 1, list(self.down.types).index(rolled)
            held = [matches[index] for matches in self.down.printed]
            for row, match in zip(self.rows, held, strict=True):
                table.expect(row, column, [percentage(ways(die, [match]), language, die.total)])
            if headings.otherwise is not None and len(self.content.inputs) == 1:
                margin[column] = percentage(die.total - ways(die, held), language, die.total)
        if headings.otherwise is not None:
            for column, words in margin.items():
                table.expect(headings.otherwise, column, [words])
