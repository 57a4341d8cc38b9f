"""A sheet that fails can be seen: in a draft, and in the preview."""

import re
from ctypes import c_uint

import pypdfium2
import pytest

from tests.build.projects import RULES, build, edit, files, options
from tests.build.test_serve import Served
from tests.pango import needs_pango
from tests.support import ROOT, run, write_game

MAGENTA = 230, 0, 126
ONE_EDITION = "papers: [a4], mono: no"
SHEETS = f"""
  spare: {{body: [Spare.]}}
  wide: {{body: ["|{" 1000 |" * 40}\\n|{"-|" * 40}\\n|{" 1 |" * 40}"]}}
sheets:
  long: {{cards: [moving, new_page, spare], pages: 1, {ONE_EDITION}}}
  wide: {{cards: [moving, wide], {ONE_EDITION}}}
  wrong: {{cards: [moving, firing], papers: [a4]}}
"""
FAILING = RULES.partition("\nsheets:")[0] + SHEETS


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """It has a real build, and then gains faults. Its template prints a 2 as a 7."""
    project = tmp_path_factory.mktemp("draft")
    edit(project)
    assert build(project).exit_code == 0
    write_game(project, FAILING)
    table = (ROOT / "templates/blocks/table.html").read_text()
    (project / "templates/blocks").mkdir(parents=True)
    spoilt = table.replace("{{ words |", "{{ ('7' if words == '2' else words) |")
    (project / "templates/blocks/table.html").write_text(spoilt)
    return project


@pytest.fixture(scope="module")
def drafted(project):
    before = files(project / "site")
    result = build(project, "--draft", project / "draft", pdf=True)
    assert files(project / "site") == before
    return result


def outlined(path):
    """For each page, the words inside its outlines."""
    pages = []
    for page in pypdfium2.PdfDocument(path):
        text, words = page.get_textpage(), []
        assert "DRAFT" in text.get_text_range()
        for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH]):
            colour = [c_uint() for _ in range(4)]
            pypdfium2.raw.FPDFPageObj_GetStrokeColor(each.raw, *colour)
            if tuple(part.value for part in colour[:3]) == MAGENTA:
                words.append(text.get_text_bounded(*each.get_bounds()))
        pages.append(" ".join(words))
    return pages


@needs_pango
def test_a_draft_still_fails_and_tells_each_fault_once(project, drafted):
    assert drafted.exit_code == 1
    assert drafted.stdout.count("[overflow]") == 2
    assert len(re.findall(r"wrong-.*prints '7'", drafted.stdout)) == 1
    assert str(project / "draft" / "draft.html") in drafted.stdout


@needs_pango
@pytest.mark.usefixtures("drafted")
@pytest.mark.parametrize(
    ("name", "word"),
    [("long-a4", "Spare"), ("wide-a4", "1000"), ("wrong-a4", "Hits"), ("wrong-a4-mono", "Hits")],
)
def test_each_side_says_draft_and_only_the_fault_is_outlined(project, name, word):
    pages = outlined(project / "draft/demo/print" / f"{name}.pdf")
    assert word in pages[-1]
    assert "Move" not in " ".join(pages)


@needs_pango
@pytest.mark.usefixtures("drafted")
def test_the_report_shows_each_sheet_and_every_page_is_marked(project):
    made = files(project / "draft")
    report = made.pop("draft.html").decode()
    shown = re.findall('<img src="(.*?)"', report)
    assert [path.split("/")[-1] for path in shown if made[path].startswith(b"\x89PNG")] == [
        *("long-a4.pdf.1.png", "long-a4.pdf.2.png", "wide-a4.pdf.1.png", "wrong-a4.pdf.1.png")
    ]
    assert all(b"DRAFT" in made[path] for path in made if path.endswith(".html"))
    assert re.findall(rb'<article[^>]* id="(\w+)"[^>]*outline', made["demo/index.html"]) == [
        b"firing"
    ]
    assert not [path for path in made if path.endswith((".zip", "checked.html"))]


def test_a_draft_never_passes_for_a_build_and_a_build_replaces_it(tmp_path):
    edit(tmp_path)
    assert build(tmp_path, "--draft", tmp_path / "draft").exit_code == 0
    assert not (tmp_path / "site").exists()
    assert "This is a draft" in run("verify", *options(tmp_path, "draft")).stdout
    assert build(tmp_path, out="draft").exit_code == build(tmp_path).exit_code == 0
    assert files(tmp_path / "draft") == files(tmp_path / "site")


def test_a_game_that_cannot_be_loaded_leaves_the_others_in_the_draft(tmp_path):
    edit(tmp_path)
    edit(tmp_path, "{rule: hit}", "{rule: <hat>}", id="other")
    assert build(tmp_path, "--draft", tmp_path / "draft").exit_code == 1
    made = files(tmp_path / "draft")
    assert ("demo/moving.html" in made, "other/moving.html" in made) == (True, False)
    assert b"&lt;hat&gt;" in made["draft.html"]


@pytest.mark.parametrize(
    ("draft", "out", "why"),
    [
        ("site", "site", "must lie apart"),
        ("site/draft", "site", "must lie apart"),
        ("site", "elsewhere", "holds a real build"),
        ("content/draft", "site", "lies among the sources"),
    ],
)
def test_a_draft_is_refused_where_it_would_do_harm(project, draft, out, why):
    before = files(project)
    result = build(project, "--draft", project / draft, out=out)
    assert (result.exit_code, why in result.stdout) == (1, True)
    assert files(project) == before


@needs_pango
@pytest.mark.thorough
def test_the_preview_shows_a_sheet_beside_its_error_until_it_is_mended(tmp_path):
    rules = "cards: {a: {body: [One.]}, b: {body: [Two.]}}\n"
    rules += f"sheets: {{aid: {{cards: [a, new_page, b], pages: 1, {ONE_EDITION}}}}}"
    write_game(tmp_path, rules)
    served = Served(tmp_path, pdf=True)
    try:
        panel = served.until("/demo/a.html", "[overflow]").partition('role="alert"')[2]
        sides = re.findall('<img src="(.*?)"', panel)
        assert sides == ["/demo/print/aid-a4.pdf.1.png", "/demo/print/aid-a4.pdf.2.png"]
        assert served.get(sides[1])[1][1:4] == "PNG"
        assert not (tmp_path / "site").exists()
        write_game(tmp_path, rules.replace("pages: 1", "pages: 2"))
        served.until("/demo/a.html", "One.", absent='role="alert"')
        assert served.get(sides[1])[0] != 200
    finally:
        served.process.terminate()
        served.process.communicate()
