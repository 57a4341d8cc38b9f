"""Printed codes must stay valid. If one of these fails, change the code and not the figures."""

import dataclasses
import json
import sys
from hashlib import sha256
from pathlib import Path

from refgen.model import cards, game, prose, rules, sheets, steps
from refgen.output import paths
from refgen.plan import fingerprints as module
from refgen.plan.fingerprints import Fingerprints
from refgen.values import dice, ranges, types
from tests.build.projects import build, edit, options
from tests.support import HEAD, game_model, run

SMALL = """
values: {reach: 3}
rules:
  hit: {inputs: {roll: 1..2}, outputs: {out: yes/no}, table: [roll | out, 1 | no, 2+ | yes]}
cards:
  fire: {body: [{rule: hit}, "Up to {{ reach+1 }}."]}
"""
RULE = (
    '{"name":"hit","title":"Hit","inputs":{"roll":{"kind":"integer","range":[1,2]}},'
    '"outputs":{"out":{"kind":"yes/no"}},"body":{"kind":"table","rows":['
    '{"inputs":[[["1..1"],[]]],"outputs":[false]},{"inputs":[[["2.."],[]]],"outputs":[true]}]}}'
)
CARD = (
    '{"titles":[["Fire",""]],"body":[{"kind":"rule","rule":"RULE","title":"Hit"},'
    '{"kind":"text","text":["Up to ",{"expression":"reach + 1"},"."]}],'
    '"values":{"reach":[{"kind":"integer"},3]}}'
)
GAME = (
    '{"title":"Test game","values":{"reach":3},"rules":["RULE"],'
    '"cards":[{"id":"fire","colour":"#56622b","says":"CARD"}],'
    '"sheets":[{"id":"quick-reference","cards":["fire"]}]}'
)
EVERY_KIND = (Path(__file__).parent / "every_kind.yaml").read_text("utf-8")
FILES = {"icons/star.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>', "story.md": "Once."}


def hashed(text):
    return sha256(text.encode()).hexdigest()


def codes(model):
    prints = Fingerprints(model)
    own = [*map(prints.card, model.cards.values()), *map(prints.sheet, model.sheets.values())]
    return [*own, prints.game]


def test_a_small_game_written_out_by_hand(tmp_path):
    card = hashed(CARD.replace("RULE", hashed(RULE)))
    whole = hashed(GAME.replace("RULE", hashed(RULE)).replace("CARD", card))
    assert codes(game_model(tmp_path, SMALL)) == [card[:7], hashed(f'["{card}"]')[:7], whole[:14]]


def test_the_codes_of_a_game_with_every_kind_of_part(tmp_path):
    pinned = ["c1f042a", "3f39c2a", "83c46d5", "a79d9e5", "1d5c489", "8f6c9d3b7387e7"]
    assert codes(game_model(tmp_path, EVERY_KIND, FILES)) == pinned


def test_the_codes_of_a_game_with_every_shape_of_table(tmp_path):
    rules = (Path(__file__).parent / "every_shape.yaml").read_text("utf-8")
    pinned = ["103f9dc", "b176cbd", "8976e07", "e7bedca", "31bfb5e5d3290f"]
    assert codes(game_model(tmp_path, rules)) == pinned


def test_the_language_changes_the_key_of_a_card_and_no_code(tmp_path):
    words = ("Goal", "Quick reference", "per {thing}")
    po = "".join(f'msgid "{each}"\nmsgstr "x {each}"\n' for each in words)
    german = {"game.yaml": f"{HEAD}language: de\n", "translations/de.po": po}
    text = EVERY_KIND.partition("sheets:")[0]
    models = [game_model(tmp_path, text, FILES), game_model(tmp_path, text, german)]
    assert codes(models[0]) == codes(models[1])
    assert len({Fingerprints(each).whole_card(each.cards["words"]) for each in models}) == 2


# Fields that no fingerprint takes, besides each `place`.
LEFT_OUT = {
    # Worked out from what is taken.
    *("OddsTable.condition", "Move.of_step", "Prose.phrase"),
    *("Lookup.stated", "OddsTable.stated", "Sheet.grows"),
    *("FlowBox.loops", "FlowBox.rolls", "RuleBlock.steps_chart"),
    *("GameModel.prose", "GameModel.filled", "GameModel.warnings"),
    *("GameModel.rich", "Type.texts", "Die.digits"),
    # Taken where they are used or printed.
    *("GameModel.types", "Rule.notes", "Card.notes", "Rule.examples"),
    # Never printed.
    *("Example.fails", "Constant.prose_only"),
    # Not rule data.
    *("GameModel.id", "GameModel.folder", "GameModel.fonts", "GameModel.pictures"),
    *("GameModel.language", "About.language", "GameModel.palette", "Card.classes"),
    *("FontFile.path", "FontFile.index", "Card.has_own_colour", "Prose.given"),
    *("GameModel.kin", "GameModel.versions", "Constant.title"),
}


REMARK = """
    rules:
      asking: {flow: {near: {ask: "Near?", yes: fire, no: fire}, fire: {text: Fire.}}}
      remarked: {inputs: {roll: d2}, outputs: {find: text}, table: [[1-2, Rope], [–, Or nothing]]}
    sheets:
      banded: {cards: [{columns: [{title: Left, cards: words}]}]}
    cards:
      pieces: {body: [{strip: [Free]}, {key: walk}]}
"""


def test_every_field_of_the_model_is_taken_or_listed_as_left_out(tmp_path, monkeypatch):
    model = game_model(tmp_path, EVERY_KIND, FILES | {"remarks.yaml": REMARK})
    prints, taken = Fingerprints(model), set()
    parts = (cards, game, prose, rules, sheets, steps)
    named = [each for part in parts for each in vars(part).values()]
    classes = {each for each in named if dataclasses.is_dataclass(each)}
    classes = {each for each in classes if each.__module__.startswith("refgen.model")}
    classes |= {types.Type, types.Tag, dice.Die, ranges.Match}
    classes -= {game.Kin, game.SiteSettings, sheets.Edition, cards.Question}

    def noting(self, name):
        if sys._getframe(1).f_code.co_filename == module.__file__:
            taken.add(f"{type(self).__name__}.{name}")
        return object.__getattribute__(self, name)

    for each in classes:
        monkeypatch.setattr(each, "__getattribute__", noting)
    module._type.cache_clear()
    module._cell.cache_clear()
    assert prints.game
    fields = {f"{each.__name__}.{f.name}" for each in classes for f in dataclasses.fields(each)}
    assert {name for name in fields - taken if not name.endswith(".place")} == LEFT_OUT


def test_verify_asks_for_a_new_build_of_what_the_first_release_built(tmp_path):
    edit(tmp_path)
    build(tmp_path)
    path = tmp_path / "site" / paths.MANIFEST
    record = json.loads(path.read_bytes())
    del record["games"]["demo"]["stable"]
    path.write_text(json.dumps(record))
    result = run("verify", *options(tmp_path), "--json")
    [problem] = json.loads(result.stdout)["problems"]
    assert "An earlier refgen built this" in problem["message"]
    assert (result.exit_code, problem["message"].endswith("Build again.")) == (1, True)
