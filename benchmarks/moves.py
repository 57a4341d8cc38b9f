"""Retreats on a small and a large board, and the refusal of a search that is too big."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import refgen
from benchmarks.figures import CONTENT, Figure, seconds
from refgen import limits
from refgen.values.hexes import EDGES, Board, hex_name, position

_TAGS = ("cover", "marsh", "urban", "impassable", "enemy", "friend", "secondary_impact")
_BOARDS = 60
_ROAMING = """\
format: 1
title: Roaming
types:
  way: {fields: {path: list of hex}}
rules:
  roam:
    inputs: {board: {hex_tags: [bog]}, start: hex}
    outputs: {ways: list of way}
    move: {from: start, clauses: [{text: Go far., longest: 30}]}
"""


def _case(seed: int, columns: int, rows: int, density: float) -> dict[str, Any]:
    """A board strewn with terrain. A seed puts the same 9×9 hexes around the start at any size."""
    random = Random(seed)
    right, lower = (columns - 9) // 4 * 2, (rows - 9) // 2 * 2

    def moved(name: str) -> str:
        column, down = position(name)
        return hex_name(column + right, down + lower)

    middle = [moved(name) for name in Board(9, 9, {}, {}).names()]
    names = dict.fromkeys([*middle, *Board(columns, rows, {}, {}).names()])
    hexes = {name: [random.choice(_TAGS)] for name in names if random.random() < density}
    board = {"size": [columns, rows], "hexes": hexes}
    return {"board": board, "start": moved("E5"), "toward": EDGES[seed % 4]}


def run() -> Iterator[Figure]:
    retreat = partial(refgen.load(CONTENT / "last-hundred-yards").evaluate, "retreat_paths")
    for what, density in (("a fifth of its hexes filled", 0.2), ("open ground", 0.0)):
        small, large = (
            median(seconds(partial(retreat, _case(n, *size, density))) for n in range(_BOARDS))
            for size in ((9, 9), (26, 40))
        )
        yield Figure(
            f"A retreat on a 26×40 board, {what}",
            f"{large * 1000:.1f} ms, {large / small:.2f} times the 9×9",
            "at most twice",
            large <= 2 * small,
        )
    yield Figure(f"Refusing a search past {limits.PATH_STEPS:,} steps", f"{_refusal():.2f} s")


def _refusal() -> float:
    with TemporaryDirectory() as folder:
        (game := Path(folder, "roaming")).mkdir()
        (game / "game.yaml").write_text(_ROAMING, encoding="utf-8")
        roam = refgen.load(game)

    def refused() -> None:
        with suppress(refgen.RuleError):
            roam.evaluate("roam", {"board": {"size": [26, 40]}, "start": "M20"})
            raise AssertionError("The search was not refused.")

    return seconds(refused)
