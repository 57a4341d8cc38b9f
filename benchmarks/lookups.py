"""Table look-ups through `Game.evaluate`, beside zen-engine on the same table."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import zen

import refgen
from benchmarks.figures import Figure, seconds

# Ten rows: five bands of a d100, for each of two kinds of damage.
ROWS = [
    (damage, low, low + 19, low // 20 + extra)
    for damage, extra in (("light", 1), ("heavy", 3))
    for low in range(1, 100, 20)
]
CASES = [{"damage": d, "roll": roll} for d in ("light", "heavy") for roll in range(1, 101)] * 25


def run() -> Iterator[Figure]:
    game, decision = _ours(), zen.ZenEngine().create_decision(_theirs())
    for case in CASES[:200]:
        assert game.evaluate("repair", case).outputs == decision.evaluate(case)["result"]
    ours = len(CASES) / seconds(lambda: [game.evaluate("repair", c).outputs for c in CASES], 5)
    theirs = len(CASES) / seconds(lambda: [decision.evaluate(c)["result"] for c in CASES], 5)
    yield Figure(
        "Look-ups a second in a 10-row table, through `Game.evaluate`",
        f"{ours:,.0f}; zen-engine {theirs:,.0f}: {ours / theirs:.1f} times as fast",
        "at least 50 times",
        ours >= 50 * theirs,
    )


def _ours() -> refgen.Game:
    rows = [[damage, f"{low}-{high}", turns] for damage, low, high, turns in ROWS]
    rule = {
        "inputs": {"damage": ["light", "heavy"], "roll": "d100"},
        "outputs": {"turns": "1..7"},
        "table": [["damage", "roll", "turns"], *rows],
    }
    with TemporaryDirectory() as folder:
        game = {"format": 1, "title": "Look-ups", "rules": {"repair": rule}}
        Path(folder, "game.yaml").write_text(json.dumps(game))
        return refgen.load(folder)


def _theirs() -> str:
    def column(name: str) -> dict[str, str]:
        return {"id": name, "name": name, "field": name}

    def node(name: str, type: str, **more: Any) -> dict[str, Any]:
        return {"id": name, "name": name, "type": type, "position": {"x": 0, "y": 0}, **more}

    table = {
        "hitPolicy": "first",
        "inputs": [column("damage"), column("roll")],
        "outputs": [column("turns")],
        "rules": [
            {
                "_id": str(n),
                "damage": f'"{damage}"',
                "roll": f"[{low}..{high}]",
                "turns": str(turns),
            }
            for n, (damage, low, high, turns) in enumerate(ROWS)
        ],
    }
    nodes = [
        node("in", "inputNode"),
        node("table", "decisionTableNode", content=table),
        node("out", "outputNode"),
    ]
    edges = [
        {"id": a, "sourceId": a, "targetId": b} for a, b in (("in", "table"), ("table", "out"))
    ]
    return json.dumps({"nodes": nodes, "edges": edges})
