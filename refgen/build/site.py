"""One build of a whole project: finds what is out of date, has it made, and writes it."""

from __future__ import annotations

import json
from dataclasses import replace
from functools import cache, cached_property
from typing import TYPE_CHECKING

from refgen.build.keys import code_key, site_key, source_key, tools_key
from refgen.build.output import Output, locked, refuse_overlap
from refgen.build.request import BuildRequest, Staged, jobs_of
from refgen.frozen import frozen
from refgen.loader.project import root_of
from refgen.output.hashes import digest
from refgen.output.manifest import Manifest
from refgen.problems import Problems

if TYPE_CHECKING:
    from refgen.build.games import Stager
    from refgen.loader.family import Families


@frozen
class Built:
    manifest: Manifest
    changed_files: int


def build(request: BuildRequest, problems: Problems) -> Built | None:
    """None when `problems` has gained an error; the output is then as it was. A draft goes on."""
    sources = [request.content, request.project / "templates", *request.folders.values()]
    refuse_overlap(request.out, sources)
    with locked(request.out, lambda: request.progress("Waiting for another build of this folder")):
        return _build(request, Output(request.out, request.project), problems)


def _build(request: BuildRequest, output: Output, problems: Problems) -> Built | None:
    staged, tools = Staged(), tools_key(request.project)
    shared, manifest = digest(tools, site_key(request.content)), staged.manifest
    games = _Games(request, output.before, shared)
    due = games.due(request, output)
    if due and request.pdf and not request.can_print():
        request = replace(request, pdf=False)
        due = games.due(request, output)

    @cache
    def stager() -> Stager:
        # Loading the renderers and the verifier is most of a build that has nothing to do.
        from refgen.build.games import Stager

        return Stager(request, output, staged, problems)

    for id in filter(games.has, output.before.games.keys() - due.keys()):
        manifest.games[id] = output.before.games[id]
        manifest.jobs |= jobs_of(output.before, id)
    if due:
        roots = sorted({root_of(id, request.folders) for id in due})
        members = (member for root in roots for member in games.families[root].members)
        stager().stage_games({each: due[each.id] for each in members if each.id in due}, tools)
    if request.draft:
        from refgen.build.draft import as_draft

        stager().stage_site("")
        draft = as_draft(staged, problems)
        return Built(draft.manifest, output.write(draft.manifest, draft.files))
    if problems.error_count:
        return None
    manifest.refgen = code_key()
    manifest.only_some, manifest.folders = manifest.games.keys() != games.ids, games.folders
    key = digest(shared, sorted(manifest.files), json.dumps(manifest.listings, sort_keys=True))
    if job := output.reusable("site", key):
        manifest.jobs["site"] = job
    else:
        stager().stage_site(key)
    return Built(manifest, output.write(manifest, staged.files))


class _Games:
    """The games of the folders that are to be built, each with the key of its own sources."""

    def __init__(self, request: BuildRequest, before: Manifest, shared: str) -> None:
        self.request, self.shared = request, shared
        self.roots = {root_of(id, request.folders) for id in request.only or request.folders}
        self.folders: dict[str, dict[str, str]] = {}
        for root, folder in request.folders.items():
            if root in self.roots:
                key = digest(shared, root, source_key(folder))
                self.folders[key] = before.folders.get(key) or self._keys(root, key)
        self.keys = {id: key for own in self.folders.values() for id, key in own.items()}
        for key, own in before.folders.items():
            if own.keys() & (request.folders.keys() - self.roots):
                self.folders[key] = own

    @cached_property
    def families(self) -> Families:
        from refgen.loader.family import Families

        return Families(self.request.folders)

    def _keys(self, root: str, whole: str) -> dict[str, str]:
        from refgen.build.members import member_keys

        return member_keys(self.families[root], whole)

    def due(self, request: BuildRequest, output: Output) -> dict[str, str]:
        """The key of each game that has to be built."""
        wanted = filter(request.wants, self.keys)
        keys = {id: digest(self.shared, self.keys[id], request.pdf) for id in wanted}
        return {id: key for id, key in keys.items() if not _is_current(output, id, key)}

    def has(self, id: str) -> bool:
        """Of a folder that was not read, every game is taken to be still there."""
        root = root_of(id, self.request.folders)
        return id in self.keys if root in self.roots else bool(root)

    @property
    def ids(self) -> set[str]:
        return {*self.request.folders, *(id for own in self.folders.values() for id in own)}


def _is_current(output: Output, id: str, key: str) -> bool:
    jobs = jobs_of(output.before, id)
    if f"{id}/pages" not in jobs or jobs[f"{id}/pages"].key != key:
        return False
    return all(job.key and output.reusable(name, job.key) for name, job in jobs.items())
