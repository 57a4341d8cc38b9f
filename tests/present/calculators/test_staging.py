"""Which called rules count as their results, and that no setting gets a wrong answer by it."""

from random import Random

import pytest

from refgen import limits
from refgen.plan.calculators import parts
from refgen.verify.calculators.cases import Walk
from tests.present.calculators.forms import built

RULES = """
rules:
  larger:
    inputs: {a: 0..5, b: 0..5}
    outputs: {side: 0..1}
    formula: side = a > b
  told:
    inputs: {a: 0..5, b: 0..5}
    outputs: {side: 0..1}
    steps: [{set: side = a > b, say: "It is {{ a }} to {{ b }}."}]
  pair:
    inputs: {a: 0..5, b: 0..5}
    outputs: {side: 0..1, even: yes/no}
    steps:
      - set: even = (a + b) % 2 == 0
      - {set: side = a > b, say: "{{ 'Level' if a == b else 'Apart' }}."}
  risky:
    inputs: {a: 0..5, b: 0..4}
    outputs: {side: 0..1}
    steps: [{text: Divide., set: side = a // b > 1}]
  lifted:
    inputs: {side: 0..1, c: 0..5}
    outputs: {now: 0..1}
    table: [[side, c, now], [0, 0-3, 0], [0, 4-5, 1], [1, 0, 0], [1, 1-5, 1]]
  bonus:
    inputs: {c: 0..5}
    outputs: {total: integer}
    modifiers: [{add: 1, when: c > 2, text: High}]
  helped:
    inputs: {a: 0..5, b: 0..5, c: 0..5}
    outputs: {side: 0..1}
    formula: side = a + bonus(c=c) > b
"""


@pytest.fixture(autouse=True)
def every_setting(monkeypatch):
    """Small forms are staged too, and the verifier tries all their settings instead of a sample."""
    monkeypatch.setattr(parts, "FEW_CASES", 0)
    monkeypatch.setattr(Walk, "_other_ways", lambda w: w.part.form.combinations(w.part.controls))


def top(tmp_path, *steps, keys=""):
    """Its die keeps the rule itself from being a stage."""
    form = built(
        tmp_path,
        f"{RULES}  top:\n    inputs: {{a: 0..5, b: 0..5, c: 0..5, die: {{faces: [1]}}}}\n"
        f"    outputs: {{x: integer}}\n    steps: [{', '.join(f'{{{step}}}' for step in steps)}]\n"
        f"cards: {{card: {{body: [{{calculator: {{rule: top{keys}}}}}]}}}}",
    )
    assert form.problems == []
    assert form.verify()
    return form


def staged(form):
    return " ".join(stage.call.rule.name for stage in form.plan.stages)


AB = "a=a, b=b"


@pytest.mark.parametrize(
    ("steps", "stages", "listed"),
    [
        ([f'set: "x = larger({AB}) + c"'], "larger", "c"),
        ([f'set: "x = larger({AB}) + larger({AB})"'], "larger", "c"),
        ([f'set: "x = larger({AB}) + a"'], "larger", "ac"),
        ([f'set: "x = larger({AB}) + a + b"'], "", "abc"),
        (['set: "x = larger(a=5 - a, b=b)"'], "", "abc"),
        (["set: a = 5 - a", f'set: "x = larger({AB})"'], "", "abc"),
        ([f'set: "x = lifted(side=larger({AB}), c=c)"'], "larger lifted", ""),
        ([f'set: "s = larger({AB})"', 'set: "x = lifted(side=s, c=c)"'], "larger lifted", ""),
        ([f'set: "s = larger({AB})"', 'set: "x = s + lifted(side=s, c=c)"'], "larger lifted", ""),
        ([f'set: "p = pair({AB})"', 'set: "x = lifted(side=p.side, c=c)"'], "pair lifted", ""),
        ([f'set: "x = larger({AB}) + bonus(c=c)"'], "larger", ""),
        # Its reason names both inputs, unless a later one takes its place.
        ([f'set: "x = told({AB})"'], "", "abc"),
        ([f'set: "x = told({AB})"', "say: Done."], "told", "c"),
        ([f'set: "x = told({AB})"', "stop_if: c == 0", "say: Done."], "", "abc"),
        ([f'set: "x = larger({AB})", say: "From {{{{ a }}}}."'], "larger", "ac"),
        ([f'set: "x = larger({AB})", say: "From {{{{ a }}}}."', "say: Done."], "larger", "c"),
    ],
)
def test_a_call_stands_for_the_inputs_that_nothing_else_reads(tmp_path, steps, stages, listed):
    form = top(tmp_path, *steps)
    assert (staged(form), form.plan.listed) == (stages, [*listed, "die"])


