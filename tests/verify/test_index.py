"""The index, and the links that lead from one page to another."""

import re
from pathlib import Path

import pytest

from refgen.engine import Engine
from refgen.markup.templates import Templates
from refgen.problems import Problems
from refgen.verify.games import GameVerifier
from tests.pango import needs_pango
from tests.support import ROOT, game_model
from tests.verify.showcase import page_faults, pdf_faults, pdf_of, sheet_of

INDEX, RULINGS, GLOSSARY = (f"demo/about/{name}.html" for name in ("index", "rulings", "glossary"))
FORAGING = "<dt>Foraging</dt><dd><a [^>]*>Guns</a> </dd>"
VOLLEYS = '<a href="../volleys.html">Volleys</a>'
DEAL = r"(<summary>Deal</summary>\s*)"


@pytest.fixture(scope="module")
def checker(showcase, showcase_pages):
    """One that has read the cards, as it has when it comes to the index."""
    checker = GameVerifier(showcase, Problems(), Path("site"))
    for path, html in showcase_pages.items():
        checker.page(path, html.encode())
    assert list(checker.problems) == []
    return checker


@pytest.mark.parametrize(
    ("path", "old", "new", "message"),
    [
        (INDEX, FORAGING, "", "The index lacks 'Foraging'."),
        (INDEX, FORAGING, r"\g<0>\g<0>", "has 'Foraging', which does not belong"),
        (INDEX, "<dt>Foraging", "<dt hidden>Foraging", "The index lacks 'Foraging'."),
        (INDEX, "<dt>§8.2", "<dt>§8.4", "has '§8.4', which does not belong"),
        (INDEX, FORAGING, f"<dt>Foraging</dt><dd>{VOLLEYS}</dd>", "leads to volleys, not to guns"),
        (INDEX, FORAGING, "<dt>Foraging</dt><dd></dd>", "leads to no card, not to guns"),
        (INDEX, '../volleys.html[^"]*', "../guns.html", "the link 'Volleys' leads to ../guns.html"),
        (INDEX, "html#Cover", "html#Depot", "'Cover' leads to another term's definition"),
        (INDEX, r"(Foraging</dt>.*?~)\d+", r"\g<1>1", "'Foraging' leads to the line 'Guns"),
        (INDEX, r"(§8.2</dt>.*?~)\d+", r"\g<1>1", "'§8.2' leads to the line"),
        (INDEX, r"(Cover</dt>.*?~)\d+", r"\g<1>1", "'Cover' leads to the line"),
        (INDEX, f"(?s)<details>{DEAL}.*?</details>", "", "The index lacks the word 'deal'."),
        (INDEX, f"<details>{DEAL}", r"<details hidden>\1", "The index lacks the word 'deal'."),
        (INDEX, f"{DEAL}<a.*", r"\1", "'Deal' lacks the line 'Deal 16 ammo"),
        (INDEX, f"{DEAL}(<a.*)", r"\1\2\2", "'Deal' has lines that do not belong"),
        (INDEX, r"(>carries<.*\n.*?~)\d+", r"\g<1>3", "but the line is 'Check cover."),
        (INDEX, rf"{DEAL}(.*?~)\d+", r"\1\g<2>999", "leads to no line"),
        (INDEX, "<b>Deal</b> 16", "<b>Deal</b> 18", "quotes 'Deal 18 ammo to each"),
        (INDEX, f"{DEAL}(.*<small>)[^<]*", r"\1\2Volleys", "Depot. Volleys' leads to ../"),
        (INDEX, "<summary>Deal", "<summary>Ford", "does not belong under 'Ford'"),
        (RULINGS, '<a href="../guns[^>]*>Guns</a>', VOLLEYS, "'R1' leads to volleys, "),
        (RULINGS, r"(guns.html#guns~)\d+", r"\g<1>1", "'R1' leads to the line 'Guns"),
        (RULINGS, '"cited">', '"cited">Or not.', "Under 'R1', 'Or not."),
        ("demo/guns.html", r'("back" href="#guns~)\d+', r"\g<1>1", "not to its mark"),
        (GLOSSARY, 'id="Cover"', 'id="Depot"', "Links to 'Depot' lead to 'Cover Ground"),
        (GLOSSARY, "rulings.html#r1", "rulings.html#r2", "mark 'R1' leads to ../about/"),
        ("demo/guns.html", "rulings.html#r1", "index.html#r1", "is not the glossary's"),
        ("demo/guns.html", '"guns.html">§', '"flight.html">§', "'§4.1' leads to flight.html"),
        ("demo/guns.html", '"fighting.html"', '"flight.html"', "'Fighting' leads to flight.html"),
        ("demo/index.html", '"#volleys"', '"#flight"', "The link 'Volleys' leads to #flight."),
    ],
)
def test_a_wrong_entry_or_link_is_caught(checker, showcase_pages, path, old, new, message):
    page, changes = re.subn(old, new, showcase_pages[path], count=1)
    assert changes
    own = checker if "/about/" in path else GameVerifier(checker.engine, Problems(), Path("site"))
    own.problems = Problems()
    own.page(path, page.encode())
    (fault,) = own.problems
    assert message in fault.message


def test_a_template_may_add_links_and_leave_out_anchors(showcase, showcase_pages):
    page = showcase_pages["demo/guns.html"].replace(' id="guns.', ' title="')
    page = re.sub('<a class="back"[^>]*>([^<]*)</a>', r"\1", page)
    page = page.replace("Foraging", '<a href="https://example.org">Foraging</a>')
    assert page_faults(showcase, "demo/guns.html", page) == []


@needs_pango
@pytest.mark.thorough
def test_the_contents_list_must_link_to_each_card(tmp_path):
    cards = "".join(f"\n  c{n}: {{body: [Words.]}}" for n in range(6))
    engine = Engine(game_model(tmp_path, f"cards:{cards}\n"))
    sheet = sheet_of(engine.game, *[id for n in range(6) for id in (f"c{n}", "new_page")][:-1])
    text = (ROOT / "templates/print/contents.html").read_text()
    path = tmp_path / "templates/print/contents.html"
    path.parent.mkdir(parents=True)
    path.write_text(text.replace("card.id |", "card.id | replace('3', '4') |"))
    (fault,) = pdf_faults(engine, sheet, pdf_of(engine, sheet, Templates(tmp_path)))
    assert fault.message == "In the contents list, 'c3' leads to 'c4'."
