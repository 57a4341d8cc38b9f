"""What "How this was checked" says of the cases that were tried."""

import json
import re
import shutil

import pytest
from selectolax.lexbor import LexborHTMLParser

from refgen import limits
from refgen.output import paths
from tests.support import ROOT, run, write_game

WHOLE = """
rules:
  closed: {inputs: {a: 1..6, b: 1..5}, outputs: {c: integer}, formula: c = a * b}
  chart: {inputs: {roll: integer}, outputs: {c: 1..2}, table: [[roll, c], [≤3, 1], [4+, 2]]}
"""
SAMPLED = f"""{WHOLE}\
  wide: {{inputs: {{gold: 1..{2 * limits.INPUT_VALUES}}}, outputs: {{c: 0..1}}, formula: c = 1}}
  open: {{inputs: {{men: 0..}}, outputs: {{c: 0..1}}, formula: c = 0}}
  horde:
    outputs: {{faces: list of 1..6}}
    steps: [{{roll: "faces = pool(200, d6)"}}]
"""
PAGE = "site/" + paths.about_page("demo", "checked")


def command(project, *words):
    return run(*words, "--content", project / "content", "--out", project / "site")


def build(project, rules):
    write_game(project, rules)
    return command(project, "build", "--no-pdf")


def told(project):
    page = LexborHTMLParser((project / PAGE).read_text("utf-8"))
    return [node.text() for node in page.css("#sampled p, #sampled li")]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = tmp_path_factory.mktemp("sampled")
    assert build(project, SAMPLED).exit_code == 0
    return project


@pytest.fixture
def project(built, tmp_path):
    return shutil.copytree(built, tmp_path / "copy")


def test_the_page_lists_what_check_sampled(built):
    rows = json.loads(run("check", "--json", "--content", built / "content").stdout)["tried"]
    cases = {row["rule"]: row["cases"] for row in rows}
    assert told(built)[1:] == [
        f"Wide: {cases['wide']} of 200,000 cases",
        f"Open: {cases['open']} cases, out of endless ones",
        "Horde: 0 of 1 case",
        "Horde: 1 further case, with only some rolls",
    ]
    assert command(built, "verify").exit_code == 0


def test_a_game_that_was_tried_whole_says_so(tmp_path):
    assert build(tmp_path, WHOLE).exit_code == 0
    assert told(tmp_path) == ["Every rule was tried in every case, with every roll."]
    assert command(tmp_path, "verify").exit_code == 0


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("of 200,000", "of 2,000"),
        ("Wide: ", "Wide: 1"),
        ("Wide: ", "Closed: "),
        ("Horde: 0 of", "Horde: 1 of"),
        ("<li>Open: .*?</li>", ""),
        ("<li>Open: ", "<li hidden>Open: "),
        ("<li>Open: ", "<li>Closed: 1 of 30 cases</li><li>Open: "),
        ("<li>Horde: 1 further.*?</li>", ""),
        ("These rules were only sampled", "These rules were fully tried"),
        ('id="sampled"', 'id="sampled" hidden'),
        ('id="sampled"', ""),
        ("3 rules only sampled", "2 rules only sampled"),
        (" cases of rules", "0 cases of rules"),
    ],
)
def test_a_spoilt_page_is_caught(project, old, new):
    spoilt, count = re.subn(old, new, (project / PAGE).read_text("utf-8"))
    assert count == 1
    (project / PAGE).write_text(spoilt, "utf-8")
    problems = json.loads(command(project, "verify", "--json").stdout)["problems"]
    assert {(p["code"], p["file"]) for p in problems} == {("mismatch", str(project / PAGE))}


def test_a_template_that_hides_the_sampling_stops_the_build(tmp_path):
    page = (ROOT / "templates/web/checked.html").read_text("utf-8")
    own = tmp_path / "templates/web/checked.html"
    own.parent.mkdir(parents=True)
    own.write_text(page.replace("{% if sampled %}", "{% if not sampled %}"), "utf-8")
    result = build(tmp_path, SAMPLED)
    assert result.exit_code == 1
    assert "This page should say 'Horde: 0 of 1 case'" in result.output


def test_a_damaged_record_is_reported(project):
    path = project / "site" / paths.MANIFEST
    record = json.loads(path.read_bytes())
    record["games"]["demo"]["tried"]["open"] = ["many"]
    path.write_text(json.dumps(record))
    result = command(project, "verify")
    assert (result.exit_code, "is damaged" in result.output) == (1, True)
