from refgen.language.catalogue import ENGLISH
from refgen.plan.index import words_that_matter


def test_codes_matter_but_hexes_single_letters_and_slight_words_do_not():
    found = words_that_matter("On a DR in B3, the ox of NO unit gets x D66", ENGLISH)
    assert [each[0] for each in found] == ["DR", "ox", "NO", "unit", "gets", "D66"]
