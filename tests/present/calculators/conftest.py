import pytest

from tests.present.calculators.forms import SAMPLE, SHAPES, build
from tests.support import game_model


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    game = game_model(tmp_path_factory.mktemp("sample"), SAMPLE)
    return {shape: build(game, shape) for shape in SHAPES}
