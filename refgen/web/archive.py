"""A game's own copy of the site, to keep for play without a network."""

from collections.abc import Mapping
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

_COMPRESSED = (".png", ".jpg", ".jpeg", ".woff2")


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same bytes for the same files, on any day and system."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for path in sorted(files):
            entry = ZipInfo(path)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            method = ZIP_STORED if path.endswith(_COMPRESSED) else ZIP_DEFLATED
            archive.writestr(entry, files[path], method, compresslevel=3)
    return buffer.getvalue()
