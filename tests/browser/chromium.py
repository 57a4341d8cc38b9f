"""The system's Chromium, started so that it asks no other host for anything."""

import shutil

NAMES = ("chromium", "chromium-browser", "google-chrome")
MISSING = f"No Chromium on PATH (looked for {', '.join(NAMES)}). On Debian: apt install chromium"
_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
    "--disable-gpu",
    "--disable-smooth-scrolling",
]
PHONE = {"width": 360, "height": 740}


def find_chromium():
    return next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=_FLAGS)
