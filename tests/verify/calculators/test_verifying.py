import re

import pytest

from refgen.loader.game import load_game
from refgen.plan import calculators
from refgen.plan.calculators import totals
from refgen.plan.calculators.calls import CallGraph
from refgen.verify.read.text import Mismatch
from tests.present.calculators.forms import SAMPLE, SHAPES, build, built, calculators_on
from tests.support import CONTENT, game_model
from tests.verify.calculators.mutations import KINDS, mutants


@pytest.mark.parametrize(
    ("shape", "cases"),
    [
        ("table", 21),
        ("steps", 3 * 3 * 4),
        # Near reaches −4 to +2, and so does far; the die has six faces and "not rolled".
        ("summed", 2 * 7 * 7),
        # No two of the 3 × 2 × 2 settings have the same total.
        ("checklist", 12),
        ("two-sums", 12 * 4 * 2),
        ("rolling", 3),
        # 14 × 4 strengths make 4 columns; on 3 grounds, 4 again; by 4 totals and 5 for the die.
        ("staged", 14 * 4 + 4 * 3 + 4 * 4 * 5),
        ("two-rules", 3 * 3 * 4 + 4 * 2),
        ("digits", 2 * 2 * 11 * 11),
    ],
)
def test_a_true_calculator_passes_and_its_cases_are_counted(sample, shape, cases):
    assert sample[shape].verify() == cases


def missed(form, each):
    for kind, html in mutants(form.html, each):
        try:
            form.verify(html)
        except Mismatch:
            continue
        at = next(i for i, (a, b) in enumerate(zip(html, form.html, strict=False)) if a != b)
        yield kind, html[max(0, at - 60) : at + 40]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("each", [2, pytest.param(None, marks=pytest.mark.thorough)])
def test_every_mutant_is_caught(sample, shape, each):
    assert list(missed(sample[shape], each)) == []


def test_the_sample_gives_every_kind_of_mutant(sample):
    assert {kind for form in sample.values() for kind, _ in mutants(form.html, 1)} == set(KINDS)


@pytest.mark.parametrize(
    ("shape", "old", "new", "message"),
    [
        (
            "table",
            '"back_in">2 turns',
            '"back_in">3 turns',
            "For roll=11, the calculator shows '3 turns' for 'back_in', "
            "but the engine says '2 turns'.",
        ),
        ("table", " v0-14", "", "For roll=14, the calculator shows no answer."),
        (
            "table",
            'v0-10">',
            'v0-10 v0-11">',
            "The calculator can show two answers at once: "
            "'case v0-11 v0-12 v0-13 v0-14 v0-15 v0-16 v0-17' and a branch beside it.",
        ),
        (
            "checklist",
            "--line0-2:12",
            "--line0-2:18",
            "The calculator's line 'A gun' adds 3 for gun=yes, but the engine adds 2.",
        ),
        (
            "checklist",
            ":has(.c1-1:checked)+*{",
            ":has(.c1-1:checked):has(.c2-0:checked)+*{",
            "The calculator's line 'A gun' depends on a control that it should not.",
        ),
        (
            "steps",
            "</style>",
            "@media print{p{color:red}}</style>",
            "The calculator's style has a rule that is not known: '@media print{p{color:red}}'.",
        ),
        ("steps", "</style>", "p</style>", "The calculator's style cannot be read: EOF"),
        ("steps", 'id="k-form"', 'id="1"', "The calculator's style cannot be tied to its id, '1'."),
        ("steps", "demo/march", "demo/shot", "The calculator for 'march' says that it is for"),
        ("rolling", "<div><div", '<div><p class="caption unless-adds">No</p><div', "stray caption"),
        (
            "staged",
            ":has(.c1-3:checked)",
            ":has(.c1-2:checked)",
            "The calculator's stage 'ratio' ",
        ),
        ("staged", "--way0: ;", "--way0:var(--way1);", "'ratio' goes round in a circle at '--way"),
        ("staged", "--way0: ;", "--way0: ;--way0: ;", "has two rules at once for '--way0'"),
        (
            "staged",
            "--way0: ;",
            "",
            "The calculator's stage 'ratio' does not hand on the engine's result for attack=1 "
            "defence=",
        ),
        (
            "staged",
            ":has(.c1-3:checked)",
            ":has(.c1-3:checked):has(.c2-0:checked)",
            "The calculator's stage 'ratio' depends on a control that it should not.",
        ),
        ("staged", '"case show0"', '"case show0 show1"', "class 'show0' is not tied to a control"),
        ("staged", 'class="running"', 'class="running show0"', "markup that cannot be proved"),
        ("two-rules", 'class="part"', 'class="part case"', "one answer for each of its rules"),
        ("summed", "<b>+3</b>", "<b>+4</b>", "'Aim, before the limit' at 3"),
        ("summed", 'class="running"', 'class="running case"', "markup that cannot be proved"),
    ],
)
def test_a_mismatch_says_where_and_what(sample, shape, old, new, message):
    form = sample[shape]
    assert old in form.html
    with pytest.raises(Mismatch) as caught:
        form.verify(form.html.replace(old, new))
    assert message in str(caught.value)


