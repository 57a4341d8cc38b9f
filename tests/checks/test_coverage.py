import pytest


def test_rows_and_cells_that_no_example_reads(cover):
    assert cover("""
        rules:
          fire:
            inputs: {roll: integer, guns: 1..3}
            outputs: {hits: 0..3}
            grid: |
              roll | 1 | 2 | 3
              1-3  | 0 | 0 | 1
              4-6  | 1 | 2 | 3
            otherwise: {hits: 0}
            examples: [{given: {roll: 2, guns: 1}, expect: {hits: 0}}]
    """) == [
        "2 warning uncovered-row: No example of 'fire' reads 'otherwise'.",
        "7 warning uncovered-row: No example of 'fire' reads roll 1–3 and guns 2–3.",
        "8 warning uncovered-row: No example of 'fire' reads roll 4–6.",
    ]


def test_an_example_of_odds_or_of_a_caller_counts(cover):
    assert not cover("""
        rules:
          shot:
            inputs: {roll: d6}
            outputs: {hit: yes/no}
            table: [[roll, hit], [1-4, no], [5-6, yes]]
          volley:
            outputs: {hit: yes/no}
            steps: [{roll: hit = shot()}]
            examples: [{odds: {hit: {yes: 1/3}}}]
    """)


def test_modifier_lines(cover):
    assert cover("""
        rules:
          total:
            inputs: {moved: yes/no, woods: 0..2, smoke: yes/no}
            outputs: {total: integer}
            modifiers:
              - {add: +1, when: moved, text: Moved}
              - {add: +1, per: woods, text: Each woods hex}
              - {add: +2, when: smoke, text: Smoke}
            examples: [{given: {moved: yes, woods: 0, smoke: no}, expect: {total: 1}}]
    """) == [
        "7 warning uncovered-modifier: No example of 'total' counts 'Each woods hex'.",
        "8 warning uncovered-modifier: No example of 'total' counts 'Smoke'.",
    ]


def test_branches(cover):
    start = "warning uncovered-branch: No example of"
    assert cover("""
        rules:
          rally:
            inputs: {men: 0..9}
            outputs: {left: 0..9}
            steps:
              - set: left = men if men > 1 else 0
              - if: men > 8
                then:
                  - set: left = 8 if men else 7
              - repeat: men // 6
                do:
                  - set: left = left - 1
              - if: men > 2
                then:
                  - stop_if: yes
            examples: [{given: {men: 5}, expect: {left: 5}}]
          untested:
            outputs: {men: 0..9}
            formula: men = 3
    """) == [
        f"6 {start} 'rally' has a case where 'men > 1' does not hold.",
        f"7 {start} 'rally' has a case where 'men > 8' holds.",
        f"12 {start} 'rally' runs this step.",
        f"13 {start} 'rally' has a case where 'men > 2' does not hold.",
        f"19 {start} 'untested' runs this step.",
    ]


def test_clauses(cover):
    assert cover("""
        types:
          map: {hex_tags: [enemy]}
          option: {fields: {path: list of hex}}
        rules:
          flee:
            inputs: {board: map, start: hex}
            outputs: {options: list of option}
            move:
              from: start
              clauses:
                - {text: Flee.}
                - {text: Go one hex., longest: 1}
                - {text: Never enter the enemy., never: "has(board, to, 'enemy')"}
            examples:
              - {given: {board: {size: [1, 2]}, start: A1}, expect: {options: [{path: [A2]}]}}
    """) == [
        "13 warning uncovered-clause: No example of 'flee' turns on the clause "
        "'Never enter the enemy'."
    ]


def typed(line, number):
    return (
        f"{line} warning typed-number: The number {number} is typed into prose, tied to no rule "
        "data. Write {{ }} with a value or a rule call."
    )


SECTIONS = """
sections: {7.2: Fire}
values: {most: {value: 16, prose_only: yes}}
types: {effect: [K/2, 1KIA]}
"""


@pytest.mark.parametrize(
    ("words", "number"),
    [
        ("Carry 16 ammo.", "16"),
        ("Carry **16**.", "16"),
        ("Add +1.", "1"),
        ("Roll 2d6+3.", "3"),
        ("Hits on 4+", "4"),
        ("A 75% chance.", "75"),
        ("Costs ½ a point.", "½"),
        ("Costs 1.5 points.", "1.5"),
        ("At 3:1 or better.", "3:1"),
        ("Pay x2.", "2"),
        ("Pay 2x the cost.", "2"),
        ("- Up to 3 hexes.", "3"),
    ],
)
def test_a_typed_number_is_found_on_its_line(cover, words, number):
    assert cover(SECTIONS, {"page.md": f"Some words.\n\n{words}"}) == [typed(3, number)]


@pytest.mark.parametrize(
    "words",
    [
        "Carry {{ most }} ammo, or {{ most - 1 }}.",
        "See §7.2, 7.2, rule 9.1, steps 2 and 3, and page 12.",
        "Roll a d6, 2d6, d100 or d%.",
        "1. First\n2. Second",
        "Either (1) stay or (2) go.",
        "From E5 the 2nd company gives K/2 or 1KIA.",
        "Type `roll=40`, or see [the site](https://example.org/4).",
        "Played on 16 December 1944.",
    ],
)
def test_what_only_looks_like_a_number(cover, words):
    assert cover(SECTIONS, {"page.md": words}) == []


def test_a_ruling_may_quote_the_rulebook(cover):
    assert cover('rulings:\n  odds: It says "75%" but we use 80.') == [typed(2, "80")]


def test_values_that_no_rule_uses(cover):
    assert cover("""
        values:
          in_a_type: 6
          in_a_formula: 2
          printed: 3
          story: {value: 1944, prose_only: yes}
          idle: 5
          doubled: '{{ 2 * in_a_formula }}'
        rules:
          fire:
            text: '{{ in_a_type }} {{ in_a_formula }} {{ printed }} {{ story }} {{ doubled }}'
            inputs: {guns: '1..{{ in_a_type }}'}
            outputs: {shots: integer}
            formula: shots = guns * in_a_formula
            examples: [{given: {guns: 2}, expect: {shots: 4}}]
    """) == [
        "4 warning unused-value: Prose prints the value 'printed', but no rule uses it. "
        "Use it in a rule, or mark it 'prose_only: yes'.",
        "6 warning unused-value: Nothing uses the value 'idle'.",
    ]


@pytest.mark.parametrize(("text", "count"), [("", 1), ("On a 1:", 0)])
def test_a_printed_step_under_an_unprinted_condition(cover, text, count):
    found = cover(f"""
        rules:
          risk:
            inputs: {{roll: d6}}
            outputs: {{lost: yes/no}}
            steps:
              - set: lost = no
              - {{text: "{text}", if: roll == 1, then: [{{text: It is lost., set: lost = yes}}]}}
    """)
    assert sum(each.startswith("7 warning unprinted-condition") for each in found) == count
