"""Every example in the manual runs, and prints what the manual says."""

import re
import shutil

import pytest

from tests.docs.manual import PAGES, Reader
from tests.pango import needs_pango
from tests.support import CONTENT, ROOT

TUTORIAL = ROOT / "docs/tutorial.md"
REFERENCE = [pytest.param(page, id=page.stem) for page in PAGES if page != TUTORIAL]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@needs_pango
def test_the_tutorial_goes_from_an_empty_folder_to_a_printed_card():
    Reader(pdfs=True).follow(TUTORIAL.read_text("utf-8"))


@pytest.mark.parametrize("page", REFERENCE)
def test_page(page):
    shutil.copytree(CONTENT, "content")
    Reader().follow(page.read_text("utf-8"))


@pytest.mark.thorough
@pytest.mark.parametrize("page", REFERENCE)
def test_page_with_its_long_builds(page):
    shutil.copytree(CONTENT, "content")
    text = page.read_text("utf-8")
    whole_site = bool(re.search(r"^refgen (build|verify)(?!.*--game)", text, re.MULTILINE))
    Reader(pdfs=not whole_site, whole_site=whole_site).follow(text)


@pytest.mark.parametrize(
    ("fence", "body"),
    [
        ("yaml", "rule: {}"),
        ("yaml from=content/river-crossing/game.yaml", "title: River Crossing\nformat: 1"),
        ("console", "$ refgen --version\nrefgen 0.0"),
        ("console", "$ refgen list\n..."),
        ("sh", "refgen eval no-such/rule"),
        ("sh", "refgen serve --no-such-option"),
        ("python", "import refgen.no_such_module"),
        ("pycon", ">>> 1 + 1\n3"),
        ("json", "{}"),
    ],
)
def test_a_wrong_example_is_noticed(fence, body):
    with pytest.raises(Exception, match=r"in the example at line 1|'rule' is not a key"):
        Reader().follow(f"```{fence}\n{body}\n```")
