from itertools import product
from random import Random

import pytest

from refgen import limits
from refgen.present.calculators.tree import Fork, fold
from refgen.verify.read.text import Mismatch
from tests.present.calculators.forms import built


def rule(inputs, formula, outputs="x: integer", block=None):
    """A game of one rule. Without a block it gets its default card."""
    text = f"rules:\n  r:\n    inputs: {{{inputs}}}\n    outputs: {{{outputs}}}\n"
    text += f"    {formula}\n" if formula.startswith("steps") else f"    formula: {formula}\n"
    return text if block is None else f"{text}cards: {{c: {{body: [{{calculator: {block}}}]}}}}"


def started(form):
    return [node.attrs["value"] for node in form.css("[checked], [selected]")]


def test_a_table_has_one_answer_a_row_and_odds_before_the_roll(sample):
    form = sample["table"]
    assert form.css("form")[0].attrs["data-rule"] == "demo/repair"
    assert form.texts("b[data-output=back_in]") == ["1 turn", "2 turns", "3 turns"]
    assert form.texts("ul[data-output=back_in] li") == ["1 turn 50%", "2 turns 35%", "3 turns 15%"]
    assert form.texts("cite") == ["§3.1", "§3.1.1", "§3.1.2", "§3.1.3"]
    assert form.texts("select[name=roll] [selected]") == ["Not rolled"]


def test_controls_carry_values_as_eval_takes_them(sample):
    form = sample["summed"]
    values = {}
    for radio in form.css("input[type=radio]"):
        values.setdefault(radio.attrs["name"], []).append(radio.attrs["value"])
    assert values["braced"] == ["no", "yes"]
    assert values["range"] == ["near", "far"]
    assert values["heat"] == ["0", "10", "20"]
    assert values["die"] == ["", *"123456"]


def test_a_checklist_takes_its_words_and_amounts_from_the_lines(sample):
    form = sample["summed"]
    assert form.texts("h4") == ["Firer", "Target"]
    assert form.texts("legend")[0] == "Firer is braced"
    assert form.texts("[name=braced] + span") == ["No", "Yes (+2)"]
    assert form.texts("[name=heat] + span") == ["0", "10 (−1)", "20 (−3)"]
    assert form.texts("[name=night] + span") == ["No", "Yes"]
    assert form.texts(".running + .running b") == ["−4", "−3", "−2", "−1", "0", "+1", "+2"]


def test_a_sum_past_its_limit_is_told_beside_the_total(sample):
    # From −3 −2 −3 when far to +2 +1 when near, under a limit of −4 to +2.
    told = [f"Aim, before the limit {sum}" for sum in ("−8", "−7", "−6", "−5", "+3")]
    assert sample["summed"].texts(".running:not(.running + *) p") == told


def test_of_many_sums_past_a_limit_the_last_stands_for_the_rest(tmp_path):
    lines = "modifiers: [{add: 1, per: a, text: A}]\n    limit: -1..1"
    form = built(tmp_path, rule("a: -30..30", "?").replace("formula: ?", lines))
    told = form.texts(".running b")
    assert (told[:2], told[-2:]) == (["−21 or less", "−20"], ["20", "21 or more"])
    assert form.verify() == 3


def test_rules_in_one_form_share_a_control_and_each_has_its_answer(sample):
    form = sample["two-rules"]
    assert form.texts("h3") == ["March and Rest calculator"]
    assert form.texts("legend") == ["Pace (hexes)", "Ground", "Hours", "Fed"]
    shown = [{b.attrs["data-output"] for b in part.css("b")} for part in form.css(".part")]
    assert shown == [{"distance"}, {"tired"}]


def test_a_number_has_a_row_of_buttons_for_each_digit(sample):
    form, values = sample["digits"], {}
    for radio in form.css("input[type=radio]"):
        values.setdefault(radio.attrs["name"], []).append(radio.attrs["value"])
    die = ["", *"0123456789"]
    assert values == {"crew:10": ["0", "1"], "crew:1": ["1", "2"], "roll:10": die, "roll:1": die}
    assert form.texts("legend") == ["Crew, tens", "Crew, ones", "Roll, tens", "Roll, ones"]
    assert started(form) == ["0", "1", "", ""]
    assert "These digits make a number that is out of range." in form.texts(".answer")


def test_digits_start_at_the_default(tmp_path):
    block = "{rule: r, by_digit: a}"
    form = built(tmp_path, rule("a: {type: 0..150, default: 107}", "x = a // 50", block=block))
    assert started(form) == ["1", "0", "7"]
    assert form.verify() == 200


def test_a_result_that_no_roll_changes_says_so(tmp_path):
    form = built(tmp_path, rule("a: 0..1, die: d4", "x = a * die"))
    assert "X 0No roll changes this." in form.texts(".answer")


