from collections import Counter

import pytest

from refgen import RuleError

RULES = """
types:
  red: {faces: [critical, hit, hit, blank]}
rules:
  every_kind:
    inputs: {dice: 0..5, first: d66}
    outputs: {first: integer, sized: 1.., open: 1.., faces: list of red, hits: 0..}
    steps:
      - roll: |
          sized = die(dice + 2)
          open = explode(d6, 2)
          faces = pool(dice, red)
          hits = successes(dice, red, 'hit')
  again:
    outputs: {low: 1..4, high: 1..4}
    steps:
      - set: low = 4
      - roll: |
          high = die(low)
          low = d4
        until: low < high
  sum:
    inputs: {roll: 2d6}
    outputs: {total: 2..12}
    formula: total = roll
  negative:
    outputs: {hits: 0..}
    steps:
      - roll: hits = successes(-1, d6, 4)
"""
POOLS = [["blank", "critical"], ["critical", "blank"]]


@pytest.fixture
def engine(engine_for):
    return engine_for(RULES)


def test_rolls_feed_each_die_in_order_from_the_dice_inputs(engine):
    outputs = engine.play("every_kind", {"dice": 2}, ["35", 4, 6, 6, 6, *POOLS]).outputs
    assert list(outputs.values()) == [35, 4, 18, ("critical", "blank"), 1]


def test_an_empty_pool_takes_no_roll(engine):
    outputs = engine.play("every_kind", {"dice": 0, "first": 11}, [2, 6, 1]).outputs
    assert list(outputs.values()) == [11, 2, 7, (), 0]


def test_a_rejected_throw_uses_its_rolls_and_leaves_nothing_behind(engine):
    assert engine.play("again", {}, [1, 1, 4, 3]).outputs == {"low": 3, "high": 4}


@pytest.mark.parametrize(
    ("rolls", "message"),
    [
        ([], "Too few rolls: entry 1 should be one roll of d66 for 'first'."),
        ([17], "Impossible roll: 17 cannot come up. Entry 1 should be one roll of d66 for 'first'"),
        ([11, 5], "Impossible roll: 5 cannot come up. Entry 2 should be one roll of d4"),
        ([11, True], "Impossible roll: yes"),
        ([11, 1.0], "Impossible roll: 1.0"),
        ([11, [1]], "Entry 2 of the rolls is [1], not one roll of d4 for 'sized'."),
        ([11, 1, 6], "Too few rolls: entry 4"),
        ([11, 1, 1, "hit"], "Entry 4 of the rolls is 'hit', not a list of 2 faces"),
        ([11, 1, 1, ["hit"]], "Entry 4 of the rolls is [hit], not a list of 2 faces"),
        ([11, 1, 1, ["hit", "miss"]], "Impossible roll: 'miss'"),
        ([11, 1, 1, *POOLS, 3], "Too many rolls: the rule made 5 throws, which leaves [3] unused."),
        ("11", "The rolls are a list"),
    ],
)
def test_rolls_that_do_not_fit_are_refused(engine, rolls, message):
    with pytest.raises(RuleError) as caught:
        engine.play("every_kind", {"dice": 2}, rolls)
    assert str(caught.value).startswith(message)


def test_a_negative_number_of_dice_is_refused(engine):
    with pytest.raises(RuleError, match="The number of dice cannot be -1"):
        engine.play("negative", {})


def test_a_seed_repeats_and_its_rolls_replay(engine):
    plays = [engine.play("every_kind", {"dice": 4}, seed=seed) for seed in (0, 0, 1)]
    assert plays[0].rolls == plays[1].rolls != plays[2].rolls
    assert engine.play("every_kind", {"dice": 4}, plays[0].rolls).outputs == plays[0].outputs


def test_rolls_and_a_seed_together_are_refused(engine):
    with pytest.raises(RuleError, match="not both"):
        engine.play("sum", {}, [7], seed=1)


def test_seeded_dice_fall_in_their_true_proportions(engine):
    seen = Counter(engine.play("sum", {}, seed=seed).outputs["total"] for seed in range(3600))
    expected = {total: 100 * (6 - abs(total - 7)) for total in range(2, 13)}
    # Chi-squared with 10 degrees of freedom passes 29.6 once in a thousand times.
    assert sum((seen[total] - n) ** 2 / n for total, n in expected.items()) < 29.6


def test_a_die_of_its_own_may_be_written_where_it_is_rolled(engine_for):
    engine = engine_for("""
        rules:
          own:
            outputs: {total: integer}
            steps:
              - roll: |
                  digit = {faces: 0..9}
                  hits = successes(2, {faces: [hit, near miss, hit]}, 'hit')
              - set: total = 10 * hits + digit
    """)
    assert engine.play("own", {}, [0, ["near miss", "hit"]]).outputs == {"total": 10}
    (outputs, chance), *_ = engine.odds("own", {})
    assert (outputs, chance * 90) == ({"total": 0}, 1)
