"""Cold PDF builds, beside bare WeasyPrint on the same final documents and Typst on the same tables.

Each contender is a fresh process, started from benchmarks/pdf_runs.py.
"""

from __future__ import annotations

import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import CONTENT, Figure, beside
from benchmarks.processes import Cost, cold_build, in_turns, module_cost
from benchmarks.roll_tables import roll_tables, write_game
from refgen.engine import Engine
from refgen.loader.game import load_game
from refgen.markup.templates import Templates
from refgen.markup.themes import style_sheets
from refgen.model.sheets import Sheet
from refgen.present.cards import present_card
from refgen.print.press import Press
from refgen.print.weasy.faces import FONT_FOLDER
from refgen.print.weasy.styles import CARDS_CSS, MONO_CSS
from refgen.problems import Problems

_TABLES = 24
_FACES = "".join(
    f'@font-face {{ font-family: refgen; font-style: {style}; src: url("{file.as_uri()}") }}'
    for style, file in (
        ("normal", FONT_FOLDER / "SourceSans3[wght].ttf"),
        ("italic", FONT_FOLDER / "SourceSans3-Italic[wght].ttf"),
    )
)


def _write_final_documents(project: Path) -> None:
    """Save the HTML and CSS that refgen hands to WeasyPrint."""
    [folder] = (project / "content").iterdir()
    game, templates, problems = load_game(folder), Templates(project), Problems()
    engine, bare = Engine(game), project / "bare"
    bare.mkdir()
    shutil.copytree(folder, bare, dirs_exist_ok=True)  # for its pictures
    for sheet in game.sheets.values():
        cards = {
            id: present_card(engine, game.cards[id], problems, sheet, False)
            for id in sheet.card_ids
        }
        press = Press(game, cards, templates, problems)
        for edition in sheet.editions:
            layout = press.fitter(sheet, edition.large, edition.paper).layout(edition.paper)
            name = bare / f"{sheet.id}-{edition.paper}-{edition.large}-{edition.mono}"
            html = press.typesetter.page(layout, edition.mono).html or ""
            name.with_suffix(".html").write_text(html, "utf-8")
            names = *CARDS_CSS, *style_sheets(sheet.theme.style, "print")
            css = _FACES + "".join(map(templates.text, names))
            css += templates.text(MONO_CSS) * edition.mono
            name.with_suffix(".css").write_text(css, "utf-8")
    problems.raise_errors()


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


def _whole_build(what: str, project: Path) -> Figure:
    """With the checks, the site, a PNG of each card and the proof of it all."""
    _write_final_documents(project)
    ours, bare = _in_turns(_build(project, 1), _contender("bare", project))
    return beside(f"A cold build of {what} at `--jobs 1`", ours, "bare WeasyPrint", bare, 1)


def run() -> Iterator[Figure]:
    with TemporaryDirectory() as scratch:
        tables, example, bundled = (Path(scratch, name) for name in "abc")
        write_game(tables, _TABLES)
        yield _whole_build(f"{_TABLES} tables", tables)
        _write_typst(tables)
        bare, typst = _in_turns(_contender("bare", tables), _contender("typst", tables))
        yield beside(
            "Typst on those tables, unfitted and unproved", typst, "WeasyPrint", bare, None
        )
        kin = shutil.ignore_patterns("translations", "variants.yaml")
        shutil.copytree(CONTENT / "river-crossing", example / "content/river-crossing", ignore=kin)
        yield _whole_build("River Crossing", example)
        shutil.copytree(CONTENT, bundled / "content")
        cores = os.cpu_count() or 1
        one, all = _in_turns(_build(bundled, 1), _build(bundled, cores), rounds=1)
        yield Figure(
            f"Every bundled game, cold, at `--jobs {cores}`",
            f"{all:.0f} s; {one:.0f} s at `--jobs 1` ({one / all:.1f} times as fast)",
        )
