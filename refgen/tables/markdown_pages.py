"""The tables of a Markdown page, each with the heading that it stands under."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from refgen.source.nodes import Text
from refgen.tables.bars import MARKDOWN_RULE, bar_rows
from refgen.tables.written import Allowance, WrittenTable

_HEADING = re.compile(r" {0,3}#{1,6}[ \t]+(.*)")
_UNDERLINE = re.compile(r" {0,3}(?:={3,}|-{3,})\s*")
# A line that is all in bold, or starts with "Table:", is a caption.
_CAPTION = re.compile(r"(?:\*\*|__)([^*_]{1,100})(?:\*\*|__):?|(?:Table)?: (.{1,100})")
_FRONT_MATTER = re.compile(r"---\n(?:.*\n){0,100}?---\n")
_QUOTED = re.compile(r"^(?: {0,3}>)+", re.MULTILINE)
_HTML_TABLE = re.compile(r"<(/?)table\b", re.IGNORECASE)


def markdown_tables(source: Text) -> list[WrittenTable]:
    """Lines with bars are found here, since a Markdown parser drops a row's spare cells."""
    # Spaces in place of a quotation's marks keep every cell in its column.
    page = Text(_QUOTED.sub(lambda marks: " " * len(marks[0]), source))
    page.place, page.line_for_line = source.place, True
    allowance = Allowance(source.place, "The tables of this page have")
    front = _FRONT_MATTER.match(page)
    named = front and re.search(r"^title: *(.*)", front[0], re.MULTILINE)
    heading = title = named[1].strip("'\" ") if named else ""
    tables, lead = [], ""
    for kind, start, end in _blocks(page, front.end() if front else 0):
        block = page[start:end].strip()
        if kind == "text":
            if found := _heading(block):
                heading, title, lead = found, found, ""
            elif caption := _CAPTION.fullmatch(block.rpartition("\n")[2].strip()):
                title = caption[1] or caption[2]
            if not block.rpartition("\n")[2].startswith("#"):
                lead = block
            continue
        if kind == "html":
            from refgen.tables.html_pages import html_tables

            inside = html_tables(page.part(start, end), allowance)
            tables += [replace(t, title=t.title or title, lead=t.lead or lead) for t in inside]
        elif table := _table(page, start, end, allowance):
            tables.append(replace(table, title=title, lead=lead, is_captioned=title != heading))
        title, lead = heading, ""
    return tables


def _heading(block: str) -> str:
    """The last heading among some lines."""
    lines = block.split("\n")
    for at in reversed(range(len(lines))):
        if found := _HEADING.match(lines[at]):
            return found[1].rstrip("# ")
        if at and _UNDERLINE.fullmatch(lines[at]):
            return lines[at - 1].strip()
    return ""


def _blocks(page: str, offset: int) -> Iterator[tuple[str, int, int]]:
    """Each run of lines of one kind, as "bars", "html" or "text", with its start and end."""
    for kind, run in groupby(_lines(page, offset), key=lambda line: line[0]):
        lines = list(run)
        if kind:
            yield kind, lines[0][1], lines[-1][2]


def _lines(page: str, start: int) -> Iterator[tuple[str, int, int]]:
    depth, fence = 0, ""
    for line in page[start:].split("\n"):
        words, kind = line.strip(), "text"
        if words.startswith(fence[:3] or ("```", "~~~")):
            fence, kind = "" if fence else words, ""
        elif fence and not re.search("html|markdown|md|text|^\\W*$", fence):
            kind = ""
        elif fence and words.startswith("#"):
            kind = ""  # a comment, and no heading
        elif depth or (words[:200].lower().lstrip("<").startswith("table") and words[0] == "<"):
            tags = _HTML_TABLE.findall(line)
            depth, kind = max(0, depth + len(tags) - 2 * tags.count("/")), "html"
        elif "|" in words and not _HEADING.match(line):
            kind = "bars"
        yield kind if words or depth else "", start, start + len(line)
        start += len(line) + 1


def _table(page: Text, start: int, end: int, allowance: Allowance) -> WrittenTable | None:
    lines = page[start:end].split("\n")
    ruled = next((at for at, line in enumerate(lines[1:3], 1) if MARKDOWN_RULE.fullmatch(line)), 0)
    allowance.spend(cells=len(lines) * max(line.count("|") for line in lines))
    rows = bar_rows(page.part(start, end))
    # With no rule under a header, only rows of one length tell a table from prose or code.
    if not ruled and (len(rows) < 2 or len(set(map(len, rows))) > 1 or len(rows[0]) < 2):
        return None
    return WrittenTable(rows, rows[0][0].place, is_ragged=True, header_rows=ruled)
