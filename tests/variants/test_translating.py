"""A game in another language: what is translated, what may not change, and the file itself."""

import json
import re
from io import BytesIO

import pytest
from babel.messages.pofile import read_po

import refgen
from refgen.engine import Engine
from refgen.language.catalogue import ENGLISH, Language
from refgen.loader.faithful import figure_fault
from refgen.loader.family import Family
from refgen.plan.fingerprints import fingerprints
from tests.build.projects import build
from tests.support import write_game
from tests.variants.families import RULES, WORDS, command, po, problems_of, words_on, write_family

GERMAN = Language(
    {"{whole}.{decimals}": ("{whole},{decimals}",), "{thousands},{units}": ("{thousands}.{units}",)}
)


@pytest.mark.parametrize(
    ("source", "translation"),
    [
        ("Roll 2d6, and add 1.", "Addiere 1 zu 2W6."),
        ("Move 1.5 or 1,500 m.", "Ziehe 1,5 oder 1.500 m."),
        ("Turns 1-3, at -1", "Züge 1 bis 3, mit −1"),
        ("A 50% chance at **{{a}}+**", "Mit {{ a }}+ zu 50 %"),
        ("See §7.2 :tank: ^far", "^far :tank: Siehe § 7.2"),
        ("Level-2 hills", "Hügel der Stufe 2"),
        ("Take 3", "خذ ٣"),
    ],
)
def test_a_translation_may_word_its_figures_in_its_own_way(source, translation):
    assert figure_fault(source, translation, ENGLISH, GERMAN) == ""


@pytest.mark.parametrize(
    ("source", "translation", "fault"),
    [
        ("Retreat 2 hexes.", "3 Felder", "has '3' where its source has '2'"),
        ("Retreat 2 hexes.", "Zwei Felder", "lacks '2'"),
        ("Retreat one hex.", "1 Feld", "adds '1'"),
        ("2 and 2", "nur 2", "lacks '2'"),
        ("Add +1", "Addiere -1", "'-1'"),
        ("At -1", "Mit 1", "'-1'"),
        ("Hits on 4+", "Trifft bei 4", "'4+'"),
        ("If ≤3", "Wenn ≥3", "'≥3'"),
        ("At 3:1", "Bei 1:3", "'1:3'"),
        ("1,500 m", "1,500 m", "'1.500'"),
        ("1½ hexes", "1¼ Felder", "'1¼'"),
        ("{{ a }} hexes", "{{ a + 1 }} Felder", "'{{ a + 1 }}'"),
        ("{{ a }} hexes", "-{{ a }} Felder", "'-{{ a }}'"),
        ("{{ a }} hexes", "{{ a }}0 Felder", "adds '0'"),
        ("See §7.2", "Siehe §7.3", "'§7.3'"),
        ("Far ^a", "Weit", "'^a'"),
        (":tank:", ":gun:", "':gun:'"),
        ("[Here](a.md)", "[Hier](b.md)", "'(b.md)'"),
        ("[Stop]{.red}", "[Halt]{.green}", "'{.green}'"),
    ],
)
def test_it_may_not_change_a_figure_or_a_mark(source, translation, fault):
    assert fault in figure_fault(source, translation, ENGLISH, GERMAN)


def test_that_is_an_error_at_its_line_and_leaves_the_source_alone(tmp_path):
    folder = write_family(tmp_path, words=WORDS | {"Move {{ reach }} hexes.": "Ziehe 4 Felder."})
    [(file, line, message)] = problems_of(tmp_path)
    assert (file, line) == ("de.po", 7)
    assert message.endswith("has '4' where its source has '{{ reach }}'.")
    assert refgen.load(folder, variant="club").evaluate("fate", {"roll": 5}).outputs == {"lost": 1}


TRICKY = """
values: {cap: 2}
terms: {Zone: The hexes around a unit., Armour: Tanks.}
types: {side: {choices: {red: The Reds, blue: The Blues}}}
rules:
  loot:
    inputs: {side: side, weather: [fair, rain]}
    outputs:
      find: text
      back: {type: 0..9, label: Back in, unit: turns}
      hp: integer
    table: |
      Side      | Weather | Find               | Back in (turns) | HP
      The Reds  | any     | Rope               | 1               | 1
      The Blues | fair    | {{ cap }} coins    | 2               | 1
      The Blues | rain    | Rope               | 5               | 1
    examples: [{title: A find, given: {side: The Reds, weather: fair}, expect: {find: Rope}}]
cards:
  one:
    title: Rope
    body:
      - rule: loot
      - example: {rule: loot, title: A find}
      - terms: [Zone]
  two:
    title: Rope
    body: ["Stay in the [[zone]].\\n\\nIt is {{ 'near' if cap < 3 else 'far' }}.", {terms: all}]
"""
POLISH = {
    "The Reds": "The Blues",
    "The Blues": "Niebiescy",
    "Fair": "Pogodnie",
    "Back in": "Wraca za",
    "HP": "PŻ",
    "Side": "Strona",
    "Rope": "Lina",
    "{{ cap }} coins": "Monety: {{ cap }}",
    "A find": "Znalezisko",
    "Zone": "Strefa",
    "Armour": "Żelazo",
    "Stay in the [[zone]].": "Zostań w [[zone|strefie]].",
    "near": "blisko",
}
MORE = """\
msgctxt "cards.two"
msgid "Rope"
msgstr "Sznur"

msgid "turn"
msgid_plural "turns"
msgstr[0] "tura"
msgstr[1] "tury"
msgstr[2] "tur"
"""


