"""Small workbooks, written by another library or as their XML."""

import io
import zipfile

import openpyxl

_ODS = "urn:oasis:names:tc:opendocument:xmlns"


def xlsx(sheets, merges=(), change=None):
    """`merges` are in the first sheet, which `change` may also work on."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for cells in merges:
        book.worksheets[0].merge_cells(cells)
    if change:
        change(book.worksheets[0])
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def zipped(parts):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return saved.getvalue()


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def ods_cell(words, attributes='office:value-type="string"'):
    return f"<table:table-cell {attributes}><text:p>{words}</text:p></table:table-cell>"


def ods(rows, row_attributes=""):
    """One sheet, Hits. A cell is its words, or its XML."""
    cells = ("".join(c if c.startswith("<") else ods_cell(c) for c in row) for row in rows)
    lines = "".join(f"<table:table-row {row_attributes}>{row}</table:table-row>" for row in cells)
    names = " ".join(f'xmlns:{name}="{_ODS}:{name}:1.0"' for name in ("office", "table", "text"))
    content = (
        f"<office:document-content {names}><office:body><office:spreadsheet>"
        f'<table:table table:name="Hits">{lines}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped(
        {"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content}
    )
