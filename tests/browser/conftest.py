import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.chromium import MISSING, PHONE, find_chromium, launch
from tests.present.calculators.forms import SAMPLE
from tests.support import run, write_game


@pytest.fixture(scope="package")
def browser():
    if find_chromium() is None:
        (pytest.fail if os.environ.get("REFGEN_NO_SKIPS") else pytest.skip)(MISSING)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="package")
def phone(browser):
    """A tab 360 px wide, with JavaScript off. The tests' own `evaluate` still works in it."""
    context = browser.new_context(viewport=PHONE, java_script_enabled=False)
    context.set_default_timeout(20_000)
    return context.new_page()


@pytest.fixture(scope="package")
def sample_project(tmp_path_factory):
    """A built project whose one game, `demo`, has a calculator of each shape."""
    project = tmp_path_factory.mktemp("sample")
    write_game(project, SAMPLE)
    where = ["--content", project / "content", "--out", project / "site"]
    result = run("build", *where, "--no-pdf", "--jobs", 1)
    assert result.exit_code == 0, result.output
    return project
