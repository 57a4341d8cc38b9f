"""A cell from someone's page as a cell of a game, which has none of that page's files."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import PurePosixPath
from urllib.parse import unquote

from refgen.source.nodes import Text, text_at
from refgen.tables.cells import unstressed
from refgen.tables.html_pages import without_tags
from refgen.tables.written import Spoilt, WrittenTable, tidy_cell

_ADDRESS = r"\(<?((?:[^()\s<>]|\([^()\s]*\))*+)>?(?: \"[^\"]*\")?\)"
_PICTURE = re.compile(rf"!\[([^][]*)\]{_ADDRESS}")
_LINK = re.compile(rf"(?<!\\)\[((?:[^][]|\[[^][]*\])*+)\]{_ADDRESS}")
_WIKI_LINK = re.compile(r"\[\[(?:[^][|]*\|)?([^][|]+)\]\]")
# Where a backslash keeps refgen from taking the page's words for one of its own marks: in any
# cell, and in prose, where a mark that leads nowhere is an error.
_CELL_MARK = re.compile(r"(?<=\{)(?=\{)|(?<!\\)(?=\^[^\W\d])")
_PROSE_MARK = re.compile(r"(?<=\[)(?=\[)|(?<!\\)(?=§ ?[A-Za-z]{0,3}\d|:[a-z][a-z0-9_-]*:)")
_STRESS = re.compile(r"(?<![\w\\*])(\*{1,3}|_{1,3})(?![\s*_])([^*_]+)(?<!\s)\1(?![\w*])")


def brought_over(written: WrittenTable, changes: Counter[str]) -> WrittenTable:
    """The table with its cells as a game can hold them. Merged cells stay merged."""
    made: dict[int, Text] = {}
    for cell in (cell for row in written.rows for cell in row):
        if id(cell) not in made:
            is_kept = isinstance(cell, Spoilt) or cell.isalnum()
            made[id(cell)] = cell if is_kept else text_at(_own(cell, changes), cell.place)
    rows = [[made[id(cell)] for cell in row] for row in written.rows]
    return replace(written, rows=rows, title=_own(written.title, Counter()))


def _own(cell: str, changes: Counter[str]) -> str:
    def picture(found: re.Match[str]) -> str:
        changes["picture"] += 1
        return found[1] or PurePosixPath(unquote(found[2])[:200]).stem

    def link(found: re.Match[str]) -> str:
        if found[1] and found[2].lower().startswith(("http://", "https://")):
            return found[0]
        changes["link"] += 1
        return found[1]

    # Some writers of Markdown type a dash as two hyphens.
    if dashed := re.fullmatch(r"(\d*)-{2,3}(\d*)", cell):
        return "–".join(dashed.groups())
    words = without_tags(cell) if "<" in cell or "&" in cell else cell
    if "[" in words:
        words = _WIKI_LINK.sub(r"\1", _LINK.sub(link, _PICTURE.sub(picture, words)))
    return tidy_cell(_CELL_MARK.sub(r"\\", words))


def as_prose(cell: str) -> str:
    """For a remark or a table that is only printed, which have no line ends."""
    return _PROSE_MARK.sub(r"\\", re.sub(r"(?<![.,;:!?])\n- ", "; ", cell).replace("\n", " "))


def plain_words(cell: str) -> str:
    """On one line, with no emphasis or links, for a title, a header or a name."""
    words = _LINK.sub(r"\1", unstressed(cell)) if "[" in cell else unstressed(cell)
    return _STRESS.sub(r"\2", words).strip()


def is_bold(cell: str) -> bool:
    return cell.startswith(("**", "__")) and unstressed(cell) != cell
