"""What a program can see of refgen. Run on a release, it prints that release's record.

PYTHONPATH=RELEASE python tests/released/observing.py > tests/released/COMMIT.json
"""

import inspect
import json
import re
import tempfile
from pathlib import Path

from typer.testing import CliRunner

import refgen
from refgen.cli.app import gathered

CONTENT = Path(__file__).with_name("content")
QUESTIONS = [
    "list --json",
    "check --json --coverage",
    "eval demo/volley guns=2 --rolls 6,3 --json",
    "odds demo/volley guns=2 --json",
]


def run(*words):
    return CliRunner().invoke(gathered(), list(map(str, words)), catch_exceptions=False).stdout


def keys(data, path):
    if isinstance(data, dict):
        return {
            p
            for key, inner in data.items()
            for p in (f"{path}.{key}", *keys(inner, f"{path}.{key}"))
        }
    return {p for item in data for p in keys(item, path)} if isinstance(data, list) else set()


def names(out):
    """Everything that may be added to, but never taken away."""
    found = set(refgen.__all__)
    for function in (refgen.load, refgen.Game.evaluate, refgen.Game.odds):
        found |= {
            f"{function.__name__} {n} {name}"
            for n, name in enumerate(inspect.signature(function).parameters)
        }
    for command in re.findall(r"^  ([a-z]+)  ", run("--help"), re.MULTILINE):
        flags = re.findall(r"^  (?:-\w, )?(--[a-z-]+)", run(command, "--help"), re.MULTILINE)
        found |= {f"{command} {flag}" for flag in flags}
    for question in QUESTIONS:
        found |= keys(json.loads(run(*question.split(), "--content", CONTENT)), question.split()[0])
    run("build", "--content", CONTENT, "--out", out, "--no-pdf")
    files = (path.relative_to(out).as_posix() for path in out.rglob("*.*"))
    return found | {file for file in files if not file.startswith("assets/")}


def vectors(out):
    run("export", "demo", "--vectors", 6, "--out", out, "--content", CONTENT)
    files = sorted(out.rglob("*.jsonl"))
    return [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        seen = [*sorted(names(Path(folder, "site"))), *vectors(Path(folder, "export"))]
    print("[\n" + ",\n".join(map(json.dumps, seen)) + "\n]")