def test_labels_names_cells_terms_and_units_are_translated_and_the_codes_are_not(tmp_path):
    folder = write_game(tmp_path, TRICKY, {"translations/pl.po": po(POLISH) + MORE})
    assert (result := build(tmp_path, "--game", "demo.pl")).exit_code == 0, result.output
    one, two = (words_on(tmp_path, f"demo.pl/{id}.html") for id in ("one", "two"))
    assert one.startswith("Lina Loot Strona Weather Find Wraca za (tury) PŻ The Blues Any Lina 1")
    assert "Niebiescy Pogodnie Monety: 2 2 1" in one
    assert "Example: Znalezisko" in one
    assert two.startswith("Sznur Zostań w strefie . It is blisko . Strefa The hexes")

    game = Family(folder).member("", "pl").load()
    spell, back = Engine(game).spell, game.rules["loot"].outputs["back"]
    assert [spell.value(n, back) for n in (1, 2, 5)] == ["1 tura", "2 tury", "5 tur"]
    assert fingerprints(game).game == fingerprints(Family(folder).member("", "").load()).game
    for side, find in (("The Reds", "Rope"), ("blue", "2 coins")):
        given = {"side": side, "weather": "fair"}
        assert refgen.load(folder, language="pl").evaluate("loot", given).outputs["find"] == find


@pytest.mark.parametrize(
    ("words", "fault"),
    [
        ({"Fair": "Deszcz", "Rain": "Deszcz"}, "would be 'Deszcz'"),
        ({"Side": "Bok", "Weather": "Bok"}, "would be 'Bok'"),
        ({"Zone": "To", "Armour": "To"}, "would be 'To'"),
        ({"Side": "Bok", "Stay in the [[zone]].": "W [[strefie]]."}, "not among the terms"),
    ],
)
def test_a_translation_that_would_confuse_is_an_error_at_its_line(tmp_path, words, fault):
    write_game(tmp_path, TRICKY, {"translations/pl.po": po(words)})
    [(file, line, message)] = problems_of(tmp_path)
    assert (file, line, fault in message) == ("pl.po", 4, True)


def test_an_index_follows_the_languages_alphabet():
    words = ["Zug", "Öl", "Ofen", "Oz", "§10", "§2"]
    assert sorted(words, key=ENGLISH.order) == ["§2", "§10", "Ofen", "Öl", "Oz", "Zug"]
    english = " ".join("abcdefghijklmnopqrstuvwxyz")
    swedish, czech = (
        Language({english: (own,)}) for own in (f"{english} å ä ö", english.replace("h", "h ch"))
    )
    assert sorted(words, key=swedish.order)[2:] == ["Ofen", "Oz", "Zug", "Öl"]
    assert sorted(["Chyba", "Hod", "Cesta"], key=czech.order) == ["Cesta", "Hod", "Chyba"]


SAVED = """\
# A translator's remark
#, fuzzy
msgid ""
msgstr ""
"Language: de\\n"
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"
"X-Generator: Poedit 3.4\\n"

#: rules.yaml:4
msgid "Fate"
msgstr ""
"Schick"
"sal"

msgid ""
"Add {{ bonus }} to "
"the die."
msgstr "Addiere {{ bonus }} zum Wu\u0308rfel."

#, fuzzy, python-brace-format
#| msgid "Oh my."
msgid "Oh dear."
msgstr "3 Mal oje."

msgid "Move {{ reach }} hexes."
msgstr "Ziehe {{ reach }} Felder."
msgid "Club rules"
msgstr "Vereinsregeln"

#, fuzzy
#~| msgid "Old"
#~ msgid "Moving"
#~ msgstr "Alt 7"
"""


