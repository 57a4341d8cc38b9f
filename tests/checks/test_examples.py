import pytest

RULES = """
rules:
  shot:
    ref: 7.2
    inputs: {roll: d6}
    outputs: {hits: 0..2}
    table: |
      roll | hits
      1-4  | 0
      5-6  | 2
    examples:
      - EXAMPLE
"""


@pytest.mark.parametrize(
    "example",
    [
        "{given: {roll: 5}, expect: {hits: 2}}",
        "{rolls: [4], expect: {hits: 0}}",
        "{odds: {hits: {2: 1/3, 1: 0}}, mean: {hits: 2/3}}",
        "{given: {roll: 7}, fails: yes}",
        "{rolls: [1, 2], fails: yes}",
    ],
)
def test_a_true_example_passes(check, example):
    assert check(RULES.replace("EXAMPLE", example)) == []


@pytest.mark.parametrize(
    ("example", "message"),
    [
        (
            "{given: {roll: 5}, expect: {hits: 1}}",
            "expects hits 1, but the engine gives 2. "
            "Its reason: Shot: Roll 5–6 gives Hits 2 (§7.2).",
        ),
        (
            "{odds: {hits: {2: 1/2}}}",
            "expects hits 2 with a chance of 1/2, but the engine gives 1/3.",
        ),
        (
            "{odds: {hits: {1: 1/6}}}",
            "expects hits 1 with a chance of 1/6, but the engine gives 0.",
        ),
        ("{mean: {hits: 1}}", "expects hits to average 1, but the engine gives 2/3."),
        ("{given: {roll: 6}, fails: yes}", "should fail, but the engine gives {hits: 2}."),
        ("{fails: yes}", "should fail, but every roll has an answer."),
        (
            "{rolls: [7], expect: {hits: 2}}",
            "has no answer: Impossible roll: '7' cannot come up. "
            "Entry 1 should be one roll of d6 for 'roll'.",
        ),
    ],
)
def test_a_false_example_is_an_error(check, example, message):
    found = check(RULES.replace("EXAMPLE", example))
    assert found == [f"11 error example: Example 1 of 'shot' {message}"]


def test_an_example_is_called_by_its_title(check):
    assert check(RULES.replace("EXAMPLE", "{title: Lucky, mean: {hits: 0}}")) == [
        "11 error example: Example 'Lucky' of 'shot' expects hits to average 0, "
        "but the engine gives 2/3."
    ]
