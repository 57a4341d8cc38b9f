"""Lets WeasyPrint read the project and the package, and nothing else."""

from __future__ import annotations

from collections.abc import Sequence
from io import BytesIO
from mimetypes import guess_type
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import DataHandler, Request, url2pathname

from PIL import Image, ImageOps
from weasyprint.urls import URLFetcherResponse

from refgen import limits
from refgen.problems import Fault, Place, Problems
from refgen.source.files import read_bytes


class Fetcher:
    """Stands in for WeasyPrint's URLFetcher, and has no means of reaching a network."""

    _fail_on_errors = False

    def __init__(self, folders: Sequence[Path], place: Place, problems: Problems) -> None:
        self._folders = [folder.resolve() for folder in folders]
        self._place, self._problems = place, problems
        self.grey = False
        self.refused: set[str] = set()

    def __call__(self, url: str) -> URLFetcherResponse:
        with self._problems:
            data, kind = self._read(url)
            if self.grey and kind in ("image/png", "image/jpeg"):
                data, kind = _in_grey(data), "image/png"
            return URLFetcherResponse(url, data, {"Content-Type": kind})
        self.refused.add(url)
        raise PermissionError(url)

    def _read(self, url: str) -> tuple[bytes, str]:
        parts = urlsplit(url)
        if parts.scheme == "data":
            with DataHandler().data_open(Request(url)) as response:
                return response.read(), response.headers.get_content_type()
        local = parts.scheme == "file" and not parts.netloc and not parts.path.startswith("//")
        path = Path(url2pathname(parts.path)).resolve() if local else None
        if not path or not any(map(path.is_relative_to, self._folders)):
            message = (
                f"A template or style sheet asks for {url}, which is outside the project. "
                "Copy the file into templates/ or the game's folder."
            )
            raise Fault(self._place, "file", message)
        if not path.is_file():
            message = f"A template or style sheet asks for {path}, and there is no such file."
            raise Fault(self._place, "file", message)
        kind = guess_type(path.name)[0] or "application/octet-stream"
        return read_bytes(path, limits.PICTURE_BYTES), kind


def _in_grey(data: bytes) -> bytes:
    out = BytesIO()
    picture = ImageOps.exif_transpose(Image.open(BytesIO(data)))
    picture.convert("LA" if picture.has_transparency_data else "L").save(out, "PNG")
    return out.getvalue()
