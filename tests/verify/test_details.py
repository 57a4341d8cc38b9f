"""Icons, colours, terms and links, each in its place, on the site and on paper."""

import re
import shutil
from io import BytesIO

import pytest
from PIL import Image

from refgen.engine import Engine
from refgen.frozen import frozen
from refgen.markup.colours import hues
from refgen.markup.templates import Templates
from refgen.model.sheets import Edition, Sheet
from refgen.model.themes import Theme
from refgen.output import paths
from refgen.present.cards import present_card
from refgen.print.press import Press
from refgen.problems import Problems
from refgen.verify.games import GameVerifier
from refgen.verify.styles.sources import SiteStyles
from tests.pango import needs_pango
from tests.support import ROOT, game_model
from tests.verify.showcase import A4, page_faults, pages_of
from tests.verify.test_prose import on_paper, spoilt, thorough

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{}</svg>'.format
DISC = '<circle cx="5" cy="5" r="4" fill="{}"/>'.format
LETTER = '<text x="2" y="8" font-size="9" font-family="Source Sans 3">{}</text>'.format


def flag(colour):
    picture, data = Image.new("RGB", (30, 20), "white"), BytesIO()
    picture.paste(colour, (0, 0, 15, 20))
    picture.save(data, "png")
    return data.getvalue()


FILES = {
    "icons/tank.svg": SVG('<rect x="1" y="3" width="8" height="5" fill="#354"/>'),
    "icons/coin.svg": SVG(DISC("#b80")),
    "icons/gem.svg": SVG(DISC("#08b")),
    "icons/three.svg": SVG(LETTER(3)),
    "icons/eight.svg": SVG(LETTER(8)),
    "icons/north.png": flag("#c22"),
    "icons/south.png": flag("#22c"),
}
RULES = """
terms: {Depot: A place for stores., Ford: A shallow place.}
types:
  unit: {choices: {tank: ":tank: Tanks", foot: "[Infantry]{.green}"}}
  fate:
    choices: {OK: Lands, X: Sunk, W: Waits}
    colours: {X: red, W: blue, OK: none}
    legend: yes
rules:
  landing:
    inputs: {unit: unit, roll: d3}
    outputs: {fate: fate, gain: {type: text, label: "Gain :gem:"}}
    table:
      - [unit, roll, fate, gain]
      - [tank, 1, X, "2:coin::gem:"]
      - [tank, 2, W, "[Halt]{.red} now"]
      - [tank, 3, OK, "A [[Depot]]"]
      - [foot, 1, OK, ":three: or<br>:eight: :coin:<br>:gem:"]
      - [foot, 2, OK, "A [map](https://example.org/map) too"]
      - [foot, 3, OK, ":south:"]
cards:
  beach:
    title: ":north: Beach"
    body:
      - "Pay :coin: or [flee]{.blue} by the [[Ford]] [OR]{.pill .red} [AND]{.pill} wait."
      - rule: landing
      - calculator: {rule: landing}
"""
FAULTS = [
    (r"(<td.*?>2<img [^>]*)coin.svg", r"\1gem.svg", "shows icons/gem.svg, not icons/coin.svg"),
    (r'colour" style="RED">Halt', 'colour" style="BLUE">Halt', "'Halt' should be red, not"),
    (r'style="RED([^>]*>X</td)', r'style="BLUE\1', "'X' should be shaded red, not"),
    (r"north.png", "south.png", "the band: the picture"),
    (r"(Gain <img [^>]*)gem.svg", r"\1coin.svg", "shows icons/coin.svg, not icons/gem.svg"),
    (r"(Pay <img [^>]*)coin.svg", r"\1tank.svg", "shows icons/tank.svg, not icons/coin.svg"),
    (r"(<th[^>]*><img [^>]*)tank.svg", r"\1gem.svg", "shows icons/gem.svg, not icons/tank.svg"),
    (r"three.svg", "eight.svg", "shows icons/eight.svg, not icons/three.svg"),
    (r"(coin\"?>)<br>(<img [^>]*gem)", r"\1\2", "column 4"),
    (r"south.png", "north.png", "shows icons/north.png, not icons/south.png"),
    (r'(>2<img [^>]*)alt="coin"', r'\1alt=""', "column 4"),
    (r"(>2)(<img [^>]*>)(<img [^>]*>)", r"\1\3\2", "column 4"),
    (r"<img [^>]*north.png[^>]*>", "", "Beach"),
    (r'<span class="colour"[^>]*>Halt</span>', "Halt", "'Halt' should be red."),
    (r"Halt</span> now", "Halt now</span>", "'now' should not be coloured"),
    (r'colour" style="BLUE">flee', 'colour" style="RED">flee', "'flee' should be blue, not"),
    (r'<span class="colour"[^>]*>Infantry</span>', "Infantry", "'Infantry' should be green."),
    (r"<td[^>]*>X</td>", "<td>X</td>", "'X' should be shaded red."),
    (r"<td[^>]*>OK</td>", '<td class="tint" style="RED">OK</td>', "'OK' should not be shaded"),
    (r'style="RED">X</b>', 'style="BLUE">X</b>', "the legend: 'X' should be shaded red"),
    (r'RED("><span class="pill">OR)', r"BLUE\1", "'OR' should be shaded red, not"),
    (r"org/map", "org/mop", "the link on 'map' should lead to https://example.org/map, not"),
    (r"<a [^>]*>map</a>", "map", "the link on 'map' should lead to"),
    (r"map</a> too", "map too</a>", "should not be on 'too'"),
]
ONLY_ON_PAGES = [
    (r"(<label.*?)tank.svg", r"\1coin.svg", "An option of the control 'unit'"),
    (r'(data-output="gain">2<img [^>]*)coin.svg', r"\1gem.svg", "shows icons/gem.svg"),
    (r'(data-output="fate"><span[^>]*)RED', r"\1BLUE", "should be shaded red"),
    (r'(data-output="gain"><span[^>]*)RED', r"\1BLUE", "'Halt' should be red"),
    (r"coin.svg", "lost.svg", "not icons/coin.svg"),
    (
        r"(<button[^>]*>)(Ford.*?)<button[^>]*>Depot",
        r"\1\2\1Depot",
        "'Depot' opens the definition of 'Ford'",
    ),
    (r"<button[^>]*>Depot</button>", "Depot", "'Depot' should open its definition"),
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return tmp_path_factory.mktemp("details")


@pytest.fixture(scope="module")
def engine(project):
    return Engine(game_model(project, RULES, FILES))


@pytest.fixture(scope="module")
def pages(engine, project):
    return pages_of(engine.game, project)


def coloured(engine, *edits):
    """With the properties that the renderer gives to RED and BLUE."""
    palette = engine.game.palette
    return [re.sub("RED|BLUE", lambda name: hues(palette[name[0].lower()]), e) for e in edits]


def test_every_page_is_proved(engine, pages):
    assert [fault for path in pages for fault in page_faults(engine, path, pages[path])] == []


@pytest.mark.parametrize(("old", "new", "message"), FAULTS + ONLY_ON_PAGES)
def test_a_fault_on_a_page_is_caught(engine, pages, old, new, message):
    before, card = pages["demo/beach.html"].split("<article")
    page = f"{before}<article{spoilt(card, *coloured(engine, old, new))}"
    faults = page_faults(engine, "demo/beach.html", page)
    assert any(message in fault for fault in faults), faults


@needs_pango
@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        *FAULTS[:3],
        *(thorough(*fault) for fault in FAULTS[3:]),
        thorough(r"(>2<img )", r'\1style="opacity: 0" ', "shows nothing, not icons/coin.svg"),
    ],
)
def test_a_fault_on_paper_is_caught(engine, project, old, new, message):
    faults = on_paper(engine, project, *coloured(engine, old, new))
    assert any(message.lower() in fault.lower() for fault in faults), faults


