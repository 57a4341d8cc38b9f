"""A variant as a game of its own: what it answers, and whom its problems are put down to."""

import json
from fractions import Fraction

import pytest

import refgen
from refgen import limits
from refgen.loader.family import Family
from tests.support import run, write_game
from tests.variants.families import RULES, VARIANTS, command, problems_of, write_family


def losses(game):
    return {each.outputs["lost"]: each.probability * 6 for each in game.odds("shot")}


def test_each_variant_answers_by_its_own_rules_and_those_it_inherits(tmp_path):
    folder = write_family(tmp_path)
    assert losses(refgen.load(folder)) == {0: 2, 1: 3, 2: 1}
    assert losses(refgen.load(folder, variant="second")) == {0: 3, 1: 2, 2: 1}
    club = refgen.load(folder, variant="club", language="de")
    assert (club.id, losses(club)) == ("demo.club.de", {0: 2, 1: 2, 2: 2})
    assert refgen.load(folder, language="en").id == "demo"


@pytest.mark.parametrize("which", [{"variant": "clup"}, {"language": "fr"}])
def test_one_that_is_not_there_is_refused(tmp_path, which):
    with pytest.raises(refgen.ContentError, match=r"has no \w+ '(clup|fr)'. It has (second|de)"):
        refgen.load(write_family(tmp_path), **which)


def test_its_id_works_in_every_command(tmp_path):
    content = write_family(tmp_path).parent
    answer = command(tmp_path, "eval", "demo.club.de/shot", "die=5", "--json")
    assert json.loads(answer.stdout)["outputs"] == {"lost": 2}
    odds = json.loads(command(tmp_path, "odds", "demo.second/shot", "--json").stdout)
    assert Fraction(odds["outcomes"][0]["probability"]) == Fraction(1, 2)
    listed = json.loads(command(tmp_path, "list", "--json").stdout)["games"]
    assert [game["id"].removeprefix("demo") for game in listed] == [
        *("", ".de", ".second", ".second.de", ".club", ".club.de")
    ]
    assert "demo.club.de: Test game, Vereinsregeln" in command(tmp_path, "list").stdout
    assert "Checked 1 game:" in command(tmp_path, "check", "--game", "demo.club").stdout
    assert "Checked 6 games:" in command(tmp_path, "check", "--game", "demo").stdout
    assert command(tmp_path, "export", "demo.second", "--out", tmp_path / "out").exit_code == 0
    assert "≤4" in next((tmp_path / "out").rglob("fate.csv")).read_text("utf-8").replace("<=", "≤")
    (printed := tmp_path / "printed.csv").write_text("roll,lost\n≤4,0\n5-6,1\n7+,2\n", "utf-8")
    codes = [command(tmp_path, "compare", f"{g}/fate", printed) for g in ("demo.second", "demo")]
    assert [each.exit_code for each in codes] == [0, 1]
    said = run("diff", content / "demo.second", content / "demo.club").stdout
    assert "Bonus: was 1, now 2" in said
    assert "roll 4" not in said
    wrong = command(tmp_path, "eval", "demo.clup/shot")
    assert (wrong.exit_code, "Did you mean 'demo.club'?" in wrong.stderr) == (2, True)


def test_diff_sets_each_variant_beside_its_own_earlier_self(tmp_path):
    old = write_family(tmp_path / "old").parent
    new = write_family(tmp_path / "new", variants=VARIANTS.replace("reach: 6", "reach: 7")).parent
    for pair in ([old, new], [old / "demo", new / "demo"]):
        games = json.loads(run("diff", *pair, "--json").stdout)["games"]
        statuses = {game["game"]: game["status"] for game in games}
        assert statuses == {"demo": "same", "demo.second": "same", "demo.club": "changed"}


def variant(project, changes, rules=RULES):
    folder = write_game(project, rules, {"variants.yaml": f"variants:\n  v: {changes}"})
    return Family(folder).member("v", "").load()


def test_a_removed_card_leaves_its_sheets_and_an_emptied_sheet_goes(tmp_path):
    rules = RULES + "  back: {cards: [mishaps, new_page]}\n"
    rules += "  deck: {deck: poker, cards: [firing, moving], backs: {moving: mishaps}}\n"
    sheets = variant(tmp_path, "{remove: {cards: mishaps}}", rules).sheets
    assert {id: sheet.card_ids for id, sheet in sheets.items()} == {
        "front": ["firing", "moving"],
        "deck": ["firing", "moving"],
    }


def test_another_kind_of_body_or_type_takes_the_place_of_the_old(tmp_path):
    rules = RULES.replace("    title: Fate", "    title: Fate\n    otherwise: {lost: 0}")
    rules += "types: {size: {type: 1..3, label: Size}}"
    changes = "{rules: {fate: {formula: lost = 0}}, types: {size: {choices: [big, small]}}}"
    game = variant(tmp_path, changes, rules)
    assert (game.rules["fate"].title, game.rules["fate"].body.steps[0].action) == ("Fate", "set")
    assert (game.types["size"].label, game.types["size"].choices) == ("Size", ("big", "small"))


