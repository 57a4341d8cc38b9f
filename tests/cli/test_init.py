import json
import os
import subprocess
from types import SimpleNamespace

import pytest
import yaml

from tests.support import run

WORKFLOW = ".github/workflows/pages.yml"


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def installed(monkeypatch, origin):
    record = SimpleNamespace(read_text=lambda name: origin and json.dumps(origin))
    monkeypatch.setattr("importlib.metadata.distribution", lambda name: record)


def from_git(url):
    return {"url": url, "vcs_info": {"vcs": "git", "commit_id": "0a1b2c"}}


def test_a_new_project_passes_a_strict_check(tmp_path):
    assert run("init", tmp_path / "new" / "my aids").exit_code == 0
    assert run("check", "--strict", "--content", tmp_path / "new/my aids/content").exit_code == 0


def test_every_yaml_file_leads_an_editor_to_the_schema(tmp_path):
    run("init", tmp_path)
    schema = tmp_path / "refgen.schema.json"
    assert json.loads(schema.read_text("utf-8")) == json.loads(run("schema").stdout)
    files = set(tmp_path.glob("content/**/*.yaml"))
    for file in files:
        named = file.read_text("utf-8").splitlines()[0].partition("$schema=")[2]
        assert (file.parent / named).samefile(schema)
    settings = json.loads((tmp_path / ".vscode/settings.json").read_text())
    ((named, patterns),) = settings["yaml.schemas"].items()
    assert (tmp_path / named).samefile(schema)
    assert {file for pattern in patterns for file in tmp_path.glob(pattern)} == files


def test_a_second_run_changes_nothing(tmp_path):
    run("init", tmp_path)
    (tmp_path / "content/river-crossing/game.yaml").write_text("mine")
    before = files_in(tmp_path)
    result = run("init", tmp_path)
    assert (result.exit_code, files_in(tmp_path)) == (1, before)
    assert result.stderr.endswith("river-crossing is there already. Nothing was written.\n")


def test_the_authors_own_files_are_kept(tmp_path):
    (tmp_path / ".gitignore").write_text("mine")
    (tmp_path / "refgen.schema.json").symlink_to(tmp_path / "elsewhere")
    result = run("init", tmp_path)
    assert "Kept your own .gitignore.\n" in result.stdout
    assert (tmp_path / ".gitignore").read_text() == "mine"
    assert not (tmp_path / "elsewhere").exists()
    assert (tmp_path / "content/river-crossing/game.yaml").is_file()


def test_a_file_in_the_folders_place_is_a_message(tmp_path):
    (tmp_path / "aids").write_text("mine")
    result = run("init", tmp_path / "aids")
    assert (result.exit_code, result.stderr[:7]) == (1, "error: ")


def test_another_name_for_the_content_folder(tmp_path):
    assert run("init", tmp_path, "--content", "../games").exit_code == 2
    run("init", tmp_path, "--content", "games")
    assert (tmp_path / "games/river-crossing/game.yaml").is_file()
    assert "run: refgen build --content games\n" in (tmp_path / WORKFLOW).read_text()


@pytest.mark.parametrize(
    ("origin", "source"),
    [
        (
            from_git("https://example.org/a/refgen.git"),
            "git+https://example.org/a/refgen.git@0a1b2c",
        ),
        (from_git("https://name:word@example.org/a/refgen.git"), ""),
        (from_git("ssh://git@example.org/a/refgen.git"), ""),
        (from_git("https://study.local/refgen.git"), ""),
        (from_git("file:///home/me/refgen"), ""),
        ({"url": "file:///home/me/refgen", "dir_info": {"editable": True}}, ""),
        (None, ""),
    ],
)
def test_the_workflow_installs_this_refgen_if_anyone_can(tmp_path, monkeypatch, origin, source):
    installed(monkeypatch, origin)
    result = run("init", tmp_path)
    assert yaml.safe_load((tmp_path / WORKFLOW).read_text())["env"]["REFGEN"] == source
    assert ("set REFGEN" in result.stdout) == (not source)


@pytest.mark.skipif(os.name != "posix", reason="the workflow's steps are shell scripts")
@pytest.mark.parametrize(
    ("source", "status", "said"),
    [("", 1, "::error::Set REFGEN"), ("my tools/a.whl", 0, "[-m][pip][install][my tools/a.whl]")],
)
def test_the_install_step_never_asks_pypi_for_the_name(tmp_path, source, status, said):
    run("init", tmp_path)
    steps = yaml.safe_load((tmp_path / WORKFLOW).read_text())["jobs"]["build"]["steps"]
    script = next(step["run"] for step in steps if step.get("name") == "Install refgen")
    stand_in = "python() { printf '[%s]' \"$@\"; }\n"
    done = subprocess.run(
        ["/bin/sh", "-ec", stand_in + script],
        env={"REFGEN": source},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout[: len(said)]) == (status, said)
