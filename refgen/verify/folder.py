"""Verifies an output folder against the content. Files that no build wrote are left alone."""

from collections import Counter
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from refgen.audit.variants import as_published
from refgen.engine import Engine
from refgen.loader.family import Families
from refgen.loader.project import game_folders, project_of
from refgen.loader.yaml_files import site_settings
from refgen.model.game import GameModel
from refgen.output import paths
from refgen.output.hashes import file_hash
from refgen.output.manifest import DRAFT_JOB, BuiltGame, Manifest, on_the_home_page, read_manifest
from refgen.plan.fingerprints import fingerprints
from refgen.problems import Fault, Problems, whole_file
from refgen.source.drawings import read_picture
from refgen.verify.cards import mentions
from refgen.verify.downloads import sides_in
from refgen.verify.games import GameVerifier
from refgen.verify.read.html import visible_text
from refgen.verify.styles.sources import SiteStyles


def verify_folder(content: Path, out: Path, problems: Problems) -> Counter[str]:
    """Check every game that was built into `out`, and count the games, pages and PDFs."""
    folders = game_folders(content, problems)
    problems.raise_errors()
    manifest = read_manifest(out)
    if manifest and DRAFT_JOB in manifest.jobs:
        message = "This is a draft, which is not proved. Run 'refgen build' without --draft."
        raise Fault(whole_file(out / paths.MANIFEST), "stale", message)
    if manifest is None or not manifest.games:
        message = "Nothing has been built here. Run 'refgen build', or name the folder with --out."
        raise Fault(whole_file(out / paths.MANIFEST), "missing", message)
    folder = _Folder(out, manifest, problems, content)
    families = Families(folders)
    for id, built in manifest.games.items():
        with problems.gathering():
            if members := families.named(id):
                folder.check_game(as_published(members[0]), built)
            else:
                message = f"The game '{id}' is no longer in the content. Build again."
                problems.error(whole_file(out / paths.game_page(id)), "stale", message)
    due = () if manifest.only_some else (m.id for root in folders for m in families[root].members)
    for id in set(due) - manifest.games.keys():
        message = f"The game '{id}' is in the content, but has not been built. Build again."
        problems.error(whole_file(out / paths.game_page(id)), "missing", message)
    folder.check_the_rest()
    return folder.counts


class _Folder:
    def __init__(self, out: Path, manifest: Manifest, problems: Problems, content: Path) -> None:
        self.out, self.manifest, self.problems = out, manifest, problems
        self.files = manifest.files
        self.styles = SiteStyles(self._built, project_of(content) / "templates")
        # What is wrong with the settings is for `check` and `build` to say.
        settings = site_settings(content, Problems())
        self.url, self.at_home = (
            settings.url,
            on_the_home_page(manifest.listings, settings.language),
        )
        self.counts: Counter[str] = Counter()
        self.titles: list[str] = []

    def _error(self, path: str, code: str, message: str) -> None:
        self.problems.error(whole_file(self.out / path), code, message)

    def _built(self, path: str) -> bytes | None:
        file = self.out / path
        return file.read_bytes() if path in self.files and file.is_file() else None

    def _read(self, path: str) -> bytes | None:
        if (self.out / path).is_file():
            return (self.out / path).read_bytes()
        self._error(path, "missing", "This file of the build is missing. Build again.")
        return None

    def check_game(self, game: GameModel, built: BuiltGame) -> None:
        if not built.stable:
            message = "An earlier refgen built this, with other fingerprints. Build again."
            return self._error(paths.game_page(game.id), "stale", message)
        own = fingerprints(game).game
        if built.fingerprint != own:
            message = (
                f"This was built from other content: its fingerprint is {built.fingerprint}, "
                f"and that of '{game.id}' is now {own}. Build again."
            )
            self._error(paths.game_page(game.id), "stale", message)
        verifier = GameVerifier(Engine(game), self.problems, self.out, self.styles)
        for path in paths.html_pages(game):
            if (html := self._read(path)) is not None:
                verifier.page(path, html)
                self.counts["page"] += 1
                if path == paths.about_page(game.id, "checked") and built.tried is not None:
                    verifier.sampling(built.tried, html)
        if built.pdf:
            self._check_sheets(game, verifier)
        for name, source in game.pictures.items():
            path = paths.author_picture(game.id, name)
            if self._read(path) not in (None, read_picture(source).data):
                self._error(path, "stale", "This is not the picture in the content. Build again.")
        self.titles += [game.about.title] * (game.id in self.at_home)
        self.counts["game"] += 1

    def _check_sheets(self, game: GameModel, verifier: GameVerifier) -> None:
        sides = {}
        for sheet in game.sheets.values():
            for edition in sheet.editions:
                path, errors = (
                    paths.sheet_pdf(game.id, sheet.id, edition),
                    self.problems.error_count,
                )
                if (data := self._read(path)) is not None:
                    verifier.pdf(sheet, edition, data, self.url)
                    self.counts["PDF"] += 1
                    if self.problems.error_count == errors:
                        sides[path] = sides_in(data)
        if sides and (html := self._built(paths.game_page(game.id))):
            verifier.downloads(html, sides)

    def check_the_rest(self) -> None:
        """What cannot be read back, such as a picture or a zip, must be as the build left it."""
        if self.manifest.unsettled:
            self._error(paths.MANIFEST, "stale", "The last build did not finish. Build again.")
        for path, hash in self.files.items():
            if path.endswith((".html", ".pdf")):
                if not (self.out / path).is_file():
                    self._read(path)
            elif (data := self._read(path)) is not None and file_hash(data) != hash:
                self._error(path, "changed", "This is not the file that was built. Build again.")
        if (html := self._read(paths.HOME)) is not None:
            body = LexborHTMLParser(html.decode("utf-8", "replace")).body
            for title in self.titles:
                if not (body and mentions(visible_text(body), title)):
                    self._error(paths.HOME, "mismatch", f"The game '{title}' is not listed.")
