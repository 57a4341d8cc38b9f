"""A whole game, and a site of games."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import field
from functools import cached_property
from pathlib import Path

from refgen.frozen import frozen
from refgen.language.catalogue import ENGLISH, Language
from refgen.language.locales import is_right_to_left
from refgen.model.cards import Card, Page
from refgen.model.family import Kin
from refgen.model.prose import Note, Prose
from refgen.model.rules import Rule
from refgen.model.sheets import Sheet
from refgen.model.themes import FontFile, Theme
from refgen.problems import Place, Problem
from refgen.source.files import Folder
from refgen.values.rich import RichText
from refgen.values.runtime import Value
from refgen.values.types import Type


@frozen(eq=False)
class Constant:
    type: Type
    value: Value
    prose_only: bool
    place: Place = field(repr=False)
    # In a translation, what its name reads as.
    title: str = ""


@frozen
class About:
    title: str
    summary: str = ""
    edition: str = ""
    version: str = ""
    date: str = ""
    credit: str = ""
    licence: str = ""
    language: str = ""


@frozen
class SiteSettings:
    title: str = "Rule references"
    url: str = ""
    # As a tag, such as pt-BR.
    language: str = "en"
    words: Language = ENGLISH
    search: bool = False


@frozen(eq=False)
class GameModel:
    id: str
    about: About
    language: Language
    folder: Folder
    types: dict[str, Type]
    values: dict[str, Constant]
    rules: dict[str, Rule]
    cards: dict[str, Card]
    sheets: dict[str, Sheet]
    pages: dict[str, Page]
    terms: dict[str, Prose]
    rulings: dict[str, Note]
    sections: dict[str, str]
    theme: Theme
    fonts: dict[str, FontFile]
    # Every piece of prose in the game, and the pictures that it shows.
    prose: tuple[Prose, ...]
    pictures: dict[str, Path]
    # The titles, labels and cells that are more than plain words.
    rich: tuple[RichText, ...]
    palette: dict[str, str]
    # The values that were filled into each rule and named type at load.
    filled: dict[str, set[str]]
    warnings: tuple[Problem, ...]
    place: Place
    # The same game as it is written: in its own language, and with no changes marked.
    source: GameModel | None = None
    kin: Kin = field(default_factory=Kin)
    # For a variant, its base and itself, unmarked and in this language.
    versions: tuple[GameModel, GameModel] | None = None

    def reach(self, names: Iterable[str]) -> list[Rule]:
        """These rules and all that they call, directly or not."""
        found = list(dict.fromkeys(names))
        seen = set(found)
        for name in found:
            found += [called for called in self.rules[name].calls if called not in seen]
            seen.update(self.rules[name].calls)
        return [self.rules[name] for name in found]

    @cached_property
    def right_to_left(self) -> bool:
        return is_right_to_left(self.about.language)

    @cached_property
    def constants(self) -> dict[str, Value]:
        return {name: constant.value for name, constant in self.values.items()}