@frozen(eq=False)
class BothInks(Sheet):
    editions = (A4, Edition("a4", mono=True))


def all_faults(engine, project, **settings):
    """Of the card's page, and of a sheet in colour and in mono, with the project's templates."""
    game, problems = engine.game, Problems()
    verifier = GameVerifier(engine, problems, project, SiteStyles(templates=project / "templates"))
    verifier.page("demo/beach.html", pages_of(game, project)["demo/beach.html"].encode())
    sheet = BothInks("test", "Test sheet", ("beach",), game.place, **settings)
    cards = {"beach": present_card(engine, game.cards["beach"], problems, sheet, calculators=False)}
    files = Press(game, cards, Templates(project), problems).sheet(sheet)
    for edition in sheet.editions:
        verifier.pdf(sheet, edition, files[paths.sheet_pdf(game.id, sheet.id, edition)])
    return [problem.message for problem in problems]


@needs_pango
def test_colour_and_mono_are_proved(engine, project):
    assert all_faults(engine, project) == []


@needs_pango
@pytest.mark.parametrize("style", ["ledger", thorough("compact")])
def test_a_sheets_own_theme_raises_no_alarm(engine, project, style):
    theme = Theme(style, colour=engine.game.palette["red"], capitals=True)
    assert all_faults(engine, project, theme=theme) == []


@needs_pango
def test_the_first_releases_templates_print_fewer_details_and_are_proved(engine, tmp_path):
    shutil.copytree(ROOT / "tests/released/templates", tmp_path / "templates")
    band = pages_of(engine.game, tmp_path)["demo/beach.html"].split("<h2")[1].split("</h2>")[0]
    assert "Beach" in band
    assert "<img" not in band
    assert all_faults(engine, tmp_path) == []


@needs_pango
@pytest.mark.thorough
def test_a_heading_that_opens_with_an_icon_may_be_continued(tmp_path):
    rows = ", ".join(f"{n} | {n * 7 % 97}" for n in range(1, 151))
    rules = f"""
    rules:
      long:
        title: ":coin::gem: Loot"
        inputs: {{day: 1..150}}
        outputs: {{tons: {{type: 0..99, label: "Tons that are landed on the beach by nightfall"}}}}
        table: [day | tons, {rows}]
    cards: {{beach: {{title: ":north: Beach", body: [{{rule: long}}]}}}}
    """
    assert all_faults(Engine(game_model(tmp_path, rules, FILES)), tmp_path) == []
