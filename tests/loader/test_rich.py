"""Titles, labels and text cells are lines of prose."""

import json

import pytest

import refgen
from refgen.markup.medium import Medium
from refgen.markup.words import still_html, words_html
from refgen.plan.fingerprints import Fingerprints
from refgen.problems import ContentError
from tests.support import game_model, run, write_game
from tests.verify.shapes import FILES
from tests.verify.showcase import pages_of

COIN = '<img class="icon" src="pictures/icons/coin.svg" alt="coin">'


def with_cell(text):
    return f"""
        terms: {{Depot: Stores.}}
        rules:
          find:
            inputs: {{roll: d2}}
            outputs: {{item: text}}
            table: [[roll, item], [1-2, {json.dumps(text)}]]
        """


@pytest.mark.parametrize(
    ("typed", "html", "plain"),
    [
        ("A **brass** _key_", "A <strong>brass</strong> <em>key</em>", "A brass key"),
        ("2:coin: or :coin::coin:", f"2{COIN} or {COIN}{COIN}", "2 coin or coin coin"),
        (":coin: Coins (:coin:).", f"{COIN} Coins ({COIN}).", "Coins ()."),
        ("One<BR />two\nthree", "One<br>two<br>three", "One two three"),
        ("Pick:\n- a\n- *b*\nGo", "Pick:<ul><li>a</li><li><em>b</em></li></ul>Go", "Pick: a; b Go"),
        ("[Out](https://example.org/)", '<a href="https://example.org/">Out</a>', "Out"),
        ("[Here](find.html)", '<a href="find.html">Here</a>', "Here"),
        ("[Gone](/other/site) [too](id:moves/x)", "Gone too", "Gone too"),
    ],
)
def test_what_a_cell_may_hold(tmp_path, typed, html, plain):
    game = game_model(tmp_path, with_cell(typed), FILES)
    shown = game.rules["find"].outputs["item"].shown(typed)
    assert (words_html(shown, Medium(game, True)), str(shown)) == (html, plain)
    assert refgen.load(game.folder.path).evaluate("find", {"roll": 1}).outputs == {"item": typed}


@pytest.mark.parametrize(
    "typed",
    [
        *("1*", "2**", "1* or 2*", "2*3 and 4*5", "(a)*3 and 4*(b)", "2**3 or 4**5", "* and **"),
        *("3:1:2", ":no_such_icon:", "[[no such term]]", "[x]{.no_colour}", "[x]{onclick=y}"),
        *("<b>x</b> &amp; <script>", "- 1", "1. Go", "# 4", "![x](no.png)", "a_b_c"),
        "[x](javascript:y)",
    ],
)
def test_all_else_is_printed_as_it_is_typed(tmp_path, typed):
    game = game_model(tmp_path, with_cell(typed), FILES)
    assert (game.rich, game.warnings) == ((), ())


def test_words_on_a_button_or_in_a_link_hold_no_link_or_button(tmp_path):
    typed = "[[Depot]] *[x](https://example.org/)*\n- y"
    game = game_model(tmp_path, with_cell(typed))
    assert still_html(game.rich[0], Medium(game, True)) == "Depot <em>x</em><br>y"


def test_prose_has_coloured_words_and_touching_icons(tmp_path):
    text = "[Halt]{.Red}, [go]{.nothing} [on]{ at 3:1:2 for 2:coin::coin:."
    game = game_model(tmp_path, f"cards: {{c: {{body: ['{text}']}}}}", FILES)
    page = pages_of(game, tmp_path)["demo/c.html"]
    assert '<span class="colour" style="--hue:#ad2a22;' in page
    assert f"Halt</span>, [go]{{.nothing}} [on]{{ at 3:1:2 for 2{COIN}{COIN}." in page


def test_a_misspelt_colour_in_prose_is_pointed_out(tmp_path):
    (warning,) = game_model(tmp_path, "cards: {c: {body: ['[Halt]{.reed}']}}").warnings
    assert "Did you mean 'red'?" in warning.message


@pytest.mark.parametrize(
    ("type", "message"),
    [
        ("{choices: [a], colours: {b: red}}", "colours: 'b' is not"),
        ("{choices: [a], colours: {a: rouge}}", "'rouge' is not a colour"),
        ("{type: list of 1..2, colours: {1: red}}", "Only single values"),
    ],
)
def test_faults_in_colours(tmp_path, type, message):
    with pytest.raises(ContentError, match=message):
        game_model(tmp_path, f"types: {{t: {type}}}")


LABELLED = """
rules:
  pay:
    title: "*Pay*"
    inputs: {unit: {choices: {tank: ":tank: Tanks", foot: Foot}, colours: {tank: red}}}
    outputs: {cost: 1..2}
    table: [unit | cost, ":tank: Tanks | 2", foot | 1]
"""


def test_a_label_is_plain_in_a_trace_and_as_typed_in_an_export(tmp_path):
    folder = write_game(tmp_path, LABELLED, FILES)
    (line,) = refgen.load(folder).evaluate("pay", {"unit": "Tanks"}).trace
    assert (type(line["text"]), line["text"]) == (str, "Pay: Tanks gives Cost 2.")
    run("export", "demo", "--content", folder.parent, "--out", tmp_path / "out")
    rule = json.loads(next(tmp_path.glob("out/**/rules.json")).read_text("utf-8"))["rules"]["pay"]
    assert (rule["title"], rule["inputs"]["unit"]["labels"]["tank"]) == ("*Pay*", ":tank: Tanks")
    assert rule["inputs"]["unit"]["colours"] == {"tank": "#ad2a22"}


@pytest.mark.parametrize(
    ("old", "new"), [("*Pay*", "Pay"), ('s", f', 's :coin:", f'), ("red", "blue")]
)
def test_an_icon_a_colour_or_emphasis_changes_the_fingerprint(tmp_path, old, new):
    edited = LABELLED.replace(":tank: Tanks |", "tank |")
    games = [game_model(tmp_path, text, FILES) for text in (edited, edited.replace(old, new))]
    assert len({Fingerprints(game).card(game.cards["pay"]) for game in games}) == 2
