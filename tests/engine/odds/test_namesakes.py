"""Odds follow play where equal values behave differently, on procedures that nobody chose.

The words here are spelt alike in two orders, as bands, and as text. Play merges nothing, so
playing every fall of the dice gives the odds to expect.
"""

import json
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from refgen import RuleError
from refgen.engine import Engine
from refgen.engine.odds import acting, pairs, walk
from refgen.engine.rolls import WrongRolls
from tests.support import game_model

BATCH = 12
WORDS = ["<2", "2", "3+"]
TYPES = {
    "up": WORDS,
    "down": WORDS[::-1],
    "band": {"bands": WORDS},
    "rising": {"faces": ["3+", "<2"]},
    "falling": {"faces": ["<2", "3+"]},
}
INPUTS = {"u": "up", "d": "down", "b": "band", "t": "text"}
HELPERS = {
    "gamble": {
        "inputs": {"n": "number", "coin": "d2"},
        "outputs": {"won": "integer"},
        "formula": "won = coin + n",
    },
    "through": {
        "inputs": {"n": "integer", "s": "band"},
        "outputs": {"won": "integer"},
        "steps": [
            {"roll": "c = d2"},
            {"roll": "won = gamble(n=n if c == 1 else s)"},
        ],
    },
}
_SETS = """
    {w} = {s}; {w} = {s} if c == 1 else {s}; {w} = [{s}, {s}][c - 1]; {w} = l[0]; {w} = r.word
    l = [{s}, {s}]; l = [{s} if c == 1 else {s}, {s}]; l = l[::-1]; r = {'word': {s}}
    r = {'word': [{s}, {s}][c - 1]}; n = n + ({test}); n = n + sum(x < '3+' for x in l)
    l = [{s} if x > y else {s} for x, y in zip(p, q)]; n = n + c * ({test}); n = [n, n > 0][c - 1]
    n = n + sum(x < '3+' for x, y in zip([{s} if f > 1 else {s} for f in p], q))
"""
_ROLLS = "c = d2; c = d2; {w} = rising; {w} = falling; l = pool(2, rising); l = pool(2, falling)"
_TESTS = "{w} < '3+'; {w} > '<2'; l[0] < '3+'; r.word > '<2'; [{w}, n][0] == 2; c == 1"


def pick(random, forms):
    form = random.choice(forms.strip().replace("\n", ";").split(";")).strip()
    slots = {"{test}": _TESTS.split("; "), "{w}": "vw", "{s}": "uuddbtvw"}
    for slot, among in slots.items():
        while slot in form:
            form = form.replace(slot, random.choice(among), 1)
    return form


def step(random, depth):
    kind = random.choice(["set"] * 4 + ["roll", "until", "call"] + ["if", "if", "each"] * depth)
    if kind in ("set", "roll"):
        return {kind: pick(random, _SETS if kind == "set" else _ROLLS)}
    if kind == "until":
        return {"roll": "c = d2", "until": pick(random, "c == 1 or {test}")}
    if kind == "call":
        return {"roll": "n = through(n=b, s=b)"}
    if kind == "each":
        return {"each": "v in l", "do": [step(random, 0), {"set": "n = n + (v < '3+')"}]}
    sides = {side: [step(random, 0)] for side in ("then", "else")}
    return {"if": pick(random, _TESTS)} | sides


def procedure(random):
    start = "v = u\nw = d\nl = [u, d]\nr = {'word': u}\nn = 0"
    end = "seen = [n, v < '3+', w > '<2', l[0] < '3+', r.word > '<2', [v, n][0] == 2]\nflag = n > 0"
    steps = [{"set": start}, {"roll": "c = d2\np = pool(1, d2)\nq = pool(1, d2)"}]
    steps += [step(random, 1) for _ in range(5)]
    steps += [{"set": "l = l + [u]"}, {"roll": "c = d2"}, {"set": end}]
    outputs = {"seen": "list of integer", "flag": ["0", "1"]}
    return {"inputs": INPUTS, "outputs": outputs, "steps": steps}


def every_play(engine, name, inputs):
    """Every die here has two faces. A script that is too short says what it needs next."""
    odds, due = Counter(), [([], Fraction(1))]
    while due:
        rolls, chance = due.pop()
        try:
            odds[tuple(engine.play(name, inputs, rolls).outputs.values())] += chance
        except WrongRolls as error:
            faces = ["<2", "3+"] if "<2" in str(error) else [1, 2]
            if "a list of" in str(error):
                two = [[a, b] for a in faces for b in faces]
                faces = two if "2 faces" in str(error) else [[face] for face in faces]
            due += [([*rolls, face], chance / len(faces)) for face in faces]
    return odds


def without_until(steps):
    """Throwing again until a 1 comes, or the test holds, is a fair throw or a sure 1."""
    for each in steps:
        if "until" in each:
            test = each["until"].removeprefix("c == 1 or ").replace("c == 1", "no")
            yield {"if": test, "then": [{"roll": "c = d2"}], "else": [{"set": "c = 1"}]}
        else:
            inner = {key: [*without_until(each[key])] for key in {"then", "else", "do"} & {*each}}
            yield each | inner


def compare_batch(folder, seed):
    random = Random(seed)
    rules = {f"r{number}": procedure(random) for number in range(BATCH)}
    played = {f"{n}_played": r | {"steps": [*without_until(r["steps"])]} for n, r in rules.items()}
    written = json.dumps({"types": TYPES, "rules": HELPERS | rules | played}, indent=1)
    engine, compared = Engine(game_model(folder, written)), 0
    for name, rule in rules.items():
        inputs = dict.fromkeys(INPUTS, random.choice(WORDS))
        try:
            expected = every_play(engine, f"{name}_played", inputs)
        except RuleError:
            with pytest.raises(RuleError):
                engine.odds(name, inputs)
            continue
        odds = {tuple(each.values()): chance for each, chance in engine.odds(name, inputs)}
        assert odds == expected, json.dumps([inputs, rule], indent=1)
        compared += 1
    assert compared > BATCH / 2


@pytest.fixture(autouse=True)
def _treat_small_throws_as_large(monkeypatch, seed):
    monkeypatch.setattr(walk, "LARGE_POOL", 0)
    monkeypatch.setattr(pairs, "FEW_PAIRS", 0)
    monkeypatch.setattr(acting, "FEW_ROWS", 150 * (seed % 2))


@pytest.mark.parametrize("seed", range(2))
def test_odds_equal_every_play(tmp_path, seed):
    compare_batch(tmp_path, seed)


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(2, 10))
def test_odds_equal_every_play_at_length(tmp_path, seed):
    compare_batch(tmp_path, seed)
