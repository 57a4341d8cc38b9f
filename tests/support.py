"""Helpers that many tests share."""

from pathlib import Path
from textwrap import dedent

from refgen.loader.game import load_game

ROOT = Path(__file__).resolve().parent.parent
CONTENT = ROOT / "content"
HEAD = "format: 1\ntitle: Test game\n"


def write_game(project, rules, files=None, id="demo"):
    """Make content/ID under `project`, with `rules` as its rules.yaml, and give its folder."""
    folder = project / "content" / id
    for name, text in {"game.yaml": HEAD, "rules.yaml": rules, **(files or {})}.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode())
    return folder


def game_model(project, rules, files=None):
    return load_game(write_game(project, rules, files))


def run(*arguments):
    """Run a command in this process. The result has exit_code, stdout and stderr."""
    from typer.testing import CliRunner

    from refgen.cli.app import gathered

    words = list(map(str, arguments))
    return CliRunner().invoke(gathered(*words[:1]), words, catch_exceptions=False)
