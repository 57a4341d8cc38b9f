"""`refgen init`: a new project, with the example game in it."""

import json
import os
import re
from pathlib import Path
from typing import Annotated

import typer

from refgen.bundled import EXAMPLE_GAME, TEMPLATES
from refgen.cli.common import CONTENT, fail
from refgen.source.saving import save

SCHEMA = "refgen.schema.json"
WORKFLOW = ".github/workflows/pages.yml"
# No password, port, number or private name: a workflow is published, and runs elsewhere.
_PUBLIC = re.compile(r"https://(?:[\w-]+\.)+(?!(?:local|lan|internal|localhost)/)[a-z]+/[\w./~-]+")


def command(
    project: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to start it in.")],
    content: Annotated[
        Path, typer.Option(metavar="DIR", help="The folder of games, inside the project.")
    ] = CONTENT,
) -> None:
    """Start a project, with an example game to copy from.

    It never overwrites a file.

    \b
    Examples:
      refgen init my-aids
      refgen init .
    """
    if not re.fullmatch(r"\w[\w-]*", str(content)):
        fail(f"--content is the name of one folder inside the project, not '{content}'.", 2)
    if os.path.lexists(game := project / content / EXAMPLE_GAME.name):
        fail(f"{game} is there already. Nothing was written.")
    source = installed_from()
    kept = []
    for name, data in _files(str(content), source).items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        try:
            save(project / name, data, replace=False)
        except FileExistsError:
            kept.append(name)
    print(f"Made a project in {project}, with the game {content}/{EXAMPLE_GAME.name}.")
    for name in kept:
        print(f"Kept your own {name}.")
    if not source and WORKFLOW not in kept:
        print(f"To publish it with GitHub Pages, first set REFGEN in {WORKFLOW}.")
    option = "" if content == CONTENT else f" --content {content}"
    print(f"Next, in that folder: refgen serve{option}")


def _files(content: str, source: str) -> dict[str, bytes]:
    """The new project's files, by their paths in it."""
    from refgen.source.files import YAML_SUFFIXES, Folder
    from refgen.source.schema import json_schema

    def template(name: str) -> str:
        return (TEMPLATES / "init" / name).read_text("utf-8").replace("content/", f"{content}/")

    workflow = template("pages.yml").replace('REFGEN: ""', f'REFGEN: "{source}"')
    if content != str(CONTENT):
        workflow = workflow.replace("refgen build", f"refgen build --content {content}")
    texts = {
        f"{content}/site.yaml": template("site.yaml"),
        ".gitignore": template("gitignore"),
        ".vscode/settings.json": template("settings.json"),
        WORKFLOW: workflow,
        SCHEMA: json.dumps(json_schema(), indent=2, ensure_ascii=False) + "\n",
    }
    files = {name: text.encode() for name, text in texts.items()}
    for name, path in Folder(EXAMPLE_GAME).files.items():
        # A first edit should not have a variant and a translation to keep up as well.
        if not name.startswith(("translations/", "variants.")):
            files[f"{content}/{EXAMPLE_GAME.name}/{name}"] = path.read_bytes()
    for name in files:
        if name.startswith(f"{content}/") and name.endswith(YAML_SUFFIXES):
            schema = "../" * name.count("/") + SCHEMA
            files[name] = f"# yaml-language-server: $schema={schema}\n".encode() + files[name]
    return files


def installed_from() -> str:
    """What pip needs to install this same refgen, if it came from a public git URL."""
    from importlib.metadata import distribution

    origin = json.loads(distribution("refgen").read_text("direct_url.json") or "{}")
    commit = origin.get("vcs_info", {})
    if commit.get("vcs") != "git" or not _PUBLIC.fullmatch(origin["url"]):
        return ""
    inside = f"#subdirectory={origin['subdirectory']}" if "subdirectory" in origin else ""
    return f"git+{origin['url']}@{commit['commit_id']}{inside}"
