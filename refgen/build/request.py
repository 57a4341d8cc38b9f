"""What a build is asked to do, and what it has made so far."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from refgen.build.faults import FailedSheet
from refgen.frozen import frozen
from refgen.loader.project import project_of, root_of
from refgen.output.hashes import file_hash
from refgen.output.manifest import Job, Manifest


@frozen
class BuildRequest:
    content: Path
    out: Path
    # The folder of every game of the content, by id.
    folders: Mapping[str, Path]
    # If any are named, only these are built, and the others' output is left as it is.
    only: Collection[str] = ()
    pdf: bool = True
    jobs: int = 1
    # Is told what is being done, and how far along that is.
    progress: Callable[..., None] = lambda *_: None
    # Asked only when there is something to print, since finding Pango takes half a second.
    can_print: Callable[[], bool] = lambda: True
    # If true, `out` gets all that can be made, marked as a draft, whatever is wrong with it.
    draft: bool = False
    # Is shown each sheet that fails. Drawing it takes time, which is spared if nobody looks.
    show: Callable[[FailedSheet], None] | None = None

    @property
    def project(self) -> Path:
        return project_of(self.content)

    def wants(self, id: str) -> bool:
        """A game's own id takes all its variants and translations."""
        return not self.only or id in self.only or root_of(id, self.folders) in self.only


@dataclass
class Staged:
    """The new output. A job that was reused has its files on disk, not here."""

    manifest: Manifest = field(default_factory=Manifest)
    files: dict[str, bytes] = field(default_factory=dict)
    failed: list[FailedSheet] = field(default_factory=list)
    # For each page, the places among its articles of those that failed.
    cards_at_fault: dict[str, list[int]] = field(default_factory=dict)

    def add(
        self,
        name: str,
        key: str,
        files: Mapping[str, bytes],
        counts: Mapping[str, int] = {},
        needs: Mapping[str, str] = {},
    ) -> None:
        hashes = {path: file_hash(data) for path, data in files.items()}
        self.manifest.jobs[name] = Job(key, hashes, dict(counts), dict(needs))
        self.files.update(files)

    def amend(self, name: str, path: str, data: bytes) -> None:
        """Replaces a file of a job that has been added."""
        self.manifest.jobs[name].files[path] = file_hash(data)
        self.files[path] = data


def jobs_of(manifest: Manifest, game: str) -> dict[str, Job]:
    return {name: job for name, job in manifest.jobs.items() if name.startswith(f"{game}/")}
