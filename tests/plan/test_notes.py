"""A note's mark must not pass for part of a result."""

from string import ascii_lowercase

import pytest

from refgen.plan.notes import CardNotes
from tests.support import game_model


def marks(tmp_path, outputs, cell, text="Roll."):
    game = game_model(
        tmp_path,
        f"""
        rulings: {{ours: Our reading.}}
        rules:
          fire:
            text: {text} ^a ^b ^c ^d ^e ^ours
            inputs: {{roll: d2}}
            outputs: {{result: {outputs}}}
            table: [[roll, result], [1-2, "{cell}"]]
            notes: {{a: A, b: B, c: C, d: D, e: E}}
        """,
    )
    notes = CardNotes(game, game.cards["fire"])
    return " ".join(map(notes.mark, notes.cited))


@pytest.mark.parametrize(
    ("outputs", "cell", "expected"),
    [
        ("[DE, Stays]", "DE", "† ‡ * ¶ a R1"),
        ('["1", "1†"]', "1", "‡ * ¶ a b R1"),
        ('["1*", "2a"]', "1*", "† ‡ ¶ b c R1"),
        ("text", "3‡", "† * ¶ a b R1"),
        ("{type: 1..3, labels: {3: 3¶}}", "1", "† ‡ * a b R1"),
        ("{type: 1..3, suffix: '*'}", "1", "† ‡ ¶ a b R1"),
        ("[R1, DR2]", "R1", "† ‡ * ¶ a R11"),
    ],
)
def test_marks_leave_out_what_the_codes_use(tmp_path, outputs, cell, expected):
    assert marks(tmp_path, outputs, cell) == expected


def test_a_dagger_that_the_author_typed_is_theirs(tmp_path):
    assert marks(tmp_path, "[DE]", "DE", "Units with † are **slow**.") == "‡ * ¶ a b R1"


def test_letters_take_a_number_after_z_and_a_note_that_a_note_cites_comes_last(tmp_path):
    names = [f"n{number}" for number in range(32)]
    notes = ", ".join(f"{name}: Note" for name in names[1:])
    text = " ^".join(["Go", *names[:-1]])
    rules = f"cards: {{c: {{notes: {{n0: See ^n31, {notes}}}, body: [{text}]}}}}"
    game = game_model(tmp_path, rules)
    notes = CardNotes(game, game.cards["c"])
    assert [note.name for note in notes.cited] == names
    assert list(map(notes.mark, notes.cited)) == [*"†‡*¶", *ascii_lowercase, "a2", "b2"]
