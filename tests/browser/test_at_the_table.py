"""A player's real questions to the bundled calculators: a phone held either way, and a laptop."""

import pytest

from tests.browser.test_calculators import engine_of, players
from tests.browser.test_finding import _IS_WHOLE, SIZES
from tests.support import CONTENT


@pytest.fixture(scope="module", params=SIZES)
def tab(request, browser):
    size = dict(zip(("width", "height"), SIZES[request.param], strict=True))
    with browser.new_context(viewport=size, java_script_enabled=False) as context:
        yield context.new_page()


@pytest.fixture
def form(tab, html_site):
    def form(game, card, index=0, **setting):
        player = players(tab, html_site, engine_of(CONTENT / game), card)[index]
        player.tap(player.start | setting)
        return player

    return form


def test_one_form_takes_an_attack_from_strengths_to_result(form):
    ticks = {"leader": "yes", "flanking": "yes", "tanks": "2"}
    player = form("river-crossing", "combat", strength="11", defence="4", terrain="woods", **ticks)
    player.tap(player.values | {"die": "1"})
    assert player.outputs() == {"odds": "3:2", "result": "EX"}
    assert player.seen()["running"] == ["+5", "+3"]
    assert player.framed() == ["EX"]
    assert [len(player.options[name]) for name in ("strength", "defence")] == [40, 20]


def test_a_reason_names_the_row_that_decided(form):
    player = form("river-crossing", "movement", terrain="marsh", unit="motor")
    assert "Marsh" in player.reasons()[0]
    assert "river" not in player.reasons()[0].lower()


def test_a_retreat_and_its_checks_share_a_form(form):
    player = form("last-hundred-yards", "how-far", move="retreat", enemy_hex="plain")
    assert player.outputs()["checks"] == "1"
    player.tap(player.values | {"enemy_hex": "none", "breakout": "yes"})
    assert player.outputs()["checks"] == "2"
    player.tap(player.values | {"unit": "vehicle"})
    assert "Forest can eliminate" in player.reasons()[0]


def test_the_map_is_in_view_while_one_taps_and_night_is_given_as_a_reason(form, tab):
    player = form("last-hundred-yards", "try-a-retreat", enemy_left="yes", night="yes")
    for name in ("enemy_left", "night"):
        player.form.query_selector(f"[name={name}]").evaluate("tick => tick.scrollIntoView()")
        tab.evaluate("document.querySelector('.controls').scrollIntoView()")
        assert tab.locator(".board > svg").filter(visible=True).evaluate(_IS_WHOLE)
    assert "at night" in player.reasons()[0]
