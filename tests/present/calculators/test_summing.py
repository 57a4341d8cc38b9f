"""Which inputs count as one total, and which totals they reach."""

from itertools import product
from random import Random

import pytest

from tests.present.calculators.forms import built

BONUS = """
types:
  tick: {type: yes/no, default: no}
rules:
  bonus:
    inputs: {a: tick, b: tick, n: {type: 0..3, default: 0}}
    outputs: {total: integer}
    modifiers:
      - {add: 1, when: a, text: A}
      - {add: 2, when: b, text: B}
      - {add: 1, per: n, text: N}
  middle:
    inputs_from: [bonus]
    outputs: {total: integer}
    formula: total = 2 * bonus()
"""


def caller(tmp_path, body, adopts="bonus"):
    form = built(
        tmp_path,
        f"{BONUS}  top:\n    inputs_from: [{adopts}]\n    outputs: {{x: integer}}\n    {body}",
    )
    assert form.verify()
    return form


@pytest.mark.parametrize(
    ("body", "listed"),
    [
        ("formula: x = bonus()", ""),
        ("formula: x = bonus() * bonus()", ""),
        ("formula: x = bonus() + b", "b"),
        ("formula: x = bonus(a=b, b=a)", ""),
        ("formula: x = bonus(a=yes)", "a"),
        ("formula: x = bonus(n=3 - n)", "n"),
        ("formula: x = bonus() - bonus(a=b, b=a)", "abn"),
        ("formula: x = sum(bonus() for n in [1, 2])", "n"),
        ("steps: [{set: a = not a}, {set: x = bonus()}]", "a"),
        ("steps: [{set: x = bonus(), say: 'It is {{ n }}.'}]", "n"),
    ],
)
def test_only_inputs_that_reach_one_sum_unchanged_are_summed(tmp_path, body, listed):
    assert sorted(caller(tmp_path, body).plan.listed) == list(listed)


def test_a_sum_is_found_through_another_rule(tmp_path):
    form = caller(tmp_path, "formula: x = middle() + 1", adopts="middle")
    assert (form.plan.listed, form.plan.cases) == ([], 7)
    assert form.texts(".running p") == [f"Bonus {total}" for total in range(7)]


def test_a_line_that_the_controls_do_not_decide_makes_it_a_subtotal(tmp_path):
    form = caller(tmp_path, "formula: x = bonus(n=3 - n)")
    assert form.texts(".running p") == [f"Bonus, subtotal {total}" for total in range(4)]


def test_a_sum_within_a_sum_has_its_own_total(tmp_path):
    lines = "[{add: 3, per: bonus(), text: Thrice}, {add: 1, when: c, text: C}]"
    form = caller(tmp_path, f"inputs: {{c: tick}}\n    modifiers: {lines}")
    assert sorted(total.own for total in form.plan.totals) == [("a", "b", "n"), ("c",)]


@pytest.mark.parametrize(("type", "listed"), [("0..2", []), ("0..5", ["count"])])
def test_an_input_is_listed_if_the_sum_would_refuse_some_of_its_values(tmp_path, type, listed):
    form = built(
        tmp_path,
        f"{BONUS}  top:\n    inputs: {{count: {type}, c: tick}}\n    outputs: {{x: integer}}\n"
        "    formula: x = bonus(n=count, a=c)",
    )
    assert form.plan.listed == listed
    assert form.verify()


def test_a_line_that_fails_for_some_values_has_its_inputs_listed(tmp_path):
    lines = "[{add: 6, per: 1 / n, text: Shared out}, {add: 1, when: a or b, text: Either}]"
    form = caller(tmp_path, f"modifiers: {lines}")
    assert form.plan.listed == ["n"]
    assert form.texts(".v0-0 .answer") == ["The rules give no answer for this case."]


def test_no_reason_comes_from_inside_a_sum(sample):
    assert not any("Heat" in reason for reason in sample["summed"].texts(".reason"))


def checklist(inputs, lines, more=""):
    return (
        f"rules:\n  sum_up:\n    inputs: {{{', '.join(inputs)}}}\n    outputs: {{total: number}}\n"
        f"    modifiers: [{', '.join(lines)}]\n    {more}\n"
        "cards: {card: {body: [{calculator: {rule: sum_up}}]}}"
    )


