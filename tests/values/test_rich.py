"""Icons and emphasis must outlast being put into a longer text, on the card and in the proof."""

from refgen.language.catalogue import ENGLISH
from refgen.values.rich import Element, as_typed, elements, keeping, rich_text, strung

ICON, BOLD = Element("icon", "tank", "tank.svg"), Element("strong", ("Tank crew",))
TANK = rich_text("Tank", [ICON, " Tank"], ":tank: Tank")
CREW = rich_text("Tank crew", [BOLD], "**Tank crew**")


def test_a_rich_text_is_its_plain_words_but_equals_only_the_same_markup():
    assert (str(TANK), as_typed(TANK), as_typed("Tank")) == ("Tank", ":tank: Tank", "Tank")
    assert as_typed(rich_text("Tank", [ICON])) == "Tank"
    others = rich_text("Tank", [ICON, " Tank"]), rich_text("Tank", [BOLD]), "Tank"
    assert [other == TANK for other in others] == [True, False, False]
    assert [other != TANK for other in others] == [False, True, True]


def test_each_source_is_kept_in_its_place_and_the_longer_one_wins():
    kept = keeping("A Tank crew, a Tank (tons)", TANK, "tons", CREW)
    assert kept.words == ("A ", BOLD, ", a ", ICON, " Tank", " (tons)")
    assert type(keeping("Tank (tons)", "Tank")) is str
    assert keeping(CREW, TANK) is CREW


def test_a_message_and_a_list_keep_what_is_rich():
    assert ENGLISH.say("Go to {title}", title=TANK).words == ("Go to ", ICON, " Tank")
    assert strung(", ", [TANK, "Foot", CREW]).words == (ICON, " Tank", ", ", "Foot", ", ", BOLD)
    assert type(strung(", ", ["Foot", "Horse"])) is str


def test_elements_are_found_at_any_depth():
    outer = Element("em", (BOLD, TANK))
    assert list(elements((outer, "words"))) == [outer, BOLD, ICON]
