"""What differs on Windows and macOS, simulated on whichever system this is."""

import errno
import json
import mimetypes
import os
import socket
import subprocess
import sys
import sysconfig
import tomllib
from ctypes.macholib.dyld import dyld_find
from io import BytesIO
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont
from packaging.requirements import Requirement
from PIL import Image

from refgen.build.serve.server import Server
from refgen.markup import subsets
from refgen.present.typefaces import SANS
from refgen.print.weasy import pango
from tests.build.projects import build, edit, files, options
from tests.pango import needs_pango
from tests.support import ROOT, run, write_game


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setattr("refgen.build.swapping._PAUSES", (0, 0, 0))
    edit(tmp_path)
    assert build(tmp_path).exit_code == 0
    edit(tmp_path, "moving", "marching")
    return tmp_path


def hold_open(monkeypatch, name, tries=99):
    """As a viewer does on Windows: the file can be read, but neither replaced nor removed."""
    refusals, replace, unlink = iter(range(tries)), os.replace, Path.unlink

    def refuse(file):
        if Path(file).name == name and next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied", "scratch")

    monkeypatch.setattr(os, "replace", lambda old, new: refuse(new) or replace(old, new))
    monkeypatch.setattr(Path, "unlink", lambda file, **how: refuse(file) or unlink(file, **how))


@pytest.mark.parametrize("name", ["moving.html", "demo.zip", "firing.html"])
def test_a_file_that_is_open_is_named_and_the_site_left_whole(project, monkeypatch, name):
    before = files(project / "site")
    hold_open(monkeypatch, name)
    result = build(project)
    assert result.exit_code == 1
    assert f"{project / 'site/demo' / name}:1:1: error: This file cannot be" in result.output
    assert "close it" in result.output
    assert files(project / "site") == before


def test_a_file_that_is_held_for_a_moment_is_tried_again(project, monkeypatch):
    hold_open(monkeypatch, "demo.zip", tries=2)
    assert build(project).exit_code == 0
    assert run("verify", *options(project)).exit_code == 0


def test_a_full_disk_names_the_file_and_leaves_the_site_whole(project, monkeypatch):
    before, write = files(project / "site"), Path.write_bytes

    def filling(file, data):
        if data.startswith(b"PK"):
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(file, data)

    monkeypatch.setattr(Path, "write_bytes", filling)
    said = build(project).stderr
    assert said.endswith(f"error: {project / 'site/demo/demo.zip'}: No space left on device.\n")
    assert files(project / "site") == before


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_any_other_file_that_finds_the_disk_full_is_named():
    assert run("schema", "--out", "/dev/full").stderr.startswith("error: /dev/full: No space left")


def test_the_schema_is_saved_as_utf_8(tmp_path):
    assert run("schema", "--out", tmp_path / "s.json").exit_code == 0
    assert json.loads((tmp_path / "s.json").read_text("utf-8")) == json.loads(run("schema").stdout)


def test_a_dangling_link_is_called_so(tmp_path):
    folder = write_game(tmp_path, "cards: {x: {body: ['![A map](map.png)']}}")
    (folder / "map.png").symlink_to("gone.png")
    said = run("check", "--content", tmp_path / "content").stdout
    assert "'map.png' is a link to gone.png, which is not there." in said


@needs_pango
def test_a_mono_picture_is_grey_whatever_the_registry_calls_its_kind(tmp_path, monkeypatch):
    from refgen.print.weasy.fetcher import Fetcher

    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".jpg", "image/pjpeg")
    assert mimetypes.guess_type("map.jpg")[0] == "image/pjpeg"
    Image.new("RGB", (2, 2), "red").save(tmp_path / "map.jpg")
    fetched = Fetcher([tmp_path], print, grey=True)((tmp_path / "map.jpg").as_uri())
    assert Image.open(BytesIO(fetched.read())).mode == "L"


@needs_pango
def test_a_project_on_a_network_drive_reads_its_own_files_and_no_others(tmp_path, monkeypatch):
    from refgen.print.weasy.fetcher import Fetcher

    (project := tmp_path / "my aids").mkdir()
    for file in (project / "a.css", tmp_path / "a.css"):
        file.write_text("p {}")
    local = Path.as_uri
    monkeypatch.setattr(Path, "as_uri", lambda path: local(path).replace("///", "//study/", 1))
    fetch, own = Fetcher([project], lambda url, why: None), (project / "a.css").as_uri()
    assert fetch(own).read() == b"p {}"
    for other in (own.replace("study", "attic"), own.replace("a.css", "%2e%2e/a.css")):
        with pytest.raises(PermissionError):
            fetch(other)


