"""Whatever a style sheet or a theme names is on the site."""

import re
from io import BytesIO

import pytest
from fontTools.ttLib import TTFont

from refgen.web import fonts
from tests.support import HEAD, run, write_game
from tests.themed import LOGO, collection

CSS = """@import "more/extra.css";
.top { background: url(../art/old%20map.svg), URL( 'edge.svg?v=2' ); }
/* url(unused.svg) */
.bottom { background: url(../../outside.svg), url(icon.svg), url(https://example.org/a.png); }
"""


def build(project):
    result = run("build", "--content", project / "content", "--out", project / "site", "--no-pdf")
    assert result.exit_code == 0, result.output
    return project / "site"


@pytest.fixture
def project(tmp_path):
    files = {"templates/custom.css": CSS, "templates/more/extra.css": "h1 { cursor: url(dot.svg) }"}
    pictures = "templates/edge.svg", "templates/more/dot.svg", "templates/unused.svg"
    files |= dict.fromkeys((*pictures, "art/old map.svg", "../outside.svg"), LOGO)
    for name, text in files.items():
        (path := tmp_path / "own" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    write_game(tmp_path / "own", "cards: {one: {body: [Stop.]}}")
    return tmp_path / "own"


def test_the_files_that_custom_css_names_are_copied_and_no_others(project):
    assets = build(project) / "assets"
    copies = {path.relative_to(assets).as_posix() for path in assets.glob("project/**/*.*")}
    assert copies == {
        "project/art/old map.svg",
        "project/templates/edge.svg",
        "project/templates/more/dot.svg",
        "project/templates/more/extra.css",
    }
    css = (assets / "site.css").read_text()
    assert '@import "project/templates/more/extra.css"' in css
    assert "url(project/templates/../art/old%20map.svg), URL( 'project/templates/edge.svg?" in css
    assert CSS.splitlines()[-1] in css
    assert not list(assets.glob("serif*"))


def test_a_changed_file_outside_the_templates_is_copied_again(project):
    build(project)
    (project / "art/old map.svg").write_text(new := LOGO.replace("123456", "654321"))
    assert (build(project) / "assets/project/art/old map.svg").read_text() == new


def test_a_style_brings_its_fonts_and_a_large_font_is_cut_to_what_is_shown(tmp_path, monkeypatch):
    monkeypatch.setattr(fonts, "_WHOLE_UP_TO", 100)
    head = HEAD + "theme: {style: ledger}\nfonts: {regular: 'two.ttc#Second'}"
    own = {"game.yaml": head, "two.ttc": collection()}
    write_game(tmp_path, "cards: {one: {body: [森]}}", own)
    site = build(tmp_path)
    named = re.findall(r"url\((.*?)\)", (site / "assets/ledger.css").read_text())
    assert "serif-regular-latin.woff2" in named
    assert all((site / "assets" / name).is_file() for name in named)
    [address] = re.findall(r"url\((.*?)\)", (site / "demo/one.html").read_text())
    font = TTFont(BytesIO((site / "demo" / address).read_bytes()))
    assert set(font.getBestCmap()) == {ord("森")}
