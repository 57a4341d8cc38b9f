"""Finding a project's files and reading them as clean text."""

import os
import re
import unicodedata
from pathlib import Path

from refgen import limits
from refgen.problems import Fault, Place, SourceFile, did_you_mean, whole_file
from refgen.source.nodes import Text

YAML_SUFFIXES = (".yaml", ".yml")

# Editors and web pages leave these behind; nobody means them.
_NO_BREAK_SPACES = re.compile("[\u00a0\u2007\u202f]")
_INVISIBLE = re.compile("[\u200b\ufeff\ufdd0-\ufdef]")
_LINE_ENDS = re.compile("\r\r?\n|[\r\u0085\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufffe\uffff]")
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise Fault(whole_file(path), "file", f"Cannot read it: {error.strerror}.") from error
    if len(data) > most:
        raise _too_large(path, most)
    return data


def check_size(path: Path, most: int) -> None:
    if path.stat().st_size > most:
        raise _too_large(path, most)


def _too_large(path: Path, most: int) -> Fault:
    message = f"This file is over the limit of {most // 1_000_000} MB. Make it smaller."
    return Fault(whole_file(path), "limit", message)


def largest_source(name: str) -> int:
    """The most bytes that a file of this name may have, whatever it is used for."""
    is_font = name.lower().endswith((".ttf", ".otf", ".ttc", ".otc"))
    return limits.FONT_BYTES if is_font else limits.PICTURE_BYTES


def read_text(path: Path) -> Text:
    """A UTF-8 file, with its line ends, accents and spaces in one form."""
    data = read_bytes(path)
    try:
        decoded = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        place = Place(SourceFile(str(path)), len(data[: error.start].split(b"\n")))
        message = "This file is not UTF-8. Save it again as UTF-8 (in a spreadsheet, 'CSV UTF-8')."
        if data.startswith(_WORKBOOK_STARTS):
            place = whole_file(path)
            message = "This is not text. If it is a workbook, save it with the ending .xlsx."
        raise Fault(place, "encoding", message) from error
    return clean_text(decoded, str(path))


def without_invisibles(typed: str) -> str:
    return _INVISIBLE.sub("", typed)


def tidied(typed: str) -> str:
    return composed(_NO_BREAK_SPACES.sub(" ", _INVISIBLE.sub("", _LINE_ENDS.sub("\n", typed))))


def printable(typed: str) -> str:
    """Text from a workbook or a web page, where its maker cannot see or remove a stray code."""
    return _CONTROL.sub(" ", tidied(typed))


def clean_text(typed: str, name: str) -> Text:
    text = Text(tidied(typed))
    text.place = Place(SourceFile(name, text.split("\n")))
    text.line_for_line = True
    if found := _CONTROL.search(text):
        message = (
            f"There is a control character (U+{ord(found[0]):04X}) here. "
            "Remove it, or save the file again as UTF-8."
        )
        place = text.place_at(found.start())._replace(file=SourceFile(name))
        raise Fault(place, "encoding", message)
    return text


def is_hidden(name: str) -> bool:
    """Dot files, and the lock and backup files of editors."""
    return name.startswith((".", "~$", "#")) or name.endswith("~") or name == "__MACOSX"


def is_dangling(file: Path) -> bool:
    return file.is_symlink() and not os.path.exists(file)


def refuse_link(file: Path, folder: Path) -> None:
    if is_dangling(file):
        raise Fault(whole_file(file), "file", "This is a link to a file that is not there.")
    if not file.resolve().is_relative_to(folder.resolve()):
        raise Fault(whole_file(file), "file", "This is a link that leads out of the folder.")


class Folder:
    """The files under one folder. Nothing outside it can be reached through it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        found = {}
        for parent, folders, names in os.walk(path):
            folders[:] = [name for name in folders if not is_hidden(name)]
            for name in names:
                if not is_hidden(name):
                    file = Path(parent, name)
                    found[composed(file.relative_to(path).as_posix())] = file
        self.files: dict[str, Path] = dict(sorted(found.items()))
        self._folded = {name.casefold(): name for name in self.files}

    def ending(self, *suffixes: str) -> list[str]:
        return [name for name in self.files if name.lower().endswith(suffixes)]

    def spelling(self, name: str) -> str | None:
        """The file's name as the folder spells it; Windows and macOS ignore letter case."""
        name = composed(name).replace("\\", "/").removeprefix("./")
        return name if name in self.files else self._folded.get(name.casefold())

    def find(self, name: str, place: Place | None = None) -> Path:
        place = place or whole_file(self.path / name)
        own = self.spelling(name)
        if own is None:
            message = f"There is no file '{name}' in this game's folder."
            raise Fault(place, "file", message + did_you_mean(name, self.files))
        file = self.files[own]
        if is_dangling(file):
            message = f"'{name}' is a link to {os.readlink(file)}, which is not there."
            raise Fault(place, "file", message)
        if not file.is_file():
            raise Fault(place, "file", f"'{name}' is not an ordinary file.")
        if not file.resolve().is_relative_to(self.path.resolve()):
            message = f"'{name}' is a link that leads out of the folder. Copy the file in."
            raise Fault(place, "file", message)
        return file
