"""Looks through a workbook's XML before the library does.

The library sets aside memory for every cell between a sheet's corners, so a sheet's size must be
known first. It also reads a formula's error as an empty cell, and 25% as 0.25, and does not see the
merged cells of an .ods file.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from refgen import limits
from refgen.problems import Fault, whole_file
from refgen.source.files import read_bytes
from refgen.tables.written import Allowance, Merge

NOT_A_WORKBOOK = (
    "This is not an .xlsx or .ods workbook, or it is damaged or has a password. "
    "Open it in a spreadsheet and save it again."
)
PERCENT, UNSAVED = "percent", "unsaved"

_READ = (".xml", ".rels", "mimetype")
_ADDRESS = re.compile(r"\$?([A-Za-z]{1,7})\$?(\d{1,10})")
# The numbers of the two percent formats that need no definition.
_BUILT_IN_PERCENT = ("9", "10")
_DAMAGE = (zipfile.BadZipFile, zlib.error, ElementTree.ParseError, EOFError, RuntimeError)


@dataclass
class Survey:
    """What the library does not tell of a sheet. Rows and columns count from 0."""

    allowance: Allowance
    merges: list[Merge] = field(default_factory=list)
    # PERCENT, UNSAVED for a formula with no value, or an error such as #REF!.
    oddities: dict[tuple[int, int], str] = field(default_factory=dict)
    _corners: tuple[int, int, int, int] | None = None

    def fill(self, row: int, column: int, characters: int, down: int = 1, across: int = 1) -> None:
        top, left, bottom, right = self._corners or (row, column, row, column)
        top, bottom = min(top, row), max(bottom, row + down - 1)
        left, right = min(left, column), max(right, column + across - 1)
        self._corners = top, left, bottom, right
        area = (bottom - top + 1) * (right - left + 1)
        self.allowance.spend(area - self.allowance.cells, characters * down * across)


class Package:
    """The XML in a workbook. Its pictures and macros are never unpacked."""

    def __init__(self, path: Path) -> None:
        self.path = path
        data = read_bytes(path, limits.WORKBOOK_BYTES)
        with self._reading(), zipfile.ZipFile(io.BytesIO(data)) as packed:
            wanted = [m for m in packed.infolist() if m.filename.endswith(_READ)]
            if sum(member.file_size for member in wanted) > limits.WORKBOOK_BYTES:
                message = (
                    f"This workbook unpacks to over {limits.WORKBOOK_BYTES // 1_000_000} MB, "
                    "the limit. Copy its tables into a new one."
                )
                raise Fault(whole_file(path), "limit", message)
            # No more is read than a member declares, whatever it really holds.
            self._parts = {m.filename: packed.open(m).read(m.file_size) for m in wanted}
            self._by_lower = {name.lower(): part for name, part in self._parts.items()}
            # The library reads every sheet of an .ods file as it opens it.
            self._surveys = dict(self._ods_surveys()) if "content.xml" in self._parts else {}

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (*_DAMAGE, LookupError, ValueError) as error:
            raise Fault(whole_file(self.path), "file", NOT_A_WORKBOOK) from error

    def repacked(self) -> bytes:
        """Only what has been measured."""
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, part in self._parts.items():
                archive.writestr(name, part)
        return packed.getvalue()

    def survey(self, sheet: str) -> Survey:
        with self._reading():
            return self._surveys.get(sheet) or self._xlsx_survey(sheet)

    def _new_survey(self, sheet: str) -> Survey:
        return Survey(Allowance(whole_file(f"{self.path}#{sheet}"), "This sheet has"))

    def _each(self, part: str, *tags: str) -> Iterator[Element]:
        """The elements with these tags, each as it ends. Namespaces differ, so they are cut off."""
        data = self._by_lower.get(part.lower(), b"<none/>")
        if b"<!ENTITY" in data:
            raise ValueError(part)
        for _, element in ElementTree.iterparse(io.BytesIO(data)):
            element.tag = element.tag.rpartition("}")[2]
            if element.tag in tags:
                yield element
                element.clear()

    @cached_property
    def _sheet_parts(self) -> dict[str, str]:
        links = self._each("xl/_rels/workbook.xml.rels", "Relationship")
        targets = {link.get("Id"): link.get("Target", "") for link in links}
        sheets = (_attributes(sheet) for sheet in self._each("xl/workbook.xml", "sheet"))
        return {s["name"]: "xl/" + re.sub("^/?xl/", "", targets[s["id"]]) for s in sheets}

    @cached_property
    def _text_lengths(self) -> list[int]:
        return [sum(map(len, s.itertext())) for s in self._each("xl/sharedStrings.xml", "si")]

    @cached_property
    def _percent_styles(self) -> set[str]:
        percent, styles = set(_BUILT_IN_PERCENT), set()
        for each in self._each("xl/styles.xml", "numFmt", "cellXfs"):
            if "%" in re.sub(r'"[^"]*"|\\.', "", each.get("formatCode", "")):
                percent.add(each.get("numFmtId", ""))
            styles |= {str(n) for n, style in enumerate(each) if style.get("numFmtId") in percent}
        return styles

    def _xlsx_survey(self, sheet: str) -> Survey:
        survey, row = self._new_survey(sheet), -1
        for element in self._each(self._sheet_parts[sheet], "row", "mergeCell"):
            if element.tag == "mergeCell":
                first, _, last = element.get("ref", "").partition(":")
                survey.merges.append((_address(first), _address(last or first)))
                continue
            row, column = int(element.get("r", row + 2)) - 1, -1
            for cell in element:
                down, column = _address(at) if (at := cell.get("r")) else (row, column + 1)
                if len(cell):
                    self._xlsx_cell(survey, cell, down, column)
        return survey

    def _xlsx_cell(self, survey: Survey, cell: Element, row: int, column: int) -> None:
        kind, value = cell.get("t"), cell.findtext("v")
        shared = kind == "s" and value
        length = self._text_lengths[int(shared)] if shared else sum(map(len, cell.itertext()))
        survey.fill(row, column, length)
        if kind == "e" and value:
            survey.oddities[row, column] = value[:20]
        elif not value and kind not in ("str", "inlineStr") and cell.find("f") is not None:
            survey.oddities[row, column] = UNSAVED
        elif cell.get("s") in self._percent_styles:
            survey.oddities[row, column] = PERCENT

    def _ods_surveys(self) -> Iterator[tuple[str, Survey]]:
        whole = Allowance(whole_file(self.path), "The sheets of this workbook have")
        for table in self._each("content.xml", "table"):
            name = _attributes(table).get("name", "")
            survey, row = self._new_survey(name), 0
            for line in table.iter("table-row"):
                down, column = _count(line, "number-rows-repeated"), 0
                for cell in line:
                    across = _count(cell, "number-columns-repeated")
                    _ods_cell(survey, cell, row, column, down, across)
                    column += across
                row += down
            whole.spend(survey.allowance.cells, survey.allowance.characters)
            yield name, survey


def _ods_cell(survey: Survey, cell: Element, row: int, column: int, down: int, across: int) -> None:
    # Spreadsheets add a value-type of their own after the standard one, which may say "error".
    told, words = _attributes(cell), "".join(cell.itertext())
    if not (len(cell) or "formula" in told or any(key.endswith("value") for key in told)):
        return
    spaces = sum(_count(run, "c") for run in cell.iter("s"))
    survey.fill(row, column, len(words) + spaces + sum(map(len, told.values())) // 50, down, across)
    rows, columns = _count(cell, "number-rows-spanned"), _count(cell, "number-columns-spanned")
    if rows * columns > 1:
        survey.merges.append(((row, column), (row + rows - 1, column + columns - 1)))
    kind = told.get("value-type")
    unsaved = UNSAVED if "formula" in told and not (kind or len(cell)) else ""
    if oddity := {"error": words[:20], "percentage": PERCENT}.get(kind or "", unsaved):
        places = ((row + r, column + c) for r in range(down) for c in range(across))
        survey.oddities |= dict.fromkeys(places, oddity)


def _attributes(element: Element) -> dict[str, str]:
    return {key.rpartition("}")[2]: value for key, value in element.items()}


def _count(element: Element, name: str) -> int:
    return max(1, int(_attributes(element).get(name, 1)))


def _address(text: str) -> tuple[int, int]:
    """B3 is row 2 and column 1."""
    if not (found := _ADDRESS.fullmatch(text)):
        raise ValueError(text)
    column = 0
    for letter in found[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]) - 1, column - 1
