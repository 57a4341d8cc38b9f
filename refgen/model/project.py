"""The content folder: its games, their YAML files and the site settings."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from refgen.model import scalars
from refgen.problems import Fault, Problems, did_you_mean, listed, whole_file
from refgen.source import layout
from refgen.source.files import YAML_SUFFIXES, composed, is_hidden, read_text
from refgen.source.nodes import Mapping, Text
from refgen.source.shapes import Shape, conform
from refgen.source.yaml_file import parse_yaml

FORMAT = "1"
GAME_FILES = ("game.yaml", "game.yml")
# The text and the nodes of files that were read without a problem, to spare parsing them again.
KnownFiles = dict[Path, tuple[str, Mapping | None]]


@dataclass(frozen=True)
class SiteSettings:
    title: str = "Rule references"
    url: str = ""
    language: str = "en"


def game_id(path: Path) -> str:
    return composed(path.name if path.name not in ("", "..") else path.resolve().name)


def read_file(
    path: Path, shape: Shape, problems: Problems, known: KnownFiles | None = None
) -> Mapping | None:
    """A YAML file, cut to its shape; None when it cannot be read at all."""
    known, own, found = {} if known is None else known, Problems(), None
    with own:
        source = read_text(path)
        if path in known and known[path][0] == source:
            return known[path][1]
        node = parse_yaml(source, own)
        if isinstance(node, Mapping) and shape is layout.GAME:
            _check_format(node)
        found = conform(Mapping(source.place) if node is None else node, shape, own, "This file")
        if not list(own):
            known[path] = source, found
    problems.extend(own)
    return found


def _check_format(node: Mapping) -> None:
    format = node.get("format", FORMAT)
    if isinstance(format, Text) and format != FORMAT:
        message = (
            f"This refgen reads format {FORMAT}, not '{format}'. Upgrade refgen if it is newer."
        )
        raise Fault(format.place, "format", message)


def game_folders(content: Path, problems: Problems) -> dict[str, Path]:
    """Each folder that holds YAML is a game, by its id."""
    if not content.is_dir():
        message = "There is no such content folder. Name it with --content, or run 'refgen init'."
        problems.error(whole_file(content), "file", message)
        return {}
    games = {
        game_id(folder): folder
        for folder in content.iterdir()
        if folder.is_dir()
        and not is_hidden(folder.name)
        and any(file.suffix.lower() in YAML_SUFFIXES for file in folder.iterdir())
    }
    if not games:
        message = "There are no games here. Each is a folder with a game.yaml in it."
        if any(file.name.lower() in GAME_FILES for file in content.iterdir()):
            message = "This is one game's folder. The content folder is the one above it."
        problems.error(whole_file(content), "file", message)
    for id, folder in games.items():
        if not folder.resolve().is_relative_to(content.resolve().parent):
            message = f"'{id}' is a link that leads out of the project. Copy the folder in."
            problems.error(whole_file(folder), "file", message)
    return dict(sorted(games.items()))


def no_such_game(id: str, known: dict[str, Path]) -> str:
    return f"There is no game '{id}'.{did_you_mean(id, known) or f' There is {listed(known)}.'}"


def site_settings(content: Path, problems: Problems) -> SiteSettings:
    files = sorted(content.iterdir()) if content.is_dir() else []
    for file in (file for file in files if file.name.lower() in ("site.yaml", "site.yml")):
        with problems:
            if not file.resolve().is_relative_to(content.resolve()):
                raise Fault(
                    whole_file(file), "file", "This is a link that leads out of the folder."
                )
            if node := read_file(file, layout.SITE, problems):
                url = scalars.words(node, "url")
                if url and not re.fullmatch(r"""https?://[^\s"'<>?#]+""", url):
                    message = (
                        "The url is the site's whole address, such as https://example.org/aids."
                    )
                    raise Fault(node["url"].place, "value", message)
                return SiteSettings(
                    scalars.words(node, "title", SiteSettings.title),
                    url and url.rstrip("/") + "/",
                    scalars.language(node, SiteSettings.language),
                )
    return SiteSettings()
