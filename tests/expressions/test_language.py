"""Expressions, from their text to their values."""

import random
from fractions import Fraction
from textwrap import indent

import pytest

from refgen import limits
from refgen.expressions.closures import RUN, Budget, Compiler
from refgen.problems import ContentError, LimitError, RuleError
from refgen.values.runtime import public
from tests.support import game_model

GAME = """
types:
  odds: {ratios: [<1:2, 1:2, 1:1, 3-2, 2:1+], also: {off: No attack}}
  fire: {bands: [1, 2, 4, 6-8, 9+], also: {none: No fire}}
  reach: {bands: [2 or less, 4-6, '>6']}
  cover: [open, soft, hard]
  gun: {fields: {name: text, weight: 1..9}}
values:
  d: 7
  ground: {type: cover, value: soft}
  guns:
    type: list of gun
    value: [{name: A, weight: 2}, {name: B, weight: 5}, {name: C, weight: 2}]
terms:
  Asked: |
"""


@pytest.fixture
def values_of(tmp_path):
    def values_of(*sources):
        asked = "\n".join(f"{{{{ {source} }}}}" for source in sources)
        game = game_model(tmp_path, GAME + indent(asked, "    "))
        compiler = Compiler(game.constants, caller=None)
        return [public(compiler.compile(m)({RUN: Budget()})) for m in game.terms["Asked"].marks]

    return values_of


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("7 / 2", Fraction(7, 2)),
        ("6 / 2", 3),
        ("0.1 + 0.2 == 0.3", True),
        ("[-7 // 2, -7 % 3, d%2, d % 4]", [-4, 2, 1, 3]),
        ("2 × 3 − 1", 5),
        ("[yes + yes, no * 5, -yes]", [2, 0, -1]),
        ("[1 < 2 < 3, 1 < 3 < 2, 2 in [1, 2], 2 not in [1]]", [True, False, True, True]),
        ("no and 1 / 0", False),
        ("1 if yes else 1 / 0", 1),
        ("(1 +  # a comment\n 2)", 3),
        ("yes  # it's a comment\n and no", False),
        ("[1, 2] + [3]", [1, 2, 3]),
        ("[[4, 5, 6][-1], [4, 5, 6][1:], [4, 5, 6][::-2]]", [6, [5, 6], [6, 4]]),
        ("{'men': d}.men + {'men': 1}['men']", 8),
        ("[a * b for a, b in zip([1, 2, 3], [4, 5]) if b > 4]", [10]),
        ("[[d for d in range(2)], d]", [[0, 1], 7]),
        ("[10 * a + b for a in [1, 2] for b in range(a)]", [10, 20, 21]),
        ("sum(g.weight for g in guns)", 9),
        ("[g.name for g in sorted(guns, by='weight')]", ["A", "C", "B"]),
        ("[g.name for g in sorted(guns, by='weight', reverse=yes)]", ["B", "A", "C"]),
        ("[round(2.5), round(3.5), round(-2.5), floor(-0.5), ceil(0.1)]", [3, 4, -2, -1, 1]),
        ("[min(3, 1), max([3, 1]), abs(-2), len(guns), clamp(9, 1, 6)]", [1, 3, 2, 3, 6]),
        ("[any([]), all([]), count([1, 2, 1], 1)]", [False, True, 2]),
        ("range(5, 0, -2)", [5, 3, 1]),
        ("[ground > ‘open’, ground < ‘hard’, ground == “soft”]", [True] * 3),
        ("sorted(['hard', 'open', 'soft'])", ["open", "soft", "hard"]),
        ("max(ground, 'hard')", "hard"),
        (
            "[column(odds, n) for n in [0.49, 0.5, 1.49, 1.5, 99]]",
            ["<1:2", "1:2", "1:1", "3-2", "2:1+"],
        ),
        ("[column(fire, n, below='none') for n in [0.5, 5, 8.5, 9]]", ["none", "4", "6-8", "9+"]),
        ("[column(reach, n) for n in [-1, 3, 6, 6.5]]", ["2 or less", "2 or less", "4-6", ">6"]),
        ("[column(odds, 1.6) * 2, column(fire, 7) + 1, column(fire, 7) == 6]", [3, 7, True]),
        ("[shift(cover, ground, n) for n in [-5, 0, 1, 5]]", ["open", "soft", "hard", "hard"]),
        ("shift(odds, '1:2', -2, below='off')", "off"),
        ("shift(odds, '3-2', 2, above='off')", "off"),
        ("shift(odds, 'off', 2)", "off"),
    ],
)
def test_value(values_of, source, value):
    assert repr(values_of(source)) == repr([value])


