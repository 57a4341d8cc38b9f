"""Where the rows of a `table` or `grid` come from: the YAML itself, a CSV file or a workbook."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from refgen.problems import Fault
from refgen.source.files import Folder, read_text
from refgen.source.nodes import Items, Text
from refgen.tables.bars import bar_rows, has_tabs
from refgen.tables.files import SEPARATED, WORKBOOKS, file_and_sheet, refuse_unreadable
from refgen.tables.separated import Score, csv_table
from refgen.tables.written import WrittenTable

if TYPE_CHECKING:
    from refgen.tables.workbooks import Workbook


def written_table(body: Text | Items, key: str, folder: Folder, score: Score) -> WrittenTable:
    if isinstance(body, Items):
        rows = (bar_rows(row) if isinstance(row, Text) else [list(row)] for row in body)
        return WrittenTable([row for one in rows for row in one], body.place)
    if "\n" not in body.strip():
        name, sheet = file_and_sheet(body.strip())
        if name.lower().endswith(SEPARATED):
            return csv_table(read_text(folder.find(name, body.place)), score)
        if name.lower().endswith(WORKBOOKS):
            return _workbook(folder, folder.find(name, body.place)).sheet(sheet, body.place)
        refuse_unreadable(name, body.place)
        if name.lower().endswith((".md", ".html", ".htm")):
            message = "Paste the table here, or let 'refgen import' write the rules for this page."
            raise Fault(body.place, "table", message)
        if "|" in body and not body.line_for_line:
            message = f"Write '{key}: |' so that each row stays on its own line."
            raise Fault(body.place, "table", message)
    return WrittenTable(bar_rows(body), body.place, is_ragged=has_tabs(body))


# Each load has a `folder` of its own, so the rules of one load share a workbook and no others do.
@lru_cache(maxsize=4)
def _workbook(folder: Folder, path: Path) -> "Workbook":
    from refgen.tables.workbooks import Workbook

    return Workbook(path)
