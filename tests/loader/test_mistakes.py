"""One small broken game for each mistake, tied to its whole message and place."""

import pytest

from tests.loader.cases import MISTAKES, problems_of, read_cases, said_of
from tests.support import write_game

CASES = [
    pytest.param(files, says, id=f"{path.stem}: {title}")
    for path in sorted(MISTAKES.glob("*.txt"))
    for title, files, says in read_cases(path)
]


@pytest.mark.parametrize(("files", "says"), CASES)
def test_mistake(tmp_path, files, says):
    assert says
    assert said_of(write_game(tmp_path, "", files)) == says


def test_a_problem_quotes_its_line_and_points_at_the_cause(tmp_path):
    folder = write_game(tmp_path, "types:\n  size: {type: 1..3, lable: Size}\n")
    (problem,) = problems_of(folder)
    assert str(problem).splitlines()[1:] == [
        "      size: {type: 1..3, lable: Size}",
        "                         ^",
    ]


def test_a_long_line_is_quoted_around_the_cause(tmp_path):
    folder = write_game(tmp_path, f"types:\n  size: {{label: {'x' * 500}, type: 3..1}}\n")
    _, quoted, caret = str(*problems_of(folder)).splitlines()
    assert len(quoted) < 170
    assert quoted[caret.index("^") :] == "3..1}"


def test_the_nearest_name_is_found_among_thousands(tmp_path):
    values = "".join(f"  {word}_{n}: 1\n" for n in range(1000) for word in ("range", "speed"))
    terms = "terms:\n  A: '{{ xpeed_731 }} {{ range_77x }}'\n"
    first, second = said_of(write_game(tmp_path, f"values:\n{values}{terms}"))
    assert "Did you mean 'speed_731'?" in first
    assert "Did you mean 'range_77'?" in second
