"""The shapes that a block may give its table."""

import pytest

from refgen.engine import Engine
from refgen.present.cards import present_card
from refgen.present.printed import CellTable
from refgen.problems import ContentError, Problems
from tests.present.reading import headers, lines, printed
from tests.support import game_model
from tests.verify.shapes import FILES, RULES

TABLES = RULES.partition("cards:")[0]


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    return Engine(game_model(tmp_path_factory.mktemp("shapes"), RULES, FILES))


def parts_of(engine, id):
    card = present_card(engine, engine.game.cards[id], Problems(), calculators=False)
    return [part for section in card.sections for part in section.parts]


EXPECTED = {
    "sections": """
        Unit | Card
        A | B | C
        Turn: 1–3
        :tank: Tanks | X | OK^†
        Infantry | W
        Turn: 4+
        Nothing lands by night.
        Infantry | OK | –
        Guns | OK
        :tank: Tanks | – | X
        OK Lands
        X Sunk
        W Waits a turn
        † Not in deep water.""",
    "across": """
        Roll | Chance | Range
        Near | Far
        Hits | Flees | Hits | Flees
        1–3 | 50% | 0 | No | 0 | No
        4 | 17% | 2 | No | 0 | No
        5 | 17% | 2 | No | 1 | No
        6 | 17% | 3 | Yes | 1 | No""",
    "given": """
        Range: Near
        Roll | Chance | Hits
        1 | 17% | 0
        2–3 | 33% | 0
        4–5 | 33% | 2
        6 | 17% | 3""",
    "side": """
        Roll | 2–4 | 5–9 | 10–12
        Chance | 17% | 67% | 17%
        Sky | Rain | Sun
        Hexes | 1 | 3 | 5""",
    "ranges": """
        Roll
        Place | Region
        Coast | Hills | Peaks
        Nothing | 1–4 | 1–8
        Hut | 5–9 | 9–10
        Town | 10 | –""",
    "prose": """
        Die | Find | Worth in :coin:
        1 | A brass key | 2:coin:
        2 | Lose 1 / turn back | :coin::coin:
        3 | Choose: • a :tank: • 2 maps | 2*3 and 4*5
        4 | A Depot | 1*
        5 | Danger <b>ahead</b> | 2**
        6 | A map | –""",
    "lookup": """
        Hexes
        Load | Mud
        No | Yes
        Road: No
        1 | 5
        2 | 4 | 2
        3 | 3 | 1
        Road: Yes
        1 | 7
        2 | 6 | 4
        3 | 5 | 3""",
}


@pytest.mark.parametrize("id", EXPECTED)
def test_each_shape_as_a_player_reads_it(engine, id):
    found = [line for part in parts_of(engine, id) for line in lines(part)]
    assert found == [line.strip() for line in EXPECTED[id].strip().splitlines()]


def test_joined_cells_reach_over_their_neighbours(engine):
    table = parts_of(engine, "sections")[0]
    reaches = [[cell.across for cell in row] for row in table.body]
    assert reaches == [[4], [1, 1, 2], [1, 3], [4], [4], [1, 2, 1], [1, 3], [1, 2, 1]]


def test_a_chosen_colour_replaces_the_legends_own(engine):
    table, legend, _ = parts_of(engine, "sections")
    assert [item.style for item in legend.items] == ["", "tint hue-ad2a22", "tint2"]
    assert [cell.style for cell in table.body[1][1:]] == ["tint hue-ad2a22", ""]


@pytest.mark.parametrize(
    ("rows", "keys", "head"),
    [
        ("1-3 | a, 4-6 | b", "", "Roll | Find"),
        ("1-3 | a, 4-6 | b", ", chance: yes", "Roll | Chance | Find"),
        ("1-2 | a, 3-6 | b", "", "Roll | Chance | Find"),
        ("1-2 | a, 3-6 | b", ", chance: no", "Roll | Find"),
        ("1-2 | a, 3-4 | a, 5-6 | b", "", "Roll | Chance | Find"),
        ("1-2 | a, 3-4 | a, 5-6 | b", ", merge: no", "Roll | Find"),
    ],
)
def test_chances_are_printed_where_they_differ_or_are_asked_for(tmp_path, rows, keys, head):
    rule = f"{{inputs: {{roll: d6}}, outputs: {{find: text}}, table: [roll | find, {rows}]}}"
    game = f"rules: {{c: {rule}}}\ncards: {{c: {{body: [{{rule: c{keys}}}]}}}}"
    assert printed(tmp_path, game)[0] == head


def test_odds_take_the_switches_beside_their_own_chance(tmp_path):
    block = "{odds: {rule: fire, title: C, rows: [range], chance: hits > 0}, merge: no}"
    found = printed(tmp_path, f"{TABLES}cards: {{c: {{body: [{block}]}}}}")
    assert found[1:] == ["Range | Chance", "Near | 50%", "Far | 33%"]


@pytest.mark.parametrize(
    ("block", "message"),
    [
        ("{rule: march, span: yes}", "'span' shapes a table or grid, and 'march' is neither"),
        ("{rule: fire, sections: rnage}", "Did you mean 'range'?"),
        ("{rule: fire, sections: range, across: range}", "not among the inputs that are left"),
        ("{rule: fire, sections: range, across: roll}", "no input is left for the rows"),
        ("{rule: fire, given: {range: near, roll: 1}}", "Leave at least one input out"),
        ("{rule: landing, given: {turn: 1, unit: guns}}", "No row of 'landing' is for these"),
        ("{rule: landing, chance: yes}", "No die runs down this table"),
        ("{rule: fire, show: range}", "The rule has no output 'range'"),
        ("{heading: Fire, span: yes}", "'span' goes only with 'rule' or 'lookup' or 'odds'"),
        ("{lookup: {rule: march, rows: []}}", "A lookup needs an input for its rows"),
        ("{lookup: {rule: march, rows: [load, load]}}", "'load' is used twice"),
    ],
)
def test_a_shape_that_cannot_be_printed_is_refused(tmp_path, block, message):
    with pytest.raises(ContentError) as raised:
        game_model(tmp_path, f"{TABLES}cards: {{c: {{body: [{block}]}}}}", FILES)
    (problem,) = raised.value.problems
    assert message in problem.message


@pytest.mark.parametrize(
    ("id", "heads"),
    [
        ("ranges", ["Nothing", "Hut", "Town"]),
        ("lookup", ["Road: No", "1", "2", "3", "Road: Yes", "1", "2", "3"]),
    ],
)
def test_a_screen_reader_is_told_which_cells_head_a_row_or_a_section(engine, id, heads):
    table = next(part for part in parts_of(engine, id) if isinstance(part, CellTable))
    assert headers(table.body) == heads


def test_otherwise_heads_its_row_and_the_section_sign_its_column(tmp_path):
    rules = """
rules:
  c:
    inputs: {men: 1..9}
    outputs: {find: text}
    table: [men | find | ref, 1 | a | 2.1, 2 | b | 2.2]
    otherwise: {find: c}
cards: {c: {body: [{rule: c}]}}
"""
    table = parts_of(Engine(game_model(tmp_path, rules)), "c")[0]
    heads = [headers([row]) for row in (*table.head, *table.body)]
    assert heads == [["Men", "Find", "§"], ["1"], ["2"], ["Otherwise"]]
