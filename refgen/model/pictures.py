"""Pictures are copied to the site, so they may not run code or fetch anything."""

from __future__ import annotations

import re
from pathlib import Path
from xml.parsers import expat

from refgen import limits
from refgen.problems import Fault, Place, SourceFile, whole_file
from refgen.source.files import read_bytes

PICTURE_SUFFIXES = (".svg", ".png", ".jpg", ".jpeg")

_ACTIVE = {"script", "foreignobject", "set", "animate", "handler"}
_INSIDE = re.compile(r"\s*(#|data:image/(png|jpeg))")
_FETCHES = re.compile(r"""@import|url\(\s*['"]?\s*(?!['"]?\s*(?:#|data:))|\\""", re.IGNORECASE)


def check_picture(path: Path) -> None:
    data = read_bytes(path, limits.PICTURE_BYTES)
    if path.suffix.lower() == ".svg":
        _check_svg(data, str(path))
    elif not data.startswith((b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff")):
        raise Fault(whole_file(path), "picture", "This file is not a PNG or JPEG picture.")


def _check_svg(data: bytes, name: str) -> None:
    parser = expat.ParserCreate()
    open_tags: list[str] = []

    def refuse(what: str) -> None:
        place = Place(SourceFile(name), parser.CurrentLineNumber, parser.CurrentColumnNumber + 1)
        message = f"This SVG has {what}. Pictures may not run code or load other files."
        raise Fault(place, "picture", message)

    def start(tag: str, attributes: dict[str, str]) -> None:
        open_tags.append(tag.rpartition(":")[2].lower())
        if open_tags[-1] in _ACTIVE:
            refuse(f"a <{tag}>")
        for key, value in attributes.items():
            own = key.rpartition(":")[2].lower()
            if own.startswith("on") and ":" not in key:
                refuse(f"the handler {key}")
            links_out = own in ("href", "src") and not _INSIDE.match(value)
            if links_out or (":" not in key and _FETCHES.search(value)):
                refuse("a link to something outside it")

    def text(words: str) -> None:
        if open_tags[-1:] == ["style"] and _FETCHES.search(words):
            refuse("a style that loads something")

    parser.buffer_text = True
    parser.StartElementHandler, parser.CharacterDataHandler = start, text
    parser.EndElementHandler = lambda _: open_tags.pop()
    parser.EntityDeclHandler = lambda *_: refuse("an entity of its own")
    parser.ProcessingInstructionHandler = lambda target, _: (
        refuse("an outside style sheet") if target == "xml-stylesheet" else None
    )
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        place = Place(SourceFile(name), getattr(error, "lineno", 1))
        raise Fault(place, "picture", f"This SVG cannot be read: {error}.") from error
