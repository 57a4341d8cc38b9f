"""What the server shows: the newest pages that could be rendered, and the newest problems."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path
from threading import Condition, Lock

from refgen.audit.variants import as_published
from refgen.build.faults import FailedSheet
from refgen.build.keys import site_key, source_key, tools_key
from refgen.engine import Engine
from refgen.loader.family import Family, Member
from refgen.loader.project import game_folders, root_of
from refgen.loader.yaml_files import KnownFiles, site_settings
from refgen.markup.templates import Templates
from refgen.model.game import SiteSettings
from refgen.output.hashes import digest
from refgen.problems import Problem, Problems, RuleError, place_of, whole_file
from refgen.web import site
from refgen.web.games import GamePages, Html

_SITE = ""


@dataclass
class _Shown:
    key: str = ""
    files: dict[str, bytes] = field(default_factory=dict)
    listing: dict[str, str] = field(default_factory=dict)
    cards: dict[str, Html] = field(default_factory=dict)
    sources: KnownFiles = field(default_factory=dict)
    # The folder's variants and translations. Each is rendered when it is first asked for.
    waiting: dict[str, Member] = field(default_factory=dict)
    kin: dict[str, dict[str, bytes]] = field(default_factory=dict)


class Preview:
    def __init__(self, content: Path, project: Path, pdf: bool) -> None:
        self.content, self.project, self.pdf = content, project, pdf
        self.version = 0
        # The sheets that failed in each game's last build.
        self.failed: dict[str, list[FailedSheet]] = {}
        self._changed, self._rendering = Condition(), Lock()
        self._games: dict[str, _Shown] = {}
        self._site_files: dict[str, bytes] = {}
        self._problems: dict[str, list[Problem]] = {}
        self._tools, self._templates, self._settings = "", Templates(project), SiteSettings()

    def file(self, path: str) -> bytes | None:
        id = path.partition("/")[0]
        shown = self._games.get(root := self.root_of(id), _Shown())
        if id in shown.waiting:
            with self._rendering:
                if member := shown.waiting.get(id):
                    problems = Problems()
                    self._guarded(problems, partial(self._render_kin, member, shown, problems))
                    del shown.waiting[id]
                    self.report(root, [*self._problems.get(root, []), *problems])
        return shown.kin.get(id, shown.files).get(path, self._site_files.get(path))

    def root_of(self, id: str) -> str:
        return root_of(id, [*self._games])

    def problems(self) -> list[Problem]:
        with self._changed:
            return list(dict.fromkeys(p for found in self._problems.values() for p in found))

    def failed_sheets(self) -> list[FailedSheet]:
        """An edit takes a game's problems away until it is built again, and so its sheets too."""
        problems, sheets = set(self.problems()), chain(*self.failed.values())
        return [sheet for sheet in sheets if problems.issuperset(sheet.problems)]

    def side(self, path: str) -> bytes | None:
        """The picture of a side of a sheet that failed."""
        sheets = self.failed_sheets()
        return {s.path_of(page): png for s in sheets for page, png in s.sides.items()}.get(path)

    def wait(self, seen: int, seconds: float) -> int:
        """The version, once it is not `seen` or the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: self.version != seen, seconds)
            return self.version

    def report(self, game: str, problems: Iterable[Problem], always: bool = False) -> None:
        """Pages reload when the problems differ, or `always`."""
        with self._changed:
            earlier, self._problems[game] = self._problems.get(game, []), list(problems)
            if always or earlier != self._problems[game]:
                self.version += 1
                self._changed.notify_all()

    def refresh(self, touched: Iterable[Path], starting: Callable[[], None]) -> list[str]:
        """Render what has changed, and name the games that are now ready for a real build.

        `starting` is called before any game is rendered.
        """
        problems, ready = Problems(), []
        folders = game_folders(self.content, problems)
        own = [folder.resolve() for folder in folders.values()]
        if not self._tools or any(not any(map(path.is_relative_to, own)) for path in touched):
            self._guarded(problems, lambda: self._read_tools(problems))
        gone = self._games.keys() - folders.keys()
        for id in gone:
            del self._games[id]
            self.report(id, [])
        changed = bool(gone)
        for id, folder in folders.items():
            shown, key = self._games.setdefault(id, _Shown()), source_key(folder)
            if shown.key != key:
                starting()
                shown.key, found, changed = key, Problems(), True
                with self._rendering:
                    self._guarded(found, partial(self._render, folder, shown, found))
                with self._changed:
                    self._problems[id] = list(found)
                ready += [] if found.error_count else [id]
        if gone and not ready:
            # Building any other game takes the lost one out of the output folder.
            ready = sorted(self._games, key=lambda id: bool(self._problems.get(id)))[:1]
        self._guarded(problems, self._render_site)
        self.report(_SITE, problems, always=changed)
        return ready

    def _guarded(self, problems: Problems, work: Callable[[], None]) -> None:
        try:
            with problems.gathering():
                work()
        except RuleError as error:
            problems.error(place_of(error, whole_file(self.content)), "rule", str(error))

    def _read_tools(self, problems: Problems) -> None:
        settings = site_settings(self.content, problems)
        if (tools := digest(tools_key(self.project), site_key(self.content))) != self._tools:
            self._tools, self._templates, self._settings = tools, Templates(self.project), settings
            for shown in self._games.values():
                shown.key, shown.cards = "", {}

    def _render(self, folder: Path, shown: _Shown, problems: Problems) -> None:
        first, *others = Family(folder, shown.sources).members
        engine = Engine(as_published(first))
        pages = GamePages(engine, self._templates, self._settings, self.pdf, problems, shown.cards)
        files = pages.files()
        problems.extend(engine.game.warnings)
        problems.raise_errors()
        shown.files, shown.listing = files, site.listing(engine.game, self.pdf)
        shown.waiting = {member.id: member for member in others}
        shown.kin = {id: files for id, files in shown.kin.items() if id in shown.waiting}

    def _render_kin(self, member: Member, shown: _Shown, problems: Problems) -> None:
        engine, found = Engine(as_published(member)), Problems()
        files = GamePages(engine, self._templates, self._settings, self.pdf, found).files()
        problems.extend(map(member.told, found))
        problems.raise_errors()
        shown.kin[member.id] = files

    def _render_site(self) -> None:
        listings = {id: shown.listing for id, shown in self._games.items() if shown.listing}
        files = site.site_files(self._templates, self._settings, listings, ())
        self._site_files = files | site.assets(self._templates, listings).files
