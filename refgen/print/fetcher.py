"""Lets WeasyPrint read the project and the package, and nothing else."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from io import BytesIO
from mimetypes import guess_type
from pathlib import Path
from typing import NoReturn
from urllib.parse import urlsplit
from urllib.request import DataHandler, Request, url2pathname

from PIL import Image, ImageOps
from weasyprint.urls import URLFetcherResponse

from refgen import limits
from refgen.problems import Fault
from refgen.source.files import read_bytes


class Fetcher:
    """Stands in for WeasyPrint's URLFetcher, and has no means of reaching a network."""

    _fail_on_errors = False

    def __init__(
        self, folders: Sequence[Path], refuse: Callable[[str, str], None], grey: bool = False
    ) -> None:
        self._folders = [folder.resolve() for folder in folders]
        self._report, self._grey = refuse, grey

    def __call__(self, url: str) -> URLFetcherResponse:
        data, kind = self._read(url)
        if self._grey and kind in ("image/png", "image/jpeg"):
            data, kind = _in_grey(data), "image/png"
        return URLFetcherResponse(url, data, {"Content-Type": kind})

    def _read(self, url: str) -> tuple[bytes, str]:
        parts = urlsplit(url)
        if parts.scheme == "data":
            with DataHandler().data_open(Request(url)) as response:
                return response.read(), response.headers.get_content_type()
        local = parts.scheme == "file" and not parts.netloc and not parts.path.startswith("//")
        path = Path(url2pathname(parts.path)).resolve() if local else None
        if not path or not any(map(path.is_relative_to, self._folders)):
            self._refuse(url, "It is outside the project. Copy the file into templates/.")
        if not path.is_file():
            self._refuse(url, "There is no such file.")
        try:
            return read_bytes(path, limits.PICTURE_BYTES), guess_type(path.name)[0] or ""
        except Fault as fault:
            self._refuse(url, fault.message)

    def _refuse(self, url: str, reason: str) -> NoReturn:
        self._report(url, f"A template or style sheet asks for {url} in print. {reason}")
        raise PermissionError(url)


def _in_grey(data: bytes) -> bytes:
    out = BytesIO()
    picture = ImageOps.exif_transpose(Image.open(BytesIO(data)))
    picture.convert("LA" if picture.has_transparency_data else "L").save(out, "PNG")
    return out.getvalue()
