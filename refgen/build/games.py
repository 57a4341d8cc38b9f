"""Makes what is out of date: each game's pages, then all the sheets, then each game's zip."""

from collections import Counter
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from refgen.audit.variants import as_published
from refgen.build.keys import file_key
from refgen.build.output import Output
from refgen.build.printing import batched, print_jobs, run_jobs, share_of
from refgen.build.request import BuildRequest, Staged, jobs_of
from refgen.checks import Checked
from refgen.checks.members import MemberChecker
from refgen.engine import Engine
from refgen.loader.family import Member
from refgen.loader.yaml_files import site_settings
from refgen.markup.templates import Templates
from refgen.model.rules import Table
from refgen.output import paths
from refgen.output.hashes import digest
from refgen.output.manifest import BuiltGame
from refgen.plan.fingerprints import fingerprints
from refgen.problems import Problems
from refgen.verify.downloads import sides_in
from refgen.verify.games import GameVerifier
from refgen.verify.sampling import has_sampling
from refgen.verify.styles.sources import SiteStyles
from refgen.web import site
from refgen.web.assets import Assets
from refgen.web.games import GamePages

_COMPRESSED = (".png", ".jpg", ".jpeg", ".woff2")


@dataclass
class _Game:
    """A game whose pages are staged, waiting for its sheets."""

    member: Member
    pages: GamePages
    assets: Assets
    key: str
    checked: Checked


