"""Rows of cells from lines with `|` between them, or with tabs."""

import re

from refgen.problems import Place
from refgen.source.nodes import Text, text_at
from refgen.tables.written import Row

_BAR = re.compile(r"(?<!\\)\|")
_TAB = re.compile("\t")
MARKDOWN_RULE = re.compile(r"[\s|:]*+-[-\s|:]*")


def bar_rows(block: Text) -> list[Row]:
    """The rows of a `|` block. A pasted Markdown table loses its rule and outer bars."""
    lines = [line for line in block.lines() if line.strip()]
    if has_tabs(block):
        return [_cells(line, _TAB) for line in lines]
    # The rule stands under the header, which may be of two rows.
    for at, line in enumerate(lines[1:3], 1):
        if MARKDOWN_RULE.fullmatch(line) and (at == 1 or "---" in line):
            del lines[at]
            break
    return [_bar_row(line) for line in lines]


def has_tabs(block: str) -> bool:
    """Whether it was pasted from a spreadsheet."""
    first = block.lstrip().partition("\n")[0]
    return "|" not in first and "\t" in first.strip()


def _bar_row(line: Text) -> Row:
    cells = _cells(line, _BAR)
    if line.lstrip().startswith("|"):
        cells = cells[1:-1] if cells[2:] and not cells[-1] else cells[1:]
    if "\\|" in line:
        return [text_at(cell.replace("\\|", "|"), cell.place) for cell in cells]
    return cells


def _cells(line: Text, separator: re.Pattern[str]) -> Row:
    file, number, column = line.place
    cells = []
    for written in separator.split(line):
        words = written.lstrip()
        place = Place(file, number, column + len(written) - len(words))
        cells.append(text_at(words.rstrip(), place))
        column += len(written) + 1
    return cells