@pytest.mark.parametrize("seed", [0, 1, 30, 36])
def test_any_tangle_of_calls_gives_every_setting_the_engines_answer(tmp_path, seed):
    random, steps, known = Random(seed), ["set: x = 0"], []
    for name in "pqr"[: random.randint(1, 3)]:
        one, other, third = random.sample("abc", 3)
        call = f"{random.choice(['larger', 'told', 'risky', 'pair'])}(a={one}, b={other})"
        call += ".side" if call.startswith("pair") else ""
        side = random.choice([call, *known])
        value = random.choice([call, f"lifted(side={side}, c={third})"])
        steps.append(f'set: "{name} = {value}"')
        known.append(name)
        steps += random.choice([[], [], [f"stop_if: {name}"], ["say: So far."]])
    last = f'set: "x = lifted(side={random.choice(known)}, c=c)"'
    top(tmp_path, *steps, random.choice([last, f"if: {known[0]}, then: [{{{last}}}]"]))


def test_a_stage_keeps_its_reasons(tmp_path):
    form = top(tmp_path, f'set: "x = pair({AB}).side"')
    assert (staged(form), set(form.texts(".reason"))) == ("pair", {"Level.", "Apart."})


def test_a_stage_gives_up_its_reasons_rather_than_pass_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CALCULATOR_CASES", 100)
    form = top(tmp_path, f'set: "x = told({AB}) + c"')
    assert (staged(form), form.texts(".reason:lexbor-contains('It is')")) == ("told", [])


@pytest.mark.parametrize(("most", "stages", "totals"), [(1000, "", 1), (216, "helped", 0)])
def test_a_checklist_inside_a_call_is_added_up_while_that_fits(
    tmp_path, monkeypatch, most, stages, totals
):
    monkeypatch.setattr(limits, "CALCULATOR_CASES", most)
    text = RULES + "  top:\n    inputs_from: [helped]\n    inputs: {die: d4}\n"
    text += "    outputs: {x: integer}\n    formula: x = helped() + die\n"
    form = built(tmp_path, text + "cards: {card: {body: [{calculator: {rule: top}}]}}")
    assert (staged(form), len(form.plan.totals)) == (stages, totals)
    assert form.verify()


def test_digits_can_feed_a_stage(tmp_path):
    text = RULES.replace("a: 0..5", "a: 1..12") + "  top:\n    inputs_from: [larger]\n"
    text += "    inputs: {die: d4}\n    outputs: {x: integer}\n    formula: x = larger() + die\n"
    form = built(tmp_path, text + "cards: {card: {body: [{calculator: {rule: top, by_digit: a}}]}}")
    # Either side may be larger, or the digits may make 0 or 13 to 19.
    assert (form.plan.listed, form.plan.stages[0].size) == (["die"], 3)
    assert form.verify()


def test_a_rule_that_rolls_nothing_is_its_own_stage_and_prints_each_answer_once(tmp_path):
    form = built(tmp_path, RULES + "cards: {card: {body: [{calculator: {rule: pair}}]}}")
    assert len(form.texts(".answer")) == len(set(form.texts(".answer"))) == 5
    assert form.verify()


def test_the_limit_names_a_stage_by_its_rule(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CALCULATOR_CASES", 40)
    text = RULES + "  top:\n    inputs_from: [larger]\n    inputs: {die: d30}\n"
    text += "    outputs: {x: integer}\n    formula: x = larger() + die\n"
    form = built(tmp_path, text + "cards: {card: {body: [{calculator: {rule: top}}]}}")
    assert form.problems[0].message == (
        "This calculator has 62 cases, and the limit is 40. "
        "Narrow die (31) or the inputs of larger (2) with 'common', 'offer' or 'given'."
    )


def test_a_result_that_is_only_handed_on_does_not_part_the_answers(tmp_path):
    form = top(tmp_path, f'set: "s = larger({AB})"', 'set: "x = lifted(side=s, c=c)"')
    assert [stage.call.rule.name for stage in form.plan.parts[0].axes.stages] == ["lifted"]
