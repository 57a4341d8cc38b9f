"""Writing files, so that whatever goes wrong names the file that the author knows."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def writing(file: Path) -> Iterator[None]:
    """By itself a full disk names no file, and a scratch copy would name the wrong one."""
    try:
        yield
    except OSError as error:
        error.filename, error.filename2 = str(file), None
        raise


def save(file: Path, data: bytes, replace: bool = True) -> None:
    """Makes its folder too. Without `replace`, raises FileExistsError if it is there."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with writing(file), file.open("wb" if replace else "xb") as opened:
        opened.write(data)
