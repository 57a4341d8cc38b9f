from refgen.engine import Engine
from refgen.present.cards import present_card
from refgen.present.printed import CellTable
from refgen.problems import Problems
from tests.present.reading import headers, printed
from tests.support import game_model


def test_equal_neighbours_merge_and_a_die_shows_its_chances(tmp_path):
    rules = """
    rules:
      wait:
        inputs: {roll: 2d6}
        outputs: {back_in: {type: 1..3, unit: turns}}
        table: |
          roll | back_in
          ≤3   | 1
          4-6  | 1
          7    | 2
          8+   | 3
    """
    # 15, 6 and 15 of the 36 throws.
    assert printed(tmp_path, rules) == [
        "Roll | Chance | Back in (turns)",
        "≤6 | 42% | 1",
        "7 | 17% | 2",
        "8+ | 42% | 3",
    ]


def test_a_repeated_first_input_spans_and_groups_head_their_outputs(tmp_path):
    rules = """
    rules:
      cost:
        inputs: {ground: [clear, deep_mud], wet: yes/no}
        outputs:
          foot: {type: number, group: Points}
          wheel: {type: number, group: Points}
          shift: {type: integer, signed: yes}
        table: |
          ground   | wet | foot | wheel | shift | ref
          clear    | no  | 1    | 1/2   | 1     | 3.1
          clear    | yes | 1    | 2     | -1    |
          deep_mud | no  | 2    | 3     | 0     |
          deep_mud | yes | 2    | 3     | 0     |
    """
    assert printed(tmp_path, rules) == [
        "Ground | Wet | Points | Shift | §",
        "Foot | Wheel",
        "Clear | No | 1 | ½ | +1 | 3.1",
        "Yes | 1 | 2 | −1 | –",
        "Deep mud | Any | 2 | 3 | 0 | –",
    ]


def test_first_match_has_no_chances_and_says_how_to_read_it(tmp_path):
    rules = """
    rules:
      hit:
        inputs: {roll: d6}
        outputs: {hits: 0..2}
        match: first
        table: [roll | hits, 6 | 2, 4+ | 1]
        otherwise: {hits: 0}
    """
    assert printed(tmp_path, rules) == [
        *("Roll | Hits", "6 | 2", "4+ | 1", "Otherwise | 0"),
        "Use the first row that fits.",
    ]


def test_otherwise_takes_the_chance_that_is_left(tmp_path):
    rules = """
    rules:
      hit:
        inputs: {roll: d10}
        outputs: {hits: 0..2}
        table: [roll | hits, 8-10 | 1]
        otherwise: {hits: 0}
    """
    assert printed(tmp_path, rules)[1:] == ["8–10 | 30% | 1", "Otherwise | 70% | 0"]


def test_a_grid_explains_only_the_codes_that_it_prints(tmp_path):
    rules = """
    types:
      result: {choices: {AE: Attacker lost, EX: Exchange, DE: Defender lost}, legend: yes}
    rules:
      combat:
        inputs: {roll: {type: d4, label: Die}, odds: {ratios: [1:1, 2:1]}}
        outputs: {result: result}
        grid: |
          roll | 1:1     | 2:1 ^cap
          1    | AE      | DE
          2    | AE      | DE
          3-4  | DE ^mud | DE
        notes: {cap: No better., mud: Not in mud.}
    """
    assert printed(tmp_path, rules) == [
        *("Die | Odds", "1:1 | 2:1^†", "1–2 | AE | DE", "3–4 | DE^‡ | DE"),
        *("AE Attacker lost", "DE Defender lost", "† No better.", "‡ Not in mud."),
    ]


def test_modifiers_print_signs_groups_added_tables_and_the_limit(tmp_path):
    rules = """
    rules:
      total:
        inputs_from: [heat]
        inputs: {prone: yes/no, woods: 0..3}
        outputs: {total: integer}
        modifiers:
          - {group: Target, add: -2, when: prone, text: Prone, ref: 7.1}
          - {group: Target, add: 1, per: woods, text: Woods between}
          - {group: Firer, add: heat, text: Overheating}
        limit: -3..3
      heat:
        inputs: {heat: 0..9}
        outputs: {penalty: {type: integer, signed: yes}}
        table: [heat | penalty, 0-4 | 0, 5-9 | 2]
    """
    assert printed(tmp_path, rules) == [
        *("Target | Modifier", "Prone §7.1 | −2", "Woods between | +1 each"),
        *("Firer: Overheating", "Heat | Penalty", "0–4 | 0", "5–9 | +2"),
        "The total is kept between −3 and +3.",
    ]


def test_a_first_match_grid_says_so_of_its_columns_too(tmp_path):
    rules = """
    rules:
      hit:
        inputs: {roll: 1..6, guns: 1..9}
        outputs: {hits: 0..2}
        match: first
        grid: [roll | 6+ | any, 1-3 | 1 | 0, 4-6 | 2 | 1]
    """
    assert printed(tmp_path, rules)[-1] == "Use the first row and the first column that fits."


def test_what_a_player_looks_a_row_or_column_up_by_is_a_header(tmp_path):
    rules = """
    rules:
      wait:
        inputs: {roll: d6}
        outputs: {turns: 1..2}
        table: [roll | turns, 1-4 | 1, 5-6 | 2]
      shift:
        inputs: {dug: yes/no}
        outputs: {total: integer}
        modifiers: [{add: -1, when: dug, text: Dug in}]
    """
    game = game_model(tmp_path, rules)

    def heads(card):
        shown = present_card(Engine(game), game.cards[card], Problems(), calculators=False)
        (table,) = (part for part in shown.sections[0].parts if isinstance(part, CellTable))
        assert shown.fingerprint.startswith("Test game")
        return headers((*table.head, *table.rows()))

    assert heads("wait") == ["Roll", "Chance", "Turns", "1–4", "5–6"]
    assert heads("shift")[:2] == ["Condition", "Modifier"]


def test_a_unit_that_heads_its_column_is_not_repeated_in_the_rows(tmp_path):
    rules = """
    rules:
      hit:
        inputs: {aim: {type: 0..1, unit: steps}}
        outputs: {needs: 4..5}
        table: [aim | needs, 0 | 5, 1 | 4]
    """
    assert printed(tmp_path, rules) == ["Aim (steps) | Needs", "0 | 5", "1 | 4"]
