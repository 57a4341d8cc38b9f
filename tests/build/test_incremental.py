import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import version

import pytest

from refgen.build.keys import libraries
from refgen.plan.fingerprints import Fingerprints
from tests.build.projects import build, command, edit, files, options
from tests.pango import HIDING_PANGO, needs_pango
from tests.support import run, write_game


def same_as_clean(project, pdf=False):
    assert build(project, out="clean", pdf=pdf).exit_code == 0
    return files(project / "site") == files(project / "clean")


def test_nothing_is_done_when_nothing_has_changed(tmp_path):
    edit(tmp_path)
    build(tmp_path)
    again = build(tmp_path)
    assert (again.stderr, "0 files changed" in again.stdout) == ("", True)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("content/demo/more.yaml", "terms: {Hex: One space.}"),
        ("content/demo/story.md", "# Story\n\nOnce."),
        ("content/site.yaml", "{title: Club aids, url: 'https://example.org/aids'}"),
        ("templates/custom.css", "body { color: navy }"),
        ("site/demo/firing.html", "Damaged by hand"),
        ("site/assets/site.css", ""),
        ("site/refgen-manifest.json", "{"),
    ],
)
def test_any_change_gives_what_a_clean_build_gives(tmp_path, name, text):
    edit(tmp_path)
    build(tmp_path)
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text(text)
    assert build(tmp_path).exit_code == 0
    assert same_as_clean(tmp_path)


def test_building_one_game_leaves_the_others(tmp_path):
    for id in ("one", "two"):
        edit(tmp_path, id=id)
    build(tmp_path, "--game", "one")
    assert not (tmp_path / "site" / "two").exists()
    assert run("verify", *options(tmp_path)).exit_code == 0
    second = build(tmp_path, "--game", "two")
    assert "one:" not in second.stderr
    # Nothing is claimed for the game that was not looked at.
    pages = {path for path in files(tmp_path / "site") if re.match(r"(?!one/).*html$", path)}
    assert second.stdout.startswith(f"{len(pages)} pages")
    assert same_as_clean(tmp_path)


def test_an_unknown_game_is_a_wrong_call(tmp_path):
    edit(tmp_path)
    result = build(tmp_path, "--game", "dmeo")
    assert (result.exit_code, "Did you mean 'demo'?" in result.stderr) == (2, True)


def test_warnings_are_told_again_when_nothing_has_changed(tmp_path):
    edit(tmp_path, "hexes.", "hexes. See §9.9.")
    build(tmp_path)
    assert "1 warning" in build(tmp_path).stdout


def test_a_fault_in_the_site_settings_is_told_every_time(tmp_path):
    edit(tmp_path)
    build(tmp_path)
    for text, told in (("title: Club #one", "1 warning"), ("url: nowhere", "1 error")):
        (tmp_path / "content" / "site.yaml").write_text(text)
        assert [told in build(tmp_path).stdout for _ in range(2)] == [True, True]


def test_another_version_of_a_library_builds_again(tmp_path, monkeypatch):
    for name in ("weasyprint", "jinja2", "markdown_it_py", "fontpkg_source_sans_3", "pypdfium2"):
        assert f"{name}-{version(name)}.dist-info" in libraries()
    edit(tmp_path)
    build(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "numpy-9.0.dist-info").mkdir()
    assert build(tmp_path).stderr == ""
    (tmp_path / "Jinja2-9.0.dist-info").mkdir()
    assert "demo:" in build(tmp_path).stderr


@needs_pango
def test_only_a_changed_sheet_is_printed_again_and_a_pool_prints_the_same(tmp_path):
    edit(tmp_path)
    assert build(tmp_path, pdf=True).exit_code == 0
    edit(tmp_path, "reach: 4", "reach: 5")
    progress = build(tmp_path, pdf=True).stderr
    assert ("printing back" in progress, "printing front" in progress) == (True, False)
    (tmp_path / "content" / "site.yaml").write_text("# No settings yet")
    assert "printing" not in build(tmp_path, pdf=True).stderr

    elsewhere = tmp_path / "another place"
    shutil.copytree(tmp_path / "content", elsewhere / "content")
    subprocess.run(command("build", elsewhere, "--jobs", "2"), check=True, capture_output=True)
    assert files(tmp_path / "site") == files(elsewhere / "site")

    idle = [sys.executable, "-X", "importtime", *command("build", tmp_path)[1:]]
    imported = subprocess.run(idle, check=True, capture_output=True, text=True).stderr.split()
    assert {"typer", "weasyprint", "jinja2", "yaml"}.intersection(imported) == {"typer"}

    build(tmp_path)
    assert same_as_clean(tmp_path)


@needs_pango
def test_only_a_changed_card_is_drawn_again_and_as_it_would_be_among_others(tmp_path, monkeypatch):
    from refgen.print.press import Press

    def write(bullets):
        # Each is too tall for a picture, and so goes on in a second column.
        cards = "".join(
            f"  {id}: {{body: ['{'- Wait.' * 30}', {', '.join(['Go.'] * count)}]}}\n"
            for id, count in (("long", bullets), ("longer", 70))
        )
        write_game(tmp_path, f"cards:\n{cards}sheets: {{one: {{cards: [long], mono: no}}}}")

    write(55)
    assert build(tmp_path, pdf=True).exit_code == 0
    drawn, draw = [], Press.pictures
    monkeypatch.setattr(Press, "pictures", lambda self, ids: drawn.append(ids) or draw(self, ids))
    write(56)
    assert build(tmp_path, pdf=True).exit_code == 0
    assert same_as_clean(tmp_path, pdf=True)
    assert drawn == [("long",), ("long", "longer")]


@needs_pango
def test_a_file_that_only_a_style_sheet_names_is_printed_again_when_it_changes(tmp_path):
    write_game(tmp_path, "cards: {only: {body: [Words.]}}")
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates" / "custom.css").write_text("@import url(../club.css);")
    for radius in (1, 4):
        (tmp_path / "club.css").write_text(f".card {{ border-radius: {radius}mm }}")
        assert "printing" in build(tmp_path, pdf=True).stderr
    assert build(tmp_path, pdf=True).stderr == ""
    assert same_as_clean(tmp_path, pdf=True)


@needs_pango
def test_print_follows_the_site_even_if_a_fingerprint_misses_a_change(tmp_path, monkeypatch):
    monkeypatch.setattr(Fingerprints, "whole_card", lambda self, card: "a" * 64)
    for words in ("One.", "Two."):
        write_game(tmp_path, f"cards: {{only: {{body: [{words}]}}}}")
        result = build(tmp_path, pdf=True)
        assert (result.exit_code, "printing" in result.stderr) == (0, True)


def test_without_pango_all_but_print_is_built_and_the_remedy_is_given(tmp_path):
    edit(tmp_path)
    hiding = HIDING_PANGO + "import refgen.cli; refgen.cli.main()"
    arguments = [sys.executable, "-c", hiding, "build", *options(tmp_path)]
    result = subprocess.run(arguments, capture_output=True, text=True, env=os.environ)
    assert result.returncode == 0
    assert all(system in result.stderr for system in ("Debian", "macOS", "Windows"))
    assert "WeasyPrint could not" not in result.stdout + result.stderr
    assert same_as_clean(tmp_path)
    assert not any(b'.pdf"' in data for data in files(tmp_path / "site").values())
