"""Traces and diagram words in a made-up language. The game's own words all hold a z."""

import re
from dataclasses import replace
from typing import get_args

import pytest
from babel.messages.pofile import read_po

from refgen.engine import Engine
from refgen.engine.moves import captions
from refgen.language.catalogue import Language
from refgen.model.rules import Body
from tests.support import game_model
from tools.make_catalogue import CATALOGUE

RULES = """
types:
  zmap: {hex_tags: [zbog], side_tags: [zfence]}
  zway: {fields: {path: {type: list of hex, label: Zpath}, ztoll: number}}
rules:
  ztable:
    inputs: {zroll: d6, zother: d6}
    outputs: {zshare: number}
    table: |
      zroll | zother | zshare
      1-2   | any    | 0.1
    otherwise: {zshare: 2}
  zsum:
    inputs: {zcount: 0..9}
    outputs: {ztotal: integer}
    modifiers:
      - {add: 2, per: zcount, text: Zline}
    limit: 0..3
  zsteps:
    outputs: {zlist: list of integer}
    steps:
      - {text: Zskipped, stop_if: no}
      - roll: zfirst = explode(d6, 2)
        until: zfirst > 1
      - roll: znone = pool(0, d6)
      - text: Zloop
        repeat: 2
        do:
          - roll: zhits = successes(2, d6, 4)
      - set: |
          zflag = zhits > 0
          zlong = range(zfirst + 50)
          zsome = zsum(zcount=2)
      - text: Zlast
        set: zlist = zlong
  zflow:
    flow:
      znear: {ask: "Znear?", yes: zdare, no: zrest}
      zdare: {text: Zroll., roll: zdie = d6, on: zdie, go: {1-2: znear, 3+: zrest}}
      zrest: {text: Zrest.}
  zmove:
    inputs:
      zboard: zmap
      zstart: hex
      zgoal: {type: hex, also: [north], default: north}
    outputs: {zways: list of zway}
    move:
      from: zstart
      toward: zgoal
      goal_label: Zedge
      clauses:
        - {text: Ztwo, longest: 2}
        - {text: Zbogged, never: "has(zboard, to, 'zbog')"}
        - {text: Zup, priority: "heading(here, to, zgoal) == 'toward'", off: yes}
        - {text: Zlevel, priority: "heading(here, to, zgoal) == 'level'"}
"""
BOARD = {"size": (3, 3), "hexes": {"A2": "zbog"}}
QUESTIONS = [
    ("ztable", {}, [1, 4]),
    ("ztable", {}, [5, 4]),
    ("zsum", {"zcount": 2}, []),
    ("zsteps", {}, [1, 6, 2, [4, 1], [5, 6]]),
    ("zflow", {"znear": True}, [2]),
    ("zmove", {"zboard": BOARD, "zstart": "B2"}, []),
    ("zmove", {"zboard": BOARD, "zstart": "B1"}, []),
]


def disguised(english):
    return re.sub(r"(\{\w+\})|[A-Za-z]", lambda found: found[1] or "ж", english)


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    with CATALOGUE.open("rb") as file:
        forms = [entry.id if entry.pluralizable else (entry.id,) for entry in read_po(file)]
    words = {each[0]: tuple(map(disguised, each)) for each in forms}
    words["{whole}.{decimals}"] = ("{whole},{decimals}",)
    game = game_model(tmp_path_factory.mktemp("game"), RULES)
    return Engine(replace(game, language=Language(words)))


def play(engine, rule, inputs, rolls):
    return engine.play(rule, engine.read_inputs(rule, inputs), rolls)


def english_in(texts):
    return {
        word for text in texts for word in re.findall("[A-Za-z]{2,}", text) if word[0] not in "Zz"
    }


def test_the_questions_cover_every_kind_of_body(engine):
    assert {type(engine.game.rules[rule].body) for rule, _, _ in QUESTIONS} == set(get_args(Body))


@pytest.mark.parametrize(("rule", "inputs", "rolls"), QUESTIONS)
def test_no_english_is_left_in_a_trace_or_a_diagram(engine, engine_for, rule, inputs, rolls):
    def words(engine):
        played = play(engine, rule, inputs, rolls)
        yield from (line.text for line in filter(None, [*played.trace, played.reason]))
        if search := played.search:
            path = search.options[0]["path"]
            yield captions.text_alternative(search, path)
            yield from (words for _, words in captions.captions(search, path))

    assert english_in(words(engine_for(RULES)))
    assert not english_in(words(engine))


def test_figures_take_the_decimal_mark_and_lists_of_them_a_semicolon(engine):
    assert play(engine, *QUESTIONS[0]).trace[-1].text.endswith("Zshare 0,1.")
    assert any("4; 1" in line.text for line in play(engine, *QUESTIONS[3]).trace)
