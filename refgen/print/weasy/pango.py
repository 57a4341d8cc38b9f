"""Finds Pango, the library that WeasyPrint sets type with, or says how to get it."""

import os
import sys
import warnings
from contextlib import redirect_stdout
from functools import cache
from importlib import import_module
from io import StringIO

# Homebrew on Apple Silicon, MacPorts, and then the folders that Python looks in if told nothing.
_MAC_FOLDERS = ("/opt/homebrew/lib", "/opt/local/lib", "~/lib", "/usr/local/lib", "/usr/lib")
# Where MSYS2's own installer, Chocolatey and Scoop put it.
_MSYS2_FOLDERS = ("C:/msys64", "D:/msys64", "C:/tools/msys64", "~/scoop/apps/msys2/current")
_ADVICE = """\
PDFs and card pictures need the Pango library, which could not be loaded:
  {error}
If it is not installed yet:
  Debian, Ubuntu  sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
  macOS           brew install pango
  Windows         install MSYS2 (msys2.org), then in its UCRT64 shell:
                  pacman -S mingw-w64-ucrt-x86_64-pango"""
_CURES = {
    "darwin": """
If it is, say where, and run refgen again in the same window:
  export DYLD_FALLBACK_LIBRARY_PATH="$(brew --prefix)/lib"
"Incompatible architecture" means that only one of Python and Pango is made for Apple Silicon.""",
    "win32": """
If it is, name the folder that holds libpango-1.0-0.dll, and open a new window. For example:
  setx WEASYPRINT_DLL_DIRECTORIES E:\\msys64\\ucrt64\\bin
Python for ARM needs mingw-w64-clang-aarch64-pango, from the CLANGARM64 shell.""",
}


def look_for_pango() -> None:
    """Adds the folders that its installers use to those in which it will be looked for."""
    if sys.platform == "darwin":
        # The system reads this only when a program starts, but ctypes reads it at each search.
        own = os.environ.get("DYLD_FALLBACK_LIBRARY_PATH", "").split(":")
        brew = [f"{prefix}/lib"] if (prefix := os.environ.get("HOMEBREW_PREFIX")) else []
        folders = dict.fromkeys([*own, *brew, *map(os.path.expanduser, _MAC_FOLDERS)])
        os.environ["DYLD_FALLBACK_LIBRARY_PATH"] = ":".join(filter(None, folders))
    if sys.platform == "win32" and (folder := _windows_folder()):
        os.environ.setdefault("WEASYPRINT_DLL_DIRECTORIES", folder)


def _windows_folder() -> str:
    """Python does not look for a DLL on the PATH, where MSYS2's own shell and others have it."""
    import sysconfig

    kinds = ["clangarm64"] if "arm64" in sysconfig.get_platform() else ["ucrt64", "mingw64"]
    folders = [os.path.expanduser(f"{top}/{kind}/bin") for top in _MSYS2_FOLDERS for kind in kinds]
    for folder in (*folders, *filter(os.path.isabs, os.get_exec_path())):
        if os.path.isfile(os.path.join(folder, "libpango-1.0-0.dll")):
            return os.path.normpath(folder)
    return ""


@cache
def missing_pango() -> str:
    """Why Pango cannot be used and what to do about it, or nothing if it can."""
    # WeasyPrint prints a banner before it fails, and warns on a machine with no fonts.
    with redirect_stdout(StringIO()), warnings.catch_warnings(action="ignore"):
        try:
            import_module("weasyprint")
        except OSError as error:
            return _ADVICE.format(error=error) + _CURES.get(sys.platform, "")
    return ""
