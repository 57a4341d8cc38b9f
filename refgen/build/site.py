"""One build of a whole project: finds what is out of date, has it made, and writes it."""

from __future__ import annotations

import json
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

from refgen.build.keys import code_key, site_key, source_key, tools_key
from refgen.build.output import Output, locked, refuse_overlap
from refgen.build.plan import Plan, Staged, jobs_of
from refgen.output.hashes import digest
from refgen.output.manifest import Manifest
from refgen.problems import Problems

if TYPE_CHECKING:
    from refgen.build.games import Stager


@dataclass(frozen=True)
class Built:
    manifest: Manifest
    changed_files: int


def build(plan: Plan, problems: Problems) -> Built | None:
    """None when `problems` has gained an error; the output is then as it was."""
    refuse_overlap(plan.out, [plan.content, plan.project / "templates", *plan.folders.values()])
    with locked(plan.out, lambda: plan.progress("Waiting for another build of this folder")):
        return _build(plan, Output(plan.out, plan.project), problems)


def _build(plan: Plan, output: Output, problems: Problems) -> Built | None:
    staged, tools = Staged(), tools_key(plan.project)
    shared, manifest = digest(tools, site_key(plan.content)), staged.manifest
    due = _due(plan, output, shared)
    if due and plan.pdf and not plan.can_print():
        plan = replace(plan, pdf=False)
        due = _due(plan, output, shared)

    @cache
    def stager() -> Stager:
        # Loading the renderers and the verifier is most of a build that has nothing to do.
        from refgen.build.games import Stager

        return Stager(plan, output, staged, problems)

    for id in output.before.games.keys() & (plan.folders.keys() - due.keys()):
        manifest.games[id] = output.before.games[id]
        manifest.jobs |= jobs_of(output.before, id)
    if due:
        stager().stage_games(due, tools)
    if problems.error_count:
        return None
    manifest.refgen = code_key()
    manifest.only_some = manifest.games.keys() != plan.folders.keys()
    key = digest(shared, sorted(manifest.files), json.dumps(manifest.listings, sort_keys=True))
    if job := output.reusable("site", key):
        manifest.jobs["site"] = job
    else:
        stager().stage_site(key)
    return Built(manifest, output.write(manifest, staged.files))


def _due(plan: Plan, output: Output, shared: str) -> dict[str, str]:
    """The key of each game that has to be built."""
    wanted = plan.only or plan.folders
    keys = {id: digest(shared, source_key(plan.folders[id]), plan.pdf) for id in wanted}
    return {id: key for id, key in keys.items() if not _is_current(output, id, key)}


def _is_current(output: Output, id: str, key: str) -> bool:
    jobs = jobs_of(output.before, id)
    if f"{id}/pages" not in jobs or jobs[f"{id}/pages"].key != key:
        return False
    return all(job.key and output.reusable(name, job.key) for name, job in jobs.items())
