"""List numbers, strikes, links and capitals, on the site and on paper."""

import re

import pytest

from refgen.engine import Engine
from refgen.markup.templates import Templates
from refgen.model.game import SiteSettings
from refgen.present.cards import present_card
from refgen.print.press import Press
from refgen.problems import Problems
from refgen.verify.games import GameVerifier
from tests.pango import needs_pango
from tests.support import game_model
from tests.verify.showcase import A4, page_faults, pages_of, pdf_faults, pdf_of, sheet_of

RULES = """
values: {cost: 4}
rules:
  pace:
    inputs: {roll: d2}
    outputs: {what: text}
    table: [[roll, what], [1, "~~Run~~ Walk"], [2, "[Ask us](https://example.net)"]]
rulings: {ties: A tie is lost.}
cards:
  moves:
    ref: 7
    notes: {wet: Not in rain., dark: Not at night.}
    body:
      - |
        Pay ~~2 or {{ cost }}~~ ~~more ^wet still~~ 3 points ^dark ^ties, as
        [the errata](https://example.org/é?a=1&b=2) and [the second card](other.html) say.

        8. March.
        9. Rest.

        - Dig in.
      - rule: pace
  other:
    notes: {cold: Not in snow.}
    body: ["See §7. ^cold"]
"""
ODD = """
rulings: {ties: A tie is lost.}
terms: {Hex side: "An edge. See [the card](odd.html) or [the top](/) ^ties"}
cards:
  odd:
    ref: 7
    notes: {a: One.}
    body:
      - ":dot: ![A dot](icons/dot.svg) ^ties"
      - |
        # A head ^a

        0. :dot: first
        1. ![A dot](icons/dot.svg)
        2.
        3. - nested
        4. 1. deep

           and after it

        ~~A strike that is so long, with **bold** and ~~more~~ in it and an icon :dot: too, that
        it must run on over more than one line of 12 34 words~~ [a link that is just as long, so
        that it also runs on](https://example.org/a) [see §7 ^a here](https://example.org/b)
        [:dot:](https://example.org/c) <https://example.org/a> [a](https://example.org/d)
        [up](#top) [write](mailto:a@example.org) [call](tel:1) [[Hex side]]

        | ~~Old~~ | New |
        |---|---|
        | ~~1~~ 2 | ^ties |
"""
DOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>'
URL = "https://example.org/aids/"


def thorough(*values):
    return pytest.param(*values, marks=pytest.mark.thorough)


