from io import BytesIO

import pytest
from babel.messages.pofile import read_po

from refgen.language.catalogue import ENGLISH, PLACEHOLDER, Language
from refgen.language.shipped import shipped
from tools.make_catalogue import CATALOGUE, SHIPPED, catalogue_text, compiled, gathered

POLISH = Language(
    {
        "{count} card": ("jedna karta", "{count} karty", "{count} kart"),
        "{thousands},{units}": ("{thousands} {units}",),
        "{first} and {last}": ("{first} i {last}",),
        "{amount} each": ("po {amount}",),
    },
    "n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2",
)


def test_the_catalogue_is_up_to_date():
    assert CATALOGUE.read_bytes() == catalogue_text(), "Run 'make catalogue'."


def test_the_verifier_looks_only_for_messages_that_are_printed():
    def ids(catalogue, elsewhere=False):
        return {
            m.id
            for m in catalogue
            if not elsewhere or any("verify/" not in f for f, _ in m.locations)
        }

    printed = ids(gathered("refgen/**/*.py", "templates/**/*.html"), elsewhere=True)
    looked_for = ids(gathered("refgen/verify/**/*.py")) - {""}
    assert "Chance" in looked_for
    assert looked_for - printed == set()


@pytest.mark.parametrize(
    ("count", "english", "polish"),
    [
        (0, "0 cards", "0 kart"),
        (1, "1 card", "jedna karta"),
        (22, "22 cards", "22 karty"),
        (1012, "1,012 cards", "1 012 kart"),
    ],
)
def test_a_count_takes_the_languages_own_plural(count, english, polish):
    said = [each.count("{count} card", "{count} cards", count) for each in (ENGLISH, POLISH)]
    assert said == [english, polish]


def test_pieces_are_woven_in_the_languages_order():
    piece = object()
    assert ENGLISH.weave("{amount} each", amount=[piece]) == [piece, " each"]
    assert POLISH.weave("{amount} each", amount=[piece]) == ["po ", piece]


def test_lists():
    assert [POLISH.listed("abc"[:n]) for n in range(4)] == ["", "a", "a i b", "a, b i c"]
    assert ENGLISH.listed("abcde", "or", most=2) == "a, b or 3 more"


def test_braces_in_an_authors_words_stay_as_they_are():
    assert ENGLISH.say("Go to {title}", title="{title} {0}") == "Go to {title} {0}"


@pytest.mark.parametrize("tag", ["de", "es", "fr"])
def test_the_shipped_translations_are_whole_and_compiled(tag):
    (file,) = (each for each in SHIPPED if each.stem == tag)
    assert file.with_suffix(".json").read_bytes() == compiled(file), "Run 'make catalogue'."
    due = [m.id if m.pluralizable else (m.id,) for m in read_po(BytesIO(catalogue_text())) if m.id]
    words = shipped(f"{tag}-XX").translations
    assert set(words) == {forms[0] for forms in due}
    for forms in due:
        holes = [sorted(PLACEHOLDER.findall(form)) for form in forms]
        assert [sorted(PLACEHOLDER.findall(form)) for form in words[forms[0]]] == holes


def test_french_counts_nothing_as_one_and_spanish_sorts_its_own_letter():
    assert shipped("fr").count("{count} card", "{count} cards", 0) == "0 fiche"
    assert sorted(["ñu", "oso", "nz"], key=shipped("es").order) == ["nz", "ñu", "oso"]


def test_an_index_passes_over_accents_but_not_over_spaces_or_other_scripts():
    words = ["Ära", "Eagle", "Éclair", "Edge", "Fall back", "Fallback", "Fallen", "Zone", "Бой"]
    assert sorted(words, key=ENGLISH.order) == words


def test_a_word_is_indexed_under_its_first_letter_without_the_accent():
    assert [ENGLISH.initial(word) for word in ("Ford", "Élan", "Бой")] == ["f", "e", "б"]
