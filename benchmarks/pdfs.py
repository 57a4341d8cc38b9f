"""Cold PDF builds, beside bare WeasyPrint on the same final documents and Typst on the same tables.

Each contender is a fresh process, started from benchmarks/pdf_runs.py.
"""

from __future__ import annotations

import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import CONTENT, Figure
from benchmarks.processes import Cost, cold_build, in_turns, module_cost
from benchmarks.roll_tables import roll_tables, write_game
from refgen.engine import Engine
from refgen.loader.game import load_game
from refgen.markup.templates import Templates
from refgen.markup.themes import style_sheets
from refgen.model.cards import Sheet
from refgen.present.cards import present_card
from refgen.print.press import Press
from refgen.print.weasy.faces import FONT_FOLDER
from refgen.print.weasy.styles import CARDS_CSS, MONO_CSS
from refgen.problems import Problems

_TABLES = 24
_TARGET = 1.3
_FACES = "".join(
    f'@font-face {{ font-family: refgen; font-style: {style}; src: url("{file.as_uri()}") }}'
    for style, file in (
        ("normal", FONT_FOLDER / "SourceSans3[wght].ttf"),
        ("italic", FONT_FOLDER / "SourceSans3-Italic[wght].ttf"),
    )
)


def _write_final_documents(project: Path) -> set[float]:
    """Save the HTML and CSS that refgen hands to WeasyPrint, and give the cards' type sizes."""
    [folder] = (project / "content").iterdir()
    game, templates, problems = load_game(folder), Templates(project), Problems()
    engine, bare, sizes = Engine(game), project / "bare", set()
    bare.mkdir()
    for sheet in game.sheets.values():
        cards = {
            id: present_card(engine, game.cards[id], problems, sheet, False)
            for id in sheet.card_ids
        }
        press = Press(game, cards, templates, problems)
        for edition in sheet.editions:
            layout = press.fitter(sheet, edition.large, edition.paper).layout(edition.paper)
            sizes |= {each.size for each in layout.settings if each.id in cards}
            name = bare / f"{sheet.id}-{edition.paper}-{edition.large}-{edition.mono}"
            html = press.typesetter.page(layout, edition.mono).html or ""
            name.with_suffix(".html").write_text(html, "utf-8")
            names = *CARDS_CSS, *style_sheets(sheet.theme.style, "print")
            css = _FACES + "".join(map(templates.text, names))
            css += templates.text(MONO_CSS) * edition.mono
            name.with_suffix(".css").write_text(css, "utf-8")
    problems.raise_errors()
    return sizes


def _write_typst(project: Path) -> None:
    cards = []
    for number, lines in enumerate(roll_tables(_TABLES)):
        cells = ", ".join(f'"{cell}"' for line in lines for cell in line.split(" | "))
        table = (
            f"#table(columns: (1fr, 3fr, 1fr), inset: 2.5pt, stroke: none, fill: zebra, {cells})"
        )
        cards.append(
            f"#block(breakable: false, stroke: ink, inset: 4pt)[= Table {number}\n{table}]"
        )
    for paper in Sheet.papers:
        for ink in ("olive", "black"):
            head = (
                f'#set page("{paper.replace("letter", "us-letter")}", margin: 8mm, columns: 2)\n'
                f'#set text(9pt, font: "Source Sans 3")\n#let ink = {ink}\n'
                "#let zebra(x, y) = if calc.even(y) { luma(240) }\n"
            )
            (project / f"{paper}-{ink}.typ").write_text(head + "\n".join(cards))


def _contender(name: str, project: Path) -> Callable[[], Cost]:
    return lambda: module_cost("benchmarks.pdf_runs", name, str(project), cwd=CONTENT.parent)


def _build(project: Path, jobs: int) -> Callable[[], Cost]:
    return cold_build(project, "refgen", "--jobs", str(jobs))


def _in_turns(*contenders: Callable[[], Cost], rounds: int = 3) -> list[float]:
    return [cost.seconds for cost in in_turns(*contenders, rounds=rounds)]


def _beside(ours: float, bare: float) -> str:
    return f"{ours:.1f} s; bare WeasyPrint {bare:.1f} s ({ours / bare:.2f} times)"


def _first_try(what: str, project: Path) -> Iterator[Figure]:
    if _write_final_documents(project) != {9}:
        raise RuntimeError(f"{what} no longer fits at the first try.")
    ours, bare, whole = _in_turns(
        _contender("sheets", project), _contender("bare", project), _build(project, 1)
    )
    yield Figure(
        f"{what} to four PDFs: loaded, fitted and verified",
        _beside(ours, bare),
        f"at most {_TARGET} times",
        ours <= _TARGET * bare,
    )
    yield Figure(
        "The same as `refgen build --jobs 1`, with checks, the site and a PNG of each card",
        _beside(whole, bare),
        f"at most {_TARGET} times",
        whole <= _TARGET * bare,
    )


def _shrinking(project: Path) -> Figure:
    cards = ", ".join(f"table_{number}" for number in range(_TABLES - 8))
    sheet = f"sheets:\n  tight: {{cards: [{cards}], pages: 2}}\n"
    (write_game(project, _TABLES - 8) / "sheets.yaml").write_text(sheet)
    smallest = min(_write_final_documents(project))
    ours, bare = _in_turns(_contender("sheets", project), _contender("bare", project))
    return Figure(f"A sheet that must shrink from 9 to {smallest:g} pt", _beside(ours, bare))


def run() -> Iterator[Figure]:
    with TemporaryDirectory() as scratch:
        tables, example, tight, bundled = (Path(scratch, name) for name in "abcd")
        write_game(tables, _TABLES)
        yield from _first_try(f"{_TABLES} tables", tables)
        _write_typst(tables)
        [typst] = _in_turns(_contender("typst", tables))
        yield Figure("Typst on those tables: four PDFs, not fitted or verified", f"{typst:.2f} s")
        shutil.copytree(CONTENT / "river-crossing", example / "content" / "river-crossing")
        yield from _first_try("River Crossing", example)
        yield _shrinking(tight)
        shutil.copytree(CONTENT, bundled / "content")
        cores = os.cpu_count() or 1
        one, all = _in_turns(_build(bundled, 1), _build(bundled, cores), rounds=1)
        yield Figure(
            f"Every bundled game, cold, at `--jobs {cores}`",
            f"{all:.0f} s; {one:.0f} s at `--jobs 1` ({one / all:.1f} times as fast)",
        )
