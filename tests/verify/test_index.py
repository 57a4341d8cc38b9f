"""The index, and the links that lead from one page to another."""

import pytest

from refgen.engine import Engine
from refgen.markup.templates import Templates
from tests.pango import needs_pango
from tests.support import ROOT, game_model
from tests.verify.showcase import page_faults, pdf_faults, pdf_of, sheet_of

INDEX, RULINGS, GLOSSARY = (f"demo/about/{name}.html" for name in ("index", "rulings", "glossary"))
FORAGING = '<dt>Foraging</dt><dd><a href="../guns.html">Guns</a> </dd>'
VOLLEYS = '<a href="../volleys.html">Volleys</a>'


@pytest.mark.parametrize(
    ("path", "old", "new", "message"),
    [
        (INDEX, FORAGING, "", "The index lacks 'Foraging'."),
        (INDEX, FORAGING, FORAGING * 2, "has 'Foraging', which does not belong"),
        (INDEX, "<dt>Foraging", "<dt hidden>Foraging", "The index lacks 'Foraging'."),
        (INDEX, "<dt>§8.2", "<dt>§8.4", "has '§8.4', which does not belong"),
        (INDEX, FORAGING, f"<dt>Foraging</dt><dd>{VOLLEYS}</dd>", "leads to volleys, not to guns"),
        (INDEX, FORAGING, "<dt>Foraging</dt><dd></dd>", "leads to no card, not to guns"),
        (INDEX, "../volleys.html", "../guns.html", "the link 'Volleys' leads to ../guns.html"),
        (INDEX, "html#Cover", "html#Depot", "'Cover' leads to another term's definition"),
        (RULINGS, '<a href="../guns.html">Guns</a>', VOLLEYS, "'R1' leads to volleys, "),
        (GLOSSARY, 'id="Cover"', 'id="Depot"', "Links to 'Depot' lead to 'Cover Ground"),
        (GLOSSARY, "rulings.html#r1", "rulings.html#r2", "mark 'R1' leads to ../about/"),
        ("demo/guns.html", "rulings.html#r1", "index.html#r1", "is not the glossary's"),
        ("demo/guns.html", '"guns.html">§', '"flight.html">§', "'§4.1' leads to flight.html"),
        ("demo/guns.html", '"fighting.html"', '"flight.html"', "'Fighting' leads to flight.html"),
        ("demo/index.html", '"#volleys"', '"#flight"', "The link 'Volleys' leads to #flight."),
    ],
)
def test_a_wrong_entry_or_link_is_caught(showcase, showcase_pages, path, old, new, message):
    assert old in showcase_pages[path]
    (fault,) = page_faults(showcase, path, showcase_pages[path].replace(old, new, 1))
    assert message in fault


def test_a_template_may_add_links_and_leave_out_anchors(showcase, showcase_pages):
    page = showcase_pages["demo/guns.html"].replace(' id="guns.', ' title="')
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
