"""Takes any printed table as a player would, and compares each cell with the engine."""

from collections.abc import Iterator

from refgen.model.rules import Remark, Row, Table
from refgen.plan.labels import NOTHING
from refgen.values.ranges import Match, bits
from refgen.values.runtime import Value
from refgen.verify.blocks.axis import Axis, Inputs, ways
from refgen.verify.blocks.headings import Headings, TableContent
from refgen.verify.blocks.printed_table import PrintedTable, Spot
from refgen.verify.blocks.proof import Proof
from refgen.verify.details import WrongDetail
from refgen.verify.frames import Reading, reading
from refgen.verify.read.parts import ReadCell, ReadTable
from refgen.verify.read.text import Mismatch, quote
from refgen.verify.words.values import described, percentage, reads


def check_table(proof: Proof, content: TableContent) -> "TableCheck":
    """Proves the next table, and gives the way in which it is laid out."""
    read = proof.table()
    rows, places = without_remarks(proof, read, content.body)
    try:
        headings = Headings(PrintedTable(rows, proof.details), content)
    except WrongDetail:
        raise
    except Mismatch as fault:
        try:
            headings = Headings(PrintedTable(read, proof.details, turned=True), content)
        except Mismatch as other:
            raise (other if isinstance(other, WrongDetail) else fault) from None
    check = TableCheck(proof, headings)
    check.check()
    if headings.table.turned:
        for remark in content.body.remarks:
            proof.line(proof.phrase(remark.text), "the remark under the table")
    else:
        check.check_remarks(places)
    return check


def without_remarks(proof: Proof, read: ReadTable, body: Table) -> tuple[ReadTable, list[int]]:
    """The table's other rows, and how many of those stand above each remark that was found."""
    rows: list[list[ReadCell]] = []
    places: list[int] = []
    for row in read.body:
        is_wide = row[1:] and row[0] is row[-1]
        due = body.remarks[len(places) : len(places) + 1] if is_wide else ()
        if due and reads(row[0].text, wording := proof.phrase(due[0].text), proof.language):
            proof.details.compare(row[0].text, wording, "text", "the remark")
            places.append(len(rows))
        else:
            rows.append(row)
    return ReadTable(read.head, rows), places


def misplaced(proof: Proof, remark: Remark) -> Mismatch:
    words = quote(described(proof.phrase(remark.text), proof.language))
    return Mismatch(f"the remark {words} is missing, or is not between its own rows.")


def _crossed(downs: list[Inputs], acrosses: list[Inputs]) -> list[Inputs]:
    """Each end of a row and of a column, with one end of the other."""
    probes = [down | across for down in downs for across in acrosses[:1]]
    return probes + [down | across for down in downs[-1:] for across in acrosses[1:]]


class TableCheck:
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

    def readings(self) -> Iterator[Reading]:
        """For each printed row and run of columns in turn, and last for the Otherwise row."""
        down, across, wide = self.down, self.across, len(self.content.results)
        for row, matches in zip(self.rows, down.printed, strict=True):
            for start, above in zip(self.runs, across.printed, strict=True):
                both = dict(zip([*down.types, *across.types], [*matches, *above], strict=True))
                yield reading(both, self.table.rows[row][start if above else 0 : start + wide])
        if (last := self.headings.otherwise) is not None:
            yield reading(dict.fromkeys(down.types, Match(anything=True)), self.table.rows[last])

    def check_remarks(self, places: list[int]) -> None:
        remarks, wanted = (
            self.content.body.remarks,
            self.content.layout.remark_places(self.down.strips),
        )
        for number, remark in enumerate(remarks):
            place = places[number] if number < len(places) else -1
            sides = {
                (self.rows[line] < place) == (strip < wanted[number])
                for line, strip, _ in self.down.cases
                if line is not None and strip is not None
            }
            # Above a section's heading it would be read with the section before.
            if False in sides or place not in (*self.rows, self.rows[-1] + 1):
                raise misplaced(self.proof, remark)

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
            spot = Spot(row, column, cells[column].text)
            if not self.table.says(spot.text, wording):
                case = self.down.words(inputs)
                why = f"for {case} the engine gives" if case else "it should be"
                raise self.table.fault(spot, wording, why)
            self.table.check_details(spot, wording)

    def _check_margin(self) -> None:
        """The Chance column, and the start of the Otherwise row."""
        headings, table, language = self.headings, self.table, self.proof.language
        rolled, asked = self.content.layout.rolled, self.content.layout.shape.chance
        margin = dict.fromkeys(range(headings.first_result), language.say("Otherwise"))
        if rolled in headings.columns and (die := self.content.inputs[rolled].die):
            column, index = headings.columns[rolled] + 1, list(self.down.types).index(rolled)
            held = [matches[index] for matches in self.down.printed]
            throws = dict(zip(self.rows, (ways(die, [match]) for match in held), strict=True))
            if headings.otherwise is not None and len(self.content.inputs) == 1:
                throws[headings.otherwise] = die.total - ways(die, held)
            if headings.has_chance or asked or len(set(throws.values())) > 1:
                table.expect_head(column, [[language.say("Chance")]])
                for row, count in throws.items():
                    table.expect(row, column, [percentage(count, language, die.total)])
                if headings.otherwise in throws:
                    del margin[column]
        if headings.otherwise is not None:
            for column, words in margin.items():
                table.expect(headings.otherwise, column, [words])
