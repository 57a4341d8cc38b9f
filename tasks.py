"""Does what `make` does, without it: `python tasks.py site`, `python tasks.py test` and so on.

Each task first sets up .venv with what it needs. Words after its name go to its last command.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
_TEST = "pytest -n auto --dist worksteal"
# By name: the extra of pyproject.toml that it needs, and its commands.
TASKS = {
    "site": ("", ["refgen build"]),
    "serve": ("", ["refgen serve"]),
    "test": ("dev", [_TEST]),
    "test-thorough": ("dev", [f"{_TEST} -m thorough"]),
    "mutants": ("dev", ["python -m tools.mutants"]),
    "lint": ("dev", ["ruff check .", "ruff format --check .", "mypy", "lint-imports"]),
    "catalogue": ("", ["python tools/make_catalogue.py"]),
    "bench": ("dev,peers", ["python -m benchmarks"]),
}


def run(program: str, *words: str) -> None:
    if status := subprocess.run([BIN / program, *words], cwd=ROOT).returncode:
        sys.exit(status)


def install(extra: str) -> None:
    stamp = VENV / f"has-{extra or 'refgen'}"
    if stamp.exists() and stamp.stat().st_mtime >= (ROOT / "pyproject.toml").stat().st_mtime:
        return
    if not any(BIN.glob("pip*")):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    print("Setting up .venv", flush=True)
    quietly = "--quiet", "--disable-pip-version-check"
    run("python", "-m", "pip", "install", *quietly, "--editable", f".[{extra}]" if extra else ".")
    run("python", "-m", "compileall", "-q", "refgen")
    stamp.touch()


def main(name: str = "", *more: str) -> None:
    if name not in TASKS:
        sys.exit(f"Name a task: {', '.join(TASKS)}.")
    extra, commands = TASKS[name]
    install(extra)
    for command in commands:
        run(*command.split(), *(more if command is commands[-1] else ()))


if __name__ == "__main__":
    main(*sys.argv[1:])
