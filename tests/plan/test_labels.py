"""The printer and the verifier take their headers from one place, so only a test can check it."""

import pytest

from refgen.plan import labels
from refgen.values.types import Type

TURNS = ("turn", "turns")


@pytest.mark.parametrize(
    ("type", "of_results", "of_inputs"),
    [
        (Type("integer"), "Back in", "Back in"),
        (Type("integer", unit=TURNS), "Back in (turns)", "Back in (turns)"),
        (Type("integer", unit=TURNS, label="Turns away"), "Turns away", "Turns away"),
        # "At once (turns)" would be nonsense, so each figure carries the unit instead.
        (Type("integer", unit=TURNS, labels={0: "At once"}), "Back in", "Back in (turns)"),
        (Type("integer", unit=TURNS, also={"lost": "Never"}), "Back in", "Back in (turns)"),
        (Type("text", unit=TURNS), "Back in", "Back in (turns)"),
    ],
)
def test_a_header_has_the_unit_where_it_fits_every_cell(type, of_results, of_inputs):
    for header in (labels.header, labels.full_header):
        assert header("back_in", type) == of_results
        assert header("back_in", type, always_unit=True) == of_inputs


def test_a_header_that_stands_alone_has_its_group():
    assert labels.full_header("foot", Type("integer", group="Points")) == "Points, Foot"


@pytest.mark.parametrize(
    ("caption", "title"),
    [
        *((same, "Wait (turns)") for same in ("", "back_in", "Back in", "WAIT")),
        ("Delay", "Delay"),
    ],
)
def test_a_caption_heads_the_first_input_unless_it_only_names_it(caption, title):
    inputs = {"back_in": Type("integer", unit=TURNS, label="Wait"), "roll": Type("integer")}
    assert labels.input_titles(inputs, caption) == {"back_in": title, "roll": "Roll"}
    assert labels.input_titles(inputs) == {"back_in": "Wait (turns)", "roll": "Roll"}


def test_the_signs():
    assert (labels.NOTHING, labels.REF) == ("–", "§")
