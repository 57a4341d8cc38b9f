"""Random games with closed inputs, and all that they answer, found by playing every case."""

import json
import re
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import refgen
from tests.support import write_game

REFUSED = "refused"
# By the first word for each in a refusal, which calls `odd` "the die 0, 2, 2".
DICE = {"d2": [1, 2], "d3": [1, 2, 3], "2d2": [2, 3, 3, 4], "the": [0, 2, 2]}
CUP = [0, 1, 1, 3]
VALUES = {
    "a": [0, 1, 2, 3],
    "b": [-1, 0, 1],
    "wet": [False, True],
    "size": ["<2", "2-3", "4+"],
    "die": [1, 2, 3],
    "n": [0, 1, 2],
}
_TYPES = {"a": "0..3", "b": "-1..1", "wet": "yes/no", "size": "band", "die": "d3", "n": "0..2"}

# N is a number, C a condition and K a figure.
_NUMBERS = """
    N + N; N - N; N * N; N // (N + K); (N if C else N); min(N, N, K); max([N, N, N]); abs(N)
    sum([N, N, C]); [K, K, N][N]; sum(v > K for v in [N, N]); floor(N / 2); (N or N)
    chart(x=N, wet=C); sorted([N, N])[0]; N + (C)
"""
_CONDITIONS = "N > K; N == N; N < N <= N; (C and C and C); (C or C); (not C); N in [K, N]"
_THROWS = """
    d2; 2d2; odd; die(N % 3 + K % 2); explode(d2, K % 2); successes(N % 3, d2, K); bonus(add=N)
"""


class GameWriter:
    def __init__(self, random):
        self.random, self.numbers, self.conditions = random, [], []

    def fill(self, form, depth=2):
        def part(found):
            if found[0] == "K":
                return self.random.choice("0123")
            forms = {"N": (_NUMBERS, self.numbers), "C": (_CONDITIONS, self.conditions)}
            nested, plain = forms[found[0]]
            if depth and self.random.random() < 0.6:
                return f"({self.fill(self.pick(nested), depth - 1)})"
            return self.fill(self.random.choice(plain), 0)

        return re.sub(r"\b[NCK]\b", part, form)

    def pick(self, forms):
        return self.random.choice(forms.strip().replace("\n", ";").split(";")).strip()

    def rule(self, inputs, numbers, body):
        self.numbers, self.conditions = ["K", *numbers], ["wet", *(f"{n} > K" for n in numbers)]
        output = self.pick("integer; integer; -6..6; -2..3")
        given = {name: _TYPES[name] for name in inputs}
        return {"inputs": given, "outputs": {"out": output}, **body()}

    def game(self):
        edge, cells = self.random.randint(0, 2), self.fill("K K K K").split()
        rows = [[f"≤{edge}", "no"], [f"≤{edge}", "yes"], [f"{edge + 1}-4", "any"], ["5+", "any"]]
        chart = {
            "inputs": {"x": self.pick("integer; -9..9; -1..6"), "wet": "yes/no"},
            "outputs": {"out": "0..9"},
            "table": [["x", "wet", "out"], *([*r, c] for r, c in zip(rows, cells, strict=True))],
        }
        bonus = {
            "inputs": {"add": self.pick("integer; integer; -1..4"), "roll": "d2"},
            "outputs": {"out": "integer"},
            "formula": self.fill("out = min(roll, K) + add"),
        }
        mods = self.rule(["a", "b", "wet"], ["a", "b"], self.modifiers)
        called = ["a", "b", "die", "mods(a=die, b=b, wet=wet)", "chart(x=size, wet=wet)"]
        mix = self.rule(["a", "b", "wet", "size", "die"], called, self.formula)
        fight = self.rule(["n", "wet"], ["n", "n", "mods(a=n, b=0, wet=wet)"], self.procedure)
        self.numbers, self.conditions = ["K", "n"], ["wet"]
        steps = [{"roll": self.fill("first = fight(n=N, wet=C)", 0)}]
        battle = fight | {"steps": [*steps, {"set": self.fill("out = first + N", 1)}]}
        rules = {"chart": chart, "bonus": bonus, "mods": mods, "mix": mix, "fight": fight}
        types = {"odd": {"faces": DICE["the"]}, "band": {"bands": VALUES["size"]}}
        return {"types": types, "values": {"cup": CUP}, "rules": rules | {"battle": battle}}

    def modifiers(self):
        def line():
            kind = self.random.choice([{"when": "C"}, {"per": "N"}, {"when": "C", "per": "N"}])
            tests = {key: self.fill(form, 1) for key, form in kind.items()}
            return {"add": self.pick("-2; -1; 1; 2"), "text": "Line", **tests}

        limit = {"limit": self.fill("-K..K")} if self.random.random() < 0.5 else {}
        return {"modifiers": [line() for _ in range(3)], **limit}

    def formula(self):
        first = self.fill("half = N + N")
        self.numbers.append("half")
        return {"formula": f"{first}\n{self.fill('out = N - N')}\n"}

    def procedure(self):
        self.numbers += ["out", "face", "face"]
        start = [{"set": "out = 0"}, {"roll": "face = d2"}]
        end = {"set": self.fill("out = out + face + N", 1)}
        return {"steps": [*start, *self.steps(1, False), end]}

    def steps(self, depth, in_loop):
        count = self.random.randint(1, 2)
        return [step for _ in range(count) for step in self.step(depth, in_loop)]

    def step(self, depth, in_loop):
        kinds = ["set", "roll", "roll", "pool", "stop_if", *["break_if"] * in_loop]
        kind = self.random.choice(kinds + ["if", "if", "each", "repeat"] * depth)
        if kind == "set":
            return [{"set": self.fill("out = N", 1)}]
        if kind == "roll":
            return [{"roll": self.fill(f"face = {self.pick(_THROWS)}", 0)}]
        if kind == "pool":
            throw = self.pick("pool(n, d2); draw(n, cup)")
            return [{"roll": f"faces = {throw}"}, {"set": "out = out + sum(faces[:1])"}]
        if kind == "if":
            sides = {side: self.steps(0, in_loop) for side in ("then", "else")}
            return [{"if": self.fill("C", 1), **sides}]
        if kind in ("each", "repeat"):
            subject = "face in [N, K]" if kind == "each" else "N % 3"
            return [{kind: self.fill(subject, 0), "do": self.steps(0, True)}]
        return [{kind: self.fill("C", 1)}]


