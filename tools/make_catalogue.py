"""Gathers every fixed word from the code and the templates in refgen/language/refgen.pot."""

from __future__ import annotations

from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

ROOT = Path(__file__).resolve().parent.parent
CATALOGUE = ROOT / "refgen/language/refgen.pot"

# The calls that take a message, and which of their arguments are its forms.
_CALLS = {"say": (1,), "weave": (1,), "message": (1,), "count": (1, 2), "messages": (1, 2)}
_HEAD = b"""# The fixed words of refgen. Keep each {placeholder} as it is, in any order.
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"

"""


def gathered(*patterns: str) -> Catalog:
    catalogue = Catalog()
    for path in sorted(path for pattern in patterns for path in ROOT.glob(pattern)):
        method = "python" if path.suffix == ".py" else "jinja2.ext:babel_extract"
        found = extract_from_file(method, path, _CALLS, ["Translators:"], None, True)
        for _, english, comments, _ in found:
            place = (path.relative_to(ROOT).as_posix(), None)
            catalogue.add(english, locations=[place], auto_comments=comments)
    return catalogue


def catalogue_text() -> bytes:
    """With no date and no line numbers, so that it changes only when a message does."""
    text, catalogue = BytesIO(), gathered("refgen/**/*.py", "templates/**/*.html")
    write_po(text, catalogue, width=100, omit_header=True, sort_by_file=True, include_lineno=False)
    return _HEAD + text.getvalue()


if __name__ == "__main__":
    CATALOGUE.write_bytes(catalogue_text())
