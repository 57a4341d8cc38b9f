"""The site's assets: a style sheet for each style, its fonts, and the files that it names."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import tinycss2

from refgen import bundled
from refgen.language.direction import mirrored
from refgen.markup.templates import CUSTOM_CSS, Templates
from refgen.markup.themes import style_sheets
from refgen.model.themes import STYLES
from refgen.output import paths
from refgen.source.files import largest_source, read_bytes, read_text

_CARDS_CSS = (
    "card.css",
    "diagram.css",
    "flowchart.css",
    "web/calculator.css",
    "web/walker.css",
    "web/site.css",
    "web/tables.css",
    "web/finding.css",
)
_GIVEN = "web/assets/"
# The serif fonts and their licence are so named.
_ONLY_FOR_LEDGER = "serif-"
# An address that names its scheme, starts at the root or is empty is no file's.
_PATH = re.compile(r"(?![\w+.-]+:|/)[^?#]+")
_OPENING = re.compile(r"""(?:url\(\s*)?["']?""", re.IGNORECASE)


class Assets:
    """For a site whose games have these styles.

    `url(../art/paper.jpg)` in templates/custom.css prints the project's art/paper.jpg. The site
    gets a copy of that file under assets/project/, and the address is led there.
    """

    def __init__(self, templates: Templates, styles: Iterable[str]) -> None:
        self._templates, self._project = templates, templates.project.resolve()
        self.files: dict[str, bytes] = {}
        # What the style sheets took from the project, by its path there.
        self.borrowed: set[str] = set()
        looks = {look: look.removesuffix(paths.MIRRORED) for look in (STYLES[0], *styles)}
        for name, path in templates.under(_GIVEN).items():
            is_packaged = path.is_relative_to(bundled.TEMPLATES)
            if "ledger" in looks.values() or not (
                is_packaged and name.startswith(_ONLY_FOR_LEDGER)
            ):
                self.files[paths.asset(name)] = path.read_bytes()
        for look, style in looks.items():
            names = *_CARDS_CSS, *style_sheets(style, "web"), CUSTOM_CSS
            text = "\n".join(self._text(name, look != style) for name in names)
            self.files.setdefault(paths.style_sheet(look), text.encode())

    def _text(self, name: str, is_mirrored: bool) -> str:
        text = self._templates.text(name)
        if not self._templates.is_own(name):
            return mirrored(text) if is_mirrored else text
        folder, lines = posixpath.dirname(f"templates/{name}"), re.split("[\n\f]", text)
        for token, address in reversed(list(_addresses(text))):
            is_given = posixpath.normpath(paths.asset(address)) in self.files
            if not is_given and self._borrow(folder, address):
                line, start = lines[token.source_line - 1], token.source_column - 1
                at = next(_OPENING.finditer(line, start)).end()
                way = quote(f"{paths.BORROWED}{folder}/")
                lines[token.source_line - 1] = line[:at] + way + line[at:]
        return "\n".join(lines)

    def _borrow(self, folder: str, address: str) -> bool:
        """Whether the address is of a file in the project. The copies lie as the files do."""
        name = posixpath.normpath(posixpath.join(folder, address))
        file = Path(self._project, name)
        is_inside = not name.startswith("../") and file.resolve().is_relative_to(self._project)
        if name not in self.borrowed and is_inside and file.is_file():
            self.borrowed.add(name)
            self.files[paths.asset(paths.BORROWED + name)] = read_bytes(file, largest_source(name))
            for _, inner in _addresses(read_text(file)) if name.lower().endswith(".css") else ():
                self._borrow(posixpath.dirname(name), inner)
        return name in self.borrowed


def _addresses(css: str) -> Iterator[tuple[Any, str]]:
    """Each token that names a file by a relative address, with the file's path."""
    for token in _naming_files(tinycss2.parse_component_value_list(css, skip_comments=True)):
        if path := _PATH.match(token.value):
            yield token, unquote(path[0])


def _naming_files(tokens: list[Any]) -> list[Any]:
    """In the order written. Not recursive, since CSS may nest to any depth."""
    found, waiting = [], [(tokens, False)]
    while waiting:
        (tokens, strings_do), is_import = waiting.pop(), False
        for token in (token for token in tokens if token.type != "whitespace"):
            if token.type == "url" or (token.type == "string" and (strings_do or is_import)):
                found.append(token)
            elif token.type == "function":
                waiting.append((token.arguments, token.lower_name.endswith(("url", "image-set"))))
            elif token.type.endswith(" block"):
                waiting.append((token.content, False))
            is_import = token.type == "at-keyword" and token.lower_value == "import"
    return sorted(found, key=lambda token: (token.source_line, token.source_column))
