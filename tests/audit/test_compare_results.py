import json

import pytest

RIGHT = {"inputs": {"shots": 2}, "rolls": [[6, 1]], "outputs": {"hits": 1}}


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.fixture
def results(compare):
    return lambda rule, text: compare(rule, text, name="theirs.jsonl")


@pytest.mark.parametrize(
    "text",
    [
        lines(RIGHT, RIGHT),
        json.dumps([RIGHT, RIGHT], indent=2),
        lines({"given": {"shots": "2"}, "rolls": [[6, 1]], "expect": {"hits": 1}}),
        lines({"shots": 2, "rolls": [[6, 1]], "hits": 1}),
        lines({"rule": "repair", "outputs": {"back_in": 9}}, RIGHT | {"rule": "demo/volley"}),
        lines(RIGHT, {"inputs": {"shots": 9}, "fails": True}),
    ],
)
def test_right_results_agree_and_wrong_ones_do_not(results, text):
    assert results("volley", text) == []
    assert results("volley", text.replace('"hits": 1', '"hits": 2'))[0].endswith(
        "mismatch: For shots=2 and rolls [[6, 1]] the file has hits 2, but the engine gives 1."
    )


def test_decimals_are_read_exactly(results):
    line = '{"ground": "clear", "road": true, "points": POINTS}'
    for half in ("0.5", "5e-1", '"1/2"'):
        assert results("cost", line.replace("POINTS", half)) == []
    assert len(results("cost", line.replace("POINTS", "0.5000000000000000001"))) == 1


def test_every_bad_line_is_told(results):
    text = lines(
        {"inputs": {"roll": 0}, "outputs": {"back_in": 1}},
        {"inputs": {"roll": 1}, "fails": True},
        {"inputs": {"roll": 1}, "outputs": {"back_in": None}},
        {"inputs": {"roll": 1}, "outputs": {"backin": 1}},
        {"rule": "Repair", "roll": 1, "back_in": 1},
        {"inputs": {"roll": 1}},
    )
    assert results("repair", text + "{roll: 1}\n" + lines({"roll": 60, "back_in": 1})) == [
        "1 mismatch: For roll=0 the file has an answer, but the engine has none: "
        "repair, input 'roll': 0 is not allowed: it takes a roll of d100.",
        "2 mismatch: For roll=1 the file has a refusal, but the engine gives {back_in: 1}.",
        "3 mismatch: For roll=1 the file has back_in null, but the engine gives 1.",
        "4 extra: 'repair' has no output 'backin'. Did you mean 'back_in'?",
        "5 extra: 'demo' has no rule 'Repair'. Did you mean 'repair'?",
        '6 json: Write each result as {"inputs": {…}, "rolls": […], "outputs": {…}}.',
        "7 json: This is not JSON: Expecting property name enclosed in double quotes.",
        "8 mismatch: For roll=60 the file has back_in 1, but the engine gives 2.",
    ]


def test_a_file_with_nothing_to_compare_does_not_pass(results):
    for text in ("", lines(RIGHT | {"rule": "volley"})):
        assert results("repair", text) == ["1 json: There are no results for 'repair' here."]


def test_a_refusal_does_not_agree_by_a_misspelt_input(results):
    assert results("repair", lines({"inputs": {"rol": 5}, "fails": True})) == [
        "1 extra: 'repair' has no input 'rol'. Did you mean 'roll'?"
    ]