def test_sixty_ticks_in_a_chain_of_conditions_are_not_enumerated(tmp_path):
    order = Random(1).sample(range(59), 59)
    lines = [f"{{add: 1, when: t{n} and t{n + 1}, text: Pair}}" for n in order]
    form = built(tmp_path, checklist([f"t{n}: yes/no" for n in range(60)], lines))
    assert form.plan.totals[0].reachable == list(range(60))
    assert form.verify() == 60


@pytest.mark.parametrize("seed", range(12))
def test_the_totals_are_those_that_brute_force_reaches(tmp_path, seed):
    random, names = Random(seed), "abcde"

    def line():
        one, two, per = random.sample(names, 3)
        when = random.choice([f"{one} > {two}", f"{one} == 1", f"{one} or {two}"])
        add = random.choice(["-3", "-1", "1/2", "2", "7"])
        return f"{{add: {add}, when: {when}, per: {random.choice([per, 1])}, text: Line}}"

    lines = [line() for _ in range(6)] + [f"{{add: 0, per: {name}, text: No}}" for name in names]
    limit = random.choice(["", "limit: -2..9", "limit: ..5", "limit: 0.."])
    form = built(tmp_path, checklist([f"{name}: 0..2" for name in names], lines, limit))
    every = (dict(zip(names, values, strict=True)) for values in product(range(3), repeat=5))
    totals = {form.engine.answer("sum_up", inputs)["total"] for inputs in every}
    assert form.plan.totals[0].reachable == sorted(totals)
    assert form.verify() == len(totals)


@pytest.mark.parametrize(
    ("inputs", "lines", "message"),
    [
        (
            ["a: 0..99", "b: 0..99", "c: 0..99"],
            ["{add: 1, when: a + b > c, text: All}"],
            "The lines of 'sum_up' tie too many cases together to add them up. "
            "Narrow a, b or c with 'common', 'offer' or 'given'.",
        ),
        (
            ["a: 0..999", "b: 0..999", "c: 0..9"],
            ["{add: 1, per: a, text: A}", "{add: 1000, per: b, text: B}"],
            "tie too many cases together",
        ),
        (
            ["a: yes/no"],
            ["{add: 100000000, when: a, text: A}"],
            "The amounts of 'sum_up' are too large or too fine for a browser to add them up.",
        ),
    ],
)
def test_a_sum_past_a_limit_is_an_error(tmp_path, inputs, lines, message):
    form = built(tmp_path, checklist(inputs, lines))
    (problem,) = form.problems
    assert (form.html, problem.code) == ("", "limit")
    assert message in problem.message


def test_the_rules_own_inputs_come_before_its_modifiers_and_the_die_last(tmp_path):
    form = caller(tmp_path, "inputs: {roll: d6, men: 1..2}\n    formula: x = men + roll + bonus()")
    assert list(form.plan.numbers) == ["men", "a", "b", "n", "roll"]


AIMING = """
rules:
  aim:
    inputs: {near: yes/no, dark: yes/no, calm: yes/no, skill: 0..2}
    outputs: {total: integer}
    modifiers:
      - {add: +1, when: near, text: Near}
      - {add: -2, when: dark, text: Dark}
      - {add: +1, when: calm, per: skill, text: Skill}
  shot:
    inputs: {near: yes/no, dark: yes/no, calm: yes/no, rank: 1..3, die: d4}
    outputs: {score: integer}
    formula: score = die + aim(near=near, dark=dark, calm=calm, skill=rank - 1) + FURTHER
cards: {card: {body: [{calculator: {rule: shot}}]}}
"""


@pytest.mark.parametrize(("further", "told"), [("0", ["(+1)", "(−2)"]), ("near", ["(−2)"])])
def test_an_option_tells_what_it_adds_only_if_it_does_nothing_else(tmp_path, further, told):
    form = built(tmp_path, AIMING.replace("FURTHER", further))
    assert form.texts(".controls small") == told
    assert form.verify()


def test_a_line_is_not_added_up_if_any_part_of_it_is_worked_out_on_the_way(tmp_path):
    form = built(tmp_path, AIMING.replace("FURTHER", "0"))
    assert (form.problems, form.plan.listed) == ([], ["calm", "rank", "die"])
