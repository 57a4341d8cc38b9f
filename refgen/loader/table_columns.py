"""Gives each input and output its column, or says what is wrong with the header."""

from refgen.problems import AlreadyReported, Fault, Problems, did_you_mean, listed
from refgen.source.nodes import Text
from refgen.tables.cells import bare_head
from refgen.tables.headers import Headers, die_in, disagreement
from refgen.tables.shapes import Arranged
from refgen.tables.written import WrittenTable
from refgen.values.types import Type


def find_columns(
    written: WrittenTable, table: Arranged, headers: Headers, problems: Problems
) -> dict[int, int]:
    header, columns = table.header, headers.columns(table.header, table.groups)
    missing = {name: t for field, (name, t) in enumerate(headers.fields) if field not in columns}
    taken = set(columns.values())
    spare = [cell for at, cell in enumerate(header) if at not in taken]
    if not columns and len(header) == len(missing) > 1 and not any(map(die_in, header)):
        message = (
            f"This row is taken for the header, but it names none of {listed(missing)}. "
            f"Correct it, or put '{' | '.join(missing)}' above it."
        )
        if not any(did_you_mean(cell, missing) for cell in header):
            raise Fault(header[0].place, "table", message)
    if not columns and written.is_sheet and not written.separator:
        message = (
            f"No row of this sheet names {listed(missing, 'or')}. Add a header, or if the table "
            "is on another sheet, name that after a #, as in charts.xlsx#Combat."
        )
        raise Fault(header[0].place, "table", message)
    for cell in spare:
        if list(headers.named(cell)):
            raise Fault(cell.place, "duplicate", f"The column '{bare_head(cell)}' is there twice.")
        message, advice = _spare(cell), did_you_mean(bare_head(cell), missing)
        if missing and not advice:
            advice = f" There is no column for {listed(missing)}."
        if written.is_sheet and not missing:
            message += " It is left out."
            if written.separator == "," and not cell:
                message += " If a decimal comma pushed a cell into it, write 0.5 for 0,5."
            problems.warn(cell.place, "spare-column", message)
        else:
            problems.error(cell.place, "table", _other_die(cell, missing) or message + advice)
    if missing and not spare:
        raise Fault(header[0].place, "table", f"The header has no column for {listed(missing)}.")
    if missing:
        raise AlreadyReported
    for field, (_, type) in enumerate(headers.fields):
        cell = header[columns[field]]
        if field not in headers.named(cell) and (untrue := disagreement(cell, type)):
            problems.error(cell.place, "table", untrue)
    return columns


def _spare(cell: Text) -> str:
    if not cell:
        return "This column has no header."
    return f"The column '{bare_head(cell)}' is not an input or output of this rule."


def _other_die(cell: Text, missing: dict[str, Type]) -> str:
    dice = (type for type in missing.values() if type.die and die_in(cell))
    return next((disagreement(cell, type) for type in dice), "")
