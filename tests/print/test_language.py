"""The fixed words that print itself adds."""

import pypdfium2
import pytest

from tests.print.presses import Shop, bullets, texts
from tests.support import HEAD


def shop(project, rules, words):
    po = "".join(f'msgid "{english}"\nmsgstr "{own}"\n' for english, own in words.items())
    return Shop(project, rules, {"game.yaml": f"{HEAD}language: de\n", "translations/de.po": po})


@pytest.mark.parametrize("own", ["{title} (<Forts.>)", "Noch: {title}", "Noch {title} weiter"])
def test_a_continued_title_and_the_title_of_the_pdf(tmp_path, own):
    words = {"{title} (continued)": own, "{game}: {sheet}": "{sheet} zu {game}"}
    made = shop(tmp_path, "cards:\n" + bullets("long", 80), words | {"Quick reference": "Hilfe"})
    data = made.verified()
    assert (own.format(title="Long") in texts(data)[0], made.messages) == (True, [])
    assert pypdfium2.PdfDocument(data).get_metadata_value("Title") == "Hilfe zu Test game"


def test_a_decks_advice(tmp_path):
    rules = "cards: {one: {body: [Go.]}}\nsheets: {pack: {cards: [one], deck: poker}}"
    made = shop(tmp_path, rules, {"Print at 100%.": "Mit 100 % drucken."})
    assert "Mit 100 % drucken." in texts(made.pdf())[0]
