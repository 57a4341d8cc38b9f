"""A table as it stands in its file, before anything is known of what it means."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from refgen import limits
from refgen.frozen import frozen
from refgen.problems import Fault, Place, SourceFile
from refgen.source.nodes import Text, text_at

# A merged cell is the same object in each place that it covers.
Row = list[Text]
# The first row and column of a merged cell, and its last.
Merge = tuple[tuple[int, int], tuple[int, int]]

# How far down a file its header may be.
TITLE_ROWS = 20


class Spoilt(Text):
    """A cell in which a spreadsheet has lost what was typed."""

    # The cause and the cure, as a sentence.
    fault: str


@frozen
class WrittenTable:
    rows: list[Row]
    place: Place
    # A sheet may have a title above its header, and columns that the rule does not use.
    is_sheet: bool = False
    # Its rows may have lost their empty ends.
    is_ragged: bool = False
    # What parts the cells of a CSV file, which also says what a comma in a number may be.
    separator: str = ""
    # On a page: its caption or heading, the words that lead up to it, and how many of its rows
    # are marked as headers.
    title: str = ""
    lead: str = ""
    header_rows: int = 0
    # The title is its own, and not that of the part of the page.
    is_captioned: bool = False


class Allowance:
    """Counts what a small file unfolds into, so that it is refused before it costs anything."""

    def __init__(self, place: Place, what: str) -> None:
        self.place, self.what = place, what
        self.cells = self.characters = 0

    def spend(self, cells: int = 0, characters: int = 0) -> None:
        self.cells += cells
        self.characters += characters
        if self.cells > limits.SHEET_CELLS:
            message = (
                f"{self.what} over {limits.SHEET_CELLS:,} cells, the limit, counting the empty "
                "ones between them. Look for a stray cell far from the rest, or split it up."
            )
            raise Fault(self.place, "limit", message)
        if self.characters > limits.FILE_BYTES:
            message = f"{self.what} over {limits.FILE_BYTES:,} characters, the limit. Split it up."
            raise Fault(self.place, "limit", message)


def tidy_cell(words: str) -> str:
    """With single spaces. Its line ends stay, since they may part two results."""
    if "\n" not in words:
        return " ".join(words.split())
    return "\n".join(filter(None, (" ".join(line.split()) for line in words.split("\n"))))


def located_rows(
    name: str, cells: Sequence[Sequence[str]], merges: Iterable[Merge], first_line: int = 1
) -> list[Row]:
    """Rows from a file that has no lines to quote. Messages quote them with bars instead."""
    file, rows = SourceFile(name, [""] * (first_line - 1)), []
    for line, written in enumerate(cells, first_line):
        file.lines.append(" | ".join(written).replace("\n", " "))
        row, column = [], 1
        for words in written:
            row.append(words if isinstance(words, Spoilt) else Text(words))
            row[-1].place = Place(file, line, column)
            column += len(words) + len(" | ")
        rows.append(row)
    for (top, left), (bottom, right) in merges:
        for row in rows[top : bottom + 1]:
            row[left : right + 1] = [rows[top][left]] * len(row[left : right + 1])
    return rows


def padded(row: Row, width: int) -> Row:
    return row + [text_at("", row[-1].place) for _ in range(width - len(row))]


def turned(rows: list[Row]) -> list[Row]:
    """Its columns as rows."""
    return [list(line) for line in zip_longest(*rows, fillvalue=text_at("", rows[0][0].place))]


def is_across(row: Row) -> bool:
    """Whether a row is one merged cell."""
    return len(row) > 1 and row[0] is row[-1] and bool(row[0])


def is_single(row: Row) -> bool:
    """Whether a row has one cell with anything in it, as a title or a footnote has."""
    return len({id(cell) for cell in row if cell}) == 1
