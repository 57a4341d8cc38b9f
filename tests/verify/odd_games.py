"""Seeded games that are valid but odd, for finding false alarms."""

import json
import random

# None of these can be taken for another value: such a print is ambiguous, and verify refuses it.
WORDS = ["Otherwise", "–", "None", "Woods", "Woods, light", "light", "Да", "e\u0301te\u0301"]
WORDS += ["ﬁre", "a; b", "(a)", "†", "R1", "5%", "a 1"]
FIGURES = ["0", "1", "-1", "5/6", "2/3", "0.875", "-1/2", "7/3", "12", "1.1"]


def _styled(pick, type):
    one, code = pick.sample(WORDS, 2)
    extras = {
        "signed": "yes",
        "suffix": pick.choice(["+", "%", "″", "x"]),
        "unit": pick.choice(["hexes", "%", "m²", "10s", ["leaf", "leaves"]]),
        "labels": {"1": one},
        "also": {"na": code},
        "label": pick.choice(WORDS),
    }
    return type | {key: value for key, value in extras.items() if pick.random() < 0.3}


def _type(pick):
    """A type, some of its values, and cells that share out all of them."""
    kind = pick.choice(["choices", "integer", "number", "dice", "bands", "ratios", "yes/no"])
    if kind == "choices":
        names = ["p", "Q", "r_2", "x2"]
        type = {"choices": dict(zip(names, pick.sample(WORDS, 4), strict=True))}
        return type | {"legend": pick.choice(["yes", "no"])}, names, ["p, r_2", "Q", "x2"]
    if kind in ("bands", "ratios"):
        names = ["≤2", "3-5", "6", "7+"] if kind == "bands" else ["<1:1", "1:1", "3-2", "2:1+"]
        return {kind: names}, names, names
    if kind == "yes/no":
        labels = dict(zip(["no", "yes"], pick.sample(WORDS, 2), strict=True))
        return {"type": kind, "labels": labels}, ["no", "yes"], ["no", "yes"]
    base, values, cells = {
        "integer": ("-3..4", ["-3", "0", "1", "4"], ["≤-2", "-1..0", "1", "2, 4", "3"]),
        "number": ("number", FIGURES, ["<-1/3", "-1/3..7/8", ">7/8"]),
        "dice": ("2d3-3", ["-1", "1", "3"], ["-1..0", "1", "2..3"]),
    }[kind]
    type = _styled(pick, {"type": base})
    codes = list(type.get("also", ()))
    return type | {"common": values}, values + codes, cells + codes


def odd_game(seed):
    """The YAML of a table and a grid, with each kind of block that can be made from them."""
    pick = random.Random(seed)
    (a, a_values, down), (b, b_values, across), (c, results, _) = (_type(pick) for _ in "abc")
    signature = {"inputs": {"a": "ta", "b": "tb"}, "outputs": {"c": "tc"}}
    rows = [[x, y, pick.choice(results)] for x in down for y in across]
    lines = [[x, *(pick.choice(results) for _ in across)] for x in down]
    given = {"a": pick.choice(a_values), "b": pick.choice(b_values)}
    example = {"title": "One", "given": given, "expect": {"c": results[0]}}
    rules = {
        "listed": signature | {"table": [["a", "b", "c"], *rows]},
        "crossed": signature | {"grid": [["a", *across], *lines]},
        "fixed": signature | {"formula": "c = first", "examples": [example]},
    }
    body = [
        "It is {{ first }}, or {{ first }}{{ first }}.",
        *({"rule": name} for name in rules),
        {"lookup": {"rule": "listed", "rows": "a", "columns": "b"}},
        {"lookup": {"rule": "crossed", "rows": "b", "given": {"a": given["a"]}}},
        {"odds": {"rule": "listed", "rows": "a", "given": {"b": given["b"]}}},
        {"example": {"rule": "fixed"}},
        {"calculator": {"rule": "crossed"}},
    ]
    game = {
        "types": {"ta": a, "tb": b, "tc": c},
        "values": {"first": {"type": "tc", "value": results[0]}},
        "rules": rules,
        "cards": {"odd": {"body": body}},
    }
    return json.dumps(game, ensure_ascii=False)
