"""Tests that print are skipped without Pango, except in CI."""

import os

import pytest

from refgen.print.weasy.pango import missing_pango

SKIP_REASON = "" if os.environ.get("REFGEN_NO_SKIPS") else missing_pango()
needs_pango = pytest.mark.skipif(bool(SKIP_REASON), reason=SKIP_REASON)

# The start of a script that finds no Pango.
HIDING_PANGO = """
import cffi
def dlopen(self, name, flags=0, real=cffi.FFI.dlopen):
    return real(self, "absent" if "pango" in str(name) else name, flags)
cffi.FFI.dlopen = dlopen
"""
