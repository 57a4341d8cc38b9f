"""A calculator's size and speed in a browser, and what calculators add to a build."""

from __future__ import annotations

import gzip
import subprocess
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random
from shutil import which
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from selectolax.lexbor import LexborHTMLParser

from benchmarks.figures import CONTENT, Figure
from refgen.engine import Engine
from refgen.loader.game import load_game
from refgen.markup.templates import Templates
from refgen.model.cards import Calculator
from refgen.output import paths
from refgen.present.calculators import present_calculator
from refgen.problems import Problems
from refgen.verify.calculators import check_calculator
from refgen.verify.details import DetailCheck
from refgen.verify.links import Links

# Four inputs of ten values. Every one of them bears on the answer, and most on the reason.
LARGE = """
rules:
  bombard:
    title: Bombardment
    inputs: {guns: 1..10, calibre: 1..10, range: 1..10, cover: 0..9}
    outputs: {damage: {type: 0.., unit: points}}
    steps:
      - set: weight = guns * calibre * 3
      - if: cover > calibre
        then:
          - set: damage = weight // (2 * range)
            say: The shells cannot pierce the cover, so a weight of {{ weight }} is halved.
            ref: 8.3
        else:
          - set: damage = max(0, weight - range - cover)
            say: Range and cover take {{ range + cover }} from the weight of fire.
            ref: 8.2
cards:
  bombard: {body: [{calculator: {rule: bombard}}]}
"""
# From a change of one control until the frame that shows the new answer has been painted.
TAP = """async ([name, index]) => {
  const painted = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
  await painted();
  const control = document.getElementsByName(name), start = performance.now();
  if (control[0].tagName == "SELECT") control[0].selectedIndex = index % control[0].length;
  else control[index % control.length].click();
  await painted();
  return performance.now() - start;
}"""
_NAMES = "[...new Set([...document.querySelectorAll('form [name]')].map(each => each.name))]"
CARDS = 500


def run() -> Iterator[Figure]:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _write_game(folder / "large" / "game", LARGE)
        page = _build(folder / "large", folder / "large-site") / "game" / "bombard.html"
        yield from _large(page)
        yield _bundled(site := _build(CONTENT, folder / "site"))
        yield from _staged(site / "river-crossing" / "combat.html", page)
        yield _default_cards(folder / "tables" / "game")


def _write_game(folder: Path, rules: str) -> None:
    folder.mkdir(parents=True)
    (folder / "game.yaml").write_text(f"format: 1\ntitle: Benchmark\n{rules}", encoding="utf-8")


def _build(content: Path, out: Path) -> Path:
    command = ["-m", "refgen", "build", "--no-pdf", "--content", str(content), "--out", str(out)]
    subprocess.run([sys.executable, *command], check=True, capture_output=True)
    return out


def _kilobytes(*files: Path) -> float:
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1000


def _large(page: Path) -> Iterator[Figure]:
    html = LexborHTMLParser(page.read_bytes())
    results = len({node.text() for node in html.css("[data-output]")})
    answers = len({node.text() for node in html.css(".answer")})
    what = "A 10,000-case calculator"
    distinct = f"{results:,} results, {answers:,} with their reasons"
    yield Figure(f"{what}: distinct answers", distinct, "at least 200", results >= 200)
    size = _kilobytes(page)
    yield Figure(f"{what}: its page, gzipped", f"{size:.1f} KB", "under 50 KB", size < 50)


def _staged(page: Path, large: Path) -> Iterator[Figure]:
    what, size = "River Crossing's one form for an attack", _kilobytes(page)
    yield Figure(f"{what}: its page, gzipped", f"{size:.1f} KB", "under 60 KB", size < 60)
    what, target = f"{what}: tap to paint", "at most 1.5 times the 10,000-case calculator's"
    if not (chromium := which("chromium")):
        yield Figure(what, "not measured: no Chromium", target, False)
        return
    own, other = map(median, _taps(chromium, page, large))
    measured = f"{own / other:.2f} times ({own:.0f} ms against {other:.0f} ms, medians)"
    yield Figure(what, measured, target, own <= 1.5 * other)


def _taps(chromium: str, *pages: Path) -> list[list[float]]:
    """Each page's controls are changed in turn, and the pages take turns too."""
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    times: list[list[float]] = [[] for _ in pages]
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=chromium, args=quiet).new_page()
        for turn in range(1, 7):
            for page, own in zip(pages, times, strict=True):
                tab.goto(page.as_uri())
                tab.locator("form[data-rule]").scroll_into_view_if_needed()
                names = tab.evaluate(_NAMES)
                own += [tab.evaluate(TAP, [name, 2 * turn - 1]) for name in names]
    return times


def _bundled(site: Path) -> Figure:
    games = (load_game(path.parent) for path in CONTENT.glob("*/game.yaml"))
    pages = [paths.card_page(game.id, card) for game in games for card in game.cards]
    size, largest = max(
        (_kilobytes(site / page, site / paths.style_sheet("cards")), page) for page in pages
    )
    what = f"The largest of {len(pages)} bundled card pages, with its style sheet, gzipped"
    return Figure(what, f"{size:.1f} KB ({largest})", "under 100 KB", size < 100)


def _tables() -> str:
    """Rules of 10 to 20 rows on a d100, and every other one of 11 rows on 2d6."""
    random, rules = Random(1), ["rules:"]
    for number in range(CARDS):
        die, ends = "2d6", list(range(1, 13))
        if number % 2:
            die, ends = "d100", [0, *sorted(random.sample(range(1, 100), 9 + number % 11)), 100]
        rules += [
            f"  table_{number}:\n    inputs: {{roll: {die}}}\n    outputs: {{result: text}}",
            "    table: |\n      roll | result",
            *(f"      {a + 1}-{b} | Event {number}.{b}" for a, b in pairwise(ends)),
        ]
    return "\n".join(rules)


def _default_cards(folder: Path) -> Figure:
    _write_game(folder, _tables())
    engine = Engine(load_game(folder))
    template = Templates(folder).environment.get_template("blocks/calculator.html")
    macro = vars(template.module)["calculator"]
    blocks = [b for card in engine.game.cards.values() for b in card.body]
    details = DetailCheck(engine.game, Links(engine.game))
    start = process_time()
    for number, block in enumerate(b for b in blocks if isinstance(b, Calculator)):
        html = macro(present_calculator(engine, block, f"c{number}", Problems()))
        check_calculator(engine, block, LexborHTMLParser(str(html)).css_first("form"), details)
    what = f"The calculators of {CARDS} tables: present, render and verify"
    return Figure(what, f"{process_time() - start:.1f} s of CPU")
