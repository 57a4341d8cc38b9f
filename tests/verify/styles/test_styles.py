import json
from pathlib import Path

import pytest

from refgen.engine import Engine
from refgen.markup.templates import Templates
from refgen.problems import Problems
from refgen.verify.games import GameVerifier
from refgen.verify.styles.sources import SiteStyles
from refgen.web.site import assets
from tests.support import ROOT, game_model, run, write_game
from tests.verify.showcase import pages_of
from tests.verify.styles.samples import HARMFUL, HARMLESS, ROW

TABLE = """
rules:
  fire:
    inputs: {roll: d6}
    outputs: {result: [d, D, miss]}
    table: [[roll, result], [1-2, miss], [3-5, d], [6, D]]
"""


def styled(engine, pages, project, files):
    """The problems of these pages, when the project has these templates."""
    for name, text in files.items():
        (project / "templates" / name).parent.mkdir(parents=True, exist_ok=True)
        (project / "templates" / name).write_text(text, encoding="utf-8")
    problems = Problems()
    styles = SiteStyles(assets(Templates(project), {}).files.get, project / "templates")
    verifier = GameVerifier(engine, problems, Path("site"), styles)
    for path, html in pages.items():
        verifier.page(path, html.encode())
    return list(problems)


@pytest.fixture
def faults(showcase, showcase_pages, tmp_path, monkeypatch):
    # The words are the same each time, and proving them again would take most of the time.
    monkeypatch.setattr("refgen.verify.pages.PageChecker.faults", lambda *_: [])
    pages = {path: showcase_pages[path] for path in ("demo/index.html", "demo/setting-up.html")}
    return lambda css: styled(showcase, pages, tmp_path, {"custom.css": css})


def sampled(quick, *values):
    return pytest.param(*values, marks=() if quick else pytest.mark.thorough)


@pytest.mark.parametrize(
    ("deed", "css"),
    [
        sampled(css == each[0] and len(each) > 4, deed, css)
        for deed, each in HARMFUL.items()
        for css in each
    ],
)
def test_a_rule_that_spoils_a_card_is_named_at_its_line(faults, deed, css):
    found = [fault for fault in faults(f"/* Ours */\n\n{css}\n") if fault.severity == "error"]
    assert any(deed in fault.message for fault in found), found
    assert {(Path(fault.file).name, fault.line) for fault in found} == {("custom.css", 3)}


@pytest.mark.parametrize("css", [sampled(css in HARMLESS[::6], css) for css in HARMLESS])
def test_harmless_styling_raises_no_alarm(faults, css):
    assert faults(css) == []


def test_the_message_names_the_rule_the_words_and_the_card(faults):
    (fault,) = faults(f"@media (hover: none) {{\n  {ROW} {{\n    display: none;\n  }}\n}}")
    assert (fault.code, fault.line, fault.column) == ("mismatch", 3, 5)
    assert fault.message == (
        f"The rule '{ROW}' hides '51–75 25% 2 0 R1' in 'Guns', with (hover: none)."
    )


def test_a_colour_that_fails_only_in_dark_mode_is_a_warning(faults):
    css = ".card { --zebra: #eef2f7 }"
    (fault,) = faults(css)
    assert (fault.severity, fault.code) == ("warning", "illegible")
    assert "(#e8e8e4 on #eef2f7) in 'Guns', with dark mode" in fault.message
    assert faults(f"@media not (prefers-color-scheme: dark) {{ {css} }}") == []


@pytest.mark.parametrize("folder", [sampled(False, "templates"), "tests/released/templates"])
def test_copies_of_the_packaged_sheets_are_judged_whole(showcase, showcase_pages, tmp_path, folder):
    names = ("card.css", "diagram.css", "web/site.css", "web/calculator.css")
    texts = {name: (ROOT / folder / name).read_text(encoding="utf-8") for name in names}
    copies = {name: text.replace("\n", " \n") for name, text in texts.items()}
    assert styled(showcase, showcase_pages, tmp_path, copies) == []
    copies["diagram.css"] += ".key li { display: none }"
    (fault,) = styled(showcase, showcase_pages, tmp_path, copies)
    assert (Path(fault.file).name, fault.line) == (
        "diagram.css",
        texts["diagram.css"].count("\n") + 1,
    )


@pytest.mark.parametrize(
    ("head", "file", "line"),
    [
        ('<link rel="stylesheet" href="{{ root }}assets/more.css?v=2">', "more.css", 2),
        ('<link rel="stylesheet" href="{{ root }}assets/outer.css">', "more.css", 2),
        ("<style>\n/* {{ path }} */\ntd { display: none }</style>", "base.html", 4),
        ('<link rel="stylesheet" href="{{ root }}assets/more.css" media="print">', None, None),
        ('<style media="print">td { display: none }</style>', None, None),
    ],
)
def test_every_style_that_reaches_the_site_is_read(tmp_path, head, file, line):
    base = f'{{% extends "refgen/web/base.html" %}}\n{{% block head %}}{head}{{% endblock %}}'
    (tmp_path / "templates/web").mkdir(parents=True)
    (tmp_path / "templates/web/base.html").write_text(base)
    game = game_model(tmp_path, TABLE)
    files = {
        "web/assets/more.css": "p { margin: 0 }\ntd { display: none }",
        "web/assets/outer.css": '@import url("outer.css"); @import "more.css" screen;',
    }
    found = styled(Engine(game), pages_of(game, tmp_path), tmp_path, files)
    assert [(Path(fault.file).name, fault.line) for fault in found] == [(file, line)] * bool(file)


def test_a_style_that_was_put_into_a_built_page_is_named_there(showcase, showcase_pages, tmp_path):
    page = showcase_pages["demo/guns.html"]
    spoilt = page.replace("<main", "<form><style>td { display: none }</style></form><main")
    (fault,) = styled(showcase, {"demo/guns.html": spoilt}, tmp_path, {})
    line = page.partition("<main")[0].count("\n") + 1
    assert (Path(fault.file), fault.line) == (Path("site/demo/guns.html"), line)


def test_capitals_are_refused_only_where_they_tell_codes_apart(tmp_path):
    game = game_model(tmp_path, TABLE)

    def messages(selector):
        css = {"custom.css": f"{selector} {{ text-transform: uppercase }}"}
        return [f.message for f in styled(Engine(game), pages_of(game, tmp_path), tmp_path, css)]

    assert messages("h2, th, tr:first-child td") == []
    assert "changes the capitals of 'd'" in messages("td")[0]


@pytest.mark.parametrize(
    "css", ["a{" * 50 + "color:red", "a{" + "&&&&{" * 30 + "color:red", f"a{{top:{'(' * 5000}}}"]
)
def test_styles_that_nest_without_end_are_refused(faults, css):
    assert {fault.code for fault in faults(css)} == {"limit"}


def test_build_and_verify_both_name_the_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_game(tmp_path, TABLE)
    assert run("build", "--no-pdf").exit_code == 0
    css = "\ntbody tr:nth-child(2) { display: none; }\n"
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates/custom.css").write_text(css)
    with (tmp_path / "site/assets/site.css").open("a") as built:
        built.write(css)
    for command in (["build", "--no-pdf"], ["verify"]):
        result = run(*command, "--json")
        problems = json.loads(result.stdout)["problems"]
        assert result.exit_code == 1
        assert ("custom.css", 2) in [(Path(each["file"]).name, each["line"]) for each in problems]
