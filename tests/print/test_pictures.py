from io import BytesIO

import pytest
from PIL import Image, ImageChops

from tests.print.presses import Shop, bullets, grid

CARDS = (
    bullets("small", 2, "colour: '#203080'")
    + bullets("wide", 1, "wide: yes")
    + bullets("long", 120)
    + "  broad: {body: [{rule: broad}]}\n  vast: {body: [{rule: vast}]}\n"
)


@pytest.fixture(scope="module")
def pictures(tmp_path_factory):
    rules = f"rules:\n{grid('broad', 14)}{grid('vast', 50)}cards:\n{CARDS}"
    shop = Shop(tmp_path_factory.mktemp("pictures"), rules)
    files = shop.press.pictures(shop.game.cards)
    assert shop.messages == []
    return {id: Image.open(BytesIO(files[f"demo/images/{id}.png"])) for id in shop.game.cards}


def test_a_card_is_rgb_at_300_dpi_in_its_colour(pictures):
    small = pictures["small"]
    assert (small.mode, small.info["dpi"]) == ("RGB", pytest.approx((300, 300), abs=0.1))
    assert small.width == pytest.approx((95.5 + 2) / 25.4 * 300, abs=2)
    assert small.getpixel((small.width // 2, 40)) == (0x20, 0x30, 0x80)


def test_each_picture_holds_its_whole_card_with_a_thin_border(pictures):
    for picture in pictures.values():
        left, top, right, bottom = ImageChops.invert(picture).getbbox()
        borders = left, top, picture.width - right, picture.height - bottom
        assert 1 <= min(borders) <= max(borders) <= 14
        assert max(picture.size) <= 4096


def test_wide_and_long_cards_keep_300_dpi(pictures):
    for id in ("wide", "broad", "long"):
        assert pictures[id].info["dpi"][0] == pytest.approx(300, abs=0.1)
        assert pictures[id].width == pytest.approx((194 + 2) / 25.4 * 300, abs=2)


def test_a_card_too_large_for_that_is_scaled_down(pictures):
    assert 200 < pictures["vast"].info["dpi"][0] < 300


def test_a_picture_that_would_lose_text_is_an_overflow(tmp_path):
    css = {"custom.css": ".picture section { height: 3mm; overflow: hidden }"}
    shop = Shop(tmp_path, "cards:\n" + bullets("small", 4), templates=css)
    shop.press.pictures(["small"])
    assert [problem.code for problem in shop.problems] == ["overflow"]
