"""Hashes of everything that a piece of output depends on."""

import os
import re
import sys
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import refgen
from refgen import bundled
from refgen.loader.project import site_files, translation_files
from refgen.output.hashes import digest, file_hash
from refgen.source.files import Folder, largest_source

# The libraries that shape the output, as installers name the folder that records each one.
_LIBRARY = re.compile(
    r"(weasyprint|pydyf|fonttools|uharfbuzz|fontpkg_\w+|pypdfium2|pillow|selectolax"
    r"|resvg_py|babel|jinja2|markdown_it_py)-.*\.(dist|egg)-info",
    re.IGNORECASE,
)
_CODE = (".py", ".pot", ".po", ".json")


def files_key(files: Mapping[str, Path | str]) -> str:
    return digest([(name, file_key(path)) for name, path in files.items()])


def file_key(path: Path | str) -> str:
    # Nothing bigger can be a source, so a scanned rulebook kept beside the rules costs nothing.
    if not os.path.isfile(path) or os.path.getsize(path) > largest_source(str(path)):
        return ""
    with open(path, "rb", buffering=0) as file:
        return file_hash(file.read())


def tools_key(project: Path) -> str:
    """refgen itself, its libraries and the templates."""
    templates = [source_key(folder) for folder in (bundled.TEMPLATES, project / "templates")]
    return digest(code_key(), libraries(), templates)


@cache
def code_key() -> str:
    package, code = os.path.dirname(refgen.__file__), {}
    for parent, folders, names in os.walk(package):
        folders[:] = set(folders) - {"__pycache__"}
        for path in (os.path.join(parent, name) for name in names if name.endswith(_CODE)):
            code[path.removeprefix(package).replace(os.sep, "/")] = path
    return files_key(dict(sorted(code.items())))


def libraries() -> list[str]:
    """Their names and versions. importlib.metadata would slow an idle build by a sixth."""
    names = (name for folder in sys.path if os.path.isdir(folder) for name in os.listdir(folder))
    return sorted({name.lower() for name in names if _LIBRARY.fullmatch(name)})


def site_key(content: Path) -> str:
    return files_key({file.name: file for file in site_files(content) + translation_files(content)})


def source_key(folder: Path) -> str:
    return files_key(Folder(folder).files)
