import pytest

from refgen.checks.blocks import check_blocks
from refgen.engine import Engine
from refgen.problems import Problems
from tests.support import game_model

HIT = """
rules:
  hit:
    ref: 7.2, 7.4
    inputs: {range: 0..2}
    outputs: {needs: number}
    formula: needs = 6 / range
    examples: [{given: {range: 0}, fails: yes}]
cards:
  fire:
    body:
      - BLOCK
"""


def card(block):
    return HIT.replace("BLOCK", block)


def test_a_section_must_be_a_ref_or_be_listed(check):
    assert check(card("See §7.4 and §7.3.")) == [
        "11 warning unknown-section: §7.3 is not the ref of anything, nor listed under "
        "'sections'. Did you mean '7.4'?"
    ]
    assert check(card("See §7.3.") + "sections: {7.3: Cover}") == []
    assert check(card("See §9.\n      - {heading: Rally, ref: 9}")) == []


def test_notes_and_rulings_that_nothing_cites(check):
    assert check("""
        rulings:
          cited: Read it so.
          listed: Printed in a block.
          idle: Nobody asks.
        rules:
          hit:
            inputs: {roll: d6}
            outputs: {hit: yes/no}
            table: |
              roll | hit
              any  | yes ^always
            notes:
              always: Always. ^cited
              lonely: Only its friend cites it. ^friend
              friend: And it its friend. ^lonely
        cards:
          fire:
            notes: {spare: Never cited.}
            body: [{rule: hit}, {rulings: [listed]}]
    """) == [
        "4 warning unused-ruling: The ruling 'idle' is never used. Cite it as ^idle.",
        "14 warning unused-note: The note 'lonely' is never used. Cite it as ^lonely.",
        "15 warning unused-note: The note 'friend' is never used. Cite it as ^friend.",
        "18 warning unused-note: The note 'spare' is never used. Cite it as ^spare.",
    ]


LEGEND = """
types:
  result: {legend: yes, choices: {AE: Attacker lost, EX: Exchange, DE: Defender lost}}
rules:
  combat:
    inputs: {roll: d6}
    outputs: {result: result}
    table: [[roll, result], [1-3, AE], [4-6, DE]]
"""


def test_a_legend_code_that_no_rule_uses(check):
    assert check(LEGEND) == [
        "4 warning unused-code: The legend of 'combat' explains 'EX', which no rule uses."
    ]


@pytest.mark.parametrize("use", ["'EX'", "shift(result, 'AE', 1)"])
def test_a_formula_can_use_a_legend_code(check, use):
    rule = f"  tie:\n    outputs: {{result: result}}\n    formula: result = {use}"
    assert check(LEGEND + rule) == []


def test_a_value_in_prose_is_worked_out(check):
    assert check(card("It needs {{ hit(range=2) }}.")) == []
    assert check(card("It needs {{ hit(range=0) }}.")) == [
        "11 error prose-value: {{ hit(range=0) }} has no value: This divides by zero."
    ]


@pytest.mark.parametrize(
    "block",
    [
        "lookup: {rule: hit, rows: range}",
        "odds: {rule: hit, rows: range, mean: needs}",
        "odds: {rule: hit, rows: range, chance: needs > 1}",
    ],
)
def test_a_block_must_have_all_its_answers(check, block):
    assert check(card(block)) == [
        "11 error block: The card 'fire' gets no answer from 'hit' for range=0: "
        "This divides by zero."
    ]
    assert check(card(block.replace("hit", "hit, offer: {range: [1, 2]}"))) == []


def test_a_calculator_may_refuse_some_cases_but_not_all(check):
    assert check(card("calculator: {rule: hit}")) == []
    assert check(card("calculator: {rule: hit, offer: {range: [0]}}")) == [
        "11 error block: The card 'fire' gets no answer from 'hit' for range=0: "
        "This divides by zero."
    ]


def test_the_condition_of_an_odds_block_is_worked_out(check):
    block = "odds: {rule: hit, rows: range, offer: {range: [1, 2]}, chance: 1 / (needs - 3) > 0}"
    assert check(card(block.replace("rows:", "title: Odd, rows:"))) == [
        "11 error block: The card 'fire' gets no answer from 'hit' for range=2: "
        "This divides by zero."
    ]


def test_a_chance_that_cannot_be_put_into_words_needs_a_title(check):
    block = "odds: {rule: hit, rows: range, offer: {range: [1, 2]}, chance: %s}"
    assert check(card(block % "needs > -3")) == []
    assert check(card(block % "2 * needs > 3, title: Hit")) == []
    assert check(card(block % "2 * needs > 3")) == [
        "11 warning untitled: This condition cannot be put into words. "
        "Say it in the table's 'title'."
    ]


@pytest.mark.parametrize(
    "address",
    [
        *("fire.html", "./fire.html#top", "notes.md", "notes.html", "index.html", "#top", "../"),
        *("print/quick-reference-a4.pdf", "images/fire.png", "../demo/", "https://example.org/x"),
    ],
)
def test_links_that_lead_somewhere(check, address):
    assert check(card(f"See [this]({address})."), {"notes.md": "Words."}) == []


@pytest.mark.parametrize(
    ("address", "advice"),
    [
        ("fyre.html", " Did you mean 'fire.html'?"),
        ("note.md", " Did you mean 'notes.md'?"),
        ("../lost-game/", ""),
    ],
)
def test_links_that_lead_nowhere(check, address, advice):
    assert check(card("Words."), {"notes.md": f"Words.\n\nSee [this]({address})."}) == [
        f"3 warning link: The link to '{address}' leads nowhere.{advice}"
    ]


def test_a_table_that_would_take_minutes_is_refused_from_a_sample(tmp_path):
    rules = """
    rules:
      hits:
        inputs: {dice: 1..100, needs: 1..100}
        outputs: {hits: integer}
        steps: [{roll: "hits = successes(10 * dice, d100, needs)"}]
    cards: {all: {body: [{odds: {rule: hits, rows: dice, columns: needs, mean: hits}}]}}
    """
    engine, problems = Engine(game_model(tmp_path, rules)), Problems()
    check_blocks(engine, problems)
    assert [problem.message for problem in problems] == [
        "This table takes over 20,000,000 steps to work out, the limit. "
        "Narrow dice or needs with 'common' or 'offer'."
    ]
    assert engine.spent < 200_000
