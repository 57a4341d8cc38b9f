"""Signs that several diagrams share are explained once, and a letter keeps its meaning."""

import pytest

from refgen.engine import Engine
from refgen.markup.templates import Templates
from refgen.present.cards import present_card
from refgen.problems import Problems
from tests.pango import needs_pango
from tests.support import game_model
from tests.verify.diagrams.test_diagrams import BLOCK, RULES
from tests.verify.showcase import page_faults, pages_of, pdf_faults, pdf_of

CARDS = f"""
cards:
  signs: {{body: [{{key: flee}}]}}
  foe: {{body: [{BLOCK}]}}
  clear: {{body: [{BLOCK.replace("D2: foe, ", "")}]}}
sheets:
  maps: {{cards: [signs, foe, clear]}}
  hand: {{deck: a5, cards: [signs, foe]}}
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return tmp_path_factory.mktemp("keys")


@pytest.fixture(scope="module")
def engine(project):
    return Engine(game_model(project, RULES + CARDS))


def key_of(engine, card, sheet=None):
    game = engine.game
    printed = present_card(engine, game.cards[card], Problems(), game.sheets.get(sheet))
    return {e.sign: e.words for e in printed.sections[0].parts[0].diagram.key if e.sign}


def test_a_letter_keeps_its_meaning(engine):
    foe, clear = key_of(engine, "foe"), key_of(engine, "clear")
    assert (foe["×a"], foe["×b"]) == ("No foes", "Away from the goal")
    assert "×a" not in clear
    assert clear["×b"] == "Away from the goal"


def test_only_a_sheet_with_the_key_leaves_its_lines_out(engine):
    assert list(key_of(engine, "signs")) == ["■", "◆", "●", "○", "→"]
    assert list(key_of(engine, "foe", "maps")) == ["×a", "×b"]
    whole = ["■", "◆", "●", "○", "→", "×a", "×b"]
    assert list(key_of(engine, "foe")) == list(key_of(engine, "foe", "hand")) == whole


def test_a_wrong_key_is_caught(engine, project):
    page = pages_of(engine.game, project)[path := "demo/signs.html"]
    assert page_faults(engine, path, page) == []
    for old, new in ("May end here", "May not end here"), (">●</text>", ">○</text>"):
        assert page_faults(engine, path, page.replace(old, new))


@needs_pango
def test_the_short_keys_are_proved_on_paper(engine, project):
    sheet = engine.game.sheets["maps"]
    assert pdf_faults(engine, sheet, pdf_of(engine, sheet, Templates(project))) == []
