import pytest

from refgen.engine import Engine
from refgen.present.cards import present_card
from refgen.problems import Problems
from tests.present.reading import printed
from tests.support import game_model

RULES = """
values: {needed: 5}
rules:
  shot:
    inputs: {guns: 1..3, cover: {type: yes/no, default: no}}
    outputs: {hits: 0..3}
    steps:
      - text: Roll a die for each gun.
        roll: hits = successes(guns, d6, 6 if cover else needed)
        say: "{{ hits }} of {{ guns }} hit."
    examples:
      - {title: Two guns, given: {guns: 2}, rolls: [[6, 1]], expect: {hits: 1}}
  teams:
    inputs: {men: 0..7, elite: {type: yes/no, default: no}}
    outputs: {teams: 0..}
    formula: teams = men // (2 if elite else 3)
cards:
  only:
    body:
      - """


def block(tmp_path, text):
    return printed(tmp_path, RULES + text)


def test_a_lookup_merges_runs_and_states_what_it_holds_fixed(tmp_path):
    assert block(tmp_path, "lookup: {rule: teams, rows: men}") == [
        *("# Teams", "Elite: No"),
        *("Men | Teams", "0–2 | 0", "3–5 | 1", "6–7 | 2"),
    ]


def test_a_lookup_never_claims_values_that_it_was_not_offered(tmp_path):
    text = "lookup: {rule: teams, rows: men, columns: elite, offer: {men: [0, 1, 3, 6]}}"
    assert block(tmp_path, text)[1:] == [
        *("Teams", "Men | Elite", "No | Yes"),
        *("0–1 | 0 | 0", "3 | 1 | 1", "6 | 2 | 3"),
    ]


def test_odds_give_each_value_a_column(tmp_path):
    # Binomial, with a third for each gun: 2/3 1/3; 4/9 4/9 1/9; 8/27 12/27 6/27 1/27.
    assert block(tmp_path, "odds: {rule: shot, rows: guns, show: hits}")[2:] == [
        *("Guns | Hits", "0 | 1 | 2 | 3"),
        *("1 | 67% | 33% | – | –", "2 | 44% | 44% | 11% | –", "3 | 30% | 44% | 22% | 4%"),
    ]


def test_a_tiny_chance_is_not_printed_as_none(tmp_path):
    text = "odds: {rule: shot, rows: cover, given: {guns: 3}, chance: hits == 3}"
    assert block(tmp_path, text)[-2:] == ["No | 4%", "Yes | <1%"]


@pytest.mark.parametrize(
    ("asked", "line"),
    [
        ("chance: hits >= 1", "Chance that Hits is at least 1"),
        ("chance: 'hits in [1, 2]'", "Chance that Hits is 1 or 2"),
        (
            "chance: hits == guns and not cover",
            "Chance that Hits is Guns and Cover is No",
        ),
        ("chance: cover", "Chance of “Cover”"),
        ("chance: hits % 2 == 0", "Chance"),
        ("mean: hits", "Hits, on average"),
    ],
)
def test_an_odds_table_says_in_words_what_it_shows(tmp_path, asked, line):
    assert block(tmp_path, f"odds: {{rule: shot, rows: guns, {asked}}}")[2] == line


def test_means_have_two_decimals(tmp_path):
    found = block(tmp_path, "odds: {rule: shot, rows: guns, mean: hits}")
    assert found[-3:] == ["1 | 0.33", "2 | 0.67", "3 | 1.00"]


def test_an_example_is_the_engines_own_walk(tmp_path):
    assert block(tmp_path, "example: {rule: shot, title: Two guns}") == [
        *("# Example: Two guns", "Guns 2", "- 1 of 2 hit.", "Outcome: Hits 1")
    ]


def test_a_formula_with_no_text_says_what_it_gives(tmp_path):
    assert block(tmp_path, "rule: teams") == ["# Teams", "Gives Teams from Men and Elite."]


def test_a_block_that_the_engine_refuses_is_a_problem(tmp_path):
    assert block(tmp_path, "'{{ teams(men=9) }} teams'")[0].startswith(
        "! The card 'only' cannot be printed."
    )


NOTED = """
rulings: {ties: Ties go to the defender., spare: Never cited here.}
cards:
  fight:
    notes: {near: Within one hex.^ties}
    body: [Stay near.^near, Strike when near.^near, Then rest.]
  readings: {body: [{rulings: all}]}
sheets:
  alone: {cards: [fight]}
  together: {cards: [fight, readings]}
"""


@pytest.mark.parametrize(
    ("sheet", "foot"),
    [(None, True), ("alone", True), ("together", False)],
)
def test_a_note_follows_its_last_mark_and_a_ruling_is_never_out_of_reach(tmp_path, sheet, foot):
    assert printed(tmp_path, NOTED, "fight", sheet) == [
        *("Stay near.^†", "Strike when near.^†", "† Within one hex.^R1", "Then rest."),
        *["R1 Ties go to the defender."] * foot,
    ]


@pytest.mark.parametrize(
    ("condition", "then", "otherwise", "lines"),
    [
        ("If over:", "Rout.", "Hold.", ["1 If over:", "1a Rout.", "1b Otherwise: Hold.", "1c Go."]),
        ("If over:", "Rout.", "If not, hold.", ["1 If over:", "1a Rout.", "1b If not, hold."]),
        ("", "On a 6, rout.", "Hold.", ["1 On a 6, rout.", "2 Otherwise: Hold.", "3 Go."]),
        ("Over 5, rout; otherwise:", "", "Hold.", ["1 Over 5, rout; otherwise:", "1a Hold."]),
        ("", "", "Under 6, hold.", ["1 Under 6, hold.", "2 Go."]),
    ],
)
def test_an_else_is_told_apart_from_its_then(tmp_path, condition, then, otherwise, lines):
    rules = f"""
    rules:
      morale:
        inputs: {{roll: d6}}
        outputs: {{routs: yes/no}}
        steps:
          - text: "{condition}"
            if: roll > 5
            then: [{{text: "{then}", set: routs = yes}}]
            else: [{{text: "{otherwise}", set: routs = no}}, {{text: Go.}}]
    """
    assert [line.strip() for line in printed(tmp_path, rules)][: len(lines)] == lines


def test_every_cell_in_the_head_of_a_table_is_a_header(tmp_path):
    game = game_model(tmp_path, RULES + "odds: {rule: shot, rows: guns, show: hits}")
    (section,) = present_card(Engine(game), game.cards["only"], Problems()).sections
    assert {cell.header for row in section.parts[-1].head for cell in row} == {True}


def test_a_paragraph_typed_over_two_lines_runs_on(tmp_path):
    assert block(tmp_path, r'"Move,\nthen fire."') == ["Move, then fire."]


def test_only_a_picture_names_its_game_beside_the_fingerprint(tmp_path):
    game = game_model(tmp_path, RULES + "Move.")
    page, picture = (
        present_card(Engine(game), game.cards["only"], Problems(), calculators=each).fingerprint
        for each in (True, False)
    )
    assert page.startswith("Data ")
    assert picture == f"{game.about.title} · {page}"


def test_a_numbered_list_says_where_it_starts_only_if_that_is_not_1(tmp_path):
    game = game_model(tmp_path, 'cards: {only: {body: ["1. Move.", "3. Fire."]}}')
    card = present_card(Engine(game), game.cards["only"], Problems())
    lists = [part.element for section in card.sections for part in section.parts]
    assert [(each.tag, each.target) for each in lists] == [("ol", ""), ("ol", "3")]
