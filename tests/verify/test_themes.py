"""What a theme prints is there, and the verifier notices when it is not."""

import pytest

from refgen.engine import Engine
from refgen.model.sheets import Edition
from refgen.model.themes import STYLES
from tests.pango import needs_pango
from tests.print.presses import Shop, picture, texts
from tests.support import HEAD, ROOT, game_model
from tests.themed import LOGO, collection, plain_picture
from tests.verify.showcase import page_faults, pages_of, pdf_faults

RULES = """
rules:
  combat:
    inputs: {roll: 1..2}
    outputs: {result: [d, D]}
    table: [[roll, result], [1, d], [2, D]]
cards:
  combat:
    title: Straße and d results
    ref: 4a
    body: [{rule: combat}, {heading: After d}, Retreat one hex.]
"""
HOME = "demo/index.html"


def files(style="ledger", paper="black"):
    theme = f"theme: {{style: {style}, logo: logo.svg, background: paper.png, capitals: yes}}\n"
    return {"game.yaml": HEAD + theme, "logo.svg": LOGO, "paper.png": plain_picture(paper)}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    project = tmp_path_factory.mktemp("themed")
    game = game_model(project, RULES, files(paper="grey"))
    return Engine(game), pages_of(game, project)


def test_the_themed_pages_pass_and_name_their_game(site):
    engine, pages = site
    for path, html in pages.items():
        assert page_faults(engine, path, html) == []
        assert '<body class="game-demo ' in html


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("ledger.css", "site.css", "should have the style sheet assets/ledger.css"),
        ("titles-in-capitals", "", "should be in capitals"),
        ("logo.svg", "paper.png", "should show the logo"),
        ('class="logo"', "hidden", "should show the logo"),
        ("The logo of", "", "should show the logo"),
        ("paper.png", "other.png", "should show the background"),
        ("--by-day:0.", "--by-day:0.6", "shows too strongly"),
        ("--by-night:0.", "--by-night:0.6", "shows too strongly"),
    ],
)
def test_a_page_that_loses_part_of_its_theme_is_caught(site, old, new, said):
    engine, pages = site
    [fault] = page_faults(engine, HOME, pages[HOME].replace(old, new))
    assert said in fault


@needs_pango
@pytest.mark.parametrize("style", STYLES)
def test_each_style_pales_a_black_background_and_keeps_a_code_as_typed(tmp_path, style):
    shop = Shop(tmp_path, RULES, files(style))
    colour, mono = shop.verified(), shop.pdf(mono=True)
    assert pdf_faults(shop.engine, shop.sheet, mono, Edition("a4", mono=True)) == []
    [words] = texts(colour)
    assert all(each in words.replace(" ", "") for each in ("STRASSEANDdRESULTS", "§4a", "AFTERd"))
    assert 200 < picture(colour).getpixel((300, 600))[0] < 240
    assert picture(mono).getpixel((300, 600)) == (255, 255, 255)


@needs_pango
@pytest.mark.parametrize(
    ("css", "said"),
    [
        (".logo { display: none !important }", "should carry the logo"),
        (".logo { position: relative; top: -60mm }", "the logo 'logo.svg' is covered"),
        (".band .title { text-transform: none }", "should be in capitals"),
        (".as-typed { text-transform: uppercase !important }", "headed 'STRASSE AND D RESULTS"),
        (
            "body { background: url(../content/demo/paper.png) 0 0 / cover fixed !important }",
            "too like its background",
        ),
    ],
)
def test_a_sheet_that_loses_part_of_its_theme_is_caught(tmp_path, css, said):
    shop = Shop(tmp_path, RULES, files(), {"custom.css": css})
    faults = [fault.message for fault in pdf_faults(shop.engine, shop.sheet, shop.pdf())]
    assert any(said in fault for fault in faults), faults


@needs_pango
def test_a_heading_font_is_taken_from_a_collection(tmp_path):
    own = {"game.yaml": HEAD + "fonts: {heading: 'two.ttc#Second'}", "two.ttc": collection()}
    shop = Shop(tmp_path, "cards: {woods: {title: 森林 A, body: [Stop.]}}", own)
    assert "森林" in texts(shop.verified())[0]
    own["game.yaml"] = own["game.yaml"].replace("Second", "First")
    shop = Shop(tmp_path, "cards: {woods: {title: 森林 A, body: [Stop.]}}", own)
    shop.pdf()
    assert any("'林'" in message or "'森'" in message for message in shop.messages)


@needs_pango
def test_another_picture_in_the_logos_place_is_caught(tmp_path):
    head = (ROOT / "templates/print/masthead.html").read_text("utf-8")
    swapped = head.replace("picture(sheet.theme.logo)", "picture(sheet.theme.background)")
    shop = Shop(tmp_path, RULES, files(paper="yellow"), {"print/masthead.html": swapped})
    [fault] = pdf_faults(shop.engine, shop.sheet, shop.pdf())
    assert fault.message == "Page 1 should carry the logo 'logo.svg'."
