"""One build of a whole project: finds what is out of date, has it made, and writes it."""

from __future__ import annotations

import json
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

from refgen.build.keys import code_key, site_key, source_key, tools_key
from refgen.build.output import Output, locked, refuse_overlap
from refgen.build.request import BuildRequest, Staged, jobs_of
from refgen.output.hashes import digest
from refgen.output.manifest import Manifest
from refgen.problems import Problems

if TYPE_CHECKING:
    from refgen.build.games import Stager


@dataclass(frozen=True)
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
    due = _due(request, output, shared)
    if due and request.pdf and not request.can_print():
        request = replace(request, pdf=False)
        due = _due(request, output, shared)

    @cache
    def stager() -> Stager:
        # Loading the renderers and the verifier is most of a build that has nothing to do.
        from refgen.build.games import Stager

        return Stager(request, output, staged, problems)

    for id in output.before.games.keys() & (request.folders.keys() - due.keys()):
        manifest.games[id] = output.before.games[id]
        manifest.jobs |= jobs_of(output.before, id)
    if due:
        stager().stage_games(due, tools)
    if request.draft:
        from refgen.build.draft import as_draft

        stager().stage_site("")
        draft = as_draft(staged, problems)
        return Built(draft.manifest, output.write(draft.manifest, draft.files))
    if problems.error_count:
        return None
    manifest.refgen = code_key()
    manifest.only_some = manifest.games.keys() != request.folders.keys()
    key = digest(shared, sorted(manifest.files), json.dumps(manifest.listings, sort_keys=True))
    if job := output.reusable("site", key):
        manifest.jobs["site"] = job
    else:
        stager().stage_site(key)
    return Built(manifest, output.write(manifest, staged.files))


def _due(request: BuildRequest, output: Output, shared: str) -> dict[str, str]:
    """The key of each game that has to be built."""
    wanted = request.only or request.folders
    keys = {id: digest(shared, source_key(request.folders[id]), request.pdf) for id in wanted}
    return {id: key for id, key in keys.items() if not _is_current(output, id, key)}


def _is_current(output: Output, id: str, key: str) -> bool:
    jobs = jobs_of(output.before, id)
    if f"{id}/pages" not in jobs or jobs[f"{id}/pages"].key != key:
        return False
    return all(job.key and output.reusable(name, job.key) for name, job in jobs.items())
