"""A table as it is written: where its rows come from, and what its headers and cells may say."""

import re
from contextlib import suppress

from refgen.problems import Fault, RuleError
from refgen.source.files import Folder, read_text
from refgen.source.nodes import Items, Text, text_at
from refgen.source.rows import Row, bar_rows, csv_rows
from refgen.values.cells import read_match
from refgen.values.types import Type, folded

Field = tuple[str, Type]

CITATION = re.compile(r"\^([^\W\d]\w*(?:-\w+)*)\s*$")
BLANKS = ("", "-", "–", "—")

_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}([.,])\d{3}(?!\d)")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")


def header_meanings(fields: list[Field]) -> dict[str, list[int]]:
    """The fields that each folded header may mean, with `ref` as one more after them.

    A name comes before a label that is spelt alike.
    """
    headers: dict[str, list[int]] = {}
    for index, (name, _) in enumerate(fields):
        headers.setdefault(folded(name), []).append(index)
    for index, (name, type) in enumerate(fields):
        label = type.label or name
        forms = [type.label, type.group and f"{type.group} {label}"]
        forms += [f"{label} ({type.unit[1]})"] if type.unit else []
        for header in filter(None, forms):
            headers.setdefault(folded(header), []).append(index)
    headers.setdefault("ref", []).append(len(fields))
    return headers


def written_rows(
    body: Text | Items, key: str, fields: list[Field], folder: Folder
) -> tuple[list[Row], str]:
    """The rows of a `table` or `grid`, header first, and the separator if they are from a file."""
    if isinstance(body, Items):
        rows = (bar_rows(row) if isinstance(row, Text) else [list(row)] for row in body)
        return [row for one in rows for row in one if row], ""
    name = body.strip()
    if "\n" in name:
        return bar_rows(body), ""
    if name.lower().endswith((".csv", ".tsv")):
        return file_rows(read_text(folder.find(name, body.place)), fields, key == "grid")
    if name.lower().endswith((".xlsx", ".xls", ".ods", ".numbers")):
        raise Fault(body.place, "table", "Save the spreadsheet as 'CSV UTF-8', and name that file.")
    if "|" in body and not body.line_for_line:
        raise Fault(
            body.place, "table", f"Write '{key}: |' so that each row stays on its own line."
        )
    return bar_rows(body), ""


def file_rows(source: Text, fields: list[Field], grid: bool) -> tuple[list[Row], str]:
    if grid:
        across = fields[1][1]
        return csv_rows(source, lambda row: sum(_heads(across, c) for c in row[1:100]), grid=True)
    known = header_meanings(fields).keys()
    return csv_rows(source, lambda row: len({folded(CITATION.sub("", c)) for c in row} & known))


def _heads(type: Type, cell: str) -> bool:
    """Whether a cell could head a column of a grid."""
    with suppress(RuleError):
        words = CITATION.sub("", cell).strip()
        return bool(words and ("{{" in words or read_match(type, _DECIMAL_COMMA.sub(".", words))))
    return bool(re.fullmatch(r"[\d, ]+", cell))


def spreadsheet_number(cell: Text, type: Type, separator: str, is_input: bool) -> Text:
    """A cell of a file, with a decimal comma made a point. One with two readings is refused."""
    if not type.numeric or cell in type.words:
        return cell
    reaches_thousands = type.high is None or type.high >= 1000
    grouped = _GROUPED.search(cell)
    if grouped and reaches_thousands and (grouped[1] == "," or separator == ";"):
        message = (
            f"In '{cell}' the '{grouped[1]}' may mark thousands or decimals. "
            "Leave out a thousands mark, or write another number of decimals."
        )
        raise Fault(cell.place, "cell", message)
    if is_input and re.fullmatch(r"[-+−]?\d+,0+", cell):
        message = (
            f"'{cell}' may be a list or have a decimal comma. "
            "Leave out the decimals, or put a space after the comma."
        )
        raise Fault(cell.place, "cell", message)
    # In an input cell a comma also makes a list.
    if separator == "," or is_input or "," not in cell:
        return cell
    return text_at(_DECIMAL_COMMA.sub(".", cell), cell.place)
