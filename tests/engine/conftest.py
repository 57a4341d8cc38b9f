import pytest

from refgen.engine import Engine
from tests.support import game_model


@pytest.fixture
def engine_for(tmp_path):
    """Makes the engine of a game from the text of its rules."""
    return lambda rules, exercised=None: Engine(game_model(tmp_path, rules), exercised)
