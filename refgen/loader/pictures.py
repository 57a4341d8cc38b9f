"""Pictures are copied to the site, so they may not run code or fetch anything."""

import io
import re
import warnings
from pathlib import Path
from xml.parsers import expat

from refgen import limits
from refgen.loader.wording import Translator
from refgen.model.prose import Icon
from refgen.problems import Fault, Place, Problems, SourceFile, whole_file
from refgen.source.files import Folder

PICTURE_SUFFIXES = (".svg", ".png", ".jpg", ".jpeg")

_ACTIVE = {"script", "foreignobject", "set", "animate", "handler"}
_INSIDE = re.compile(r"\s*(#|data:image/(png|jpeg))")
_FETCHES = re.compile(r"""@import|image-set|url\((?!\s*+['"]?\s*+(?:#|data:))|\\""", re.IGNORECASE)
_HTML = "http://www.w3.org/1999/xhtml"


class Pictures:
    """The pictures that a game shows, each checked when it is first named."""

    def __init__(self, folder: Folder, problems: Problems) -> None:
        self.folder, self.problems = folder, problems
        self.used: dict[str, Path] = {}
        self.words = Translator()

    def take(self, name: str, place: Place) -> str:
        """Gives the name as the folder spells it."""
        path = self.folder.find(name, place)
        own = self.folder.spelling(name) or name
        if own not in self.used:
            if not own.lower().endswith(PICTURE_SUFFIXES):
                raise Fault(place, "picture", f"'{name}' is not an SVG, PNG or JPEG picture.")
            from refgen.source.drawings import read_picture

            data, shortened = read_picture(path)
            check_picture(path, data)
            if shortened:
                message = (
                    f"draw.io cut the label '{shortened[0]}' short. Turn off 'Word Wrap' and "
                    "'Formatted Text' for it, and export again."
                )
                self.problems.warn(whole_file(path), "picture", message)
            self.used[own] = path
        return own

    def if_there(self, name: str, place: Place) -> str:
        is_there = self.folder.spelling(name) and name.lower().endswith(PICTURE_SUFFIXES)
        return self.take(name, place) if is_there else ""

    def icon(self, name: str, place: Place) -> Icon | None:
        for suffix in ("svg", "png"):
            if file := self.if_there(f"icons/{name}.{suffix}", place):
                spoken = name.replace("_", " ")
                own = self.words.name(spoken, place, "An icon, as it is read aloud.")
                return Icon(file, str(own or spoken))
        return None


def check_picture(path: Path, data: bytes) -> None:
    if path.suffix.lower() == ".svg":
        _check_svg(data, str(path))
    else:
        _check_raster(data, whole_file(path))


def _check_raster(data: bytes, place: Place) -> None:
    from PIL import Image

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=["PNG", "JPEG"]) as picture,
        ):
            if picture.width * picture.height > limits.PICTURE_PIXELS:
                raise Image.DecompressionBombError
            picture.verify()
    except Image.DecompressionBombError:
        message = f"This picture is over the limit of {limits.PICTURE_PIXELS:,} pixels."
        raise Fault(place, "limit", message) from None
    except (OSError, SyntaxError, ValueError):
        raise Fault(place, "picture", "This file is not a whole PNG or JPEG picture.") from None


def _check_svg(data: bytes, name: str) -> None:
    parser = expat.ParserCreate()
    open_tags: list[str] = []
    styles: list[str] = []

    def refuse(what: str) -> None:
        place = Place(SourceFile(name), parser.CurrentLineNumber, parser.CurrentColumnNumber + 1)
        message = f"This SVG has {what}. Pictures may not run code or load other files."
        raise Fault(place, "picture", message)

    def start(tag: str, attributes: dict[str, str]) -> None:
        open_tags.append(tag.rpartition(":")[2].lower())
        if open_tags[0] != "svg" or open_tags[-1] in _ACTIVE or "style" in open_tags[:-1]:
            refuse(f"a <{tag}>")
        if len(open_tags) > limits.NESTING:
            message = f"This SVG is nested over {limits.NESTING} levels deep."
            raise Fault(Place(SourceFile(name), parser.CurrentLineNumber), "limit", message)
        for key, value in attributes.items():
            own = key.rpartition(":")[2].lower()
            if key.startswith("xmlns") and value == _HTML:
                refuse("HTML in it")
            if own.startswith("on") and ":" not in key:
                refuse(f"the handler {key}")
            links_out = own in ("href", "src", "base") and not _INSIDE.match(value)
            if links_out or (":" not in key and _FETCHES.search(value)):
                refuse("a link to something outside it")

    def text(words: str) -> None:
        if open_tags[-1:] == ["style"]:
            styles.append(words)

    def end(tag: str) -> None:
        if open_tags.pop() == "style" and _FETCHES.search("".join(styles)):
            refuse("a style that loads something")
        styles.clear()

    parser.StartElementHandler, parser.CharacterDataHandler = start, text
    parser.EndElementHandler = end
    parser.EntityDeclHandler = lambda *_: refuse("an entity of its own")
    parser.ProcessingInstructionHandler = lambda target, _: (
        refuse("an outside style sheet") if target == "xml-stylesheet" else None
    )
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        place = Place(SourceFile(name), getattr(error, "lineno", 1))
        raise Fault(place, "picture", f"This SVG cannot be read: {error}.") from error