def test_a_short_value_keeps_the_type_of_a_long_one(tmp_path):
    rules = RULES.replace("reach: 4", "reach: {type: 1..5, unit: hexes, value: 4}")
    reach = variant(tmp_path, "{values: {reach: 5}}", rules).values["reach"]
    assert (reach.value, reach.type.unit) == (5, ("hex", "hexes"))


def test_its_title_stands_for_the_edition_and_it_may_change_the_rest_of_the_head(tmp_path):
    about = variant(tmp_path, "{title: Errata, version: 1.1}").about
    assert (about.title, about.edition, about.version) == ("Test game", "Errata", "1.1")
    assert variant(tmp_path, "{edition: Rules of 1999}").about.edition == "Rules of 1999 · V"


@pytest.mark.parametrize(
    ("old", "new", "file", "line", "words"),
    [
        ("bonus: 2", "bonus: two", "variants.yaml", 11, "In the variant 'club': "),
        ("    from:", "    form:", "variants.yaml", 9, "In the variant 'club': 'form'"),
        ("[mishaps]", "[mishap]", "variants.yaml", 6, "In the variant 'second': 'mishap'"),
        ("second.csv", "third.csv", "variants.yaml", 5, "In the variant 'second': There is no"),
        ("second.csv", "gap.csv", "gap.csv", 3, "In the variant 'second': "),
        # The example is the base's, and `reach` has nothing to do with it.
        ("bonus: 2", "bonus: 5", "variants.yaml", 11, "'club': Example 1 of 'shot'"),
        ("bonus: 2", "bonus: 5", "variants.yaml", 11, "rules.yaml:18. If the variant is right"),
        ("[mishaps]}", "[mishaps], values: reach}", "variants.yaml", 6, "rules.yaml:21"),
        ("from: second", "from: third", "variants.yaml", 9, "variant 'club' is from 'third'"),
        ("title: Second edition", "from: club", "variants.yaml", 3, "second → club → second"),
        ("from: second", "from: club", "variants.yaml", 9, "made from itself: club → club"),
        ("  club:", "  a.b:", "variants.yaml", 7, "cannot be the id of a variant"),
        ("  club:", "  Second:", "variants.yaml", 7, "defined twice"),
        ("  club:", "  de:", "variants.yaml", 7, "the game 'demo.de', and so would another"),
    ],
)
def test_a_problem_is_told_once_at_the_line_that_caused_it(tmp_path, old, new, file, line, words):
    gap = {"gap.csv": "roll,lost\n≤8,0\n10+,2\n"}
    write_family(tmp_path, variants=VARIANTS.replace(old, new), more=gap)
    [(found, at, message)] = problems_of(tmp_path)
    assert (found, words in message) == (file, True), message
    assert at == line


def test_a_broken_example_is_mended_by_replacing_it_in_the_variant(tmp_path):
    own = "    rules: {shot: {examples: [{given: {die: 1}, expect: {lost: 1}}]}}\n"
    write_family(tmp_path, variants=VARIANTS.replace("bonus: 2", "bonus: 5") + own)
    assert problems_of(tmp_path) == []


@pytest.mark.parametrize("more", [(), ("--game", "demo.club.de")])
@pytest.mark.parametrize(("old", "new"), [("{die: 1}", "{die: 6}"), ("{{ reach }}", "{{ rech }}")])
def test_a_fault_of_the_base_is_not_blamed_on_a_variant(tmp_path, old, new, more):
    write_family(tmp_path, RULES.replace(old, new))
    [(file, _, message)] = problems_of(tmp_path, *more)
    assert (file, "variant" in message) == ("rules.yaml", False)


def test_a_folder_may_not_have_a_variants_id(tmp_path):
    write_family(tmp_path)
    write_game(tmp_path, "", id="demo.club")
    assert ["so would another" in message for *_, message in problems_of(tmp_path)] == [True]


def test_a_folder_with_a_dot_in_its_name_is_a_game_like_any(tmp_path):
    write_family(tmp_path).rename(tmp_path / "content/v1.2")
    assert command(tmp_path, "eval", "v1.2.club/shot", "die=1").exit_code == 0


def test_the_number_of_variants_and_of_languages_has_a_limit(tmp_path):
    many = "variants:\n" + "".join(f"  v{n}: {{}}\n" for n in range(limits.VARIANTS + 1))
    write_family(tmp_path / "a", variants=many)
    assert problems_of(tmp_path / "a") == [
        ("variants.yaml", 22, "In the variant 'v20': A game has at most 20 variants.")
    ]
    files = {f"translations/de-v{n:04}.po": "" for n in range(limits.LANGUAGES)}
    write_family(tmp_path / "b", more=files)
    assert problems_of(tmp_path / "b") == [("de.po", 1, "A game has at most 20 translations.")]