def test_one_roll_moved_to_the_next_row_is_caught(sample):
    form = sample["table"]
    moved = form.html.replace(" v0-14 ", " ").replace('v0-20">', 'v0-20 v0-14">')
    with pytest.raises(Mismatch, match="For roll=14, the calculator shows '3 turns'"):
        form.verify(moved)


def test_a_default_that_is_not_where_the_form_starts_is_caught(sample):
    form = sample["steps"]
    moved = form.html.replace('"field" checked', '"field"').replace('"bog"', '"bog" checked')
    with pytest.raises(Mismatch, match="control 'ground' does not start at 'Field'"):
        form.verify(moved)


def test_an_answer_for_a_total_that_its_branch_never_reaches_is_caught(tmp_path):
    form = built(
        tmp_path,
        """
        rules:
          bonus:
            inputs: {high: yes/no, keen: yes/no}
            outputs: {total: integer}
            modifiers: [{add: 5, when: high, text: High}, {add: 1, when: keen, text: Keen}]
          score:
            inputs_from: [bonus]
            outputs: {score: integer}
            formula: score = bonus() + high
        """,
    )
    extra = '<div class="unless-adds t0-7"><p class="caption unless-adds">Bonus: 6</p>'
    extra += '<div class="answer"></div></div>'
    with pytest.raises(Mismatch, match="belongs to no case"):
        form.verify(form.html.replace('<div class="case v0-0">', f'<div class="case v0-0">{extra}'))


def test_a_diagram_that_belongs_to_another_case_is_caught():
    game = load_game(CONTENT / "last-hundred-yards")
    (card,) = (id for id, c in game.cards.items() if any(b.diagram for b in calculators_on(c)))
    form = build(game, card)
    first, *_, last = re.findall(r'(?s)<div class="board">.*?</div>', form.html)
    with pytest.raises(Mismatch, match="the calculator has a wrong diagram"):
        form.verify(form.html.replace(first, last))


def test_a_missing_calculator_is_caught(sample):
    with pytest.raises(Mismatch, match="The calculator for 'repair' is missing"):
        sample["table"].verify("")


def test_summing_an_input_that_something_else_reads_is_caught(tmp_path, monkeypatch):
    """Both sides share the plan, so the verifier also tries settings that the plan passes over."""
    monkeypatch.setattr(CallGraph, "read", property(lambda _: set(), lambda *_: None), False)
    form = built(tmp_path, SAMPLE, "summed")
    assert form.plan.listed == ["die"]
    with pytest.raises(Mismatch, match=r"For .*range="):
        form.verify()


def test_a_fault_in_what_the_plan_says_that_a_line_adds_is_caught(tmp_path, monkeypatch):
    true = totals._amount
    monkeypatch.setattr(totals, "_amount", lambda *given: 2 * true(*given))
    monkeypatch.setattr(
        calculators.Plan, "_adds", lambda plan, name: [0] * len(plan.form.offered[name])
    )
    with pytest.raises(Mismatch, match=r"line .* adds .*, but the engine adds"):
        build(game_model(tmp_path, SAMPLE), "checklist").verify()


def test_a_fault_in_what_the_plan_says_that_an_option_adds_is_caught(tmp_path, monkeypatch):
    true = calculators.Plan._adds
    monkeypatch.setattr(calculators.Plan, "_adds", lambda *given: [-n for n in true(*given)])
    with pytest.raises(Mismatch, match="An option of the control"):
        build(game_model(tmp_path, SAMPLE), "checklist").verify()


def test_staging_an_input_that_something_else_reads_is_caught(tmp_path, monkeypatch):
    read = CallGraph._read

    def overlooking(graph, call, sources):
        is_battle = call.rule.name == "battle"
        read(graph, call, [each for each in sources if not (is_battle and each.input == "attack")])

    monkeypatch.setattr(CallGraph, "_read", overlooking)
    form = built(
        tmp_path, SAMPLE.replace("die + 2 * odds", "die + attack % 2 + 2 * odds"), "staged"
    )
    assert form.plan.listed == ["die"]
    with pytest.raises(Mismatch, match=r"For attack="):
        form.verify()
