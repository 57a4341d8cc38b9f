"""Digit dice, cups and draws on a card: the right figures are printed, and wrong ones caught."""

import re

import pytest

from refgen.engine import Engine
from tests.support import game_model
from tests.verify.faults import sample
from tests.verify.showcase import page_faults, pages_of
from tests.verify.test_mutations import caught_in_html, html_mutants

PAGE = "demo/chart.html"
RULES = """
types:
  cup: {faces: {kill: 1, hit: 2, miss: 3}}
rules:
  search:
    inputs: {roll: {digits: [3, 3], order: ascending}}
    outputs: {find: text}
    table: [[roll, find], [11-13, Rope], [22-23, Lamp], [33, Cat]]
  chit:
    inputs: {chit: cup}
    outputs: {steps: 0..2}
    table: [[chit, steps], [kill, 2], [hit, 1], [miss, 0]]
  fire:
    inputs: {guns: 1..3}
    outputs: {hits: 0..2}
    steps:
      - text: Draw a chit for each gun.
        roll: hand = draw(guns, cup)
      - set: hits = count(hand, 'hit')
    examples:
      - {title: Two guns, given: {guns: 2}, rolls: [[miss, hit]], expect: {hits: 1}}
cards:
  chart:
    body:
      - rule: search
      - rule: chit
      - odds: {rule: fire, rows: guns}
      - example: {rule: fire}
      - calculator: {rule: fire}
      - calculator: {rule: search}
"""


@pytest.mark.parametrize("most", [60, pytest.param(600, marks=pytest.mark.thorough)])
def test_the_card_is_right_and_its_mutants_are_caught(tmp_path, most):
    game = game_model(tmp_path, RULES)
    engine, pages = Engine(game), pages_of(game, tmp_path)
    words = " ".join(re.sub("<[^>]*>", " ", pages[PAGE]).split())
    # Of 9 falls, 5 have a 1. Two of six chits are both misses or kills in 6 ways out of 15.
    for printed in ("11–13 56% Rope", "Miss 50% 0", "2 40% 53% 7%", "Drew Hit, Miss", "8/15"):
        assert printed in words
    assert page_faults(engine, PAGE, pages[PAGE]) == []
    chosen = sample(html_mutants(game, pages), most, 1)
    assert {mutant.block for mutant in chosen} == {"rule", "odds", "example", "calculator"}
    assert caught_in_html(engine, pages, chosen) >= 40
