"""A game's folder as all the games that it holds: itself, its variants, and their translations."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from refgen.collector import collector_paused
from refgen.frozen import frozen
from refgen.loader.blame import Blame
from refgen.loader.game import build_game
from refgen.loader.layers import Layer, laid_over, read_layer
from refgen.loader.project import game_id, is_game, no_such_game, root_of
from refgen.loader.translations import Translation, read_translation, translated_into
from refgen.loader.variants import Variant, read_variants
from refgen.loader.wording import Translator
from refgen.loader.yaml_files import KnownFiles
from refgen.model.family import Kin, Marks
from refgen.model.game import GameModel
from refgen.problems import ContentError, Fault, Problem, Problems, listed, whole_file
from refgen.source.files import Folder


class Family:
    """Its files are parsed once, and each of its games is loaded once, when first asked for."""

    def __init__(self, path: Path, known: KnownFiles | None = None) -> None:
        self.folder, self.id = Folder(path), game_id(path)
        # Those of the files as a whole. Every game of the folder has them.
        self.problems = Problems()
        self.variants: dict[str, Variant] = {}
        # The file of each language that it is translated into.
        self.languages: dict[str, Path] = {}
        self.layer: Layer | None = None
        self._loaded: dict[Member, GameModel | ContentError] = {}
        self._translations: dict[str, Translation] = {}
        try:
            with collector_paused():
                self.layer = layer = read_layer(self.folder, self.problems, known)
        except ContentError as error:
            # Of a file in another format, nothing else is worth telling.
            self.problems = Problems()
            self.problems.extend(error.problems)
            return
        with self.problems:
            self.variants = read_variants(layer.variants, self.problems)
            self.languages = translated_into(path, self.language, self.problems)
            if not self.problems.error_count:
                self._refuse_clashes()

    @property
    def language(self) -> str:
        """The tag of the language that it is written in."""
        return (self.layer and str(self.layer.head.get("language", "")).strip()) or "en"

    @property
    def members(self) -> list[Member]:
        """Each comes after those that it is made from."""
        return [Member(self, v, tag) for v in ("", *self.variants) for tag in ("", *self.languages)]

    def member(self, variant: str, language: str) -> Member:
        """The game's own language may be named too."""
        tags = {tag.lower(): tag for tag in self.languages} | {self.language.lower(): "", "": ""}
        tag, problems = tags.get(language.lower().replace("_", "-")), Problems()
        if tag is not None and variant in ("", *self.variants):
            return Member(self, variant, tag)
        self.raise_errors()
        what, name, known = "variant", variant, [*self.variants]
        if tag is None:
            what, name, known = "translation", language, [*self.languages]
        message = f"This game has no {what} '{name}'. It has {listed(known) or 'none'}."
        problems.error(whole_file(self.folder.path), "unknown-name", message)
        raise ContentError(problems)

    def raise_errors(self) -> None:
        if self.problems.error_count:
            raise ContentError(self.blame.named(self.problems))

    def _refuse_clashes(self) -> None:
        """Ids become folders, and some file systems ignore letter case."""
        seen = set()
        for member in self.members[1:]:
            own = self.variants.get(member.variant)
            place = own.name.place if own else whole_file(self.languages[member.language])
            beside = self.folder.path / ".." / member.id
            if member.id.casefold() in seen or (beside.is_dir() and is_game(beside)):
                message = f"This would be the game '{member.id}', and so would another."
                raise Fault(place, "duplicate", message)
            seen.add(member.id.casefold())

    def translation(self, tag: str) -> Translation:
        if tag not in self._translations:
            source = Member(self).load().language
            self._translations[tag] = read_translation(self.languages[tag], tag, source)
        return self._translations[tag]

    @cached_property
    def blame(self) -> Blame:
        return Blame(self.layer, self.variants)


