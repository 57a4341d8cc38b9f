import os

import pytest
from filelock import FileLock

from refgen.collector import collect_seldom
from tests.support import CONTENT, run

# As the command does. Most tests run it in their own process.
collect_seldom()


@pytest.fixture(scope="session")
def html_site(tmp_path_factory):
    """The bundled games without PDFs, built once for all workers. Tests must not change it."""
    base = tmp_path_factory.getbasetemp()
    out = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "html-site"
    with FileLock(f"{out}.lock"):
        if not out.exists():
            result = run("build", "--content", CONTENT, "--out", out, "--no-pdf")
            assert result.exit_code == 0, result.output
    return out
