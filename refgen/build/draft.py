"""Turns all that a build could make into a draft, which cannot be taken for a proved aid."""

from collections.abc import Collection
from html import escape
from pathlib import Path
from urllib.parse import quote

from selectolax.lexbor import LexborHTMLParser

from refgen.build.faults import problems_html
from refgen.build.request import Staged
from refgen.output import paths
from refgen.output.manifest import DRAFT_JOB, read_manifest
from refgen.problems import Fault, Problems, whole_file

_MAGENTA = "#e6007e"
_BANNER = (
    '<p style="position:fixed;inset:auto 0 0;z-index:9;margin:0;padding:0.4em;text-align:center;'
    f'font:bold 16px sans-serif;color:#fff;background:{_MAGENTA}">DRAFT. This is not proved. '
    '<a style="color:inherit" href="%s">See the problems</a></p>'
)
_REPORT = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta name="robots" content="noindex">
<title>Draft</title>
<style>body { margin: 2em; font: 16px/1.4 sans-serif } img { border: 1px solid #888 }</style>
<h1>Draft</h1>
%s
<ul>%s</ul>
</html>
"""


def refuse_real_output(draft: Path, out: Path) -> None:
    own, real = draft.resolve(), out.resolve()
    manifest = read_manifest(draft)
    if own.is_relative_to(real) or real.is_relative_to(own):
        message = f"A draft must lie apart from the output in {out}. Name another folder."
    elif manifest and manifest.jobs and DRAFT_JOB not in manifest.jobs:
        message = "This holds a real build, which a draft must not replace. Name another folder."
    else:
        return
    raise Fault(whole_file(draft), "output", message)


def as_draft(staged: Staged, problems: Problems) -> Staged:
    """Its manifest names no game, so nothing in it can be reused by a build, or pass `verify`."""
    files = {
        path: _marked(path, data, staged.cards_at_fault.get(path, ()))
        if path.endswith(".html")
        else data
        for path, data in staged.files.items()
        if path != paths.SITEMAP
    }
    for sheet in staged.failed:
        files |= {sheet.path_of(page): picture for page, picture in sheet.sides.items()}
    found = problems_html(problems, staged.failed, "")
    listed = [paths.HOME, *sorted(path for path in files if path.endswith(".pdf"))]
    links = "".join(f'<li><a href="{quote(path)}">{escape(path)}</a></li>' for path in listed)
    files[paths.DRAFT_REPORT] = (
        _REPORT % (found or "<p>No problem was found.</p>", links)
    ).encode()
    draft = Staged()
    draft.add(DRAFT_JOB, "", files)
    return draft


def _marked(path: str, html: bytes, at_fault: Collection[int]) -> bytes:
    """`at_fault` are places among the page's articles."""
    if at_fault:
        page = LexborHTMLParser(html.decode())
        articles = page.css("article")
        for card in (articles[index] for index in at_fault):
            card.attrs["style"] = f"outline:4px solid {_MAGENTA};{card.attrs.get('style') or ''}"
        html = (page.html or "").encode()
    return html + (_BANNER % ("../" * path.count("/") + paths.DRAFT_REPORT)).encode()
