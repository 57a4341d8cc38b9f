"""The content folder: which games and settings it holds. Nothing here parses a file."""

from collections.abc import Collection
from pathlib import Path

from refgen.problems import Problems, did_you_mean, listed, whole_file
from refgen.source.files import YAML_SUFFIXES, composed, is_hidden

GAME_FILES = ("game.yaml", "game.yml")


def game_id(path: Path) -> str:
    return composed(path.name if path.name not in ("", "..") else path.resolve().name)


def project_of(content: Path) -> Path:
    """The folder that holds the content, and the templates beside it."""
    return content.absolute().parent if content.name else content.resolve().parent


def game_folders(content: Path, problems: Problems) -> dict[str, Path]:
    """Each folder that holds YAML is a game, by its id."""
    if not content.is_dir():
        message = "There is no such content folder. Name it with --content, or run 'refgen init'."
        problems.error(whole_file(content), "file", message)
        return {}
    games = {
        game_id(folder): folder
        for folder in content.iterdir()
        if folder.is_dir() and not is_hidden(folder.name) and is_game(folder)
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


def is_game(folder: Path) -> bool:
    names = [file.name.lower() for file in folder.iterdir()]
    if folder.name == "translations":  # the site's own words, unless a game has this id
        return any(name in GAME_FILES for name in names)
    return any(name.endswith(YAML_SUFFIXES) for name in names)


def root_of(id: str, folders: Collection[str]) -> str:
    """The folder that a game such as GAME.VARIANT.LANGUAGE is made from, or nothing."""
    return max((root for root in folders if f"{id}.".startswith(f"{root}.")), key=len, default="")


def no_such_game(id: str, known: Collection[str]) -> str:
    return f"There is no game '{id}'.{did_you_mean(id, known) or f' There is {listed(known)}.'}"


def translation_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("translations/*.[pP][oO]"))


def site_files(content: Path) -> list[Path]:
    files = sorted(content.iterdir()) if content.is_dir() else []
    return [file for file in files if file.name.lower() in ("site.yaml", "site.yml")]
