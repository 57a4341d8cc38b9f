import json
import shutil

import pytest

from tests.pango import needs_pango
from tests.support import CONTENT, run, write_game

RULES = """
values: {worst: 3}
cards:
  damage: {body: ["Mark it :gun: at once.", {rule: damage}]}
rules:
  damage:
    inputs: {roll: d6}
    outputs: {turns: 1..9}
    table: |
      roll | turns
      1-4  | 1
      5-6  | {{ worst }}
"""
ICON = {"icons/gun.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"></svg>'}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = tmp_path_factory.mktemp("built")
    write_game(project, RULES, ICON)
    result = run("build", "--content", project / "content", "--out", project / "site", "--no-pdf")
    assert result.exit_code == 0, result.output
    return project


@pytest.fixture
def project(built, tmp_path, monkeypatch):
    """A copy, far from where it was built."""
    shutil.copytree(built, tmp_path / "copy")
    monkeypatch.chdir(tmp_path / "copy")
    return tmp_path / "copy"


def found():
    result = run("verify", "--json")
    problems = json.loads(result.stdout)["problems"]
    assert result.exit_code == (1 if problems else 0)
    return sorted((problem["code"], problem["file"].replace("\\", "/")) for problem in problems)


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def test_a_copy_with_other_peoples_files_in_it_passes(project):
    (project / "site/CNAME").write_text("aids.example.org")
    (project / "site/demo/mine.html").write_text("<article><h2>Damage</h2></article>")
    (project / "site/demo/mine.pdf").write_text("not a PDF")
    result = run("verify")
    assert result.exit_code == 0
    assert result.stdout == "4 pages and 0 PDFs of 1 game agree with the engine.\n"


def test_pages_are_judged_by_what_they_say_and_not_by_their_hash(project):
    page = project / "site/demo/damage.html"
    edit(page, "<td>3</td>", "<td> <b>3</b> </td>")
    assert found() == []
    edit(page, "<b>3</b>", "<b>4</b>")
    assert found() == [("mismatch", "site/demo/damage.html")]


@pytest.mark.parametrize("path", ["demo/damage.html", "index.html", "404.html", "demo/demo.zip"])
def test_a_missing_file_fails(project, path):
    (project / "site" / path).unlink()
    assert found() == [("missing", f"site/{path}")]


def test_a_page_is_missed_even_if_the_manifest_forgets_it(project):
    (project / "site/demo/damage.html").unlink()
    edit(project / "site/refgen-manifest.json", "demo/damage.html", "demo/index.html")
    assert found() == [("missing", "site/demo/damage.html")]


def test_files_that_cannot_be_read_back_are_held_to_their_hash(project):
    edit(project / "site/assets/site.css", ".card {", ".card { border: 0;")
    assert found() == [("changed", "site/assets/site.css")]


def test_the_home_page_must_list_each_game(project):
    edit(project / "site/index.html", "Test game", "Other game")
    assert found() == [("mismatch", "site/index.html")]


def test_output_of_older_content_is_stale_and_says_what_differs(project):
    edit(project / "content/demo/rules.yaml", "worst: 3", "worst: 4")
    assert ("stale", "site/demo/index.html") in found()
    assert "prints '3', but for Roll 5 the engine gives '4'" in run("verify").stdout


def test_a_changed_picture_is_stale(project):
    edit(project / "content/demo/icons/gun.svg", "0 0 9 9", "0 0 8 8")
    assert found() == [("stale", "site/demo/pictures/icons/gun.svg")]


def test_a_renamed_game_is_both_stale_and_missing(project):
    (project / "content/demo").rename(project / "content/other")
    assert found() == [("missing", "site/other/index.html"), ("stale", "site/demo/index.html")]


def test_a_build_of_one_game_is_not_asked_for_the_others(project):
    write_game(project, RULES, ICON, id="other")
    assert run("build", "--game", "demo", "--no-pdf").exit_code == 0
    assert found() == []


def test_an_unfinished_build_is_stale(project):
    edit(project / "site/refgen-manifest.json", '"unsettled": []', '"unsettled": ["404.html"]')
    assert found() == [("stale", "site/refgen-manifest.json")]


def test_broken_content_is_reported_as_such(project):
    edit(project / "content/demo/rules.yaml", "{{ worst }}", "many")
    assert found() == [("cell", "content/demo/rules.yaml")]


def test_a_folder_with_no_build_fails(project):
    result = run("verify", "--out", "elsewhere")
    assert result.exit_code == 1
    assert "Nothing has been built here." in result.stdout


@needs_pango
def test_every_edition_of_a_sheet_is_read(project):
    assert run("build", "--jobs", 1).exit_code == 0
    assert "4 PDFs" in run("verify").stdout
    folder = project / "site/demo/print"
    shutil.copy(folder / "quick-reference-a4.pdf", folder / "quick-reference-letter-mono.pdf")
    (folder / "quick-reference-a4-mono.pdf").unlink()
    assert found() == [
        ("mismatch", "site/demo/print/quick-reference-letter-mono.pdf"),
        ("missing", "site/demo/print/quick-reference-a4-mono.pdf"),
    ]


@pytest.mark.thorough
def test_the_bundled_games_raise_no_alarm(html_site):
    result = run("verify", "--content", CONTENT, "--out", html_site)
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("tag", ["", '<meta charset="iso-8859-1">'])
def test_a_page_that_does_not_say_it_is_utf_8_is_warned_of(project, tag):
    edit(project / "site/demo/damage.html", '<meta charset="utf-8">', tag)
    result = run("verify")
    assert (result.exit_code, "may garble its dashes" in result.stdout) == (0, True)


def test_a_failure_says_so_if_another_version_made_the_folder(project, monkeypatch):
    edit(project / "site/demo/damage.html", ">3<", ">4<")
    assert "Another version" not in run("verify").stdout
    monkeypatch.setattr("refgen.build.keys.code_key", lambda: "a later release")
    assert "Another version of refgen built this" in run("verify").stdout
    edit(project / "site/demo/damage.html", ">4<", ">3<")
    assert found() == []
