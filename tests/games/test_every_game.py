"""What holds for every bundled game."""

import json
import re
import shutil
from collections import Counter
from fractions import Fraction
from random import Random
from typing import NamedTuple

import pytest
import yaml
from selectolax.lexbor import LexborHTMLParser

from refgen.checks.samples import Inputs
from refgen.engine import Engine
from refgen.model import phrases
from refgen.model.load import load_game
from refgen.model.marks import CardNotes
from refgen.problems import RuleError
from tests.support import CONTENT, run

GAMES = sorted(path.parent.name for path in CONTENT.glob("*/game.yaml"))
FINGERPRINT = re.compile(rf"{phrases.FINGERPRINT}\s*[0-9a-f]+")


class Entry(NamedTuple):
    """One number of a game's `values`, and where its text is."""

    game: str
    name: str
    file: str
    node: yaml.ScalarNode


def fields(node):
    return {key.value: value for key, value in node.value} if node.id == "mapping" else {}


def scalars(name, node):
    if node.id == "scalar":
        yield name, node
    else:
        for key, inner in fields(node).items() or enumerate(node.value):
            yield from scalars(f"{name}.{key}", inner)


def entries(game):
    for file in sorted((CONTENT / game).glob("*.yaml")):
        values = fields(yaml.compose(file.read_text("utf-8"), yaml.CSafeLoader)).get("values")
        for name, node in fields(values).items() if values else ():
            if "prose_only" not in fields(node):
                for path, scalar in scalars(name, fields(node).get("value", node)):
                    yield Entry(game, path, file.name, scalar)


ENTRIES = [entry for game in GAMES for entry in entries(game)]
QUICK = Random(1).sample(ENTRIES, 2)


def each_entry(quick):
    marks = ([] if entry in quick else [pytest.mark.thorough] for entry in ENTRIES)
    cases = (
        pytest.param(entry, id=f"{entry.game}/{entry.name}", marks=mark)
        for entry, mark in zip(ENTRIES, marks, strict=True)
    )
    return pytest.mark.parametrize("entry", list(cases))


def changed_content(entry, project):
    """A content folder that holds the entry's game alone, with that one number raised by 1."""
    file = shutil.copytree(CONTENT / entry.game, project / "content" / entry.game) / entry.file
    lines, start, end = (
        file.read_text("utf-8").split("\n"),
        entry.node.start_mark,
        entry.node.end_mark,
    )
    line = lines[start.line]
    lines[start.line] = (
        f"{line[: start.column]}{Fraction(entry.node.value) + 1}{line[end.column :]}"
    )
    file.write_text("\n".join(lines), "utf-8")
    return project / "content"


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
            sites[game] = built(CONTENT, game, tmp_path_factory.mktemp(game))
        return sites[game]

    return site


def test_all_six_games_are_found():
    assert len(GAMES) == 6
    assert {entry.game for entry in ENTRIES} == set(GAMES)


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


def test_a_game_does_not_differ_from_itself():
    assert not answers_differ(*(Engine(load_game(CONTENT / "crucible")) for _ in range(2)))


@each_entry(quick=QUICK)
def test_changing_a_value_changes_an_answer_and_the_output(entry, site_of, tmp_path, monkeypatch):
    game, content, stale = entry.game, changed_content(entry, tmp_path), site_of(entry.game)
    assert answers_differ(Engine(load_game(CONTENT / game)), Engine(load_game(content / game)))

    result = run("verify", "--content", content, "--out", stale, "--json")
    problems = json.loads(result.stdout)["problems"]
    assert result.exit_code == 1
    assert any(p["code"] == "mismatch" and "fingerprint" not in p["message"] for p in problems)

    # Examples that pin a source's figures rightly refuse the change. Those of the draft follow it.
    if game != "supply-lines":
        monkeypatch.setattr("refgen.build.site.check_game", lambda engine, problems: Counter())
    assert words_on_cards(built(content, game, tmp_path / "site"), game) != words_on_cards(
        stale, game
    )
