"""Lets WeasyPrint read the project and the package, and nothing else."""

from collections.abc import Callable, Sequence
from io import BytesIO
from os.path import normpath
from pathlib import Path
from typing import NoReturn
from urllib.parse import unquote, urlsplit
from urllib.request import DataHandler, Request, url2pathname

from PIL import Image, ImageOps, UnidentifiedImageError
from weasyprint.urls import URLFetcherResponse

from refgen.output.kinds import media_type
from refgen.problems import Fault
from refgen.source.drawings import read_picture


class Fetcher:
    """Stands in for WeasyPrint's URLFetcher, and has no means of reaching a network."""

    _fail_on_errors = False

    def __init__(
        self, folders: Sequence[Path], refuse: Callable[[str, str], None], grey: bool = False
    ) -> None:
        self._folders = [folder.resolve() for folder in folders]
        self._report, self._grey = refuse, grey
        self.files_read: set[Path] = set()

    def __call__(self, url: str) -> URLFetcherResponse:
        data, kind = self._read(url)
        if kind in ("image/png", "image/jpeg") and (grey := _in_grey(data, self._grey)):
            # Told the address of a file, WeasyPrint would embed that file and not these bytes.
            url, data, kind = "data:", grey, "image/png"
        return URLFetcherResponse(url, data, {"Content-Type": kind})

    def _read(self, url: str) -> tuple[bytes, str]:
        parts = urlsplit(url)
        if parts.scheme == "data":
            with DataHandler().data_open(Request(url)) as response:
                return response.read(), response.headers.get_content_type()
        named = self._named(parts.netloc, parts.path) if parts.scheme == "file" else None
        path = named and named.resolve()
        if not named or not path or not any(map(path.is_relative_to, self._folders)):
            self._refuse(url, "It is outside the project. Copy the file into templates/.")
        if not path.is_file():
            self._refuse(url, "There is no such file.")
        self.files_read.add(Path(normpath(named)))
        try:
            return read_picture(path).data, media_type(path.name)
        except Fault as fault:
            self._refuse(url, fault.message)

    def _named(self, host: str, address: str) -> Path | None:
        """A file on another computer is looked for only under a folder of the project's."""
        if not host and not address.startswith("//"):
            return Path(url2pathname(address))
        for folder in self._folders:
            own = urlsplit(folder.as_uri())
            start = f"{unquote(own.path).rstrip('/')}/"
            if own.netloc.casefold() == host.casefold() and unquote(address).startswith(start):
                inside = Path(normpath(folder / unquote(address).removeprefix(start)))
                if inside.is_relative_to(folder):
                    return inside
        return None

    def _refuse(self, url: str, reason: str) -> NoReturn:
        self._report(url, f"A template or style sheet asks for {url} in print. {reason}")
        raise PermissionError(url)


def _in_grey(data: bytes, wanted: bool) -> bytes:
    """An 8-bit grey PNG, if one is wanted or this has the 16-bit greys that WeasyPrint spoils."""
    try:
        opened, out = Image.open(BytesIO(data)), BytesIO()
    except UnidentifiedImageError:
        return b""  # WeasyPrint names the file
    if wanted or opened.mode == "I;16":
        picture = ImageOps.exif_transpose(opened)
        if picture.mode == "I;16":
            picture = picture.point(lambda shade: shade / 257)
        picture.convert("LA" if picture.has_transparency_data else "L").save(out, "PNG")
    return out.getvalue()
