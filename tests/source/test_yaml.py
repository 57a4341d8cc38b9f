import pytest

from refgen.problems import Problems
from refgen.source.files import clean_text
from refgen.source.nodes import plain
from refgen.source.yaml_file import parse_yaml


def parsed(text):
    problems = Problems()
    node = parse_yaml(clean_text(text, "test.yaml"), problems)
    assert list(problems) == []
    return node


def test_no_scalar_is_guessed_at():
    scalars = ["3:1", "0101", "08", "NO", "+1", "4.10", "1e3", "null", "~", "2026-01-02", "1_0"]
    assert plain(parsed(f"[{', '.join(scalars)}]")) == scalars


@pytest.mark.parametrize(
    ("text", "data"),
    [
        ("a: Two words  # a comment\nb: 4 # another", {"a": "Two words", "b": "4"}),
        ("colour: #56622b  # olive", {"colour": "#56622b"}),
        ("a: # a comment\n  b: 1", {"a": {"b": "1"}}),
        ("a: #decade\n  b: 1", {"a": {"b": "1"}}),
        ("---\na: 1\n...\n---\n", {"a": "1"}),
        ("{a: , 'b': }", {"a": "", "b": ""}),
        ('a: "e\\u0301\\u00a0f"', {"a": "é f"}),
        (
            "a: &x {b: 1, c: 2}\nd: {<<: *x, c: 3}",
            {"a": {"b": "1", "c": "2"}, "d": {"b": "1", "c": "3"}},
        ),
        ("a: {b: 0, <<: [{b: 1, c: 2}, {c: 3}]}", {"a": {"b": "0", "c": "2"}}),
    ],
)
def test_yaml_that_is_no_trap(text, data):
    assert plain(parsed(text)) == data


@pytest.mark.parametrize(
    ("text", "line", "column"),
    [
        ("a: one here", 1, 8),
        ("é: 'ñ here'", 1, 7),
        ("a: |\n  one\n\n    two here\n", 4, 9),
        ("a: >\n  one\n  two here\n", 3, 7),
        ("a: one\n  two here\n", 2, 7),
    ],
)
def test_a_word_in_any_style_of_text_knows_its_place(text, line, column):
    (scalar,) = parsed(text).values()
    for part in (scalar, scalar.part(1)):
        assert part.place_at(part.index("here"))[1:] == (line, column)
