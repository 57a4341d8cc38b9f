"""Random procedures, and their odds by brute force.

The expressions are Python as well, so Python itself runs them here, once for every way that the
dice can fall. None of the engine's code takes part.
"""

from collections import Counter
from fractions import Fraction
from itertools import product

NUMBERS = ["a", "b", "c"]
LISTS = ["p", "q"]
DICE = {"d2": [1, 2], "d3": [1, 2, 3], "d4": [1, 2, 3, 4], "odd": [0, 2, 2, 5]}
DICE["2d2"] = [2, 3, 3, 4]
TYPES = {"odd": {"faces": DICE["odd"]}}
HELPERS = {
    "band": {
        "inputs": {"roll": "integer"},
        "outputs": {"band": "0..2"},
        "table": "roll | band\n≤1 | 0\n2-3 | 1\n4+ | 2\n",
    },
    "passing": {
        "inputs": {"faces": "list of integer", "needs": "integer"},
        "outputs": {"passed": "0.."},
        "formula": "mark = needs + 1\npassed = len([f for f in faces if f >= mark])\n",
    },
    "bonus": {
        "inputs": {"add": "integer", "roll": "d3"},
        "outputs": {"total": "integer"},
        "formula": "total = min(roll, 2) + add",
    },
}
PYTHON = {
    "band": lambda roll: (roll > 1) + (roll > 3),
    "passing": lambda faces, needs: sum(face > needs for face in faces),
    "count": list.count,
}

_NUMBERS = """
    {n}; {k}; {n} + {k}; {n} - {n}; {n} + ({n} > {n}); max({n}, {k}); band(roll={n} + {k})
    {n} + 1 if {n} > {k} else {n}; len({l}); count({l}, {k}); count({l}, {n})
    {n} + sum(f >= {n} for f in {l}); len([f for f in {l} if f + {k} > {n}])
    sum(band(roll=f) for f in {l}); passing(faces={l}, needs={n}); passing(faces={l}, needs={k})
    sum(a > {k} for a in {l}); sum({l}[:2]); {l}[0] if len({l}) > 0 else {n}
    sum({l}[i] + {k} > {n} for i in range(len({l})))
    sum({l}) - sum({l}) + {n}; {n} + {n} + {n}
    {n} - sum(x > y for x, y in zip({l}, {l})); len({l}[: min(2, abs({n}))])
    sum({l}); sum({l}[abs({n}) :]); max({l} + [0]); sum(sorted({l})[:1]); 0 + ({n} in {l})
    count({l} + {l}, {k}); 0 + (sorted({l} + [{k}])[0] == {k}); sum({l}[: count({l}, {k})])
"""
_LISTS = "{l}; {l}[1:]; sorted({l}); [f for f in {l} if f > {n}]; {l}[:1] + [{n}]; {l} + {l}"
_CONDITIONS = """
    {n} > {k}; {n} == {n}; {n} + {n} < {k}; len({l}) > 1 and {l}[1] > {n}
    sum({l}) > sum({l}); any(f == {k} for f in {l}); {n} != 0 and 4 // {n} > len({l})
"""


class Writer:
    """Writes a random procedure with the inputs a and b and the die c."""

    def __init__(self, random):
        self.random = random

    def pick(self, forms):
        form = self.random.choice(forms.strip().replace("\n", ";").split(";")).strip()
        for slot, among in (("{n}", NUMBERS), ("{l}", LISTS), ("{k}", "0123")):
            while slot in form:
                form = form.replace(slot, self.random.choice(among), 1)
        return form

    def rule(self):
        # The last line makes states that differ before any pool is thrown.
        start = {"set": "p = [2, 1]\nq = [3]\n" + self.pick("a = a + c; b = b - c; a = a")}
        first = [{"roll": self.pool()}] if self.random.random() < 0.7 else self.duel()
        outputs = self.random.sample(NUMBERS, self.random.randint(1, 2))
        return {
            "inputs": {"a": "integer", "b": "integer", "c": "d2"},
            "outputs": dict.fromkeys(outputs, "integer"),
            "steps": [start, *first, *self.steps(5 - len(first), 2, False)],
        }

    def duel(self):
        """Two pools that are compared in pairs, and never read again."""
        throws = self.pick("r = pool(2, d3); r = pool(3, d2)") + "\ns = pool(abs(b) % 2 + 1, d2)"
        zipped = self.pick("zip(r, s); zip(s, r[::-1]); zip([f for f in r if f > {k}], s)")
        if self.random.random() < 0.5:
            loop = {"each": f"a, b in {zipped}", "do": self.steps(2, 0, True)}
            return [{"roll": throws}, loop]
        forms = "{n} = {n} + sum(x > y + {n} {z}); {n} = len([x {z} if x > y]); q = [x - y {z}]"
        line = self.pick(forms).replace("{z}", f"for x, y in {zipped}")
        return [{"roll": throws}, {"set": line}]

    def steps(self, most, depth, in_loop):
        return [self.step(depth, in_loop) for _ in range(self.random.randint(1, most))]

    def pool(self):
        return self.pick("{l} = pool(2, d4); {l} = pool(abs({n}) % 3, d3); {l} = pool(2, odd)")

    def step(self, depth, in_loop):
        kinds = ["set"] * 4 + ["list", "roll", "roll", "pool", "until", "stop_if"]
        kinds += ["if", "if", "each", "repeat", "while"] * bool(depth) + ["break_if"] * 2 * in_loop
        kind, test = self.random.choice(kinds), self.pick(_CONDITIONS)
        if kind in ("set", "list"):
            target, forms = ("{n}", _NUMBERS) if kind == "set" else ("{l}", _LISTS)
            return {"set": f"{self.pick(target)} = {self.pick(forms)}"}
        if kind == "roll":
            throws = "d2; 2d2; odd; die(1 + abs({n}) % 3); explode(d2, {k}); bonus(add={n})"
            throw = self.pick(throws + "; successes(2, d3, {n})")
            return {"roll": f"{self.random.choice(NUMBERS)} = {throw}"}
        if kind == "pool":
            return {"roll": self.pool()}
        if kind == "until":
            return {"roll": "a = d3\nb = die(a)\n", "until": self.pick("a + b > {k}; b != {n}")}
        if kind in ("stop_if", "break_if"):
            return {kind: test}
        if kind == "if":
            step = {"if": test, "then": self.steps(2, depth - 1, in_loop)}
            return step | {"else": self.steps(2, depth - 1, in_loop)}
        loop = {"do": self.steps(3, depth - 1, True)}
        if kind == "each":
            return loop | {"each": self.pick("{n} in {l}; a, b in zip({l}, {l})")}
        loop["repeat"] = self.pick("2; abs({n}) % 3")
        return loop | {"while": test} if kind == "while" else loop


