"""A sheet that failed, as a person is shown it: its problems, and pictures of its sides."""

from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from html import escape
from typing import Any, NamedTuple
from urllib.parse import quote

from refgen.output.outlines import Outline
from refgen.problems import Problem

_MOST_SIDES = 4


class FailedSheet(NamedTuple):
    # The output path of the first edition that failed.
    pdf: str
    problems: Sequence[Problem]
    # PNG pictures, by page number.
    sides: Mapping[int, bytes]

    def path_of(self, page: int) -> str:
        return f"{self.pdf}.{page}.png"


def failed_sheet(
    pdfs: Mapping[str, bytes], outlines: Mapping[str, list[Outline]], problems: Iterable[Problem]
) -> FailedSheet:
    """`pdfs` are its editions. A long sheet shows only sides that have a fault."""
    from refgen.print.pictures import page_count, side_picture
    from refgen.print.stamping import stamped

    path = next((path for path in pdfs if outlines.get(path)), next(iter(pdfs)))
    pdf = stamped(pdfs[path], own := outlines.get(path, []))
    pages = [*range(1, page_count(pdf) + 1)]
    if len(pages) > _MOST_SIDES and own:
        pages = [page for page in pages if any(outline.page == page for outline in own)]
    sides = {page: side_picture(pdf, page, large=True) for page in pages[:_MOST_SIDES]}
    return FailedSheet(path, list(problems), sides)


def as_json_data(sheet: FailedSheet) -> dict[str, Any]:
    sides = {page: b64encode(picture).decode() for page, picture in sheet.sides.items()}
    return {"pdf": sheet.pdf, "problems": list(map(asdict, sheet.problems)), "sides": sides}


def from_json_data(data: Mapping[str, Any]) -> FailedSheet:
    sides = {int(page): b64decode(picture) for page, picture in data["sides"].items()}
    return FailedSheet(data["pdf"], [Problem(**problem) for problem in data["problems"]], sides)


def problems_html(
    problems: Iterable[Problem],
    sheets: Sequence[FailedSheet],
    root: str,
) -> str:
    """Each sheet beside its problems, after the problems that have no sheet."""
    beside = {problem for sheet in sheets for problem in sheet.problems}
    rows = [_words(problem for problem in problems if problem not in beside)]
    for sheet in sheets:
        rows.append(_words(sheet.problems))
        for page in sheet.sides:
            source, name = root + quote(sheet.path_of(page)), escape(f"{sheet.pdf}, page {page}")
            rows[-1] += (
                f'<a href="{source}" target="_blank" title="{name}"><img src="{source}" '
                f'alt="{name}" style="display:block;max-width:100%;max-height:40vh"></a>'
            )
    style = "display:flex;flex-wrap:wrap;gap:0.7em;align-items:start;padding:0.5em 0"
    return "".join(f'<div style="{style}">{row}</div>' for row in rows if row)


def _words(problems: Iterable[Problem]) -> str:
    style = "flex:1 1 24em;min-width:0;margin:0;font:14px/1.4 monospace;white-space:pre-wrap"
    words = escape("\n\n".join(map(str, problems)))
    return words and f'<pre style="{style};overflow-wrap:anywhere">{words}</pre>'
