"""What the server shows: the newest pages that could be rendered, and the newest problems."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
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
from refgen.model.game import GameModel, SiteSettings
from refgen.output.hashes import digest
from refgen.problems import Problem, Problems, RuleError, place_of, whole_file
from refgen.web import site
from refgen.web.games import GamePages, KnownCards, Maker

_SITE = ""


@dataclass
class _Game:
    """A game, variant or translation. Only what is asked for is loaded and rendered."""

    member: Member
    is_loaded: bool = False
    problems: Problems = field(default_factory=Problems)
    # For each file that has not been asked for since the last load that had no error.
    makers: dict[str, Maker] = field(default_factory=dict)
    # The last good copy of each file that has been asked for.
    files: dict[str, bytes] = field(default_factory=dict)
    cards: KnownCards = field(default_factory=dict)

    def render(self, path: str) -> None:
        if make := self.makers.pop(path, None):
            data = make()
            if not (self.problems.error_count and path in self.files):
                self.files[path] = data


@dataclass
class _Folder:
    key: str = ""
    listing: dict[str, str] = field(default_factory=dict)
    sources: KnownFiles = field(default_factory=dict)
    games: dict[str, _Game] = field(default_factory=dict)


class Preview:
    def __init__(self, content: Path, project: Path, pdf: bool) -> None:
        self.content, self.project, self.pdf = content, project, pdf
        self.version = 0
        # The sheets that failed in each game's last build.
        self.failed: dict[str, list[FailedSheet]] = {}
        self._changed, self._rendering = Condition(), Lock()
        self._folders: dict[str, _Folder] = {}
        self._site_files: dict[str, bytes] = {}
        self._problems: dict[str, list[Problem]] = {}
        self._tools, self._templates, self._settings = "", Templates(project), SiteSettings()

    def file(self, path: str) -> bytes | None:
        if game := self._game(path.partition("/")[0]):
            with self._working_on(game):
                self._load(game)
                game.render(path)
            if path in game.files:
                return game.files[path]
        return self._site_files.get(path)

    def has_game(self, id: str) -> bool:
        return self._game(id) is not None

    def root_of(self, id: str) -> str:
        return root_of(id, [*self._folders])

    def _game(self, id: str) -> _Game | None:
        return self._folders.get(self.root_of(id), _Folder()).games.get(id)

    @contextmanager
    def _working_on(self, game: _Game) -> Iterator[None]:
        """Adds what goes wrong meanwhile to the problems of the game's folder."""
        with self._rendering:
            known, root = set(game.problems), self.root_of(game.member.id)
            with self._guarded(game.problems):
                yield
            if found := [game.member.told(each) for each in game.problems if each not in known]:
                self.report(root, dict.fromkeys([*self._problems.get(root, []), *found]))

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
        """Load what has changed, and name the games that are now ready for a real build.

        `starting` is called before any game is loaded.
        """
        problems, ready = Problems(), []
        folders = game_folders(self.content, problems)
        own = [folder.resolve() for folder in folders.values()]
        if not self._tools or any(not any(map(path.is_relative_to, own)) for path in touched):
            with self._guarded(problems):
                self._read_tools(problems)
        gone = self._folders.keys() - folders.keys()
        for id in gone:
            del self._folders[id]
            self.report(id, [])
        changed = bool(gone)
        for id, path in folders.items():
            folder, key = self._folders.setdefault(id, _Folder()), source_key(path)
            if folder.key != key:
                starting()
                folder.key, found, changed = key, Problems(), True
                with self._rendering:
                    with self._guarded(found):
                        found.extend(self._read_folder(path, folder).warnings)
                    with self._changed:
                        self._problems[id] = list(found)
                ready += [] if found.error_count else [id]
        if gone and not ready:
            # Building any other game takes the lost one out of the output folder.
            ready = sorted(self._folders, key=lambda id: bool(self._problems.get(id)))[:1]
        with self._guarded(problems):
            self._render_site()
        self.report(_SITE, problems, always=changed)
        return ready

    @contextmanager
    def _guarded(self, problems: Problems) -> Iterator[None]:
        try:
            with problems.gathering():
                yield
        except RuleError as error:
            problems.error(place_of(error, whole_file(self.content)), "rule", str(error))

    def _read_tools(self, problems: Problems) -> None:
        settings = site_settings(self.content, problems)
        if (tools := digest(tools_key(self.project), site_key(self.content))) != self._tools:
            self._tools, self._templates, self._settings = tools, Templates(self.project), settings
            for folder in self._folders.values():
                folder.key = ""
                for game in folder.games.values():
                    game.cards = {}

    def _read_folder(self, path: Path, folder: _Folder) -> GameModel:
        """If the game as it is written has an error, the folder's games stay as they were."""
        members = Family(path, folder.sources).members
        model, before = as_published(members[0]), folder.games
        folder.listing = site.listing(model, self.pdf)
        folder.games = {each.id: before.get(each.id) or _Game(each) for each in members}
        for member in members:
            game = folder.games[member.id]
            game.member, game.is_loaded, game.problems = member, False, Problems()
        return model

    def _load(self, game: _Game) -> None:
        if not game.is_loaded:
            game.is_loaded = True
            engine, tools = Engine(as_published(game.member)), (self._templates, self._settings)
            game.makers = GamePages(engine, *tools, self.pdf, game.problems, game.cards).makers()
            game.files = {path: data for path, data in game.files.items() if path in game.makers}

    def _render_site(self) -> None:
        listings = {id: folder.listing for id, folder in self._folders.items() if folder.listing}
        files = site.site_files(self._templates, self._settings, listings, ())
        self._site_files = files | site.assets(self._templates, listings).files
