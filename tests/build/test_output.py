import json
import os
import subprocess

import pytest

from refgen.build.output import locked
from refgen.output.manifest import Manifest, read_manifest
from refgen.problems import Fault
from tests.build.projects import build, command, edit, files, options
from tests.support import run


@pytest.fixture
def project(tmp_path):
    edit(tmp_path)
    assert build(tmp_path).exit_code == 0
    return tmp_path


def test_a_failed_build_leaves_the_output_as_it_was(project):
    before = files(project / "site")
    edit(project, "4-5 | 1", "5 | 1")
    result = build(project)
    assert (result.exit_code, "[gap]" in result.stdout) == (1, True)
    assert files(project / "site") == before


def test_a_failed_first_build_leaves_nothing(tmp_path):
    edit(tmp_path, "{rule: hit}", "{rule: hat}")
    assert build(tmp_path).exit_code == 1
    assert not (tmp_path / "site").exists()


def test_the_problems_of_every_game_are_told_in_one_run(tmp_path):
    edit(tmp_path, "{rule: hit}", "{rule: hat}", id="one")
    edit(tmp_path, "4-5 | 1", "3-5 | 1", id="two")
    found = json.loads(build(tmp_path, "--json").stdout)["problems"]
    assert [problem["code"] for problem in found] == ["unknown-name", "overlap"]


def test_only_files_that_a_build_wrote_are_removed(project):
    theirs = {"CNAME": b"example.org", ".git/HEAD": b"ref", "demo/notes.html": b"<p>Mine"}
    for name, data in theirs.items():
        (project / "site" / name).parent.mkdir(exist_ok=True)
        (project / "site" / name).write_bytes(data)
    (project / "content" / "demo").rename(project / "content" / "renamed")
    assert build(project).exit_code == 0
    left = files(project / "site")
    assert {name: data for name, data in left.items() if name in theirs} == theirs
    assert [name for name in left if name.startswith("demo/")] == ["demo/notes.html"]
    assert not (project / "site" / "demo" / "about").exists()


@pytest.mark.parametrize("name", ["index.html", "demo"])
def test_someone_elses_file_is_never_replaced(tmp_path, name):
    edit(tmp_path)
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / name).write_bytes(b"Mine")
    result = build(tmp_path)
    assert (result.exit_code, f"{name}:1:1: error" in result.stdout) == (1, True)
    assert files(tmp_path / "site") == {name: b"Mine"}


def test_nothing_is_written_through_a_link(tmp_path):
    edit(tmp_path)
    (tmp_path / "site").mkdir()
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "site" / "demo").symlink_to(tmp_path / "elsewhere")
    assert "Move this file or link away" in build(tmp_path).stdout
    assert files(tmp_path / "elsewhere") == {}


def test_a_manifest_cannot_have_files_outside_the_folder_removed(project):
    (project / "precious.txt").write_text("Mine")
    manifest = project / "site" / "refgen-manifest.json"
    manifest.write_text(
        json.dumps(json.loads(manifest.read_text()) | {"unsettled": ["../precious.txt"]})
    )
    build(project)
    assert (project / "precious.txt").read_text() == "Mine"


@pytest.mark.parametrize("path", ["", "/a", "a/../../b", r"a\..\b", r"\\host\a", "C:/a", "c:.."])
def test_a_manifest_that_leads_outside_on_any_system_is_damaged(tmp_path, path):
    file, inside = tmp_path / "refgen-manifest.json", Manifest(unsettled=["a..b/..c.html"])
    file.write_bytes(inside.encoded())
    assert read_manifest(tmp_path) == inside
    file.write_bytes(Manifest(unsettled=[path]).encoded())
    with pytest.raises(Fault, match="damaged"):
        read_manifest(tmp_path)


@pytest.mark.parametrize("out", [".", "content", "content/demo/out", "templates/out"])
def test_an_output_folder_that_overlaps_the_sources_is_refused(tmp_path, out):
    edit(tmp_path)
    before = files(tmp_path)
    result = build(tmp_path, out=out)
    assert (result.exit_code, "Choose another with --out" in result.stdout) == (1, True)
    assert files(tmp_path) == before


class Killed(BaseException):
    pass


@pytest.mark.parametrize("moves", [0, 1, 3, 6])
def test_the_next_build_repairs_one_that_was_cut_short(project, monkeypatch, moves):
    old = files(project / "site")
    edit(project, "moving", "marching")
    build(project, out="whole")
    new, done, move = files(project / "whole"), [], os.replace

    def dying(source, target):
        if len(done) == moves:
            raise Killed
        done.append(move(source, target))

    with monkeypatch.context() as patch, pytest.raises(Killed):  # noqa: PT012
        patch.setattr(os, "replace", dying)
        build(project)
    for name, data in files(project / "site").items():
        assert data in (old.get(name), new.get(name)) or name == "refgen-manifest.json"
    # The content moves on again, so what the cut build wrote must not be left behind.
    edit(project)
    assert build(project).exit_code == 0
    assert files(project / "site") == old


def test_a_second_build_waits_for_the_first(tmp_path):
    edit(tmp_path)
    with locked(tmp_path / "site", pytest.fail):
        second = subprocess.Popen(command("build", tmp_path, "--no-pdf"), stderr=subprocess.PIPE)
        assert b"Waiting for another build" in second.stderr.readline()
        assert not (tmp_path / "site").exists()
    second.communicate()
    assert (second.returncode, run("verify", *options(tmp_path)).exit_code) == (0, 0)
