import re

import pytest

from refgen.markup.medium import Medium
from refgen.markup.words import words_html
from refgen.values.rich import Element
from tests.support import game_model
from tests.themed import LOGO


@pytest.mark.parametrize(
    ("before", "after", "held"),
    [
        ("Pay 12 ", " each", "Pay [12 @] each"),
        ("Hill, ", " Deep woods", "Hill, [@ Deep] woods"),
        ("In hex A12 ", " stops", "In hex A12 @ stops"),
        ("Hill, ", ".", "Hill, @."),
    ],
)
def test_an_icon_stays_on_the_line_of_its_count_or_name(tmp_path, before, after, held):
    game = game_model(tmp_path, "cards: {a: {body: [':dot:']}}", {"icons/dot.svg": LOGO})
    html = words_html((before, Element("icon", "dot", "icons/dot.svg"), after), Medium(game, True))
    html = re.sub("<img[^>]*>", "@", str(html))
    assert re.sub('<span class="with-icon">(.*)</span>', r"[\1]", html) == held
