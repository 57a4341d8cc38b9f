"""The index of words, terms that are marked by themselves, and the ways back to marks."""

from urllib.parse import unquote

import pytest
from selectolax.lexbor import LexborHTMLParser

from refgen import limits
from refgen.language.catalogue import ENGLISH
from refgen.plan.index import lines_to_list, words_that_matter
from tests.build.projects import build
from tests.support import write_game

RULES = """
terms:
  LP: Leadership Point.
  Zone: Part of the map.
  Zone of control: The hexes next to a unit.
  Disrupted: Cannot fire.
rulings: {wet: A ford is wet., idle: Never cited.}
rules:
  cost:
    title: Entering
    ref: 3.2
    inputs: {ground: [road, ford]}
    outputs: {points: 1..3}
    table: |
      ground | points
      road   | 1
      ford   | 3
cards:
  moving:
    title: Moving when Disrupted
    body:
      - Pay LPs for each hex, & lp for none. See [Disrupted units](firing.html).
      - |
        - A zone of control stops a *disrupted* unit, as a zone of control should.
          - A **ford** costs more,^wet unless it is frozen.
      - rule: cost
      - calculator: {rule: cost, title: What is the toll?}
  firing:
    body:
      - "[[Disrupted]] units wait until they are no longer Disrupted."
      - One two three four five six seven eight nine ten eleven twelve mortars thirteen fourteen
        fifteen sixteen seventeen eighteen nineteen twenty.
      - rulings: all
"""
FILES = {"story.md": "# Story\n\n## The mill\n\nThe Ford was lost in the Zone."}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    project = tmp_path_factory.mktemp("finding")
    write_game(project, RULES, FILES)
    result = build(project)
    assert result.exit_code == 0, result.output
    return project / "site" / "demo"


def page(site, name):
    return LexborHTMLParser((site / name).read_bytes())


def text(node):
    return " ".join(node.text().split())


def landing(site, origin, link):
    path, _, anchor = link.attributes["href"].partition("#")
    there = page(site, (site / origin).parent / path if path else origin)
    return there.css_first(f'[id="{unquote(anchor)}"]')


def uses(site, word):
    entries = page(site, "about/index.html").css("details")
    return [a for e in entries if text(e.css_first("summary")) == word for a in e.css("a")]


def test_a_word_is_listed_with_each_of_its_lines_and_leads_to_that_one(site):
    links = uses(site, "ford")
    assert [text(link) for link in links] == [
        "The Ford was lost in the Zone. Story",
        "A ford costs more, unless it is frozen. Moving when Disrupted",
        "Ford · 3 Moving when Disrupted",
        "R1 A ford is wet. Moving when Disrupted",
        "R1 A ford is wet. Firing",
    ]
    landings = [landing(site, "about/index.html", link) for link in links]
    assert [node.tag for node in landings] == ["p", "li", "tr", "li", "li"]
    assert text(landings[1]) == "A ford costs more,R1 unless it is frozen."


def test_a_long_line_is_cut_between_words(site):
    assert [text(link) for link in uses(site, "mortars")] == [
        "…six seven eight nine ten eleven twelve mortars thirteen fourteen fifteen sixteen "
        "seventeen eighteen… Firing"
    ]


def test_a_calculator_is_found_by_its_title(site):
    (link,) = uses(site, "toll")
    assert landing(site, "about/index.html", link).tag == "form"


@pytest.mark.parametrize(
    ("entry", "line"),
    [("Entering", "Entering §3.2"), ("§3.2", "Entering §3.2"), ("LP", "Pay LPs for each hex")],
)
def test_titles_sections_and_terms_lead_to_their_lines(site, entry, line):
    rows = page(site, "about/index.html").css("dl div")
    (row,) = (row for row in rows if text(row.css_first("dt")) == entry)
    assert text(landing(site, "about/index.html", row.css("a")[-1])).startswith(line)


def test_the_filter_is_off_unless_it_is_asked_for(site):
    assert not page(site, "about/index.html").css("script, input")


@pytest.mark.parametrize(
    ("name", "marked"),
    [
        ("moving.html", ["LPs", "zone of control", "disrupted"]),
        ("firing.html", ["Disrupted"]),
        ("story.html", ["Zone"]),
    ],
)
def test_only_the_first_use_of_a_term_is_marked_and_never_in_a_title_or_link(site, name, marked):
    assert [text(button) for button in page(site, name).css("article button.term")] == marked


def test_a_ruling_leads_back_to_its_mark(site):
    for origin, selector in (("moving.html", ".lead a"), ("about/rulings.html", "#r1 .cited a")):
        link = page(site, origin).css_first(selector)
        assert text(landing(site, origin, link)).startswith("A ford costs more,R1")
    listed = page(site, "firing.html").css_first(".lead a")
    assert listed.attributes["href"] == "about/rulings.html#r1"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("If the unit's 3rd hex is B3, roll a d10", ["unit", "hex", "roll", "d10"]),
        ("No result but NO, of its TO&E", ["result", "NO", "TO&E"]),
        ("Enemy-held Brücke, नदी", ["Enemy", "held", "Brücke", "नदी"]),
    ],
)
def test_which_words_matter(line, words):
    assert [found[0] for found in words_that_matter(line, ENGLISH)] == words


def test_a_common_word_leads_to_each_card_once_and_one_on_every_card_to_none(monkeypatch):
    monkeypatch.setattr(limits, "INDEX_LINES", 3)
    listed = [lines_to_list(lines.split(), min) for lines in ("ax ay bx", "ax ay bx by", "a b c d")]
    assert listed == [["ax", "ay", "bx"], ["ax", "bx"], []]
