"""Replaces and removes files as one change: if one cannot be done, those done are put back."""

import os
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from refgen.problems import Fault, whole_file
from refgen.source.saving import writing

SCRATCH = ".refgen-scratch"
# Seconds between tries. Windows' virus scanner and indexer each hold a new file for a moment.
_PAUSES = (0.05, 0.1, 0.25, 0.6, 1.0)


def swap(folder: Path, changes: Sequence[tuple[str, bytes | None]]) -> None:
    """Each path gets these bytes, or goes if they are None, in this order.

    All that needs room on the disk is done first, and each file is complete before it is moved in.
    """
    scratch, done = folder / SCRATCH, list[tuple[str, Path | None]]()
    scratch.mkdir(parents=True)
    try:
        staged = [
            _staged(folder / path, data, scratch, n) for n, (path, data) in enumerate(changes)
        ]
        for (path, _), (new, old) in zip(changes, staged, strict=True):
            _put(folder, path, new)
            done.append((path, old))
    except (OSError, Fault):
        for path, old in reversed(done):
            # What cannot be put back is listed as unsettled, and the next build mends it.
            _put(folder, path, old)
        raise
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _staged(
    file: Path, data: bytes | None, scratch: Path, number: int
) -> tuple[Path | None, Path | None]:
    """Copies of what is to come and of what is there."""
    new, old = scratch / f"{number}.new", scratch / f"{number}.old"
    with writing(file):
        if data is not None:
            new.write_bytes(data)
        if is_there := file.is_file():
            shutil.copy2(file, old)
    return None if data is None else new, old if is_there else None


def _put(folder: Path, path: str, source: Path | None) -> None:
    for pause in _PAUSES:
        with suppress(PermissionError):
            return _put_once(folder, path, source)
        time.sleep(pause)
    try:
        _put_once(folder, path, source)
    except PermissionError as error:
        message = (
            f"This file cannot be replaced ({error.strerror}), so the site was left as it was. "
            "If it is open in a viewer, close it and build again."
        )
        raise Fault(whole_file(folder / path), "output", message) from error


def _put_once(folder: Path, path: str, source: Path | None) -> None:
    file = folder / path
    with writing(file):
        if source:
            file.parent.mkdir(parents=True, exist_ok=True)
            os.replace(source, file)
            return
        if not file.is_dir():
            file.unlink(missing_ok=True)
    for parent in Path(path).parents[:-1]:
        with suppress(OSError):  # it still holds something
            (folder / parent).rmdir()
