import pytest

from refgen.engine import Engine
from tests.support import game_model
from tests.verify.showcase import FILES, RULES, pages_of


@pytest.fixture(scope="session")
def showcase_project(tmp_path_factory):
    return tmp_path_factory.mktemp("showcase")


@pytest.fixture(scope="session")
def showcase(showcase_project):
    return Engine(game_model(showcase_project, RULES, FILES))


@pytest.fixture(scope="session")
def showcase_pages(showcase, showcase_project):
    return pages_of(showcase.game, showcase_project)
