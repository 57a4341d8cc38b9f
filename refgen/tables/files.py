"""The tables in a file of any kind."""

from pathlib import Path

from refgen.problems import Fault, Place, whole_file
from refgen.source.files import read_text
from refgen.source.nodes import Text
from refgen.tables.bars import MARKDOWN_RULE
from refgen.tables.separated import Score, csv_table
from refgen.tables.written import WrittenTable

SEPARATED = (".csv", ".tsv")
WORKBOOKS = (".xlsx", ".xlsm", ".ods")
OTHER_WORKBOOKS = (".xls", ".xlsb", ".numbers")
_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf")


def file_and_sheet(name: str) -> tuple[str, str]:
    """`charts.xlsx#Combat` names a sheet. A # anywhere else is part of the file's name."""
    for suffix in (*WORKBOOKS, *OTHER_WORKBOOKS):
        if (at := name.lower().find(f"{suffix}#")) >= 0:
            return name[: at + len(suffix)], name[at + len(suffix) + 1 :].strip()
    return name, ""


def refuse_unreadable(name: str, place: Place) -> None:
    suffix = Path(name).suffix.lower()
    if suffix in OTHER_WORKBOOKS:
        message = f"refgen cannot read {suffix} workbooks. Save it as .xlsx or .ods."
        raise Fault(place, "table", message)
    if suffix in _DOCUMENTS:
        message = f"refgen cannot read {suffix} files. Copy the table into a spreadsheet."
        raise Fault(place, "table", message)


def is_workbook(path: Path) -> bool:
    return file_and_sheet(str(path))[0].lower().endswith(WORKBOOKS)


def tables_in(path: Path, score: Score) -> list[WrittenTable]:
    """Every table of a page, or every sheet of a workbook unless the path names one."""
    name, sheet = file_and_sheet(str(path))
    refuse_unreadable(name, whole_file(name))
    if not is_workbook(path):
        return _text_tables(read_text(path), path.suffix.lower(), score)
    from refgen.tables.workbooks import Workbook

    book = Workbook(Path(name))
    return [book.sheet(each, whole_file(name)) for each in ([sheet] if sheet else book.shown)]


def _text_tables(source: Text, suffix: str, score: Score) -> list[WrittenTable]:
    start = source.lstrip()[:2000]
    if suffix in SEPARATED:
        return [csv_table(source, score)]
    if suffix in (".html", ".htm", ".xhtml") or start.lower().startswith(("<!doctype", "<html")):
        from refgen.tables.html_pages import html_tables

        return html_tables(source)
    ruled = any("|" in line and MARKDOWN_RULE.fullmatch(line) for line in source.split("\n"))
    if suffix in (".md", ".markdown") or ruled or "|" in start.partition("\n")[0]:
        from refgen.tables.markdown_pages import markdown_tables

        return markdown_tables(source)
    return [csv_table(source, score)]
