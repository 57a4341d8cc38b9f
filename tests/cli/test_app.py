import os
import subprocess
import sys
import tomllib

import pytest

from refgen.cli.app import COMMANDS
from tests.support import ROOT, run, write_game


def test_the_version_is_the_projects():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert run("--version").stdout == f"refgen {project['version']}\n"


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help_with_an_example_of_itself(name):
    assert f"refgen {name}" in run(name, "--help").stdout.partition("Examples:")[2]


def test_a_wrong_call_exits_with_2():
    assert run("build", "--jobs", "0").exit_code == 2


def test_piped_output_is_plain_utf8_whatever_the_locale(tmp_path):
    write_game(tmp_path, "cards: {one: {body: ['[[Укрытие]]']}}")
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    command = [sys.executable, "-m", "refgen", "build", "--no-pdf"]
    result = subprocess.run(command, cwd=tmp_path, env=ascii_only, capture_output=True)
    assert (result.returncode, "'Укрытие' is not among" in result.stdout.decode()) == (1, True)
    assert b"\x1b" not in result.stdout + result.stderr
