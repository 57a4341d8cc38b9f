"""A small project to build, and ways to look at what came of it."""

import sys

from tests.support import run, write_game

RULES = """
values: {reach: 4}
rules:
  hit:
    inputs: {roll: d6}
    outputs: {hits: 0..2}
    table: [roll | hits, 1-3 | 0, 4-5 | 1, 6 | 2]
cards:
  firing: {body: [{rule: hit}]}
  moving: {body: ["Move {{ reach }} hexes."]}
sheets:
  front: {cards: [firing]}
  back: {cards: [moving]}
"""


def edit(project, old="", new="", id="demo"):
    return write_game(project, RULES.replace(old, new), id=id)


def options(project, out="site"):
    return ["--content", str(project / "content"), "--out", str(project / out)]


def build(project, *more, out="site", pdf=False):
    return run("build", *options(project, out), "--jobs", 1, *["--no-pdf"] * (not pdf), *more)


def command(name, project, *more):
    return [sys.executable, "-m", "refgen", name, *options(project), *more]


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}