def test_fixed_inputs_are_stated_and_not_offered(sample):
    form = sample["steps"]
    assert form.texts(".given") == ["Load 3"]
    assert form.texts("legend") == ["Pace (hexes)", "Ground", "Hours"]
    assert started(form) == ["1", "field", "1"]


def test_a_rule_that_rolls_inside_shows_exact_odds(sample):
    # Two dice that each hit on a third of their faces.
    bars = ["0 44% 4/9", "1 44% 4/9", "2 11% 1/9"]
    assert sample["rolling"].texts(".v0-2 li") == bars
    assert sample["rolling"].texts(".v0-0 [data-output]") == ["0"]


def test_a_reason_that_holds_for_every_roll_is_given_before_it(sample):
    reasons = sample["summed"].texts(".answer:has(.odds) .reason")
    assert set(reasons) == {"Exact odds before the roll. §7", "Too far to kill. §7.2"}


def test_a_refused_case_says_so_and_is_not_where_the_form_starts(tmp_path):
    form = built(tmp_path, rule("a: 0..2, b: 0..2", "x = a // b"))
    assert "The rules give no answer for this case." in form.texts(".answer")
    assert (started(form), form.problems) == (["0", "1"], [])
    assert form.verify() == 9


def test_a_calculator_that_refuses_everything_is_a_warning(tmp_path):
    (problem,) = built(tmp_path, rule("a: 0..2", "x = a // 0")).problems
    assert (problem.severity, problem.message) == (
        "warning",
        "'r' refuses every case that this calculator offers.",
    )


def test_a_form_starts_at_its_default_within_a_row(tmp_path):
    table = "rules:\n  r:\n    inputs: {a: {type: 1..9, default: 7}, b: -2..2}\n"
    table += "    outputs: {x: 1..2}\n    table: [[a, b, x], [1-4, any, 1], [5+, any, 2]]"
    assert started(built(tmp_path, table)) == ["7", "0"]


def test_a_die_with_a_default_is_never_left_unrolled(tmp_path):
    form = built(tmp_path, rule("die: {type: d4, default: 3}", "x = die"))
    assert (form.texts("input + span"), started(form)) == (["1", "2", "3", "4"], ["3"])


def test_the_least_likely_outcomes_share_the_last_bar(tmp_path):
    form = built(tmp_path, rule("", "steps: [{roll: x = d200}]"))
    bars = form.texts("li")
    assert (len(bars), bars[-1]) == (limits.CALCULATOR_BARS, "Anything else 51% 101/200")
    assert form.verify() == 1


def test_too_many_cases_is_an_error_that_names_the_inputs(tmp_path):
    inputs = "a: 0..99, b: 0..999, c: yes/no, d: 0..999"
    (problem,) = built(tmp_path, rule(inputs, "x = a", block="{rule: r, given: {d: 1}}")).problems
    assert (problem.severity, problem.code, problem.line, problem.message) == (
        "error",
        "limit",
        6,
        "This calculator has 200,000 cases, and the limit is 50,000. "
        "Narrow b (1,000), a (100) or c (2) with 'common', 'offer' or 'given'.",
    )


@pytest.mark.thorough
def test_a_calculator_at_the_limit_is_built_and_proved(tmp_path):
    inputs = "a: 1..50, b: 1..10, c: 1..10, d: 1..10"
    assert (
        built(tmp_path, rule(inputs, "x = (a + b * c) * 11 + d", block="{rule: r}")).verify()
        == 50_000
    )


