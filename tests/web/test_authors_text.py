import json

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.build.projects import build, files
from tests.support import write_game

# Markup, CSS and Jinja at once. `{{` is left out, since the format itself gives it a meaning.
HOSTILE = '</style><x-mark a="1">&amp;{% raw %}\'{#'
QUOTED = json.dumps(HOSTILE)

RULES = f"""
types:
  option: {{fields: {{path: list of hex}}}}
  pick: {{choices: {{one: {QUOTED}, two: Two}}, label: {QUOTED}}}
  map:
    hex_tags: {{wood: {{label: {QUOTED}}}, foe: {{label: Foe, draw: counter, symbol: "<b"}}}}
    side_tags: []
terms: {{{QUOTED}: {QUOTED}}}
rulings: {{why: {QUOTED}}}
rules:
  chart:
    title: {QUOTED}
    ref: {QUOTED}
    inputs: {{pick: pick}}
    outputs: {{said: {{type: text, group: {QUOTED}}}, size: {{type: 0..2, unit: {QUOTED}}}}}
    table: [[pick, said, size], [one, {QUOTED}, 1], [two, plain ^why, 2]]
  walk:
    inputs: {{board: map, start: hex}}
    outputs: {{options: {{type: list of option}}}}
    move:
      from: start
      clauses:
        - {{text: One hex., longest: 1}}
cards:
  card:
    title: {QUOTED}
    revision: {QUOTED}
    body:
      - {QUOTED}
      - heading: {QUOTED}
      - rule: chart
      - calculator: {{rule: chart, title: {QUOTED}}}
      - diagram:
          rule: walk
          title: {QUOTED}
          given: {{start: B2, board: {{size: [3, 3], hexes: {{A1: [wood], C3: [foe]}}}}}}
      - "[a link](<javascript:alert(1)>) ![a map](<a'b&c d#.svg>)"
sheets:
  sheet: {{title: {QUOTED}, cards: [card]}}
"""
FILES = {
    "game.yaml": f"format: 1\ntitle: {QUOTED}\ncredit: {QUOTED}\nsummary: {QUOTED}",
    "<x-mark>{{ 1 }}.md": "Words.",
    "a'b&c d#.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
    "../site.yaml": f"title: {QUOTED}\nurl: https://example.org/a&b",
}


@pytest.mark.parametrize("pdf", [False, pytest.param(True, marks=pytest.mark.thorough)])
def test_markup_and_template_syntax_come_out_as_text(tmp_path, pdf):
    write_game(tmp_path, RULES, FILES, id="<x-mark> & #1")
    result = build(tmp_path, pdf=pdf)
    assert result.exit_code == 0, result.output
    pages = {n: d for n, d in files(tmp_path / "site").items() if n.endswith(".html")}
    for name, data in pages.items():
        tree = LexborHTMLParser(data)
        assert tree.css("x-mark, svg b, [href^=javascript]") == [], name
        assert HOSTILE in tree.css_first("title").text(), name
        assert not any("x-mark" in style.text() for style in tree.css("style")), name
    card = LexborHTMLParser(pages["<x-mark> & #1/card.html"])
    for part in ("h2", "h3", "th", "td", "form"):
        assert any(HOSTILE in node.text() for node in card.css(part)), part
