import pytest

from tests.pango import SKIP_REASON


def pytest_pycollect_makemodule():
    """Without Pango these modules cannot even be imported."""
    if SKIP_REASON:
        pytest.skip(SKIP_REASON)
