"""The record that a build leaves in its output folder: what it wrote, and from what."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from refgen.output import paths
from refgen.problems import Fault, whole_file

FORMAT = 1
# The only job in the manifest of a draft.
DRAFT_JOB = "draft"


@dataclass
class BuiltGame:
    fingerprint: str
    # Whether its PDFs and pictures were built.
    pdf: bool
    # What the home page says of it.
    listing: dict[str, str]
    # False in a build by the first release, whose fingerprints were made in another way.
    stable: bool = False
    # For each rule but the tables: the cases tried with every roll, and those with only some.
    # None if the project's own template for the page of checks does not tell them.
    tried: dict[str, list[int]] | None = None

    def __post_init__(self) -> None:
        if self.tried is not None:
            self.tried = {rule: [int(a), int(b)] for rule, (a, b) in self.tried.items()}


@dataclass
class Job:
    """One piece of work. It is done again only when its key or one of its files changes."""

    # Empty when the work gave warnings, so that it is done again and gives them again.
    key: str
    # Each output path, with the file's hash.
    files: dict[str, str]
    counts: dict[str, int] = field(default_factory=dict)
    # Files that only doing the work showed it to need, by their paths in the project.
    needs: dict[str, str] = field(default_factory=dict)


@dataclass
class Manifest:
    games: dict[str, BuiltGame] = field(default_factory=dict)
    jobs: dict[str, Job] = field(default_factory=dict)
    # True when `--game` has left some games of the content unbuilt.
    only_some: bool = False
    # Listed only while a build is moving files in, so that a killed one leaves no orphans.
    unsettled: list[str] = field(default_factory=list)
    # A hash of the code that made the last build.
    refgen: str = ""
    # By the key of a folder's files, that of each game in it, so that it need not be parsed again.
    folders: dict[str, dict[str, str]] = field(default_factory=dict)

    @property
    def files(self) -> dict[str, str]:
        return {path: hash for job in self.jobs.values() for path, hash in job.files.items()}

    @property
    def listings(self) -> dict[str, dict[str, str]]:
        return {id: game.listing for id, game in self.games.items()}

    def encoded(self) -> bytes:
        data = {"format": FORMAT, **vars(self)}
        text = json.dumps(data, indent=1, sort_keys=True, ensure_ascii=False, default=vars)
        return text.encode() + b"\n"


def on_the_home_page(listings: Mapping[str, Mapping[str, str]], language: str) -> list[str]:
    """One game for each folder: the game itself, in the site's language if it has that."""

    def distance(id: str) -> tuple[bool, bool, int, str]:
        own = listings[id]
        is_foreign = own["language"].lower() != language.lower()
        return bool(own.get("variant")), is_foreign, len(id), id

    nearest_last = sorted(listings, key=distance, reverse=True)
    return sorted({listings[id].get("of", id): id for id in nearest_last}.values())


def read_manifest(out: Path) -> Manifest | None:
    """None when nothing has been built there."""
    path = out / paths.MANIFEST
    if not path.is_file():
        return None
    try:
        data = json.loads(path.read_bytes())
        manifest = Manifest(
            {id: BuiltGame(**game) for id, game in data["games"].items()},
            {name: Job(**job) for name, job in data["jobs"].items()},
            bool(data["only_some"]),
            list(data["unsettled"]),
            str(data.get("refgen", "")),
            {key: dict(games) for key, games in data.get("folders", {}).items()},
        )
        needed = {path: hash for job in manifest.jobs.values() for path, hash in job.needs.items()}
        if all(map(_stays_inside, (*manifest.files, *manifest.unsettled, *needed))):
            return manifest
    except (ValueError, KeyError, TypeError, AttributeError):
        pass
    message = "This record of the last build is damaged. Build into an empty folder."
    raise Fault(whole_file(path), "manifest", message)


def _stays_inside(name: str) -> bool:
    """On any system: it has no root and no step up."""
    steps = re.split(r"[/\\]", re.sub("^[A-Za-z]:", "", name))
    return bool(steps[0]) and ".." not in steps