FAULTS = [
    ('start="8"', 'start="7"', "'March.' is numbered 7, not 8."),
    ("(?s)<ol.*?>(.*?)</ol>", r"<ul>\1</ul>", "'March.' is unnumbered, not 8."),
    ("<ul>(<li[^>]*>Dig in.</li>)</ul>", r"<ol>\1</ol>", "'Dig in.' is numbered 1, not bulleted."),
    ("<s>(.*?)</s>", r"\1", "but there is 'Pay 2 or 4 ~~more"),
    ("<s>2 or ", "2 <s>or ", "but there is 'Pay 2 ~~or 4"),
    ("Rest", "<s>Rest</s>", "but there is '~~Rest~~.'"),
    (
        "example.org/",
        "example.com/",
        "the link on 'the errata' should lead to https://example.org/",
    ),
    (">the errata", '>the</a> <a href="https://example.com">errata', "not to https://example.com"),
    ("example.net", "example.com", "'Ask us' should lead to https://example.net, not"),
    ("<s>Run</s>", "Run", "prints 'Run Walk', but for Roll 1 the engine gives '~~Run~~ Walk'"),
    ("other.html", "moves.html", "the link on 'the second card' should lead to other.html, not"),
    (
        '"#moves.n1"',
        '"#moves.n2"',
        "the mark '†' leads to '‡ Not at night.', which is not its note.",
    ),
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return tmp_path_factory.mktemp("prose")


@pytest.fixture(scope="module")
def engine(project):
    return Engine(game_model(project, RULES))


@pytest.fixture(scope="module")
def pages(engine, project):
    return pages_of(engine.game, project)


def spoilt(html, old, new):
    html, edits = re.subn(old, new, str(html), count=1, flags=re.DOTALL)
    assert edits == 1
    return html


def on_paper(engine, project, old="", new=""):
    """The faults of a hosted game's sheet, on whose first card this edit has been made."""

    class Spoiling(Templates):
        def card(self, printed, medium):
            html = super().card(printed, medium)
            return spoilt(html, old, new) if printed.id == sheet.card_ids[0] else html

    game, problems = engine.game, Problems()
    sheet = sheet_of(game)
    cards = {
        id: present_card(engine, game.cards[id], problems, sheet, calculators=False)
        for id in game.cards
    }
    files = Press(game, cards, Spoiling(project), problems, SiteSettings(url=URL)).sheet(sheet)
    GameVerifier(engine, problems, project).pdf(sheet, A4, files["demo/print/test-a4.pdf"], URL)
    return [problem.message for problem in problems]


@pytest.mark.parametrize(("old", "new", "message"), FAULTS)
def test_a_fault_on_a_page_is_caught(engine, pages, old, new, message):
    page = pages["demo/moves.html"]
    before, card = page.split("<article")
    (fault,) = page_faults(engine, "demo/moves.html", f"{before}<article{spoilt(card, old, new)}")
    assert message in fault


@needs_pango
@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        *(fault if at % 3 == 0 else thorough(*fault) for at, fault in enumerate(FAULTS)),
        thorough('"#moves.n1"', '"#other.n1"', "leads to '† Not in snow.' on another card"),
        thorough("<ol ", '<ol class="items" ', "'March.' is unnumbered, not 8."),
        thorough("<s>", '<s style="text-decoration-color: #0000">', "but there is 'Pay 2 or 4 "),
        thorough("<li>Rest", '<li style="text-decoration: line-through">Rest', "'~~Rest.~~'"),
    ],
)
def test_a_fault_on_paper_is_caught(engine, project, old, new, message):
    faults = on_paper(engine, project, old, new)
    assert any(message in fault for fault in faults), faults


@needs_pango
@pytest.mark.parametrize("style", ["decimal", *map(thorough, ["upper-roman", "lower-alpha"])])
def test_a_list_may_count_in_letters(engine, project, style):
    assert on_paper(engine, project, "<li>Rest", f'<li style="list-style: {style}">Rest') == []


@needs_pango
def test_odd_prose_raises_no_alarm(tmp_path):
    engine = Engine(game_model(tmp_path, ODD, {"icons/dot.svg": DOT}))
    for path, html in pages_of(engine.game, tmp_path).items():
        assert page_faults(engine, path, html) == []
    assert on_paper(engine, tmp_path) == []


def transformed(engine, project, css):
    (project / "templates").mkdir(exist_ok=True)
    (project / "templates/custom.css").write_text(css)
    sheet = sheet_of(engine.game)
    return [f.message for f in pdf_faults(engine, sheet, pdf_of(engine, sheet, Templates(project)))]


@needs_pango
@pytest.mark.parametrize(
    "style",
    [
        "text-transform: uppercase",
        thorough("text-transform: lowercase"),
        thorough("text-transform: capitalize"),
        thorough("font-variant: small-caps"),
        thorough("font-variant-caps: all-small-caps"),
    ],
)
def test_capitals_that_a_style_sets_raise_no_alarm(showcase, tmp_path, style):
    assert transformed(showcase, tmp_path, f"* {{ {style} !important }}") == []


@needs_pango
def test_capitals_count_where_they_tell_codes_apart(tmp_path):
    rules = """
    rules:
      fire:
        title: Großes Feuer
        inputs: {roll: d6}
        outputs: {result: [d, D, miss]}
        table: [[roll, result], [1-2, miss], [3-5, d], [6, D]]
    """
    engine = Engine(game_model(tmp_path, rules))
    assert transformed(engine, tmp_path, "h2, th { text-transform: uppercase }") == []
    (fault,) = transformed(engine, tmp_path, "h2, td { text-transform: uppercase }")
    assert "prints 'D', but for Roll 3 the engine gives 'd'" in fault
