"""Hashes of everything that a piece of output depends on."""

from __future__ import annotations

from collections.abc import Mapping
from hashlib import file_digest
from importlib.metadata import version
from pathlib import Path

import refgen
from refgen import bundled, limits
from refgen.model.hashes import digest
from refgen.model.project import SiteSettings
from refgen.source.files import Folder

_LIBRARIES = ("weasyprint", "jinja2", "markdown-it-py", "pypdfium2", "fontpkg-source-sans-3")


def files_key(files: Mapping[str, Path]) -> str:
    return digest([(name, _contents(path)) for name, path in files.items()])


def _contents(path: Path) -> str:
    # Nothing bigger can be a source, so a scanned rulebook kept beside the rules costs nothing.
    if not path.is_file() or path.stat().st_size > limits.PICTURE_BYTES:
        return ""
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def tools_key(project: Path, settings: SiteSettings) -> str:
    """refgen itself, its libraries, the templates and the site's settings."""
    package = Path(refgen.__file__).parent
    code = {path.relative_to(package).as_posix(): path for path in sorted(package.rglob("*.py"))}
    versions = [version(name) for name in _LIBRARIES]
    templates = [source_key(folder) for folder in (bundled.TEMPLATES, project / "templates")]
    return digest(files_key(code), versions, templates, settings)


def source_key(folder: Path) -> str:
    return files_key(Folder(folder).files)
