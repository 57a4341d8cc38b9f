"""Reads the fixtures in mistakes/, which hold small games together with what is said of them.

`=== title` starts a case and its rules.yaml, `--- NAME` another of its files, and `--- says`
its problems.
"""

import os
import re
from pathlib import Path

from refgen.loader.game import load_game
from refgen.problems import ContentError

MISTAKES = Path(__file__).parent / "mistakes"


def read_cases(path):
    """Each case as its title, its files and its expected lines."""
    _, *parts = re.split(r"^=== (.*)\n", path.read_text("utf-8"), flags=re.MULTILINE)
    for title, text in zip(parts[::2], parts[1::2], strict=True):
        rules, *named = re.split(r"^--- (\S+)\n", text, flags=re.MULTILINE)
        files = {"rules.yaml": rules, **dict(zip(named[::2], named[1::2], strict=True))}
        says = files.pop("says", "").strip().splitlines()
        yield title, {name: text.encode() for name, text in files.items()}, says


def problems_of(folder):
    try:
        return list(load_game(folder).warnings)
    except ContentError as error:
        return error.problems


def said_of(folder):
    """The first line of each problem, with paths as they are from the game's folder."""
    return [str(p).split("\n")[0].replace(f"{folder}{os.sep}", "") for p in problems_of(folder)]
