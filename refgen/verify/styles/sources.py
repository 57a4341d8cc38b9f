"""The style sheets of a page: which parts of them are the author's, and where those were typed."""

import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from selectolax.lexbor import LexborHTMLParser

from refgen import bundled
from refgen.language.direction import mirrored
from refgen.problems import Place, SourceFile
from refgen.source.files import Folder, tidied


class StyleSheet(NamedTuple):
    text: str
    # The file of the site that holds it, and the media that the page wants it for.
    path: str
    media: str = ""
    # How many lines of that file stand before it.
    offset: int = 0


@dataclass
class SiteStyles:
    """`read` gives a file of the site by its path. `templates` is the project's own folder."""

    read: Callable[[str], bytes | None] = lambda path: None
    templates: Path | None = None
    _texts: dict[str, str] = field(default_factory=dict)

    def of_page(self, path: str, page: LexborHTMLParser, html: str) -> tuple[StyleSheet, ...]:
        """In their order. A calculator's own <style> has its own, stricter reading."""
        sheets: list[StyleSheet | None] = []
        for node in page.css("link[rel~=stylesheet i], style:not(article form style)"):
            media = node.attributes.get("media") or ""
            if node.tag == "link":
                sheets.append(self.linked(path, node.attributes.get("href") or "", media))
            elif text := node.text():
                sheets.append(StyleSheet(text, path, media, html.partition(text)[0].count("\n")))
        return tuple(filter(None, sheets))

    def linked(self, origin: str, address: str, media: str = "") -> StyleSheet | None:
        """None for one that is not in the site."""
        if re.match(r"\s*(\w+:|//)", address):
            return None
        path = unquote(urlsplit(address.strip()).path)
        path = posixpath.normpath(posixpath.join("/", posixpath.dirname(origin), path)).lstrip("/")
        if path not in self._texts:
            self._texts[path] = _decoded(self.read(path) or b"")
        return StyleSheet(self._texts[path], path, media) if self._texts[path] else None

    def origin(self, sheet: StyleSheet, out: Path, line: int, column: int) -> Place | None:
        """Where the author typed what stands here in a sheet. None if it is refgen's own."""
        for first, file in self._pieces(sheet.text):
            if 0 < line - first <= len(file.lines):
                return Place(file, line - first, column) if file.name else None
        typed = _lines(sheet.text)[line - 1]
        for file in (file for file in self._own if file.name.endswith(sheet.path[-4:])):
            for number, own in enumerate(file.lines, 1):
                if typed.strip() in own:
                    return Place(file, number, max(1, own.find(typed.strip()) + 1))
        return Place(SourceFile(str(out / sheet.path)), sheet.offset + line, column)

    def _pieces(self, text: str) -> Iterator[tuple[int, SourceFile]]:
        """The files that stand whole in a sheet, each with the number of lines before it."""
        yield from _packaged_in(text)
        yield from _found_in(text, self._own)

    @property
    def has_own(self) -> bool:
        """Whether the project has any template or style sheet."""
        return bool(self._own)

    @cached_property
    def _own(self) -> tuple[SourceFile, ...]:
        return _files(self.templates, ".css", ".html") if self.templates else ()


@lru_cache(maxsize=16)
def is_packaged(text: str) -> bool:
    """Whether a sheet holds nothing but refgen's own files, unchanged."""
    lines = list(_lines(text))
    for first, file in _packaged_in(text):
        lines[first : first + len(file.lines)] = [""] * len(file.lines)
    return not "".join(lines).strip()


@lru_cache(maxsize=16)
def _packaged_in(text: str) -> list[tuple[int, SourceFile]]:
    nameless = tuple(SourceFile("", file.lines) for file in _files(bundled.TEMPLATES, ".css"))
    turned = (SourceFile("", mirrored("\n".join(file.lines)).split("\n")) for file in nameless)
    return _found_in(text, (*nameless, *turned))


@lru_cache(maxsize=16)
def _found_in(text: str, files: tuple[SourceFile, ...]) -> list[tuple[int, SourceFile]]:
    whole = f"\n{text}\n"
    starts = ((whole.rfind("\n{}\n".format("\n".join(file.lines))), file) for file in files)
    return [(whole.count("\n", 0, start), file) for start, file in starts if start >= 0]


@lru_cache(maxsize=16)
def _lines(text: str) -> list[str]:
    return re.split("[\n\f]", text)


def _files(path: Path, *suffixes: str) -> tuple[SourceFile, ...]:
    folder = Folder(path)
    files = (folder.files[name] for name in folder.ending(*suffixes))
    texts = ((file, _decoded(file.read_bytes()).rstrip("\n")) for file in files if file.is_file())
    return tuple(SourceFile(_named(file), text.split("\n")) for file, text in texts if text)


def _named(file: Path) -> str:
    return str(file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file)


def _decoded(data: bytes) -> str:
    return tidied(data.decode("utf-8", "replace"))
