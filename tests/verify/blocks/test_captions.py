"""What is held fixed is said in few words, or in the author's own, and is proved."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from refgen.engine import Engine
from tests.support import game_model, run, write_game
from tests.verify.showcase import page_faults, pages_of

RULES = """
rules:
  march:
    inputs:
      legs: 1..2
      ground: [clear, woods]
      river: {choices: [none, ford], labels: {none: No river}}
      load: 0..9
      night: yes/no
      rain: yes/no
    outputs: {hexes: integer}
    formula: hexes = legs * 3 - load
    examples:
      - given: {legs: 1, ground: woods, river: none, load: 2, night: yes, rain: no}
        expect: {hexes: 1}
cards:
  plain:
    body:
      - lookup: {rule: march, rows: legs, given: FIXED}
  told:
    body:
      - lookup: {rule: march, rows: legs, given: FIXED, caption: "In {{ ground }}, at night"}
      - example: {rule: march, caption: "A unit carries **{{ load }}** crates."}
""".replace("FIXED", "{ground: woods, river: none, load: 2, night: yes, rain: no}")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    project = tmp_path_factory.mktemp("captions")
    engine = Engine(game_model(project, RULES))
    return engine, pages_of(engine.game, project)


def lines(page):
    return [" ".join(each.text().split()) for each in LexborHTMLParser(page).css(".given")]


def test_each_fact_has_only_the_words_that_it_needs(site):
    _, pages = site
    assert lines(pages["demo/plain.html"]) == [
        "Ground: Woods · No river · Load 2 · Night · Rain: No"
    ]
    assert lines(pages["demo/told.html"]) == ["In woods, at night", "A unit carries 2 crates."]


@pytest.mark.parametrize(
    ("card", "old", "new"),
    [
        ("plain", "· Night", "· Night: No"),
        ("plain", '<span class="label">Rain:</span> No', "Rain"),
        ("plain", '<span class="label">Load</span> 2', "2"),
        ("plain", "No river", "Ford"),
        ("told", ">woods<", ">clear<"),
        ("told", '"value">2<', '"value">3<'),
    ],
)
def test_a_wrong_one_is_caught(site, card, old, new):
    engine, pages = site
    page = pages[path := f"demo/{card}.html"]
    assert page_faults(engine, path, page) == []
    assert page_faults(engine, path, page.replace(old, new))


def test_a_caption_reads_only_what_is_fixed(tmp_path):
    write_game(tmp_path, RULES.replace("{{ ground }}", "{{ legs }}"))
    result = run("check", "--content", tmp_path / "content")
    assert result.exit_code == 1
    assert "'legs'" in result.output
