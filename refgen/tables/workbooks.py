"""The sheets of an .xlsx or .ods workbook. Only saved values are read, and nothing is run."""

import io
from datetime import date, time, timedelta
from decimal import Decimal
from pathlib import Path

from refgen.problems import Fault, Place, did_you_mean, listed, whole_file
from refgen.source.files import printable
from refgen.tables.unpacking import NOT_A_WORKBOOK, PERCENT, UNSAVED, Package
from refgen.tables.written import (
    Allowance,
    Merge,
    Spoilt,
    WrittenTable,
    located_rows,
    tidy_cell,
)

_RETYPE = "If it was a range or a ratio, format the column as text and type it again."


class Workbook:
    def __init__(self, path: Path) -> None:
        from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        self.path, self._package = path, Package(path)
        try:
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(self._package.repacked()))
        except CalamineError as error:
            raise Fault(whole_file(path), "file", NOT_A_WORKBOOK) from error
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        self.names = [sheet.name for sheet in sheets]
        self.shown = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]

    def sheet(self, name: str, asked_at: Place) -> WrittenTable:
        """The sheet of this name, or with no name the first."""
        from python_calamine import CalamineError

        name = self._spelling(name, asked_at)
        place = whole_file(f"{self.path}#{name}")
        survey = self._package.survey(name)
        try:
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
            (top, left), values = sheet.start or (0, 0), sheet.to_python()
        except (CalamineError, ValueError, OverflowError) as error:
            raise Fault(place, "file", NOT_A_WORKBOOK) from error
        cells = [[_cell(value) for value in row] for row in values]
        for (row, column), oddity in survey.oddities.items():
            if 0 <= row - top < len(cells) and 0 <= column - left < len(cells[0]):
                cells[row - top][column - left] = _odd(oddity, values[row - top][column - left])
            elif oddity == UNSAVED:
                raise Fault(place._replace(line=row + 1), "cell", _odd_fault(oddity))
        merges = _within(cells, survey.merges, top, left, Allowance(place, "Its merged cells hold"))
        rows = located_rows(place.file.name, cells, merges, top + 1)
        return WrittenTable(rows, place, is_sheet=True, is_ragged=True, title=name)

    def _spelling(self, name: str, asked_at: Place) -> str:
        alike = [own for own in self.names if printable(own).strip().casefold() == name.casefold()]
        if found := [name] if name in self.names else alike if name else self.shown:
            return found[0]
        advice = did_you_mean(name, self.names) or f" It has {listed(self.names) or 'none'}."
        raise Fault(asked_at, "table", f"{self.path.name} has no sheet '{name}'.{advice}")


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return _figures(value)
    if isinstance(value, date):
        shown = value.isoformat()[:10]
        return _spoilt(shown, f"The spreadsheet has made this cell a date, {shown}. {_RETYPE}")
    if isinstance(value, time | timedelta):
        shown = str(value)
        return _spoilt(shown, f"The spreadsheet has made this cell a time, {shown}. {_RETYPE}")
    return tidy_cell(printable(str(value)))


def _figures(number: float) -> str:
    """To the 15 digits that a spreadsheet shows, so that 0.1 + 0.2 is 0.3."""
    return format(Decimal(f"{number + 0:.15g}"), "f")


def _odd(oddity: str, value: object) -> str:
    if oddity != PERCENT:
        return _spoilt("=?" if oddity == UNSAVED else oddity, _odd_fault(oddity))
    return f"{_figures(value * 100)}%" if isinstance(value, int | float) else _cell(value)


def _odd_fault(oddity: str) -> str:
    if oddity == UNSAVED:
        return (
            "A formula here has no saved value, and refgen runs no formulas. "
            "Open the workbook in a spreadsheet and save it again."
        )
    return f"The formula in this cell gives {oddity}. Mend it, or type the value."


def _spoilt(shown: str, fault: str) -> Spoilt:
    cell = Spoilt(shown)
    cell.fault = fault
    return cell


def _within(
    cells: list[list[str]], merges: list[Merge], top: int, left: int, allowance: Allowance
) -> list[Merge]:
    """The merged cells that hold something, counted from the first row and column in use."""
    kept = []
    for (first_row, first_column), (last_row, last_column) in merges:
        row, column = first_row - top, first_column - left
        if 0 <= row < len(cells) and 0 <= column < len(cells[row]) and cells[row][column]:
            end = min(last_row - top, len(cells) - 1), min(last_column - left, len(cells[0]) - 1)
            area = max(0, end[0] - row + 1) * max(0, end[1] - column + 1)
            allowance.spend(area, area * len(cells[row][column]))
            kept.append(((row, column), end))
    return kept
