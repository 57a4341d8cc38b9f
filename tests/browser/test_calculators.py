"""Every calculator, driven in Chromium with JavaScript off."""

from functools import cache

import pytest

from refgen.engine import Engine
from refgen.loader.game import load_game
from tests.browser.chromium import PHONE
from tests.browser.player import Player
from tests.present.calculators.forms import SHAPES, calculators_on
from tests.support import CONTENT

GAMES = sorted(path.parent.name for path in CONTENT.glob("*/game.yaml"))
# The most settings that are all tried, and how many are sampled when there are more.
QUICK, LONG = (4, 2), (48, 15)
SIZES = [
    pytest.param(*QUICK, id="quick"),
    pytest.param(*LONG, id="long", marks=pytest.mark.thorough),
]


@cache
def engine_of(folder):
    return Engine(load_game(folder))


def players(page, site, engine, card):
    blocks = calculators_on(engine.game.cards[card])
    if blocks:
        page.goto((site / engine.game.id / f"{card}.html").as_uri())
        assert page.locator("form[data-rule]").count() == len(blocks)
    return [Player(page, engine, block, index) for index, block in enumerate(blocks)]


def drive(player, every_up_to, samples):
    player.check()
    for by in ("tap", "key"):
        for setting in player.settings(every_up_to, samples, by):
            getattr(player, by)(setting)
            player.check()


@pytest.mark.parametrize(
    ("game", "every_up_to", "samples"),
    [
        pytest.param("river-crossing", *QUICK, id="quick"),
        *(pytest.param(game, *LONG, id=game, marks=pytest.mark.thorough) for game in GAMES),
    ],
)
def test_bundled_calculators_answer_as_the_engine_does(
    phone, html_site, game, every_up_to, samples
):
    engine, driven = engine_of(CONTENT / game), 0
    for card in engine.game.cards:
        for player in players(phone, html_site, engine, card):
            drive(player, every_up_to, samples)
            driven += 1
    assert driven


@pytest.fixture
def sample(phone, sample_project):
    engine = engine_of(sample_project / "content" / "demo")
    return lambda card, page=phone: players(page, sample_project / "site", engine, card)[0]


@pytest.mark.parametrize(("every_up_to", "samples"), SIZES)
@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_of_calculator_answers_as_the_engine_does(sample, shape, every_up_to, samples):
    drive(sample(shape), every_up_to, samples)


@pytest.mark.parametrize("by", ["tap", "key"])
def test_reset_goes_back_to_the_start(sample, by):
    player = sample("summed")
    player.key(player.start | {"braced": "yes", "die": "1"})
    player.reset(by)
    player.check()


def test_a_total_stops_at_both_ends_of_its_limit(sample):
    player = sample("summed")
    player.key(player.start | {"braced": "yes"})  # +2 braced and +1 near, held to +2
    assert player.seen()["running"] == ["+3", "+2"]
    player.key(player.start | {"heat": "20", "night": "yes", "woods": "3"})  # −7, held to −4
    assert player.seen()["running"] == ["−7", "−4"]
    player.check()


def test_calculators_on_one_page_leave_each_other_alone(phone, sample_project):
    engine = engine_of(sample_project / "content" / "demo")
    phone.goto((sample_project / "site" / "demo" / "index.html").as_uri())
    blocks = [block for card in engine.game.cards.values() for block in calculators_on(card)]
    everyone = [Player(phone, engine, block, index) for index, block in enumerate(blocks)]
    for player in everyone:
        player.key(player.values | {name: each[-1] for name, each in player.options.items()})
    for player in everyone:
        player.check()


def test_a_wrong_answer_fails_these_tests(sample):
    player = sample("steps")
    player.form.evaluate("f => f.querySelectorAll('[data-output]').forEach(b => b.innerText = 7)")
    with pytest.raises(AssertionError):
        player.check()


def test_the_answer_stays_in_view_and_the_buttons_stay_still(sample, phone):
    player = sample("summed")
    foot = player.form.bounding_box()
    assert foot["y"] + foot["height"] > PHONE["height"]
    first = player.form.query_selector("[name=braced][value=yes]")
    before = first.bounding_box()
    first.click()
    assert first.bounding_box() == before
    answer = player.form.query_selector(".answers").bounding_box()
    assert before["y"] + before["height"] <= answer["y"] <= PHONE["height"] - answer["height"]


def test_enter_does_not_reload_the_page(sample, phone):
    player, address = sample("steps"), phone.url
    player.key(player.start | {"hours": "2"})
    phone.keyboard.press("Enter")
    phone.wait_for_load_state()
    assert phone.url == address
    player.check()


def test_back_shows_the_answer_that_goes_with_the_controls(sample, sample_project):
    check_back(sample, sample_project)


def test_the_row_that_the_answer_came_from_is_framed(sample):
    check_frame(sample)


def test_a_browser_without_style_queries_shows_the_table_of_totals(sample):
    check_the_fallback(sample)


def check_back(sample, project):
    """A browser may restore the controls or reset them, and the answer must follow either way."""
    player = sample("summed")
    player.tap(chosen := player.start | {"braced": "yes", "die": "4"})
    player.page.goto((project / "site" / "index.html").as_uri())
    player.page.go_back()
    again = Player(player.page, player.engine, player.block)
    assert again.values in (chosen, player.start)
    again.check()


def check_frame(sample):
    player = sample("framed")
    player.tap({"roll": "14"})
    assert player.framed() == ["11–17"]
    player.tap({"roll": "20"})
    assert player.framed() == ["18–20"]


def check_the_fallback(sample):
    player = sample("summed")
    # Such a browser drops these rules, as this one does with an at-rule that it does not know.
    player.form.evaluate(
        """form => {
          const style = form.querySelector("style");
          style.textContent = style.textContent.replace(/@(container|property)/g, "@unknown");
        }"""
    )
    player.tap(player.start | {"die": "4"})
    seen = player.seen()
    # A roll of 4 pins from a modifier of 0 and kills from +2.
    assert seen["captions"] == ["Aim: −4 to −1", "Aim: 0 to +1", "Aim: +2"]
    assert [answer["outputs"][0][1] for answer in seen["answers"]] == ["M", "P", "K"]
    assert seen["running"] == []
    assert "Add them yourself" in player.form.evaluate("form => form.innerText")
