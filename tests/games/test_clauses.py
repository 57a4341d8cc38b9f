"""Every clause of the four campaign and supply games is on a printed card, and has a test."""

import re
from functools import cache
from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

from refgen.engine import Engine
from refgen.loader.game import load_game
from refgen.markup.medium import Medium
from refgen.markup.templates import Templates
from refgen.present.cards import present_card
from refgen.problems import Problems
from tests.support import CONTENT, ROOT

# For each clause, its card and some of what the card must say, with the source's figures.
CLAUSES = {
    "st-vith": {
        "v1": ("vehicle-recovery", "holds the hex", "has crew", "Dusk, December 17"),
        "v2": ("vehicle-recovery", "most valuable first", "takes its crew", "run out"),
        "v3": ("vehicle-fate", "abandoned vehicles 75% come back", "26–50 25% in 2 turns"),
        "v4": ("vehicle-fate", "immobilized 50%"),
        "v5": ("vehicle-fate", "gun-damaged all", "76–100 25% in 3 turns"),
        "v6": ("spare-crewmen", "support weapon teams", "become infantry"),
        "v7": ("rebuilding", "126 men", "Company HQ 6 Platoon HQ 4 Squad 12", "3 squads, 3 times"),
        "v8": ("rebuilding", "under ½", "walking wounded", "returned to duty"),
        "v9": ("rebuilding", "new leadership modifiers"),
    },
    "ww2-supply": {
        "s1": ("resupply", "army 16", "air and naval 20", "attached units"),
        "s2": ("resupply", "troops or ships next to a unit", "Ignore enemy aircraft"),
        "s3": ("army-ammo", "full at once", "8 minus the enemy-held cells"),
        "s4": ("army-ammo", "+4 with no contact, +1 in contact"),
        "s5": ("replacements", "2 actions", "out of contact", "ends the unit's actions"),
        "s6": ("replacements", "80% of establishment in personnel", "80% in transport, if"),
        "s7": ("replacements", "Personnel 4000 1000", "Other equipment 200 50", "anti-aircraft"),
        "s8": ("air-supply", "suits the type", "Seaplane tender"),
        "s9": ("air-supply", "3 actions", "15 a turn", "seaplanes at a seaport"),
        "s10": ("naval-supply", "only in a port", "repair and building", "day ends"),
    },
    "crucible": {
        "c1": ("recovery-vehicles", "1 ARV per detachment", "crane or blade", "Field Mechanic"),
        "c2": ("field-repair", "commander or the pool", "Point Blank", "every vehicle"),
        "c3": ("field-repair", "1–4 Can be repaired"),
        "c4": ("wrecks", "5: the winner saves it", "6: scrap"),
        "c5": ("engineer-vehicles", "1 CEV per detachment", "1 grade above", "Elite stays Elite"),
        "c6": ("digging-in", "1-2-4 rule", "3 failures"),
        "c7": ("scrapes", "1 vehicle, however big, or 2 infantry"),
        "c8": ("scrapes", "Soft +1", "Hard +2", "second turn"),
        "c9": ("scrapes", "Hull Down", "usually to the front"),
    },
    "supply-lines": {
        "u1": ("upkeep", "Infantry 7", "Airborne 5", "Armor 10"),
        "u2": ("upkeep", "15 a day", "to be announced"),
        "u3": ("upkeep", "more than 2 spaces", "15 7 Airborne", "15 7 Armor", "20 15 10"),
        "u4": ("upkeep", "10 more", "Infantry 7 17", "Airborne 5 15", "Armor 10 20"),
        "u5": ("company-day", "won: +5", "lost: −5, and retreat", "destroyed"),
        "u6": ("company-day", "starves or surrenders", "as the area may hold"),
        "u7": ("air-support", "controlled airspace", "Attack 3"),
        "u8": ("air-support", "10 supplies", "one airborne company", "controlled and occupied"),
        "u9": ("air-support", "Transport 7", "only at an airbase"),
        "u10": ("flying-home", "fuel for 2 spaces", "crash-land"),
        "u11": ("flying-home", "convoy", "dogfight", "About 5 rounds"),
    },
}


@cache
def cards_on_sheet(id):
    """The words of each card on the game's sheet, without note marks."""
    game, templates, words = load_game(CONTENT / id), Templates(ROOT), {}
    for card in game.sheets["quick-reference"].card_ids:
        printed = present_card(Engine(game), game.cards[card], Problems(), calculators=False)
        html = str(templates.card(printed, Medium(game, web=False)))
        page = LexborHTMLParser(re.sub(r"<t[dh]\b", r" \g<0>", html))
        page.strip_tags(["sup"])
        words[card] = " ".join(page.text().split())
    return words


@pytest.mark.parametrize(
    ("game", "clause"), [(game, clause) for game in CLAUSES for clause in CLAUSES[game]]
)
def test_the_clause_is_printed_and_tested(game, clause):
    card, *phrases = CLAUSES[game][clause]
    assert [phrase for phrase in phrases if phrase not in cards_on_sheet(game)[card]] == []
    tests = Path(__file__).with_name(f"test_{game.replace('-', '_')}.py").read_text("utf-8")
    assert re.search(rf"^def test\w*_{clause}_", tests, re.MULTILINE)
