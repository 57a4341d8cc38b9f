"""The numbers of steps and clauses, which the verifier takes as the printer does."""

from string import ascii_lowercase

import pytest

from refgen.language.catalogue import ENGLISH
from refgen.plan.steps import printed_clauses, printed_steps
from tests.support import game_model


def steps_of(tmp_path, steps):
    signature = "inputs: {on: yes/no}, outputs: {n: integer}"
    game = game_model(tmp_path, f"rules: {{r: {{{signature}, steps: [{{set: n = 0}}, {steps}]}}}}")
    return list(printed_steps(game.rules["r"].body.steps, ENGLISH))


def holding(*steps):
    return f"{{text: If on, if: on, then: [{', '.join(steps)}]}}"


def test_each_depth_counts_in_its_own_way(tmp_path):
    go = "{text: Go}"
    steps = steps_of(tmp_path, f"{go}, {holding(go, holding(go, holding(holding(go))))}, {go}")
    assert [(step.number, step.depth) for step in steps] == [
        *[("1", 0), ("2", 0), ("2a", 1), ("2b", 1), ("2b.1", 2), ("2b.2", 2)],
        *[("2b.2.1", 3), ("2b.2.1.1", 4), ("3", 0)],
    ]


def test_letters_double_after_z(tmp_path):
    steps = steps_of(tmp_path, holding(*["{text: Go}"] * 28))
    assert [step.number[1:] for step in steps] == ["", *ascii_lowercase, "aa", "bb"]


@pytest.mark.parametrize(
    ("words", "is_marked"),
    [
        *((f"{said}, hold.", False) for said in ("Otherwise", "ELSE", "Or else", "Failing that")),
        ("**If not**, hold.", False),
        ("Elsewhere, hold.", True),
        ("Hold, or else.", True),
    ],
)
def test_an_else_is_marked_unless_it_starts_by_saying_so(tmp_path, words, is_marked):
    step = f"{{if: on, then: [{{text: Go}}], else: [{{text: '{words}'}}, {{text: Rest}}]}}"
    assert [each.opens_else for each in steps_of(tmp_path, step)] == [False, is_marked, False]


def test_only_priorities_are_ranked(tmp_path):
    rules = """
    types:
      map: {hex_tags: {wood: {colour: green}}}
      way: {fields: {path: list of hex}}
    rules:
      flee:
        inputs: {board: map, start: hex}
        outputs: {ways: list of way}
        move:
          from: start
          clauses:
            - {text: Go 1 hex., longest: 1}
            - {text: Into a wood., priority: "has(board, to, 'wood')"}
            - {text: Out of a wood., priority: "not has(board, to, 'wood')"}
    cards: {flee: {body: [{rule: flee}]}}
    """
    (block,) = game_model(tmp_path, rules).cards["flee"].body
    assert [rank for rank, _ in printed_clauses(block)] == ["", "1", "2"]
