"""Checks that a page which runs from the right still shows each figure from the left."""

import re
from collections.abc import Iterator

from refgen.verify.read.text import quote

_HAS_OWN_DIRECTION = re.compile(r"<(style|script|svg|title)\b.*?</\1>", re.DOTALL)
_INLINE_TAG = re.compile(r"</?(?:a|b|em|i|s|span|strong)\b[^>]*>")
_FIGURE = r"(?:\d+|\u2066[^\u2069]*\u2069)"
# The first choice passes over a stretch that is marked as running from the left.
_TURNED = re.compile(
    rf"(?P<turned>[+−≤≥]{_FIGURE}|{_FIGURE}(?:\+|[–:]{_FIGURE}))|\u2066[^\u2069]*\u2069"
)


def without_marks(html: str) -> str:
    return html.replace("\u2066", "").replace("\u2069", "")


def direction_faults(html: str) -> Iterator[str]:
    """Unmarked, +1 would show as 1+, and 1–3 as 3–1."""
    if not re.search(r"""<html\b[^>]*\sdir=["']?rtl""", html):
        yield "The page should run from right to left, and does not say so."
    text = re.sub(r"<[^>]*>", " ", _INLINE_TAG.sub("", _HAS_OWN_DIRECTION.sub(" ", html)))
    if turned := next((each[0] for each in _TURNED.finditer(text) if each["turned"]), None):
        yield (
            f"{quote(without_marks(turned))} would be shown backwards. "
            "Keep a figure and its sign inside the same bold, italic or link."
        )
