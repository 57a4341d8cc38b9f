import pytest

from refgen.language.catalogue import ENGLISH
from refgen.loader.project import game_folders
from refgen.loader.yaml_files import site_settings
from refgen.problems import ContentError, Problems
from tests.support import HEAD, game_model, write_game

RULES = """
types: {way: {fields: {path: list of hex}}}
rules:
  bonus:
    inputs: {cover: [woods, open], moved: yes/no, hexes: 0..2}
    outputs: {total: integer}
    modifiers: [{add: 1}, {add: 1, when: "cover == 'woods' and not moved", per: hexes}]
  walk:
    inputs: {board: {hex_tags: [woods]}, start: hex}
    outputs: {ways: list of way}
    move: {from: start, clauses: [{text: Go., longest: 1}]}
"""
HEADER = 'msgid ""\nmsgstr ""\n"Plural-Forms: nplurals=%s; plural=%s;\\n"\n\n'


def entries(words):
    return "".join(f'msgid "{english}"\nmsgstr "{own}"\n\n' for english, own in words.items())


def translated(project, po, tag="fr", name="fr"):
    files = {"game.yaml": f"{HEAD}language: {tag}\n", f"translations/{name}.po": po}
    return game_model(project, RULES, files)


def own_words(game):
    lines = [line.text.markdown for line in game.rules["bonus"].body.lines]
    return [game.sheets["quick-reference"].title, game.rules["walk"].body.goal_label, *lines]


def test_without_a_file_for_its_tag_a_game_is_in_english(tmp_path):
    game = translated(tmp_path, entries({"Goal": "Ziel"}), tag="en-GB", name="de")
    assert game.language is ENGLISH
    stand_in = "Cover is woods and not moved, per hexes"
    assert own_words(game) == ["Quick reference", "Goal", "Always", stand_in]


def test_the_loaders_own_words_are_translated(tmp_path):
    words = {"Quick reference": "Aide", "Goal": "But", "Always": "Toujours"}
    words |= {"per {thing}": "par {thing}", "not {condition}": "pas {condition}"}
    words |= {"{first} is {last}": "{first} est {last}", "{first} and {last}": "{first} et {last}"}
    stand_in = "Cover est woods et pas moved, par hexes"
    assert own_words(translated(tmp_path, entries(words))) == ["Aide", "But", "Toujours", stand_in]


@pytest.mark.parametrize("names", [["pt-BR", "pt_BR", "pt"], ["pt_BR", "pt"], ["pt"]])
def test_the_closest_file_is_taken(tmp_path, names):
    write_game(tmp_path, "", {f"translations/{n}.po": entries({"Goal": n}) for n in names})
    assert translated(tmp_path, "", "pt-BR").language.say("Goal") == names[0]


def test_a_file_saved_on_windows_keeps_its_no_break_spaces(tmp_path):
    po = entries({"{label}:": "{label}\u00a0:"}).replace("\n", "\r\n").encode("utf-8-sig")
    assert translated(tmp_path, po).language.label("Dé") == "Dé\u00a0:"


def test_unfinished_entries_are_left_out(tmp_path):
    po = '#, fuzzy\nmsgid "a"\nmsgstr "{x"\n\n#~ msgid "b"\n#~ msgstr "x"\n\nmsgid "c"\nmsgstr ""\n'
    po += 'msgid "d"\nmsgid_plural "ds"\nmsgstr[0] "x"\nmsgstr[1] ""\n'
    words = translated(tmp_path, po + entries({"e": "x"})).language.translations
    assert {key: words[key] for key in "abcde" if key in words} == {"e": ("x",)}


def test_plurals_follow_the_files_rule(tmp_path):
    po = HEADER % (3, "(n==1 ? 0 : n<5 ? 1 : 2)") + 'msgid "{count} hex"\n'
    po += 'msgid_plural "{count} hexes"\nmsgstr[0] "pole"\nmsgstr[1] "{count} pola"\n'
    language = translated(tmp_path, po + 'msgstr[2] "{count} pól"\n').language
    said = [language.count("{count} hex", "{count} hexes", n) for n in (1, 3, 7)]
    assert said == ["pole", "3 pola", "7 pól"]


@pytest.mark.parametrize(
    ("po", "line"),
    [
        *((entries({"a": "b", "Page {page}": own}), 4) for own in ("P", "{p}", "{page} {")),
        (entries({"Page {page}": "{page.real}"}), 1),
        (entries({"{count} left": "reste"}), 1),
        *((HEADER % rule, 3) for rule in [(2, "n +"), (2, "n"), (2, "1/n"), ("x", "0")]),
        ('msgid "a"\nmsgstr "b\n', 2),
        ('\n\nmsgid "a"\n', 3),
        ('\n"a"\n', 2),
        ('msgid "a"\nmsgstr "é"\n'.encode("latin-1"), 2),
    ],
)
def test_a_fault_is_an_error_at_its_line(tmp_path, po, line):
    with pytest.raises(ContentError) as caught:
        translated(tmp_path, po if isinstance(po, bytes) else po.encode())
    assert [(each.file[-5:], each.line) for each in caught.value.problems] == [("fr.po", line)]


def test_the_site_has_its_own_words_and_their_folder_is_no_game(tmp_path):
    content, problems = write_game(tmp_path, "").parent, Problems()
    (content / "translations").mkdir()
    (content / "translations/de.po").write_text(entries({"Rule references": "Spielhilfen"}))
    (content / "translations/tool.yaml").write_text("source: en")
    (content / "site.yaml").write_text("language: de")
    settings = site_settings(content, problems)
    assert (settings.title, settings.words.say("Rule references")) == ("Spielhilfen",) * 2
    assert (list(game_folders(content, problems)), list(problems)) == (["demo"], [])
    write_game(tmp_path, "", id="translations")
    assert list(game_folders(content, problems)) == ["demo", "translations"]
