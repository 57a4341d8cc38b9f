"""What loading, `check` and coverage find in a flowchart."""

import pytest

from benchmarks.random_charts import random_game
from refgen import limits
from refgen.checks import check_game
from refgen.engine import Engine
from refgen.problems import ContentError, Problems
from tests.flows import CIRCLING, RAID, VOLLEY, edited
from tests.support import game_model


def test_a_sound_chart_has_no_problems_and_is_tried_whole(tmp_path):
    problems = Problems()
    tried = check_game(Engine(game_model(tmp_path, CIRCLING)), problems).tried["raid"]
    assert (list(problems), tried.cases, tried.of) == ([], 420, 420)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("1+: search", "2+: search", "9 error gap: 'raid' has no answer on some rolls for fuel 1"),
        ("5-6: attack", "6: attack", "--rolls 5: The box 'dare' has no arrow for 5."),
        ("5-6: attack", "3-6: attack", "8 error overlap: The box 'dare' has two arrows for 3–4."),
        (
            "0: home",
            "0: search",
            "13 error unreachable: No arrows lead from the start of 'raid' to",
        ),
        (
            "raiders > escorts",
            "raiders > 0",
            "7 warning unreachable: No case of 'raid' takes the arrow 'No' from 'strong', so "
            "nothing reaches the box 'dare'.",
        ),
        ("1+: search", "1-4: search, 7: home", "takes the arrow '7' from 'tanks'."),
    ],
)
def test_check_finds(check, old, new, told):
    [problem] = check(edited(RAID, old, new))
    assert told in problem


def test_an_answer_that_an_earlier_box_rules_out_needs_no_arrow(check):
    rules = edited(RAID, '"Is a convoy near?"', '"Empty?", if: fuel == 0')
    assert check(edited(rules, "0: home, 1+", "1: home, 2+")) == []


def test_a_gap_is_found_in_an_open_range(check):
    rules = edited(edited(RAID, "fuel: 0..4", "fuel: 0.."), "1+: search", "1-76: search, 78+: home")
    [problem] = check(rules)
    assert "error gap" in problem
    assert "no arrow for 77" in problem


def test_coverage_lists_the_arrows_that_no_example_takes(cover):
    example = "{given: {near: yes, raiders: 1, escorts: 1, fuel: 0}, odds: {end: {attack: 1/3}}}"
    assert cover(f"{RAID}    examples: [{example}]") == [
        f"{line} warning uncovered-arrow: No example of 'raid' takes the arrow {arrow}."
        for line, arrow in [
            (6, "'No' from 'near'"),
            (7, "'Yes' from 'strong'"),
            (9, "'0' from 'tanks'"),
            (9, "'1+' from 'tanks'"),
        ]
    ]


def refusal(project, rules, files=None):
    with pytest.raises(ContentError) as caught:
        game_model(project, rules, files)
    [problem] = caught.value.problems
    return f"{problem.line} {problem.code}: {problem.message}"


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("no: tanks", "no: tank", "6 unknown-name: There is no box 'tank'. Did you mean 'tanks'?"),
        (", no: tanks", "", "6 gap: The box 'near' has no arrow for 'no'."),
        ("no: tanks", "then: tanks", "6 shape: 'then' is for a box that asks nothing."),
        ("then: search", "yes: search", "10 shape: 'yes' needs a question"),
        ("on: fuel", "if: fuel", "9 shape: Write 'yes' and 'no' with 'if', or 'go' with 'on'"),
        (", go: {0: home, 1+: search}", "", "9 missing-key: 'on' needs 'go'"),
        ("text: Move east.", "ref: 3", "12 missing-key: The box 'search' needs 'ask' or 'text'."),
        ("{text: Move east.}", "Move east.", "12 shape: 'search' should be 'name: value' entries."),
        ("text: Move", "ask: Why, text: Move", "12 shape: A box has one of 'ask' and 'text'"),
        ("1+: search", "some: search", "9 value: 'some' is not a value or range of this input"),
        ("on: fuel", "on: nerv", "9 unknown-name: 'nerv' is not known here."),
        ("on: fuel", 'on: "[fuel]"', "9 expression: An arrow is chosen by one number or choice"),
        ("      near:", "      Near:", "6 name: 'Near' cannot name a question"),
        ("    flow:", "    outputs: {hits: 0..}\n    flow:", "5 unknown-name: Nothing sets the"),
        (
            "0: home",
            ", ".join(f"{n}: home" for n in range(-12, 1)),
            "9 limit: A box has at most 12",
        ),
    ],
)
def test_loading_refuses(tmp_path, old, new, told):
    assert refusal(tmp_path, edited(RAID, old, new)).startswith(told)


def test_only_a_flow_goes_without_outputs(tmp_path):
    assert "A rule needs 'outputs'" in refusal(tmp_path, "rules: {x: {formula: y = 1}}")
    assert "A flow needs a box" in refusal(tmp_path, "rules: {x: {flow: {}}}")


def test_too_many_boxes_are_refused(tmp_path):
    told = refusal(tmp_path, "", {"game.yaml": random_game(limits.FLOW_BOXES + 1, 0)})
    assert "limit: This flow has 201 boxes, and the limit is 200." in told


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('text: "Has it jammed?", ', "", "15 missing-key: This step decides which box"),
        ("text: Take each gun.\n        repeat", "repeat", "11 missing-key: This step decides"),
        ("stop_if: guns == 0", "stop_if: yes", "8 unreachable: No arrow of the chart can lead"),
    ],
)
def test_steps_are_not_drawn_with_an_arrow_that_would_mislead(tmp_path, old, new, told):
    assert refusal(tmp_path, edited(VOLLEY, old, new)).startswith(told)


def test_a_rule_with_no_printed_steps_cannot_be_drawn(tmp_path):
    rules = "rules: {x: {outputs: {y: 0..}, formula: y = 1}}\n"
    rules += "cards: {x: {body: [flowchart: {rule: x}]}}"
    assert "nothing to draw" in refusal(tmp_path, rules)


def test_the_largest_chart_with_many_rolls_is_tried_whole(tmp_path):
    game = game_model(tmp_path, "", {"game.yaml": random_game(limits.FLOW_BOXES, 1)})
    problems = Problems()
    tried = check_game(Engine(game), problems).tried["chart"]
    questions = sum(
        bool(box.answer_type and not box.subject) for box in game.rules["chart"].body.reached
    )
    assert (list(problems), tried.cases) == ([], 2**questions)
