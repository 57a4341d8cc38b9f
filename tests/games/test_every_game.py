"""What holds for every bundled game."""

import json
import re
import shutil
from fractions import Fraction
from random import Random

import pytest
import yaml
from selectolax.lexbor import LexborHTMLParser

from refgen.checks import check_game
from refgen.checks.samples import Inputs
from refgen.engine import Engine
from refgen.loader.game import load_game
from refgen.plan.notes import CardNotes
from refgen.problems import Problems, RuleError
from tests.support import CONTENT, run

GAMES = sorted(path.parent.name for path in CONTENT.glob("*/game.yaml"))
FINGERPRINT = re.compile(r"Data\s*[0-9a-f]+")


def documents(folder):
    """Each YAML file as nodes, which can be edited without any scalar changing its spelling."""
    files = sorted(folder.glob("*.yaml"))
    return {file: yaml.compose(file.read_text("utf-8"), yaml.CBaseLoader) for file in files}


def parts(node):
    if node is None or node.id == "scalar":
        return {}
    return (
        {k.value: v for k, v in node.value} if node.id == "mapping" else dict(enumerate(node.value))
    )


def numbers(name, node):
    if node.id == "scalar":
        yield name, node
    for key, part in parts(node).items():
        yield from numbers(f"{name}.{key}", part)


def entries(document):
    """Each number in a file's `values`, by name: every item of a list or record is one."""
    for name, node in parts(parts(document).get("values")).items():
        if "prose_only" not in parts(node):
            yield from numbers(name, parts(node).get("value", node))


def drop_arrows(node):
    """A diagram's arrow is a path that must stay legal, so it pins values as an example does."""
    for key, part in parts(node).items():
        if key == "diagram" and part.id == "mapping":
            part.value = [pair for pair in part.value if pair[0].value != "path"]
        drop_arrows(part)


def copy_of(game, project, raising=None):
    """A content folder that holds this game alone, with one entry of its values raised by 1."""
    kin = shutil.ignore_patterns("translations", "variants.yaml")
    folder = shutil.copytree(CONTENT / game, project / "content" / game, ignore=kin)
    for file, document in documents(folder).items():
        drop_arrows(document)
        if node := dict(entries(document)).get(raising):
            node.value = str(Fraction(node.value) + 1)
        file.write_text(
            yaml.serialize(document, Dumper=yaml.BaseDumper, allow_unicode=True), "utf-8"
        )
    return folder.parent


ENTRIES = [
    (game, name)
    for game in GAMES
    for document in documents(CONTENT / game).values()
    for name, _ in entries(document)
]
QUICK = Random(1).sample([each for each in ENTRIES if each[0] == "river-crossing"], 1)


def answers_differ(old, new):
    """Whether both engines answer some case, and differently."""
    for rule in old.game.rules.values():
        for seed, case in enumerate(Inputs(old, rule).cases(most=500, sample=500)):
            try:
                before, after = (e.play(rule.name, case, seed=seed).outputs for e in (old, new))
            except RuleError:
                continue
            if before != after:
                return True
    return False


def built(content, game, out):
    result = run("build", "--content", content, "--game", game, "--out", out, "--no-pdf")
    assert result.exit_code == 0, result.stdout + result.stderr
    return out


def words_on_cards(out, game):
    """All that a game's page says, but for the fingerprints, which change with any edit."""
    page = LexborHTMLParser((out / game / "index.html").read_text("utf-8"))
    page.strip_tags(["style"])
    return [FINGERPRINT.sub("", card.text()) for card in page.css("article")]


@pytest.fixture(scope="module")
def site_of(tmp_path_factory):
    sites = {}

    def site(game):
        if game not in sites:
            project = tmp_path_factory.mktemp(game)
            sites[game] = built(copy_of(game, project), game, project / "site")
        return sites[game]

    return site


def test_all_six_games_are_found():
    assert len(GAMES) == 6
    assert {game for game, _ in ENTRIES} == set(GAMES)


@pytest.mark.parametrize("game", GAMES)
def test_it_has_no_faults_and_no_gaps_in_coverage(game):
    result = run("check", "--content", CONTENT, "--game", game, "--strict", "--coverage", "--json")
    assert json.loads(result.stdout)["problems"] == []
    assert result.exit_code == 0


@pytest.mark.parametrize("game", GAMES)
def test_it_says_what_it_is_and_whose(game):
    model = load_game(CONTENT / game)
    about = model.about
    assert all((about.summary, about.edition, about.version, about.date, about.credit, model.terms))
    # River Crossing is our own game.
    assert game == "river-crossing" or "unofficial" in about.credit.lower()


@pytest.mark.parametrize("game", GAMES)
def test_its_sheets_are_held_to_two_sides_of_readable_type(game):
    sheets = [sheet for sheet in load_game(CONTENT / game).sheets.values() if not sheet.deck]
    assert sheets
    assert all(sheet.pages in (1, 2) and sheet.min_type_size >= 8 for sheet in sheets)


@pytest.mark.parametrize("game", GAMES)
def test_every_ruling_is_on_a_card(game):
    model = load_game(CONTENT / game)
    notes = [CardNotes(model, card) for card in model.cards.values()]
    shown = {note for each in notes for note in (*each.cited, *each.listed_on)}
    assert [name for name, ruling in model.rulings.items() if ruling not in shown] == []


def test_a_copy_with_no_change_answers_and_verifies_as_the_game_does(site_of, tmp_path):
    content = copy_of("crucible", tmp_path)
    assert not answers_differ(
        *(Engine(load_game(each / "crucible")) for each in (CONTENT, content))
    )
    assert run("verify", "--content", content, "--out", site_of("crucible")).exit_code == 0


@pytest.mark.parametrize(
    ("game", "entry"),
    [pytest.param(*each, marks=[] if each in QUICK else pytest.mark.thorough) for each in ENTRIES],
)
def test_a_changed_value_changes_an_answer_and_the_output(
    game, entry, site_of, tmp_path, monkeypatch
):
    content, stale = copy_of(game, tmp_path, raising=entry), site_of(game)
    assert answers_differ(Engine(load_game(CONTENT / game)), Engine(load_game(content / game)))

    result = run("verify", "--content", content, "--out", stale, "--json")
    problems = json.loads(result.stdout)["problems"]
    assert result.exit_code == 1
    assert any(p["code"] == "mismatch" and "fingerprint" not in p["message"] for p in problems)

    # Examples that pin a source's figures rightly refuse the change. Those of the draft follow it.
    if game != "supply-lines":
        monkeypatch.setattr(
            "refgen.checks.members.check_game",
            lambda engine, problems: check_game(engine, Problems()),
        )
    fresh = built(content, game, tmp_path / "site")
    assert words_on_cards(fresh, game) != words_on_cards(stale, game)


def is_closed(type):
    if type.kind == "record":
        return all(map(is_closed, type.fields.values()))
    is_range = type.kind == "integer" and None not in (type.low, type.high)
    return is_range or type.kind in ("yes/no", "choice")


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_with_closed_inputs_is_tried_whole(game):
    model = load_game(CONTENT / game)
    tried = check_game(Engine(model), Problems()).tried
    closed = [n for n, rule in model.rules.items() if all(map(is_closed, rule.inputs.values()))]
    assert closed
    assert [name for name in closed if not tried[name].whole] == []
