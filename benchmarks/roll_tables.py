"""Made-up percentile tables, written both as a game and as MkDocs pages."""

from __future__ import annotations

import random
from itertools import pairwise
from pathlib import Path

ROWS = 10
_WHO = ("Patrol", "Convoy", "Sniper", "Courier", "Battery", "Refugees", "Engineers", "Scouts")
_WHAT = ("at the ford", "in the woods", "on the ridge", "by the mill", "under fire", "at dusk")


def roll_tables(count: int) -> list[list[str]]:
    """The lines of each table, header first."""
    dice, tables = random.Random(1), []
    for _ in range(count):
        ends = [0, *sorted(dice.sample(range(1, 100), ROWS - 1)), 100]
        rolls = [f"{low + 1}-{high}" for low, high in pairwise(ends)]
        events = (f"{dice.choice(_WHO)} {dice.choice(_WHAT)}" for _ in rolls)
        rows = [f"{r} | {e} | {dice.randint(1, 6)}" for r, e in zip(rolls, events, strict=True)]
        tables.append(["Roll | Event | Turns", *rows])
    return tables


def write_game(project: Path, count: int, calculators: bool = False) -> Path:
    """One game, with a file for each fifty cards. Default cards come with calculators."""
    folder = project / "content" / "tables"
    folder.mkdir(parents=True)
    (folder / "game.yaml").write_text("format: 1\ntitle: Tables\n")
    tables = list(enumerate(roll_tables(count)))
    for start in range(0, count, 50):
        rules, cards = ["rules:"], ["cards:"]
        for number, lines in tables[start : start + 50]:
            rules += [f"  table_{number}:", "    inputs: {roll: d100}"]
            rules += ["    outputs: {event: text, turns: 1..6}", "    table: |"]
            rules += [f"      {line}" for line in lines]
            cards.append(f"  table_{number}: {{body: [{{rule: table_{number}}}]}}")
        text = "\n".join(rules if calculators else rules + cards)
        (folder / f"part-{start:05}.yaml").write_text(text + "\n")
    return folder


def write_mkdocs(project: Path, count: int) -> None:
    (project / "docs").mkdir(parents=True)
    (project / "mkdocs.yml").write_text("site_name: Tables\n")
    for number, (header, *rows) in enumerate(roll_tables(count)):
        lines = [f"# Table {number}", "", header, "--- | --- | ---", *rows]
        (project / "docs" / f"table_{number}.md").write_text("\n".join(lines) + "\n")