@pytest.mark.skipif(sys.platform != "linux", reason="borrows Linux's way of sharing a port")
def test_a_second_preview_cannot_share_the_port_on_windows(monkeypatch):
    set_option = socket.socket.setsockopt

    def as_windows(self, level, option, value):
        shared = socket.SO_REUSEPORT if option == socket.SO_REUSEADDR else option
        set_option(self, level, shared, value)

    monkeypatch.setattr(socket.socket, "setsockopt", as_windows)
    with Server(0, None, None, None) as first, Server(first.server_port, None, None, None):
        pass
    monkeypatch.setattr(sys, "platform", "win32")
    with Server(0, None, None, None) as first, pytest.raises(OSError, match="in use"):
        Server(first.server_port, None, None, None)


@pytest.mark.skipif(os.name == "nt", reason="a colon parts the folders")
def test_homebrews_folder_is_searched_on_a_mac(tmp_path, monkeypatch):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/libpango-1.0.dylib").touch()
    monkeypatch.setattr(os, "environ", {"HOMEBREW_PREFIX": str(tmp_path)})
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(ValueError, match="could not be found"):
        dyld_find("libpango-1.0.dylib")
    pango.look_for_pango()
    assert dyld_find("libpango-1.0.dylib") == str(tmp_path / "lib/libpango-1.0.dylib")
    searched = os.environ["DYLD_FALLBACK_LIBRARY_PATH"].split(":")
    assert {"/opt/homebrew/lib", "/usr/local/lib"} < set(searched)


@pytest.mark.parametrize("folder", ["scoop/apps/msys2/current/ucrt64/bin", "on the path"])
def test_msys2_is_found_outside_its_usual_folder(tmp_path, monkeypatch, folder):
    (tmp_path / folder).mkdir(parents=True)
    (tmp_path / folder / "libpango-1.0-0.dll").touch()
    home = dict.fromkeys(("HOME", "USERPROFILE"), str(tmp_path))
    monkeypatch.setattr(os, "environ", home | {"PATH": str(tmp_path / "on the path")})
    monkeypatch.setattr(pango, "_MSYS2_FOLDERS", pango._MSYS2_FOLDERS[-1:])
    monkeypatch.setattr(sysconfig, "get_platform", lambda: "win-amd64")
    monkeypatch.setattr(sys, "platform", "win32")
    pango.look_for_pango()
    assert os.environ["WEASYPRINT_DLL_DIRECTORIES"] == str(tmp_path / folder)


@pytest.mark.parametrize(
    ("system", "cure"), [("darwin", "export DYLD_FALLBACK"), ("win32", "setx WEASYPRINT_DLL")]
)
def test_a_pango_that_will_not_load_shows_its_error_and_the_cure(monkeypatch, system, cure):
    def failing(name):
        raise OSError("incompatible architecture (have 'arm64', need 'x86_64')")

    monkeypatch.setattr(pango, "import_module", failing)
    monkeypatch.setattr(sys, "platform", system)
    advice = pango.missing_pango.__wrapped__()
    assert "have 'arm64', need 'x86_64'" in advice
    assert cure in advice


def test_windows_on_arm_is_not_asked_for_uharfbuzz():
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    (marker,) = (each.marker for each in map(Requirement, needs) if each.name == "uharfbuzz")
    systems = [("win32", "ARM64"), ("win32", "AMD64"), ("darwin", "arm64")]
    asked = [marker.evaluate({"sys_platform": s, "platform_machine": m}) for s, m in systems]
    assert asked == [False, True, True]


def test_a_font_is_cut_down_without_uharfbuzz(monkeypatch):
    monkeypatch.setattr(subsets, "hb", None)
    font = TTFont(BytesIO(subsets.with_only(SANS["regular"].read_bytes(), "ab")))
    assert set(font.getBestCmap()) == {ord("a"), ord("b")}
    assert "Open Font License" in font["name"].getDebugName(13)


@needs_pango
@pytest.mark.thorough
def test_sheets_print_and_verify_without_uharfbuzz(tmp_path):
    chart = (
        "rules: {go: {flow: {a: {ask: 'Near?', yes: b, no: c}, b: {text: Fire.}, c: {text: Run.}}}}"
    )
    write_game(tmp_path, chart, {"game.yaml": "format: 1\ntitle: T\ntheme: {style: ledger}"})
    script = "import sys; sys.modules['uharfbuzz'] = None; from refgen.cli import main; main()"
    command = [sys.executable, "-c", script, "build", *options(tmp_path), "--jobs", "1"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "4 PDFs match the rules" in done.stdout, done.stdout + done.stderr
