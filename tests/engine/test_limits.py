import pytest

from refgen import ContentError, RuleError, limits
from refgen.problems import LimitError


def rule(*steps):
    listed = "".join(f"      - {step}\n" for step in steps)
    return (
        f"rules:\n  big:\n    inputs: {{n: 0..}}\n    outputs: {{x: integer}}\n    steps:\n{listed}"
    )


@pytest.mark.parametrize(
    ("step", "most", "message"),
    [
        ("{repeat: n, do: [set: x = 1]}", limits.LOOP_PASSES, "at most 10,000 times"),
        ("roll: x = successes(n, d6, 4)", limits.POOL, "dice is at most 1,000"),
        ("roll: x = explode(d6, n)", limits.DICE, "depth is at most 100"),
        ("roll: x = die(n)", limits.DIE_SIDES, "at most 1,000 sides"),
    ],
)
@pytest.mark.parametrize("question", ["play", "odds"])
def test_a_size_is_allowed_up_to_its_limit(engine_for, question, step, most, message):
    ask = getattr(engine_for(rule(step)), question)
    assert ask("big", {"n": most})
    with pytest.raises(LimitError, match=message):
        ask("big", {"n": most + 1})


def test_loops_within_loops_run_out_of_steps(engine_for):
    engine = engine_for(rule("{repeat: n, do: [{repeat: n, do: [set: x = 1]}]}"))
    with pytest.raises(LimitError, match="over 1,000,000 steps"):
        engine.answer("big", {"n": 10_000})
    assert engine.spent < 1.01 * limits.WORK


def chain(formula):
    head = "{inputs: {n: integer}, outputs: {x: integer}, formula: "
    rules = [f'  r{n}: {head}"x = {formula.format(f"r{n + 1}(n=n)")}"}}' for n in range(28)]
    return "\n".join(["rules:", *rules, f"  r28: {head}x = n}}"])


@pytest.mark.thorough
def test_calls_that_double_at_each_level_run_out_of_steps(engine_for):
    with pytest.raises(LimitError, match="over 1,000,000 steps"):
        engine_for(chain("{0} - {0}")).answer("r0", {"n": 1})


@pytest.mark.parametrize("question", ["answer", "odds"])
def test_deep_expressions_within_deep_calls_are_refused(engine_for, question):
    engine = engine_for(chain("{0}" + " + 1" * 60))
    with pytest.raises(LimitError, match="nested too deeply"):
        getattr(engine, question)("r0", {"n": 1})


def test_an_until_that_cannot_hold_ends(engine_for):
    engine = engine_for(rule("{roll: x = d6, until: x > n}"))
    with pytest.raises(LimitError, match="has not held in 10,000 throws"):
        engine.play("big", {"n": 6}, seed=1)
    with pytest.raises(RuleError, match="No throw can meet this 'until'"):
        engine.odds("big", {"n": 6})


def test_a_pool_with_too_many_falls_is_refused_before_any_is_made(engine_for):
    engine = engine_for(rule("roll: faces = pool(n, d10)", "set: x = sum(f * f for f in faces)"))
    with pytest.raises(LimitError, match="A pool of 50 × d10 can fall in over 100,000 ways"):
        engine.odds("big", {"n": 50})
    assert engine.spent < 100


def test_a_pool_with_too_many_sums_is_refused(engine_for, monkeypatch):
    monkeypatch.setattr(limits, "STATES", 1000)
    engine = engine_for(rule("roll: faces = pool(n, d10)", "set: x = sum(faces)"))
    with pytest.raises(LimitError, match=r"over 1,000 states.*narrow n"):
        engine.odds("big", {"n": 50})


def test_too_many_states_names_what_to_narrow(engine_for, monkeypatch):
    monkeypatch.setattr(limits, "STATES", 1000)
    loop = "{repeat: n, do: [roll: face = d6, set: 'seen = seen + [face]']}"
    engine = engine_for(rule("set: seen = []", loop, "set: x = len(seen)"))
    assert engine.odds("big", {"n": 3}) == [({"x": 3}, 1)]
    with pytest.raises(LimitError) as caught:
        engine.odds("big", {"n": 4})
    assert str(caught.value) == (
        "These odds pass through over 1,000 states, the limit. In big, roll fewer dice or make "
        "fewer passes (narrow n), or keep fewer values in face and seen."
    )


def test_odds_that_ran_out_of_steps_can_be_asked_again_with_more(engine_for):
    engine = engine_for(rule("set: x = 0", "{repeat: n, do: [roll: f = d6, set: x = x + f]}"))
    with pytest.raises(LimitError, match=r"These odds take over 500 steps.*narrow n"):
        engine.odds("big", {"n": 10}, work=500)
    assert len(engine.odds("big", {"n": 10})) == 51


def test_chances_too_fine_to_write_are_refused(engine_for):
    engine = engine_for(rule("{repeat: n, do: [roll: x = d100, break_if: x == 1]}"))
    with pytest.raises(LimitError, match="fractions of over 4,000 digits"):
        engine.odds("big", {"n": 2100})


def test_a_loop_ends_when_no_state_is_left_in_it(engine_for):
    engine = engine_for(
        rule("set: x = 0", "{repeat: n, while: x < 3, do: [roll: f = d2, set: x = x + f]}")
    )
    assert len(engine.odds("big", {"n": 10_000})) == 2
    assert engine.spent < 200


def test_successes_whose_odds_need_too_many_digits_are_refused_before_they_are_worked_out(
    engine_for,
):
    engine = engine_for(rule("roll: x = successes(n, 100d20, 1000)"))
    assert len(engine.odds("big", {"n": 2})) == 3
    with pytest.raises(LimitError, match=r"over 4,000 digits, the limit.+or simpler"):
        engine.odds("big", {"n": 1000})


@pytest.mark.parametrize("text", [rule("set: x = {}"), "types:\n  big: 1..{}"])
def test_a_number_typed_with_too_many_digits_is_told_the_limit(engine_for, text):
    with pytest.raises(ContentError, match="at most 300 digits"):
        engine_for(text.replace("{}", "9" * 301))