@dataclass
class Stager:
    request: BuildRequest
    output: Output
    staged: Staged
    problems: Problems

    def __post_init__(self) -> None:
        self.templates = Templates(self.request.project)
        self._about_settings, self._checker = Problems(), MemberChecker()
        self.settings = site_settings(self.request.content, self._about_settings)
        self.problems.extend(self._about_settings)

    def _needs(self, assets: Assets) -> dict[str, str]:
        return {name: file_key(self.request.project / name) for name in assets.borrowed}

    def stage_games(self, keys: dict[Member, str], tools: str) -> None:
        games = {}
        for done, (member, key) in enumerate(keys.items()):
            doing = f"{member.id}: checking, rendering and verifying"
            self.request.progress(doing, done, len(keys))
            found, problems = Problems(), Problems()
            with found.gathering():
                checked = self._checker.check(member, found)
                found.raise_errors()
                engine = Engine(as_published(member))
                with problems.gathering():
                    own = "" if list(found) else key
                    pages, assets = self._stage_pages(engine, own, problems)
                    games[member.id] = _Game(member, pages, assets, key, checked)
            self.problems.extend([*found, *self._checker.told(member, problems)])
        if self.request.pdf and (self.request.draft or not self.problems.error_count):
            self._stage_print(games, tools)
        if not self.problems.error_count and not self.request.draft:
            for id, game in games.items():
                self._stage_summary(id, game)

    def stage_site(self, key: str) -> None:
        manifest = self.staged.manifest
        files = site.site_files(self.templates, self.settings, manifest.listings, manifest.files)
        assets = site.assets(self.templates, manifest.listings)
        key = "" if list(self._about_settings) else key
        self.staged.add("site", key, files | assets.files, needs=self._needs(assets))

    def _stage_pages(
        self, engine: Engine, key: str, problems: Problems
    ) -> tuple[GamePages, Assets]:
        id = engine.game.id
        pages = GamePages(engine, self.templates, self.settings, self.request.pdf, problems)
        files = pages.files()
        problems.raise_errors()
        assets = Assets(self.templates, [paths.look(engine.game)])
        styles = SiteStyles(assets.files.get, self.request.project / "templates")
        verifier = GameVerifier(engine, problems, self.request.out, styles)
        for path, data in files.items():
            if path.endswith(".html"):
                verifier.page(path, data)
        self.staged.cards_at_fault |= verifier.cards_at_fault
        self.staged.add(f"{id}/pages", "" if list(problems) else key, files, verifier.counts)
        listing = site.listing(engine.game, self.request.pdf)
        built = BuiltGame(fingerprints(engine.game).game, self.request.pdf, listing, stable=True)
        self.staged.manifest.games[id] = built
        return pages, assets

    def _stage_print(self, games: dict[str, _Game], tools: str) -> None:
        request, due, tools = self.request, [], digest(tools, self.settings)
        engines = {id: (game.member, game.pages.engine) for id, game in games.items()}
        every = (game.pages for game in games.values())
        for job in (job for pages in every for job in print_jobs(pages.game, tools, pages.cards)):
            if done := self.output.reusable(job.name, job.key):
                self.staged.manifest.jobs[job.name] = done
            elif job.sheet or not request.draft:
                due.append(replace(job, draft=request.draft, shown=bool(request.show)))
        batches = dict(batched(due))
        results = run_jobs(
            [*batches], engines, self.templates, self.settings, request.out, request.jobs
        )
        with closing(results):
            for count, (job, parts) in enumerate(batches.items()):
                request.progress(job.doing, count, len(batches))
                files, counts, needs, problems, failed = next(results)
                if failed:
                    self.staged.failed.append(failed)
                    if request.show:
                        request.show(failed)
                for part in parts:
                    key = "" if problems else part.key
                    self.staged.add(part.name, key, share_of(part, files), counts, needs)
                self.problems.extend(self._checker.told(games[job.game].member, problems))

    def _checked_page(self, game: _Game, counts: Mapping[str, Mapping[str, int]]) -> bytes:
        model, tried = game.pages.game, game.checked.tried
        page = game.pages.checked_page(counts, tried)
        if has_sampling(page):
            computed = (name for name in tried if not isinstance(model.rules[name].body, Table))
            record = {name: [tried[name].cases, tried[name].played] for name in computed}
            self.staged.manifest.games[model.id].tried = record
            verifier = GameVerifier(game.pages.engine, self.problems, self.request.out)
            verifier.sampling(record, page)
        return page

    def _stage_summary(self, id: str, game: _Game) -> None:
        """The page of checks and the zip, which hold the results of all the other jobs."""
        jobs, sheets = jobs_of(self.staged.manifest, id), Counter[str]()
        for name, job in jobs.items():
            sheets.update({} if name == f"{id}/pages" else job.counts)
        counts = {
            "rules": game.checked.counts,
            "pages": jobs[f"{id}/pages"].counts,
            "sheets": sheets,
        }
        files = {paths.about_page(id, "checked"): self._checked_page(game, counts)}

        own = [path for job in jobs.values() for path in job.files]
        kept = {path: self.staged.files.get(path) or self.output.read(path) or b"" for path in own}
        kept |= files | game.assets.files
        sides = {path: sides_in(data) for path, data in kept.items() if path.endswith(".pdf")}
        if sides:
            page = game.pages.game_page(sides=sides)
            GameVerifier(game.pages.engine, self.problems, self.request.out).downloads(page, sides)
            self.staged.amend(f"{id}/pages", paths.game_page(id), page)
        kept[paths.game_page(id)] = game.pages.game_page(offer_zip=False, sides=sides)
        kept |= {p: site.standing_alone(kept[p]) for p in kept if p.endswith(".html")}
        listings = {id: self.staged.manifest.games[id].listing}
        kept[paths.HOME] = site.home_page(self.templates, self.settings, listings)
        files[paths.game_zip(id)] = _zipped(kept)
        self.staged.add(f"{id}/summary", game.key, files, needs=self._needs(game.assets))


def _zipped(files: dict[str, bytes]) -> bytes:
    """The same bytes for the same files, on any day and system."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for path in sorted(files):
            entry = ZipInfo(path)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            method = ZIP_STORED if path.endswith(_COMPRESSED) else ZIP_DEFLATED
            archive.writestr(entry, files[path], method, compresslevel=3)
    return buffer.getvalue()
