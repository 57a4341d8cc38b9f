"""A sheet's `given`, as its cards are then printed and proved."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from refgen.engine import Engine
from refgen.markup.medium import Medium
from refgen.markup.templates import Templates
from refgen.plan.fingerprints import fingerprints
from refgen.present.cards import present_card
from refgen.problems import Problems
from refgen.verify.blocks.cursor import Cursor
from refgen.verify.blocks.kinds import check_blocks
from refgen.verify.cards import ReadCard
from refgen.verify.details import DetailCheck
from refgen.verify.links import Links
from refgen.verify.read.html import read_parts
from refgen.verify.read.text import Mismatch
from tests.support import game_model

RULES = """
types: {side: {choices: [raiders, escorts], default: escorts}}
rules:
  ships:
    inputs: {side: side, roll: d6}
    outputs: {ship: text}
    table: [[raiders, 1-4, Sloop], [raiders, 5-6, Brig], [escorts, any, Frigate]]
  flag:
    inputs: {side: side}
    outputs: {ship: text}
    table: [[raiders, Sloop], [escorts, Frigate]]
  chart:
    inputs: {roll: d6, side: side}
    outputs: {ship: text}
    grid: [[roll, raiders, escorts], [1-4, Sloop, Frigate], [5-6, Brig, Frigate]]
  bonus:
    inputs: {side: side, night: yes/no}
    outputs: {drm: integer}
    modifiers:
      - {add: 1, when: "side == 'raiders'", text: Sloop}
      - {add: 2, when: "night and side != 'raiders'", text: Frigate by night}
      - {add: 3, when: "side in ['escorts']", text: Frigate}
      - {add: 4, when: "night or side == 'escorts'", text: Lantern}
sheets:
  raiders: {cards: [only], given: {side: raiders}}
  escorts: {cards: [only], given: {side: escorts}}
"""


def proved_words(project, block):
    game = game_model(project, f"{RULES}cards: {{only: {{body: [{block}]}}}}")
    engine, card, sheet = Engine(game), game.cards["only"], game.sheets["raiders"]
    printed = present_card(engine, card, Problems(), sheet, calculators=False)
    article = LexborHTMLParser(Templates(project).card(printed, Medium(game, True))).css("article")
    read = ReadCard(game.language, read_parts(article[0]))
    check_blocks(engine, card, Cursor(read.sections), sheet, DetailCheck(game, Links(game)))
    return article[0].text()


@pytest.mark.parametrize(
    "block",
    [
        "{rule: ships}",
        "{rule: ships, sections: side}",
        "{rule: ships, across: side}",
        "{rule: ships, sections: roll}",
        "{rule: ships, across: roll}",
        "{rule: ships, given: {roll: 1}}",
        "{rule: flag}",
        "{rule: chart}",
        "{rule: bonus}",
        "{lookup: {rule: ships, rows: roll}}",
        "{lookup: {rule: ships, rows: roll, columns: side}}",
        "{lookup: {rule: ships, rows: side, columns: roll}}",
        "{lookup: {rule: ships, rows: [side, roll], sections: side}}",
        "{lookup: {rule: flag, rows: side}}",
        "{odds: {rule: ships, rows: side}}",
        "{odds: {rule: ships}}",
    ],
)
def test_every_shape_of_table_is_cut_down(tmp_path, block):
    words = proved_words(tmp_path, block)
    assert "Sloop" in words
    assert "Frigate" not in words


@pytest.mark.parametrize(
    "block",
    [
        "{rule: ships, given: {side: escorts}}",
        "{lookup: {rule: ships, rows: roll, given: {side: escorts}}}",
    ],
)
def test_what_a_block_fixes_for_itself_stands(tmp_path, block):
    words = proved_words(tmp_path, block)
    assert "Frigate" in words
    assert "Sloop" not in words


def test_the_sheets_of_two_sides_have_their_own_fingerprints(tmp_path):
    game = game_model(tmp_path, RULES + "cards: {only: {body: [{rule: ships}]}}")
    assert len(set(map(fingerprints(game).sheet, game.sheets.values()))) == 2


def test_a_modifier_that_may_still_count_stays_or_is_missed(tmp_path, monkeypatch):
    assert "Lantern" in proved_words(tmp_path, "{rule: bonus}")
    monkeypatch.setattr("refgen.loader.given._may_count", lambda line, *_: line.amount == 1)
    with pytest.raises(Mismatch, match="'Lantern' is left out, but may count"):
        proved_words(tmp_path, "{rule: bonus}")
