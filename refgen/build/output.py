"""The output folder. Only files that a build wrote are ever replaced or removed."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from refgen.build.keys import file_key
from refgen.build.swapping import SCRATCH, swap
from refgen.output import paths
from refgen.output.hashes import digest, file_hash
from refgen.output.manifest import Job, Manifest, read_manifest
from refgen.problems import Fault, Problems, whole_file


def refuse_overlap(out: Path, sources: Iterable[Path]) -> None:
    for source in sources:
        own, other = out.resolve(), source.resolve()
        if other.is_relative_to(own) or own.is_relative_to(other):
            how = "holds" if other.is_relative_to(own) else "lies among"
            message = f"The output folder {how} the sources in {source}. Choose another with --out."
            raise Fault(whole_file(out), "output", message)
    if out.exists() and not out.is_dir():
        raise Fault(whole_file(out), "output", "This is a file. --out names a folder.")


@contextmanager
def locked(out: Path, waiting: Callable[[], None]) -> Iterator[None]:
    """One build at a time. The lock lies elsewhere, so that it is never published."""
    lock = FileLock(Path(tempfile.gettempdir(), f"refgen-{digest(str(out.resolve()))[:16]}.lock"))
    try:
        lock.acquire(timeout=0)
    except Timeout:
        waiting()
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


class Output:
    def __init__(self, folder: Path, project: Path) -> None:
        self.folder, self._project = folder, project
        try:
            self.before = read_manifest(folder) or Manifest()
        except Fault:
            # Files that are already right are taken over; `write` refuses to replace the rest.
            self.before = Manifest()

    def read(self, path: str) -> bytes | None:
        # Every file is read in a build with nothing to do, where pathlib would double the cost.
        if not os.path.isfile(name := os.path.join(self.folder, path)):
            return None
        with open(name, "rb", buffering=0) as file:
            return file.read()

    def reusable(self, name: str, key: str) -> Job | None:
        """The last build's job, if it had this key and its files are as it left them."""
        job = self.before.jobs.get(name)
        if not job or job.key != key:
            return None
        sound = all(file_key(self._project / path) == hash for path, hash in job.needs.items())
        return job if sound and all(self._holds(*entry) for entry in job.files.items()) else None

    def _holds(self, path: str, hash: str) -> bool:
        data = self.read(path)
        return data is not None and file_hash(data) == hash

    def write(self, manifest: Manifest, files: Mapping[str, bytes]) -> int:
        """Bring the folder in line with `manifest`, and say how many files that changed.

        Each file is listed before it is moved in, so a build may be killed at any moment.
        """
        ours = {*self.before.files, *self.before.unsettled}
        changed = {path: data for path, data in files.items() if self.read(path) != data}
        self._refuse_foreign(changed, ours)
        stale = sorted(path for path in ours - manifest.files.keys() if self._inside(path))
        shutil.rmtree(self.folder / SCRATCH, ignore_errors=True)
        if not (changed or stale) and self.read(paths.MANIFEST) == manifest.encoded():
            return 0
        record = replace(self.before, unsettled=sorted({*self.before.unsettled, *changed}))
        changes: list[tuple[str, bytes | None]] = [(paths.MANIFEST, record.encoded())]
        # Stale files go first: where letter case is ignored, one may be a new file's twin.
        changes += [*dict.fromkeys(stale).items(), *changed.items()]
        swap(self.folder, [*changes, (paths.MANIFEST, manifest.encoded())])
        return len(changed) + len(stale)

    def _inside(self, path: str) -> bool:
        return (self.folder / path).parent.resolve().is_relative_to(self.folder.resolve())

    def _refuse_foreign(self, changed: Iterable[str], ours: set[str]) -> None:
        problems, folded = Problems(), {path.casefold() for path in ours}
        folders: set[Path] = set()
        for path in changed:
            file = self.folder / path
            if os.path.lexists(file) and (path.casefold() not in folded or file.is_dir()):
                message = "refgen did not write this, and will not replace it. Move it away."
                problems.error(whole_file(file), "output", message)
            folders.update(Path(path).parents[:-1])
        for folder in folders:
            own = self.folder / folder
            if os.path.lexists(own) and not (own.is_dir() and self._inside(f"{folder}/any")):
                message = "refgen needs a folder of its own here. Move this file or link away."
                problems.error(whole_file(own), "output", message)
        problems.raise_errors()