def test_arithmetic_agrees_with_fractions_worked_out_alongside(values_of):
    chance = random.Random(3)

    def sums(depth):
        if not depth:
            tenths = chance.randint(1, 99)
            return f"{tenths // 10}.{tenths % 10}", Fraction(tenths, 10)
        (left, a), (right, b) = sums(depth - 1), sums(chance.randrange(depth))
        results = {"+": a + b, "-": a - b, "*": a * b}
        results |= {"/": a / b, "//": Fraction(a // b), "%": a % b} if b else {}
        sign = chance.choice(list(results))
        return f"({left} {sign} {right})", results[sign]

    sources, expected = zip(*(sums(4) for _ in range(200)), strict=True)
    assert values_of(*sources) == list(expected)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("1 % (d - 7)", "This divides by zero."),
        ("[4, 5][2]", "[4, 5] has no item 2; the first is item 0."),
        ("[4, 5][0.5]", "1/2 is not a whole number."),
        ("[4, 5][::0]", "A slice cannot count in steps of 0."),
        ("range(1, 5, 0)", "range cannot count in steps of 0."),
        ("max([])", "An empty list has no max."),
        ("len(d)", "7 is not a list."),
        ("([1] if d else 1) * 3", "[1] is not a number."),
        ("sum([ground])", "'soft' is not a number."),
        ("[a for a, b in [[1, 2, 3]]]", "[1, 2, 3] cannot be split into 2 names."),
        ("clamp(1, 3, 2)", "clamp's low end 3 is above its high end 2."),
        ("sorted(guns)", "'sorted(guns)' puts things in order that have no common order."),
        ("sorted(guns, by=d)", "This record has no field '7'."),
        ("column(fire, 0)", "0 is under the first column, 1. Say what happens with below=."),
    ],
)
def test_what_has_no_value_says_why(values_of, source, message):
    with pytest.raises(RuleError) as raised:
        values_of(source)
    assert str(raised.value) == message


@pytest.mark.parametrize(
    "source",
    [
        "__import__('math')",
        "open('game.yaml')",
        "eval('1')",
        "d.__class__",
        "guns[0].__dict__",
        "guns[0].name.upper()",
        "(lambda: 1)()",
        "(x := 1)",
        "f'{d}'",
        "b'1'",
        "[*guns]",
        "max(**guns[0])",
        "{**guns[0]} ",
        "{k: 1 for k in guns} ",
        "[1 for guns[0] in guns]",
        "[x async for x in guns]",
        "(yield)",
        "1 << 9",
        "...",
        "None",
        "yes()",
        r"'\ud800'",
    ],
)
def test_python_is_refused_at_load(values_of, source):
    with pytest.raises(ContentError):
        values_of(source)


@pytest.mark.parametrize(
    ("source", "limit"),
    [
        ("range(10001)", "10,000 items"),
        ("range(10000) + [1]", "10,000 items"),
        ("[range(1000) for n in range(101)]", "100,000 items"),
        (f"zip({'range(10000), ' * 10})", "100,000 items"),
        (" * ".join(["9" * 100] * 4), "300 digits"),
        ("[1 for big in [range(9999)] for a in big if len(big[1:] + [a]) < 0]", "20,000 steps"),
        ("[1 for big in [range(9999)] for a in big if -1 in big]", "20,000 steps"),
    ],
)
def test_work_past_a_limit_is_refused(values_of, monkeypatch, source, limit):
    # Twice the passes of these loops, so only the size of their lists can use it up.
    monkeypatch.setattr(limits, "WORK", 20_000)
    with pytest.raises(LimitError, match=limit):
        values_of(source)
