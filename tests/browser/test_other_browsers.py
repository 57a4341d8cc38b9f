"""The calculators' sums, Reset, Back and fallback, in Firefox and WebKit."""

import os

import pytest

from tests.browser import others
from tests.browser.player import Player
from tests.browser.test_calculators import (
    check_back,
    check_frame,
    check_the_fallback,
    engine_of,
)
from tests.present.calculators.forms import SHAPES, calculators_on

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module", params=list(others.PROGRAMS))
def tab(request, tmp_path_factory):
    if lacking := others.missing(request.param):
        (pytest.fail if os.environ.get("REFGEN_NO_SKIPS") else pytest.skip)(f"No {lacking[0]}")
    with getattr(others, request.param)(tmp_path_factory.mktemp(request.param)) as tab:
        yield tab


def test_calculators_work_there_too(tab, sample_project):
    """As one test, so that a browser is started once."""
    engine = engine_of(sample_project / "content" / "demo")

    def sample(card):
        tab.goto((sample_project / "site" / "demo" / f"{card}.html").as_uri())
        return Player(tab, engine, *calculators_on(engine.game.cards[card]))

    for shape in SHAPES:
        (player := sample(shape)).check()
        for setting in player.settings(4, 4, "tap"):
            player.tap(setting)
            player.check()
        player.reset("tap")
        player.check()
    check_back(sample, sample_project)
    check_frame(sample)
    check_the_fallback(sample)