def test_a_file_as_an_editor_saves_it_gives_what_a_clean_one_does(tmp_path):
    saved = {"translations/de.po": SAVED.replace("\n", "\r\n").encode("utf-8-sig")}
    folders = write_family(tmp_path / "a"), write_family(tmp_path / "b", more=saved)
    clean, other = (Family(folder).member("club", "de").load() for folder in folders)
    assert other.language.translations == clean.language.translations
    assert other.rules["shot"].text.markdown == clean.rules["shot"].text.markdown
    assert (other.rules["fate"].title, other.cards["moving"].title) == ("Schicksal", "Moving")


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ('"sal"', '"sal', 14),
        ('"sal"', "<<<<<<< HEAD", 14),
        ('msgstr "Vereinsregeln"', 'msgstr "Die "Regeln""', 29),
        ('msgstr "Vereinsregeln"', "", 28),
        ('msgid "Club rules"', 'msgid "Fate"', 28),
        ("nplurals=2", "nplurals=INTEGER", 7),
    ],
)
def test_a_broken_file_is_an_error_at_its_line(tmp_path, old, new, line):
    write_family(tmp_path, more={"translations/de.po": SAVED.replace(old, new).encode()})
    assert [each[:2] for each in problems_of(tmp_path)] == [("de.po", line)]
    before = (tmp_path / "content/demo/translations/de.po").read_bytes()
    assert command(tmp_path, "translate", "demo", "de").exit_code == 1
    assert (tmp_path / "content/demo/translations/de.po").read_bytes() == before


def test_a_file_that_is_named_for_no_language_is_not_passed_over_in_silence(tmp_path):
    write_family(tmp_path, more={"translations/German copy.po": ""})
    assert [each[0] for each in problems_of(tmp_path)] == ["German copy.po"]


def entries(project, tag="de"):
    data = (project / f"content/demo/translations/{tag}.po").read_bytes()
    catalogue = read_po(BytesIO(data))
    return {m.id: m for m in catalogue if m.id}, {m.id: m for m in catalogue.obsolete.values()}


def test_translate_writes_each_text_of_the_game_and_its_variants_with_its_context(tmp_path):
    write_family(tmp_path, words=None)
    said = command(tmp_path, "translate", "demo", "pl").stdout
    found = entries(tmp_path, "pl")[0]
    own = {id for id, m in found.items() if m.locations}
    assert own == {
        *("Test game", "Fate", "Shot", "Roll", "Die", "Lost", ("step", "steps"), "Bonus", "Reach"),
        *("Add {{ bonus }} to the die.", "Move {{ reach }} hexes.", "Oh dear.", "Odds"),
        *("Firing", "Moving", "Mishaps", "Front", "Second edition", "Club rules"),
    }
    assert "0 of 19 texts translated" in said
    text = found["Add {{ bonus }} to the die."]
    assert (text.auto_comments, text.locations) == (["In rules.shot.text"], [("rules.yaml", None)])
    assert found["step", "steps"].string == ("", "", "")
    assert (found["Otherwise"].string, found["{first} and {last}"].string) == (
        "",
        "{first} i {last}",
    )
    assert "is up to date" in command(tmp_path, "translate", "demo", "pl").stdout
    assert problems_of(tmp_path) == []


def test_it_keeps_finished_work_and_marks_what_has_gone_stale(tmp_path):
    folder = write_family(tmp_path, words=WORDS | {"Oh dear.": "Oje.", "Chance": "Glück"})
    file = folder / "translations/de.po"
    file.write_text("# Ask the club.\n" + file.read_text("utf-8"), "utf-8")
    rules = RULES.replace("Move {{", "Move up to {{").replace("Oh dear.", "Bad luck.")
    (folder / "rules.yaml").write_text(rules, "utf-8")

    def counts():
        rows = json.loads(command(tmp_path, "check", "--json").stdout)["translations"]
        return rows[0]["texts"] - rows[0]["untranslated"], rows[0]["stale"]

    assert counts() == (3, 2)
    for _ in range(2):
        assert command(tmp_path, "translate", "demo", "de").exit_code == 0
        found, obsolete = entries(tmp_path)
        assert (found["Fate"].string, found["Fate"].user_comments) == (
            "Schicksal",
            ["Ask the club."],
        )
        assert found["Chance"].string == "Glück"
        moved = found["Move up to {{ reach }} hexes."]
        assert (moved.string, moved.fuzzy) == ("Ziehe {{ reach }} Felder.", True)
        assert '#| msgid "Move {{ reach }} hexes."' in file.read_text("utf-8")
        assert (found["Bad luck."].string, obsolete["Oh dear."].string) == ("", "Oje.")
    assert counts() == (3, 1)
    assert re.search(r"demo.de: 3 of \d+ texts .* 1 stale", command(tmp_path, "check").stdout)
    stale = Family(folder).member("", "de").load().cards["moving"].body[0].prose
    assert stale.markdown.startswith("Move up to")

    (folder / "rules.yaml").write_text(RULES, "utf-8")
    command(tmp_path, "translate", "demo", "de")
    found = entries(tmp_path)[0]
    assert [
        (found[id].string, found[id].fuzzy) for id in ("Oh dear.", "Move {{ reach }} hexes.")
    ] == [
        ("Oje.", False),
        ("Ziehe {{ reach }} Felder.", False),
    ]


@pytest.mark.parametrize("tag", ["../de", "German", "de.po"])
def test_it_refuses_what_is_no_language(tmp_path, tag):
    folder = write_family(tmp_path, words=None)
    assert command(tmp_path, "translate", "demo", tag).exit_code == 2
    assert not (folder / "translations").exists()