def test_too_many_figures_is_an_error_unless_the_calculator_is_optional(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CALCULATOR_FIGURES", 50)
    asked = built(tmp_path, rule("a: 1..9, die: d6", "x = a * die", block="{rule: r}"))
    assert "prints over 50 results and bars" in asked.problems[0].message
    default = built(tmp_path, rule("a: 1..9, die: d6", "x = a * die"))
    assert (default.html, default.problems, default.verify()) == ("", [], 0)


@pytest.mark.parametrize(
    ("inputs", "formula"),
    [
        ("a: 0..999, b: 0..999", "x = a"),
        ("a: 0..199, b: 0..99", "x = a"),
        ("a: 1..60, b: 1..20", "steps: [{roll: 'dice = pool(a, d6)'}, {set: 'x = dice[0] + b'}]"),
    ],
)
def test_a_default_calculator_that_is_too_large_or_slow_is_left_out(tmp_path, inputs, formula):
    form = built(tmp_path, rule(inputs, formula))
    assert (form.html, form.problems, form.verify()) == ("", [], 0)


def test_a_default_calculator_that_fits_may_not_be_missing(tmp_path):
    with pytest.raises(Mismatch, match="missing"):
        built(tmp_path, rule("a: 0..9", "x = a")).verify("")


def test_an_authors_text_stays_text_and_never_reaches_the_style(tmp_path):
    odd = "</style><b>{{ 7 }}&amp;\"'"
    quoted = "'" + odd.replace("'", "''") + "'"
    form = built(
        tmp_path,
        rule(
            f"a: {{type: text, label: {quoted}, common: ['<i>\"', '\\}}']}}",
            "x = a",
            f"x: {{type: text, label: {quoted}}}",
            f"{{rule: r, title: {quoted}}}",
        ),
    )
    assert form.texts("h3") == form.texts("legend") == form.texts(".result > span")[:1] == [odd]
    values = [radio.attrs["value"] for radio in form.css("input")]
    assert values == form.texts("[data-output]") == ['<i>"', "\\}"]
    assert not set(form.texts("style")[0]) & set('<"\\&')
    assert form.verify() == 2


def test_too_much_work_in_all_is_an_error(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CALCULATOR_WORK", 50)
    (problem,) = built(tmp_path, rule("a: 1..99", "x = a", block="{rule: r}")).problems
    assert problem.message.startswith("This calculator takes over 50 steps to work out, the limit.")


def test_a_case_past_one_of_the_engines_limits_is_named(tmp_path):
    formula = "x = len(range(1000000 * a))"
    (problem,) = built(tmp_path, rule("a: 0..1", formula, block="{rule: r}")).problems
    assert (problem.code, problem.message[:9]) == ("limit", "With a=1:")


def test_a_diagram_needs_a_move(tmp_path):
    (problem,) = built(tmp_path, rule("a: 0..2", "x = a", block="{rule: r, diagram: yes}")).problems
    assert problem.message == "'r' makes no move on a board, so it has no diagram."


def leaves(tree):
    return sum(leaves(below) for _, below in tree.branches) if isinstance(tree, Fork) else 1


@pytest.mark.parametrize("seed", range(10))
def test_a_folded_tree_gives_every_cell_back(seed):
    random = Random(seed)
    sizes = [random.randint(1, 4) for _ in range(4)]
    cases = list(product(*map(range, sizes)))
    cells = tuple(random.choices(range(3), [8, 1, 1], k=len(cases)))
    tree = fold(sizes, cells)
    for case, cell in zip(cases, cells, strict=True):
        node = tree
        while isinstance(node, Fork):
            (node,) = (below for at, below in node.branches if case[node.axis] in at)
        assert node == cell


def test_the_input_that_settles_most_is_asked_first():
    # When the last input is 1, the others do not matter.
    cells = tuple(-1 if barred else 10 * a + b for a, b, barred in product(*[range(9)] * 2, (0, 1)))
    assert leaves(fold([9, 9, 2], cells)) == 9 * 9 + 1


def test_a_button_says_what_it_adds_unless_that_is_its_own_figure(sample):
    assert sample["two-sums"].texts("[name=wall] + span") == ["No", "Yes (+1)"]
    assert sample["checklist"].texts("[name=squads] + span") == ["0", "1 (+1½)", "2 (+3)"]


def test_only_a_line_that_is_just_one_unlabelled_tick_lends_it_its_words(tmp_path):
    rules = """
    rules:
      r:
        inputs:
          {lone: yes/no, own: {type: yes/no, label: Own}, off: yes/no, twice: yes/no, men: 0..2}
        outputs: {total: integer}
        modifiers:
          - {add: 1, when: lone, text: Alone}
          - {add: 1, when: own, text: Labelled}
          - {add: 1, when: not off, text: Negated}
          - {add: 1, when: twice, text: First}
          - {add: 1, when: twice, text: Second}
          - {add: 1, per: men, text: Each man}
    """
    form = built(tmp_path, rules)
    assert form.texts("legend") == ["Alone", "Own", "Off", "Twice", "Men"]
    assert form.texts("[name=men] + span") == ["0", "1", "2"]
    # The total is the answer, so it is not shown twice.
    assert form.css(".running") == []


def test_controls_follow_the_lines_and_the_die_comes_last(sample):
    names = dict.fromkeys(
        radio.attrs["name"] for radio in sample["summed"].css("input[type=radio]")
    )
    assert list(names) == ["braced", "heat", "night", "flare", "woods", "range", "die"]


def test_a_code_is_explained_and_a_long_fraction_is_left_out(sample, tmp_path):
    assert "Killed" in sample["summed"].texts(".result b + span")
    for one, two, bar in ((99, 101, "Yes <1% 1/9999"), (100, 100, "Yes <1%")):
        steps = f"steps: [{{roll: a = d{one}}}, {{roll: b = d{two}}}, {{set: x = a + b == 2}}]"
        form = built(tmp_path, rule("", steps, "x: yes/no", block="{rule: r}"))
        assert form.texts("li")[-1] == bar


@pytest.mark.parametrize(("values", "menus"), [(8, 0), (9, 1)])
def test_more_than_eight_values_make_a_menu(tmp_path, values, menus):
    assert len(built(tmp_path, rule(f"n: 1..{values}", "x = n")).css("select")) == menus
