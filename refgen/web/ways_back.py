"""Leads from the text of a note or ruling back to its mark."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from markupsafe import escape

from refgen.output import paths
from refgen.web.lines import Line, first_with

_LEAD = re.compile(r'(<li\b[^>]* id="[^"]*\.([nr][1-9]\d*)"[^>]*><b class="lead">)([^<]+)')


def with_ways_back(html: str, lines: Sequence[Line]) -> str:
    """A ruling that this card only lists leads to the page of rulings, which has its marks."""

    def linked(found: re.Match[str]) -> str:
        opening, note, mark = found.groups()
        if anchor := first_with(mark, lines):
            return f'{opening}<a class="back" href="#{escape(quote(anchor))}">{mark}</a>'
        rulings = paths.about_page("", "rulings").lstrip("/")
        return f'{opening}<a href="{rulings}#{note}">{mark}</a>' if note[0] == "r" else found[0]

    return _LEAD.sub(linked, html)