def written(game):
    return json.dumps(game, indent=1, ensure_ascii=False)


def loaded(project, text):
    return refgen.load(write_game(project, text))


class TooManyRolls(Exception):
    """There are too many ways to play them all in a test."""


def every_play(game, rule, case):
    """Each list of rolls, with its chance and its answer. A refusal says what is thrown next."""
    found, due = {}, [((), Fraction(1))]
    for rolls, chance in due:
        if len(due) > 150:
            raise TooManyRolls
        try:
            found[rolls] = chance, game.evaluate(rule, case, rolls=list(rolls)).outputs["out"]
        except refgen.RuleError as error:
            if wanted := re.match(r"Too few rolls.* (?:roll|(\d+) faces?) of (\w+)", str(error)):
                faces = DICE.get(wanted[2]) or range(1, int(wanted[2][1:]) + 1)
                throws = Counter(product(faces, repeat=int(wanted[1])) if wanted[1] else faces)
            elif wanted := re.match(r"Too few rolls.* (\d+) items? drawn", str(error)):
                throws = Counter(permutations(CUP, int(wanted[1])))
            else:
                found[rolls] = chance, REFUSED
                continue
            due += [((*rolls, t), chance * n / throws.total()) for t, n in throws.items()]
    return found


def every_case(game, rule, names):
    """The plays of each case, by its values."""
    cases = product(*(VALUES[name] for name in names))
    return {case: every_play(game, rule, dict(zip(names, case, strict=True))) for case in cases}


def inside(box, case):
    return all(side.holds(value) for side, value in zip(box, case, strict=True))