class Refused(Exception):
    """Some fall of the dice makes the procedure fail."""


class TooLong(Exception):
    """There are too many ways to try them all in a test."""


def _exploding(faces, depth):
    for face in faces:
        again = face == max(faces) and depth > 0
        for more, chance in _exploding(faces, depth - 1) if again else [(0, 1)]:
            yield face + more, Fraction(chance, len(faces))


def _even(values):
    values = list(values)
    return [(value, Fraction(1, len(values))) for value in values]


_THROWS = DICE | {
    "die": lambda sides: list(range(1, sides + 1)),
    "explode": lambda die, depth: tuple(_exploding(die, depth)),
    "pool": lambda n, die: [sorted(faces, reverse=True) for faces in product(die, repeat=n)],
    "successes": lambda n, die, at_least: [
        sum(face >= at_least for face in faces) for faces in product(die, repeat=n)
    ],
    "bonus": lambda add: [min(roll, 2) + add for roll in (1, 2, 3)],
}


class BruteForce:
    """Each method yields (variables, chance, how it ended) for every way through."""

    def __init__(self):
        self.work = 0

    def odds(self, rule, inputs):
        odds = Counter()
        for c in (1, 2):
            for ended, chance, _ in self.steps(rule["steps"], inputs | {"c": c}):
                odds[tuple(ended[name] for name in rule["outputs"])] += chance * Fraction(1, 2)
        return dict(odds)

    def value(self, expression, variables):
        self.work += 1
        if self.work > 1500:
            raise TooLong
        return eval(expression, PYTHON | variables)

    def steps(self, steps, variables):
        if not steps:
            yield variables, 1, ""
            return
        for after, chance, ended in self.step(steps[0], variables):
            for last, more, how in [(after, 1, ended)] if ended else self.steps(steps[1:], after):
                yield last, chance * more, how

    def step(self, step, variables):
        if "set" in step:
            for line in step["set"].splitlines():
                name, _, expression = line.partition(" = ")
                variables = variables | {name: self.value(expression, variables)}
            yield variables, 1, ""
        elif "roll" in step:
            yield from self.roll(step, variables)
        elif "if" in step:
            holds = self.value(step["if"], variables)
            yield from self.steps(step["then" if holds else "else"], variables)
        elif "each" in step:
            names, _, source = step["each"].partition(" in ")
            items = [i if "," in names else [i] for i in self.value(source, variables)]
            passes = [dict(zip(names.split(", "), item, strict=True)) for item in items]
            yield from self.loop(step, passes, variables)
        elif "repeat" in step:
            yield from self.loop(step, [{}] * self.value(step["repeat"], variables), variables)
        else:
            ((key, test),) = step.items()
            yield variables, 1, key if self.value(test, variables) else ""

    def loop(self, step, passes, variables):
        goes_on = self.value(step["while"], variables) if "while" in step else passes
        if not goes_on:
            yield variables, 1, ""
            return
        if not passes:
            raise Refused
        for after, chance, ended in self.steps(step["do"], variables | passes[0]):
            rest = [(after, 1, ended.replace("break_if", ""))]
            for last, more, how in rest if ended else self.loop(step, passes[1:], after):
                yield last, chance * more, how

    def roll(self, step, variables):
        ways = [(variables, 1)]
        for line in step["roll"].splitlines():
            name, _, throw = line.partition(" = ")
            ways = [
                (before | {name: value}, chance * more)
                for before, chance in ways
                for value, more in self.throw(throw, before)
            ]
        ways = [way for way in ways if self.value(step.get("until", "True"), way[0])]
        if not ways:
            raise Refused
        total = sum(chance for _, chance in ways)
        return [(after, chance / total, "") for after, chance in ways]

    def throw(self, throw, variables):
        values = DICE.get(throw) or self.value(throw, _THROWS | variables)
        return values if isinstance(values, tuple) else _even(values)
