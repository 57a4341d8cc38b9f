"""Gathers every fixed word in refgen.pot, and compiles the translations that come with refgen."""

from __future__ import annotations

import json
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
CATALOGUE = ROOT / "refgen/language/refgen.pot"
SHIPPED = sorted(ROOT.glob("refgen/language/translations/*.po"))

# The calls that take a message, and which of their arguments are its forms.
_CALLS = {"say": (1,), "weave": (1,), "message": (1,), "count": (1, 2), "messages": (1, 2)}
_HEAD = b"""# The fixed words of refgen. Keep each {placeholder} as it is, in any order.
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"

"""


@cache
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


def compiled(file: Path) -> bytes:
    """In the form that refgen/language/shipped.py reads."""
    catalogue = read_po(BytesIO(file.read_bytes()), abort_invalid=True)
    words = {
        entry.id[0] if entry.pluralizable else entry.id: (
            entry.string if entry.pluralizable else [entry.string]
        )
        for entry in catalogue
        if entry.id and not entry.fuzzy
    }
    data = {"plural": catalogue.plural_expr, "words": words}
    return json.dumps(data, ensure_ascii=False).encode() + b"\n"


if __name__ == "__main__":
    CATALOGUE.write_bytes(catalogue_text())
    for file in SHIPPED:
        file.with_suffix(".json").write_bytes(compiled(file))
