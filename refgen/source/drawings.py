"""A picture's bytes as refgen passes them on."""

import re
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from refgen.source.files import largest_source, read_bytes

_SVG = "{http://www.w3.org/2000/svg}"
# As in light-dark(rgb(0, 0, 0), var(--ink, #fff)).
_COLOUR = r"\s*+[^(),]++(?:\((?:[^()]|\([^()]*+\))*+\))?\s*+"
_FOR_LIGHT_AND_DARK = re.compile(rf"light-dark\(({_COLOUR}),{_COLOUR}\)")


class PictureFile(NamedTuple):
    data: bytes
    # The labels of which the drawing has only the start.
    shortened: tuple[str, ...] = ()


def read_picture(path: Path) -> PictureFile:
    data = read_bytes(path, largest_source(path.name))
    is_drawn = path.suffix.lower() == ".svg" and (b"<switch" in data or b"light-dark(" in data)
    # What is broken or declares entities goes on as it is, for the loader to refuse.
    if not is_drawn or b"<!ENTITY" in data or b"<?xml-stylesheet" in data:
        return PictureFile(data)
    try:
        return _without_html(data)
    except (ElementTree.ParseError, LookupError, ValueError, RecursionError):
        return PictureFile(data)


def _without_html(data: bytes) -> PictureFile:
    """draw.io writes each label twice, in a <switch>: as HTML, and as plain text to fall back on.

    It also adds a notice that links to its own site, and colours for a dark page.
    """
    root, shortened, is_changed = ElementTree.fromstring(data), [], b"light-dark(" in data
    for switch in list(root.iter(f"{_SVG}switch")):
        first, *rest = [*switch] or [switch]
        if first.tag == f"{_SVG}foreignObject" and rest:
            if (label := "".join(rest[0].itertext()).strip()).endswith("..."):
                shortened += [label] * (not "".join(first.itertext()).strip().endswith("..."))
            switch[:], switch.tag, is_changed = rest[:1], f"{_SVG}g", True
        elif first.get("requiredFeatures", "").endswith("#Extensibility") and not len(first):
            switch[:], is_changed = [], True
    if not is_changed:
        return PictureFile(data)
    root.attrib.pop("content", None)  # the whole drawing again, for draw.io to open
    for element in root.iter():
        element.tag = element.tag.removeprefix(_SVG)
        for name, value in element.items():
            element.set(name, _FOR_LIGHT_AND_DARK.sub(r"\1", value))
        # Paper has no Helvetica, draw.io's default, unless this computer happens to.
        if element is root or "Helvetica" in element.get("font-family", ""):
            element.set("font-family", "refgen, Helvetica, Arial, sans-serif")
    root.set("xmlns", _SVG[1:-1])
    return PictureFile(ElementTree.tostring(root, "utf-8"), tuple(shortened))
