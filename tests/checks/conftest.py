import pytest

from refgen.checks import check_game
from refgen.checks.coverage import coverage
from refgen.engine import Engine
from refgen.problems import Problems
from tests.support import game_model


def told(problems):
    return [f"{p.line} {p.severity} {p.code}: {p.message}" for p in problems]


@pytest.fixture
def check(tmp_path):
    """Each problem of a game with these rules, as 'LINE SEVERITY CODE: MESSAGE'."""

    def checked(rules, files=None):
        problems = Problems()
        check_game(Engine(game_model(tmp_path, rules, files)), problems)
        return told(problems)

    return checked


@pytest.fixture
def cover(tmp_path):
    return lambda rules, files=None: told(coverage(game_model(tmp_path, rules, files)))
