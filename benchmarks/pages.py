"""A cold build of many cards to HTML, checked and verified, beside MkDocs on the same tables."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure, beside
from benchmarks.processes import cold_build, in_turns
from benchmarks.roll_tables import write_game, write_mkdocs


def run() -> Iterator[Figure]:
    with TemporaryDirectory() as scratch:
        peer, plain, default, large = (Path(scratch, name) for name in "abcd")
        write_mkdocs(peer, 500)
        write_game(plain, 500)
        write_game(default, 500, calculators=True)
        write_game(large, 5000)
        mkdocs, cards, calculators, many = in_turns(
            cold_build(peer, "mkdocs", "--quiet"),
            *(cold_build(project, "refgen", "--no-pdf") for project in (plain, default, large)),
        )
    yield beside("500 cards to HTML, verified", cards.seconds, "MkDocs", mkdocs.seconds, 0.5)
    yield beside("The same, a calculator on each", calculators.seconds, "MkDocs", mkdocs.seconds, 1)
    times = many.seconds / cards.seconds
    yield Figure(
        "5,000 cards in one game",
        f"{many.seconds:.1f} s ({times:.1f} times 500), {many.megabytes:.0f} MB",
        "at most 12 times, under 1 GB",
        times <= 12 and many.megabytes < 1000,
    )
