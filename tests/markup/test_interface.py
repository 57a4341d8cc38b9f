"""All that docs/templates.md says an author may rely on."""

import re
import shutil

import pytest

from refgen import bundled
from refgen.print.weasy.typesetter import Typesetter
from tests.build.projects import build
from tests.flows import CIRCLING
from tests.pango import needs_pango
from tests.support import HEAD, ROOT, write_game
from tests.themed import LOGO
from tests.verify import pieces, shapes
from tests.verify.showcase import FILES, RULES

MANUAL = (ROOT / "docs/templates.md").read_text("utf-8")
RELEASED = ROOT / "tests/released/templates"
MORE = """
  pictures: {wide: yes, body: ["A :dot: or ![A dot](icons/dot.svg) here. ^ties"]}
sheets:
  front: {cards: [{columns: [{title: Left, cards: pictures}]}]}
  pack: {deck: poker, cards: [words]}
"""
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'


def rows(heading):
    table = re.search(rf"^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", MANUAL, re.MULTILINE)[1]
    return [
        [re.findall("`([^`]+)`", cell) for cell in row.split("|")[1:-1]]
        for row in table.splitlines()
    ]


def reading(names):
    """Jinja that fails on a name that is not there, and prints nothing."""
    return "".join(f"{{% set _ = {name} | string %}}" for name in names)


def overrides():
    for (file,), _, variables in rows("Template"):
        yield file, reading(variables) + f'{{% extends "refgen/{file}" %}}'
    for (file,), (call,), fields in rows("File"):
        yield (
            file,
            (
                f'{{% import "refgen/{file}" as packaged %}}'
                f"{{% macro {call} %}}{reading(fields)}{{{{ packaged.{call} }}}}{{% endmacro %}}"
            ),
        )


@pytest.fixture
def project(tmp_path):
    write_game(tmp_path, RULES + MORE, FILES | {"icons/dot.svg": DOT})
    write_game(tmp_path, shapes.RULES, shapes.FILES, id="shapes")
    return tmp_path


@needs_pango
def test_every_stated_variable_macro_and_class_is_there(project, monkeypatch):
    logo = {"game.yaml": HEAD + "theme: {logo: logo.svg}", "logo.svg": LOGO}
    write_game(project, pieces.RULES, pieces.FILES | logo, id="pieces")
    write_game(project, CIRCLING, id="chart")
    for file, text in overrides():
        (project / "templates" / file).parent.mkdir(parents=True, exist_ok=True)
        (project / "templates" / file).write_text(text)
    printed, page = [], Typesetter.page
    monkeypatch.setattr(Typesetter, "page", lambda *a: printed.append((p := page(*a)).html) or p)
    result = build(project, pdf=True)
    assert result.exit_code == 0, result.output
    pages = [(project / f"site/{game}/index.html").read_text("utf-8") for game in ("demo", "chart")]
    markup = "".join([*printed, *pages])
    used = {name for names in re.findall('class="([^"]*)"', markup) for name in names.split()}
    assert {name[1:] for names, _ in rows("Class") for name in names} - used == {"game-ID"}
    assert "game-demo" in used


def test_a_variable_that_is_not_there_would_be_noticed(project):
    (project / "templates").mkdir()
    (project / "templates/card.html").write_text(reading(["card.flavour"]))
    assert "flavour" in build(project).stdout


def test_every_stated_property_is_used():
    styles = "".join(path.read_text("utf-8") for path in bundled.TEMPLATES.rglob("*.css"))
    stated = [name for names, _ in rows("Property") for name in names]
    assert [name for name in stated if f"var({name})" not in styles] == []


@needs_pango
def test_copies_of_the_first_releases_templates_still_build_and_verify(project):
    shutil.copytree(RELEASED, project / "templates")
    result = build(project, pdf=True)
    assert result.exit_code == 0, result.output
