"""Wherever odds are printed, they say where an exploding die stops."""

import json
import re

import pytest

from refgen.engine import Engine
from tests.support import game_model, run, write_game
from tests.verify.showcase import page_faults, pages_of

PAGE = "demo/chart.html"
RULES = """
cards: {chart: {body: [%s]}}
rules:
  luck:
    inputs: {again: 0..2}
    outputs: {total: 1..}
    steps:
      - roll: total = explode(d4, again)
        until: total != 2
    examples:
      - {title: Twice, given: {again: 1}, rolls: [4, 1], mean: {total: 23/6}}
  shot:
    inputs: {skill: 0..2}
    outputs: {total: 1..}
    steps:
      - if: skill == 0
        then: [{roll: total = d4}]
        else: [{roll: total = luck(again=skill)}]
  own:
    outputs: {total: 0..}
    steps:
      - roll: |
          first = explode({faces: 0..2}, 0)
          second = explode(2d2, 7)
      - set: total = first + second
"""
D4 = "These odds stop an exploding d4 after %s."


@pytest.mark.parametrize(
    ("block", "sentences"),
    [
        ("odds: {rule: shot, rows: skill, chance: total > 4}", [D4 % "2 or 3 throws"]),
        ("odds: {rule: shot, given: {skill: 2}, mean: total}", [D4 % "3 throws"]),
        ("odds: {rule: luck, given: {again: 0}}", [D4 % "1 throw"]),
        ("odds: {rule: shot, given: {skill: 0}}", []),
        ("example: {rule: luck}", [D4 % "2 throws"]),
        ("calculator: {rule: shot}", [D4 % "2 throws", D4 % "3 throws"]),
        (
            "odds: {rule: own, mean: total}",
            [
                "These odds stop an exploding die after 1 throw.",
                "These odds stop an exploding 2d2 after 8 throws.",
            ],
        ),
    ],
)
def test_a_card_says_it_and_a_false_or_missing_sentence_is_caught(tmp_path, block, sentences):
    game = game_model(tmp_path, RULES % f"{{{block}}}")
    engine, page = Engine(game), pages_of(game, tmp_path)[PAGE]
    assert re.findall(r"These odds stop[^.]*\.", page) == sentences
    assert page_faults(engine, PAGE, page) == []
    for sentence in sentences:
        for false in ("", re.sub(r"\d throw", "9 throw", sentence), sentence.replace(" d", " 3d")):
            if false != sentence:
                assert page_faults(engine, PAGE, page.replace(sentence, false))


def test_the_command_says_it(tmp_path):
    content = write_game(tmp_path, RULES % "{rule: shot}").parent

    def odds(*words):
        return run("odds", "demo/shot", *words, "--content", content).stdout

    assert odds("skill=2").endswith(f"\n\n{D4 % '3 throws'}\n")
    assert json.loads(odds("skill=2", "--json"))["explosions"] == [{"die": "d4", "throws": [3]}]
    assert "explo" not in odds("skill=0") + odds("skill=0", "--json")
