"""Which parts of a variant's cards are marked as differing from its base's."""

import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from refgen.audit.variants import as_published
from refgen.engine import Engine
from refgen.loader.family import Family
from refgen.markup.templates import Templates
from refgen.model.game import SiteSettings
from refgen.plan.fingerprints import fingerprints
from refgen.problems import Problems
from refgen.verify.games import GameVerifier
from refgen.web.games import GamePages
from tests.support import write_game
from tests.variants.families import po

RULES = """
values: {reach: 4, bonus: 1, spare: 0}
types: {result: {choices: {A: Advance, B: Back}, legend: yes}}
rules:
  crt:
    title: Results
    inputs: {roll: 1..3, side: [red, blue]}
    outputs: {result: result}
    grid: [roll | red | blue, 1 | A | A, 2-3 | A | B]
  hit:
    title: Hits
    inputs: {roll: d6, gun: [light, heavy]}
    outputs: {hits: 0..1}
    cells: roll
    grid: [hits | light | heavy, 0 | 1-4 | 1-2, 1 | 5-6 | 3-6]
  mods:
    title: Modifiers
    inputs: {night: yes/no, fog: yes/no}
    outputs: {total: integer}
    modifiers: [{add: "{{ bonus }}", when: night, text: Night}, {add: 1, when: fog, text: Fog}]
  turn:
    title: Turn
    outputs: {done: yes/no}
    steps: [{text: Move.}, {text: Fire., set: done = yes}]
cards:
  all:
    title: Card
    body:
      - "Move {{ reach }} hexes. Then stop.\\n\\n- Rest.\\n- **Eat.**\\n- Sleep."
      - rule: crt
      - rule: hit
      - rule: mods
      - rule: turn
      - odds: {rule: hit, title: Light odds, given: {gun: light}, show: hits}
      - odds: {rule: hit, title: Heavy odds, given: {gun: heavy}, show: hits}
      - terms: all
  other: {body: [Nothing new.]}
terms: {Stack: Two units.}
"""
BODY = RULES[RULES.index("    body:\n") : RULES.index("  other:")]
STEPS = "rules: {turn: {steps: [%s{text: Fire., set: done = yes}]}}"
CARD = "cards:\n  all:\n"


def printed(project, changes, language="", words=None):
    variant = "variants:\n  v:\n" + "".join(f"    {line}\n" for line in changes.splitlines())
    files = {"variants.yaml": variant} | ({"translations/de.po": po(words)} if words else {})
    return as_published(Family(write_game(project, RULES, files)).member("v", language))


def marked(game, project):
    """The words of each line, cell or title that has the sign, on a page that verifies."""
    engine, problems = Engine(game), Problems()
    html = GamePages(engine, Templates(project), SiteSettings(), False, problems).game_page()
    GameVerifier(engine, problems, project).page(f"{game.id}/index.html", html)
    assert list(problems) == []
    nodes = LexborHTMLParser(html.decode()).css("article :is(h2, h3, p, li, td, th)")
    texts = (" ".join(node.text().split()) for node in nodes)
    return [re.sub(" ?◆", "◆", text) for text in texts if "◆" in text[1:]]


@pytest.mark.parametrize(
    ("changes", "wanted"),
    [
        ("values: {spare: 1}", []),
        ("values: {reach: 5}\nmarks: no", []),
        ("values: {reach: 5}", ["Move 5 hexes.◆ Then stop."]),
        ("values: {bonus: 2}", ["Night◆"]),
        ("rules: {mods: {limit: 0..1}}", ["Modifiers◆"]),
        ("rules: {mods: {modifiers: [{add: 1, when: fog, text: Fog}]}}", ["Modifiers◆"]),
        # Of the cells that are written anew, only the one with another answer.
        ("rules: {crt: {grid: [roll | red | blue, 1 | A | A, 2 | A | B, 3 | B | B]}}", ["B◆"]),
        (
            "rules: {hit: {grid: [hits | light | heavy, 0 | 1-3 | 1-2, 1 | 4-6 | 3-6]}}",
            ["4–6◆", "Light odds◆"],
        ),
        ("types: {result: {choices: {A: Attack, B: Back}}}", ["Results◆"]),
        (STEPS % "{text: Move.}, {text: Rally.}, ", ["2 Rally.◆"]),
        (STEPS % "", ["Turn◆"]),
        ("terms: {Stack: Three units.}", ["Stack Three units.◆"]),
        (CARD + BODY.replace("Eat", "Dine"), ["Dine.◆"]),
        (CARD + BODY.replace("\\n- Sleep.", ""), ["Card◆"]),
        (CARD + BODY.replace("      - rule: turn\n", ""), ["Card◆"]),
        (CARD + BODY + "      - heading: More", ["More◆"]),
        ("cards: {new: {body: [Hello.]}}", ["New◆"]),
    ],
)
def test_just_what_differs_is_marked(tmp_path, changes, wanted):
    assert marked(printed(tmp_path, changes), tmp_path) == wanted


def test_a_translation_is_marked_in_the_same_places(tmp_path):
    words = {"Move {{ reach }} hexes. Then stop.": "Halt! Erst ziehe {{reach}} Felder. Gut."}
    game = printed(tmp_path, "values: {reach: 5, bonus: 2}", "de", words | {"Night": "Nacht"})
    assert marked(game, tmp_path) == ["Halt! Erst ziehe 5 Felder.◆ Gut.", "Nacht◆"]


def test_marks_and_languages_change_no_fingerprint_and_a_changed_card_has_a_new_one(tmp_path):
    def codes(changes, *language):
        game = printed(tmp_path, changes, *language)
        return [fingerprints(game).card(card) for card in game.cards.values()]

    base, own = codes("title: Same"), codes("values: {reach: 5}")
    assert (own[0] != base[0], own[1] == base[1]) == (True, True)
    assert codes("values: {reach: 5}\nmarks: no") == own
    assert codes("values: {reach: 5}", "de", {"Night": "Nacht"}) == own