@frozen
class Member:
    """One of those games. With no `variant` or `language` it is the game as it is written."""

    family: Family
    variant: str = ""
    language: str = ""

    @property
    def id(self) -> str:
        return ".".join(filter(None, (self.family.id, self.variant, self.language)))

    @property
    def source(self) -> Member:
        return replace(self, language="")

    @property
    def base(self) -> Member | None:
        """What a variant changes, in the same language."""
        return replace(self, variant=self.line[-1].base) if self.variant else None

    @property
    def parent(self) -> Member | None:
        """The game whose faults this one has too."""
        return self.source if self.language else self.base

    @property
    def line(self) -> list[Variant]:
        """The variants that are laid over the game to make this one, in order."""
        own = self.family.variants.get(self.variant)
        return [*Member(self.family, own.base).line, own] if own else []

    def layer(self, problems: Problems) -> Layer:
        assert self.family.layer
        layer = self.family.layer
        for variant in self.line:
            layer = laid_over(layer, variant.layer, problems)
        return layer

    def load(self) -> GameModel:
        """Raises ContentError. A fault that it inherits is told as its parent tells it."""
        loaded = self.family._loaded
        if self not in loaded:
            try:
                loaded[self] = self.loaded_with(self.translator())
            except ContentError as error:
                loaded[self] = error
        if isinstance(found := loaded[self], ContentError):
            raise found
        return found

    def translator(self) -> Translator:
        if not self.language:
            return Translator()
        self.source.load()
        return Translator(self.layer(Problems()).nodes, self.family.translation(self.language))

    @collector_paused()
    def loaded_with(self, words: Translator, marks: Marks | None = None) -> GameModel:
        family, problems = self.family, Problems()
        if family.layer is None:
            family.raise_errors()
        if self.parent and family.problems.error_count:
            self.parent.load()
        problems.extend(family.blame.named(family.problems))
        problems.extend(words.problems)
        try:
            game = build_game(family.folder, [self.layer(problems)], problems, words, marks)
        except ContentError as error:
            inherited = self.parent.load().warnings if self.parent else ()
            own = (each for each in error.problems if each not in inherited)
            raise ContentError(map(self.told, own)) from None
        about = replace(game.about, language=self.language or game.about.language)
        if family.languages and not about.language:
            about = replace(about, language=family.language)
        kin = Kin(family.id)
        if line := self.line:
            kin = Kin(family.id, words.plain(line[-1].title))
            # A variant's title stands for the edition, which every page and side carries.
            stated = about.edition if any("edition" in each.node for each in line) else ""
            named = dict.fromkeys(filter(None, [stated, kin.variant]))
            about = replace(about, edition=" · ".join(named))
        source = self.source.load() if self.language or marks else None
        return replace(game, id=self.id, about=about, source=source, kin=kin)

    def told(self, problem: Problem) -> Problem:
        """A problem that its parent does not have, put down to this game."""
        file = Path(problem.file)
        # The name of a translation's file, or of an output file, tells which game is meant.
        if file.suffix.lower() == ".po" or self.id in file.parts[-4:-1] or not self.parent:
            return problem
        if self.language or not file.is_relative_to(self.family.folder.path):
            return replace(problem, message=f"In {self.id}: {problem.message}")
        return self.family.blame.on(self.line, self.layer(Problems()), problem)


class Families:
    """The folders of a project, each read when it is first asked for."""

    def __init__(self, folders: Mapping[str, Path]) -> None:
        self.folders = folders
        self._read: dict[str, Family] = {}

    def __getitem__(self, root: str) -> Family:
        if root not in self._read:
            self._read[root] = Family(self.folders[root])
        return self._read[root]

    def named(self, id: str) -> list[Member]:
        """The game with this id; for the id of a folder, all of that folder's games."""
        root = root_of(id, self.folders)
        found = [each for each in self[root].members if id in (root, each.id)] if root else []
        if root and not found:
            self[root].raise_errors()
        return found

    def no_such_game(self, id: str) -> str:
        root = root_of(id, self.folders)
        return no_such_game(id, [each.id for each in self[root].members] if root else self.folders)
