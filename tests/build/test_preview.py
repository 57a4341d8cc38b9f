"""The preview renders what is asked for, and that is what a build would write."""

import shutil

import pytest

from refgen.build.serve.preview import Preview
from refgen.present.typefaces import SANS
from refgen.web import games
from tests.build.projects import build, edit, files
from tests.support import HEAD, write_game
from tests.verify.showcase import FILES, RULES


def refreshed(preview):
    preview.refresh([preview.project / "templates"], lambda: None)
    return preview


def preview_of(project):
    return refreshed(Preview(project / "content", project, False))


@pytest.mark.parametrize("order", [1, -1])
def test_files_are_those_of_a_build_in_whichever_order_they_are_asked_for(tmp_path, order):
    head = {
        "game.yaml": HEAD + "fonts: {regular: own.ttf}",
        "own.ttf": SANS["regular"].read_bytes(),
    }
    write_game(tmp_path, RULES, FILES | head)
    assert build(tmp_path).exit_code == 0
    built, preview = files(tmp_path / "site"), preview_of(tmp_path)
    only_built = {"demo/about/checked.html", "demo/demo.zip", "refgen-manifest.json"}
    paths = sorted(built.keys() - only_built)[::order]
    assert any(path.startswith("demo/fonts/") for path in paths)
    assert [path for path in paths if preview.file(path) != built[path]] == []


def test_a_card_is_rendered_only_when_it_is_seen_and_has_changed(tmp_path, monkeypatch):
    rendered, present = [], games.present_card
    monkeypatch.setattr(games, "present_card", lambda *a: rendered.append(a[1].id) or present(*a))
    edit(tmp_path)
    preview = preview_of(tmp_path)
    assert b">4<" in preview.file("demo/moving.html")
    assert rendered == ["moving"]
    preview.file("demo/index.html")
    edit(tmp_path, "reach: 4", "reach: 9")
    assert b">9<" in refreshed(preview).file("demo/index.html")
    assert rendered == ["moving", "firing", "moving"]


def test_a_page_that_cannot_be_rendered_keeps_its_last_copy_and_tells_why(tmp_path):
    edit(tmp_path)
    preview = preview_of(tmp_path)
    good = preview.file("demo/moving.html")
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates/card.html").write_text("{{ card.flavour }}")
    seen = refreshed(preview).version
    assert (preview.file("demo/moving.html"), preview.file("demo/firing.html")) == (good, None)
    assert ["flavour" in each.message for each in preview.problems()] == [True]
    # Open pages reload once to show it, and not for ever.
    preview.file("demo/moving.html")
    assert preview.version == seen + 1

    (tmp_path / "templates/card.html").write_text("<article>Mended {{ card.id }}</article>")
    assert b"Mended moving" in refreshed(preview).file("demo/moving.html")
    assert preview.problems() == []


def test_a_page_not_yet_seen_comes_from_the_last_files_that_had_no_error(tmp_path):
    edit(tmp_path)
    preview = preview_of(tmp_path)
    edit(tmp_path, "reach: 4", "reach: [")
    assert b">4<" in refreshed(preview).file("demo/moving.html")
    assert preview.problems()


def test_a_font_that_has_gone_meanwhile_is_an_error_and_no_crash(tmp_path):
    folder = edit(tmp_path)
    (folder / "game.yaml").write_text(HEAD + "fonts: {regular: own.ttf}")
    shutil.copy(SANS["regular"], folder / "own.ttf")
    preview = preview_of(tmp_path)
    (folder / "own.ttf").unlink()
    assert preview.file("demo/fonts/regular.ttf") is None
    assert ["own.ttf" in str(each) for each in preview.problems()] == [True]


def test_a_card_that_is_taken_out_has_no_page(tmp_path):
    edit(tmp_path)
    preview = preview_of(tmp_path)
    assert preview.file("demo/moving.html")
    edit(tmp_path, "moving", "marching")
    assert refreshed(preview).file("demo/moving.html") is None
