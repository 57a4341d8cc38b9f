"""Finds out whether PDFs can be made on this machine."""

import warnings
from contextlib import redirect_stdout
from functools import cache
from importlib import import_module
from io import StringIO

_ADVICE = """\
PDFs and card pictures need the Pango library, which was not found. Install it:
  Debian, Ubuntu  sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
  macOS           brew install pango
  Windows         install MSYS2 (msys2.org), then in its UCRT64 shell:
                  pacman -S mingw-w64-ucrt-x86_64-pango"""


@cache
def missing_pango() -> str:
    """How to install Pango, or nothing if it is there."""
    # WeasyPrint prints a banner before it fails, and warns on a machine with no fonts.
    with redirect_stdout(StringIO()), warnings.catch_warnings(action="ignore"):
        try:
            import_module("weasyprint")
        except OSError:
            return _ADVICE
    return ""
