"""One build of a whole project."""

from __future__ import annotations

import json
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from refgen.build.keys import source_key, tools_key
from refgen.build.output import Output, locked, refuse_overlap
from refgen.build.plan import Plan, Staged, jobs_of
from refgen.checks import check_game
from refgen.engine import Engine
from refgen.markup.templates import Templates
from refgen.model import paths
from refgen.model.fingerprints import digest, fingerprints
from refgen.model.load import load_game
from refgen.model.manifest import BuiltGame, Manifest
from refgen.model.project import site_settings
from refgen.problems import ContentError, Problems
from refgen.verify.games import GameVerifier
from refgen.web import site
from refgen.web.archive import zipped
from refgen.web.games import GamePages


@dataclass(frozen=True)
class Built:
    manifest: Manifest
    changed_files: int


def build(plan: Plan, problems: Problems) -> Built | None:
    """None when `problems` has gained an error; the output is then as it was."""
    refuse_overlap(plan.out, [plan.content, plan.project / "templates", *plan.folders.values()])
    with locked(plan.out, lambda: plan.progress("Waiting for another build of this folder")):
        return _Build(plan, problems).run()


@dataclass
class _Game:
    """A game whose pages are staged, waiting for its sheets."""

    pages: GamePages
    key: str
    rule_counts: Counter[str]


class _Build:
    def __init__(self, plan: Plan, problems: Problems) -> None:
        self.plan, self.problems = plan, problems
        self.output, self.staged = Output(plan.out), Staged()
        self.settings = site_settings(plan.content, problems)
        self.templates = Templates(plan.project)
        self.tools = tools_key(self.templates, self.settings)

    def run(self) -> Built | None:
        plan, manifest, games = self.plan, self.staged.manifest, {}
        wanted = list(plan.only or plan.folders)
        for id in self.output.before.games.keys() & plan.folders.keys() - set(wanted):
            self._keep(id)
        for done, id in enumerate(wanted):
            key = digest(self.tools, source_key(plan.folders[id]), plan.pdf)
            if self._is_current(id, key):
                self._keep(id)
                continue
            plan.progress(f"{id}: checking, rendering and verifying", done, len(wanted))
            if game := self._stage_pages(id, key):
                games[id] = game
        if plan.pdf and not self.problems.error_count:
            self._stage_print(games)
        if self.problems.error_count:
            return None
        for id, game in games.items():
            self._stage_summary(id, game)
        manifest.only_some = manifest.games.keys() != plan.folders.keys()
        listings = {id: game.listing for id, game in manifest.games.items()}
        key = digest(self.tools, sorted(manifest.files), json.dumps(listings, sort_keys=True))
        if job := self.output.reusable("site", key):
            manifest.jobs["site"] = job
        else:
            files = site.site_files(self.templates, self.settings, listings, manifest.files)
            self.staged.add("site", key, files)
        return Built(manifest, self.output.write(manifest, self.staged.files))

    def _is_current(self, id: str, key: str) -> bool:
        jobs, pages = jobs_of(self.output.before, id), self.output.before.jobs.get(f"{id}/pages")
        if pages is None or pages.key != key:
            return False
        return all(job.key and self.output.reusable(name, job.key) for name, job in jobs.items())

    def _keep(self, id: str) -> None:
        self.staged.manifest.games[id] = self.output.before.games[id]
        self.staged.manifest.jobs |= jobs_of(self.output.before, id)

    def _stage_pages(self, id: str, key: str) -> _Game | None:
        problems, staged = Problems(), None
        try:
            with problems:
                staged = self._checked_pages(id, key, problems)
        except ContentError as error:
            problems.extend(error.problems)
        self.problems.extend(problems)
        return staged

    def _checked_pages(self, id: str, key: str, problems: Problems) -> _Game:
        engine = Engine(load_game(self.plan.folders[id]))
        rule_counts = check_game(engine, problems)
        problems.raise_errors()
        pages = GamePages(engine, self.templates, self.settings, self.plan.pdf, problems)
        files = pages.files()
        problems.raise_errors()
        verifier = GameVerifier(engine, problems, self.plan.out)
        for path, data in files.items():
            if path.endswith(".html"):
                verifier.page(path, data)
        self.staged.add(f"{id}/pages", "" if list(problems) else key, files, verifier.counts)
        listing = site.listing(engine.game, self.plan.pdf)
        built = BuiltGame(fingerprints(engine.game).game, self.plan.pdf, listing)
        self.staged.manifest.games[id] = built
        return _Game(pages, key, rule_counts)

    def _stage_print(self, games: dict[str, _Game]) -> None:
        from refgen.build.printing import print_jobs, run_jobs

        engines, due = {id: game.pages.engine for id, game in games.items()}, []
        for job in (j for engine in engines.values() for j in print_jobs(engine.game, self.tools)):
            if done := self.output.reusable(job.name, job.key):
                self.staged.manifest.jobs[job.name] = done
            else:
                due.append(job)
        plan = self.plan
        results = run_jobs(due, engines, self.templates, self.settings, plan.out, plan.jobs)
        for count, job in enumerate(due):
            plan.progress(job.doing, count, len(due))
            files, counts, problems = next(results)
            self.staged.add(job.name, "" if problems else job.key, files, counts)
            self.problems.extend(problems)
        next(results, None)

    def _stage_summary(self, id: str, game: _Game) -> None:
        """The page of checks and the zip, which hold the results of all the other jobs."""
        jobs, sheets = self.staged.jobs_of(id), Counter[str]()
        for name, job in jobs.items():
            sheets.update({} if name == f"{id}/pages" else job.counts)
        counts = {"rules": game.rule_counts, "pages": jobs[f"{id}/pages"].counts, "sheets": sheets}
        files = {paths.about_page(id, "checked"): game.pages.checked_page(counts)}

        own = [path for job in jobs.values() for path in job.files]
        kept = {path: self.staged.files.get(path) or self.output.read(path) or b"" for path in own}
        kept |= files | self._assets | {paths.game_page(id): game.pages.game_page(offer_zip=False)}
        listings = {id: self.staged.manifest.games[id].listing}
        kept[paths.HOME] = site.home_page(self.templates, self.settings, listings)
        files[paths.game_zip(id)] = zipped(kept)
        self.staged.add(f"{id}/summary", game.key, files)

    @cached_property
    def _assets(self) -> dict[str, bytes]:
        return site.assets(self.templates)
