"""What good files load as."""

import gc
from fractions import Fraction

import pytest

from refgen.model.cards import Calculator
from refgen.model.prose import Icon, Note, Section, Term
from refgen.plan.steps import printed_steps
from refgen.values.ranges import Span
from tests.support import game_model

HALF = Fraction(1, 2)


@pytest.mark.parametrize(
    ("written", "parts"),
    [
        ("yes/no", {"domain": (False, True)}),
        ("-1..1", {"domain": (-1, 0, 1)}),
        ("0..", {"low": 0, "high": None, "offered": None}),
        ("..5", {"low": None, "high": 5}),
        ("1..5000", {"domain": None, "offered": tuple(range(1, 5001))}),
        ("'-{{ cap }}..{{ cap * 2 }}'", {"low": -3, "high": 6}),
        ("[NO, 08, 3:1]", {"choices": ("NO", "08", "3:1"), "numbers": ()}),
        ("{choices: {AE: Lost}, legend: yes}", {"legend_entries": {"AE": "Lost"}}),
        (
            "{ratios: [<1:2, 1:2, 3-2, 2.5:1, 3:1+]}",
            {"numbers": (HALF, HALF, 3 * HALF, 5 * HALF, 3)},
        ),
        ("{bands: [≤-2, -1-0, ½, 6-8, 9 or more]}", {"numbers": (-2, -1, HALF, 6, 9)}),
        ("d4+1", {"domain": (2, 3, 4, 5)}),
        ("{faces: 0..3}", {"domain": (0, 1, 2, 3)}),
        ("{faces: [-1, 0, 0, +1]}", {"kind": "integer", "domain": (-1, 0, 1)}),
        ("{faces: [hit, 1, hit]}", {"kind": "choice", "choices": ("hit", "1")}),
        (
            "{type: 1..2, also: {lost: Gone}, default: lost}",
            {"domain": (1, 2, "lost"), "default": "lost"},
        ),
        ("{type: d66, common: [11, 15..22]}", {"offered": (11, 15, 16, 21, 22)}),
        ("{type: size, label: Men}", {"label": "Men", "unit": ("man", "men"), "high": 9}),
        ("{type: size, labels: {'{{ cap }}': 'Up to {{ cap }}'}}", {"labels": {3: "Up to 3"}}),
        ("{type: size, label: '{{ 7 * 7 }}'}", {"label": "{{ 7 * 7 }}"}),
    ],
)
def test_type(tmp_path, written, parts):
    rules = f"types:\n  it: {written}\n  size: {{type: 1..9, unit: men}}\nvalues: {{cap: 3}}"
    type = game_model(tmp_path, rules).types["it"]
    assert {name: getattr(type, name) for name in parts} == parts


def test_a_die_of_symbols_counts_its_faces_and_has_the_first_highest(tmp_path):
    type = game_model(tmp_path, "types: {red: {faces: [hit, hit, blank]}}").types["red"]
    assert type.die.ways == {"hit": 2, "blank": 1}
    assert type.words["hit"] > type.words["blank"]


def test_values(tmp_path):
    rules = """
        values:
          half: '{{ cap / 6 }}'
          cap: 3
          steps: [1, ½]
          sides:
            type: list of [red, blue]
            value: [blue]
          company:
            type: list of unit
            value: [{kind: hq, men: '{{ cap }}'}, {kind: squad}]
        types:
          unit: {fields: {kind: [hq, squad], men: {type: 1..12, default: 12}}}
    """
    game = game_model(tmp_path, rules)
    assert game.constants == {
        "half": HALF,
        "cap": 3,
        "steps": (1, HALF),
        "sides": ("blue",),
        "company": ({"kind": "hq", "men": 3}, {"kind": "squad", "men": 12}),
    }


def test_a_table_with_values_notes_refs_and_blanks(tmp_path):
    rules = r"""
        values: {cap: 3}
        rulings: {ties: Ties go to the defender.}
        rules:
          loss:
            inputs: {men: 0..9}
            outputs: {men: 0..9, event: text}
            table: |
              Ref       | Event ^ties          | Men         | Men
              §4.10     | a \| b ^late ^ties   | ≤{{ cap }}  | {{ cap - 1 }}
              4.2 ^late | -                    | >{{ cap }}  |
            blank: 0
            notes: {late: Only after turn 3.}
    """
    game = game_model(tmp_path, rules)
    table = game.rules["loss"].body
    assert [(row.matches[0].spans, row.outputs, row.ref) for row in table.rows] == [
        ((Span(None, 3),), (2, "a | b"), "4.10"),
        ((Span(4, None),), (0, "0"), "4.2"),
    ]
    cited = [[[note.name for note in cell] for cell in row.notes] for row in table.rows]
    assert cited == [[[], [], ["late", "ties"]], [["late"], [], []]]
    assert table.header_notes == {"event": (game.rulings["ties"],)}
    assert game.filled["loss"] == {"cap"}


def test_inputs_are_adopted_through_other_rules_once_and_without_dice(tmp_path):
    rules = """
        rules:
          top:
            inputs_from: [left, right]
            outputs: {x: integer}
            formula: x = base(die=1) + left(a=2)
          left: {inputs_from: [base], inputs: {b: 0..3}, outputs: {x: integer}, formula: x = b}
          right: {inputs_from: base, inputs: {c: 0..3}, outputs: {x: integer}, formula: x = c}
          base: {inputs: {a: 0..3, die: d6}, outputs: {x: integer}, formula: x = a + die}
    """
    top = game_model(tmp_path, rules).rules["top"]
    assert list(top.inputs) == ["a", "b", "c"]
    assert top.expressions[0].reads == {"a", "b"}


def test_a_variable_may_share_its_name_with_a_rule_function_die_or_type(tmp_path):
    rules = """
        types: {odds: {ratios: [1:1, 2:1]}, red: d8}
        rules:
          bonus: {outputs: {x: integer}, formula: x = 1}
          fight:
            inputs: {bonus: 0..3, max: 1..3, d6: 1..3, red: 1..3, die: 1..3}
            outputs: {odds: odds}
            steps:
              - roll: |
                  a = pool(d6, d6)
                  b = pool(red, red)
                  c = explode(die(die), depth=1)
                  e = successes(2, 2d%, 5)
              - set: odds = column(odds, max(max, bonus + bonus()))
    """
    throws = [line.value for line in game_model(tmp_path, rules).rules["fight"].body.steps[0].lines]
    assert [throw.die.high for throw in throws if throw.kind != "explode"] == [6, 8, 200]
    assert throws[2].die.reads == {"die"}


def test_a_modifier_with_no_text_prints_its_terms(tmp_path):
    rules = """
        rules:
          bonus:
            inputs: {hull_down: yes/no, woods: 0..4, cover: [soft, hard]}
            outputs: {total: integer}
            modifiers:
              - {add: +1, when: hull_down}
              - {add: +1, per: 2*woods*1}
              - {add: +2, when: cover == 'hard'}
              - {add: −1}
    """
    lines = game_model(tmp_path, rules).rules["bonus"].body.lines
    assert [(line.amount, *line.text.lines(str)) for line in lines] == [
        (1, "Hull down"),
        (1, "Per 2*woods*1"),
        (2, "Cover is hard"),
        (-1, "Always"),
    ]


def test_only_steps_with_text_are_numbered(tmp_path):
    rules = """
        rules:
          turn:
            outputs: {x: integer}
            steps:
              - set: x = 0
              - text: Fire
                repeat: 2
                do: [{text: Aim}, {if: x, then: [{text: Roll, if: x, then: [{text: Jam}]}]}]
              - text: Move
    """
    game = game_model(tmp_path, rules)
    steps = printed_steps(game.rules["turn"].body.steps, game.language)
    assert [f"{step.number} {step.text.markdown}" for step in steps] == [
        "1 Fire", "1a Aim", "1b Roll", "1b.1 Jam", "2 Move"
    ]  # fmt: skip


def test_one_table_is_a_whole_game(tmp_path):
    rules = "rules: {gun_jam: {inputs: {roll: d2}, outputs: {x: 0..1}, table: [roll|x, any|0]}}"
    game = game_model(tmp_path, rules)
    card = game.cards["gun_jam"]
    assert card.title == "Gun jam"
    assert isinstance(card.body[1], Calculator)
    assert game.sheets["quick-reference"].entries == ("gun_jam",)


def test_a_block_does_not_repeat_the_title_that_it_stands_under(tmp_path):
    rules = """
        rules:
          jam: {inputs: {roll: d2}, outputs: {x: 0..1}, table: [roll|x, any|0]}
        cards:
          jam:
            body:
              - rule: jam
              - odds: {rule: jam}
              - lookup: {rule: jam, rows: roll, title: By roll}
              - odds: {rule: jam}
    """
    body = game_model(tmp_path, rules).cards["jam"].body
    assert [block.title for block in body] == ["", "", "By roll", "Jam"]


def test_the_marks_in_prose_and_the_places_where_they_are_plain_text(tmp_path):
    page = r"""
        # Moving
        [[cover|In cover]] at 12:30:45 see §7.2a. ^ties :star:
        `{{ a }} ^b` \^c 2^3 [here](a.html#:d:) <https://example.org/^e>
    """
    rules = "terms: {Cover: Woods.}\nrulings: {ties: Roll again.}"
    game = game_model(tmp_path, rules, {"How to move.md": page, "icons/star.svg": "<svg/>"})
    page = game.pages["How-to-move"]
    term, section, note, icon = page.prose.marks
    assert (page.title, term, icon) == (
        "Moving",
        Term("Cover", "In cover"),
        Icon("icons/star.svg", "star"),
    )
    assert (type(section), section.ref, type(note), note.ruling) == (Section, "7.2a", Note, 1)


def test_html_and_addresses_that_could_run_or_read_stay_text(tmp_path):
    page = "<b>a</b> [b](javascript:c) [d](file:///e) [f](https://example.org/)"
    tree = game_model(tmp_path, "", {"notes.md": page}).pages["notes"].prose.tree
    marked = [node for node in tree.walk() if node.type in ("link", "html_inline", "html_block")]
    assert [node.attrs for node in marked] == [{"href": "https://example.org/"}]


def test_loading_leaves_the_garbage_collector_as_it_was(tmp_path):
    game_model(tmp_path, "")
    assert gc.isenabled()


@pytest.mark.parametrize(
    ("words", "openers", "marked"),
    [
        ("Nichts", None, True),
        ("Sonst nichts", None, False),
        ("Sonst nichts", "andernfalls", True),
        ("Sonst nichts", "andernfalls, sonst", False),
        ("Sonstiges", "andernfalls, sonst", True),
        ("Otherwise nothing", None, True),
    ],
)
def test_an_else_is_marked_unless_it_is_known_to_say_so(tmp_path, words, openers, marked):
    step = "{text: Eins, if: x, then: [{set: x = 2}], else: [{text: " + words + "}]}"
    entry = f'msgid "otherwise, else, or else, if not, failing that"\nmsgstr "{openers or ""}"\n'
    game = game_model(
        tmp_path,
        f"rules: {{a: {{outputs: {{x: 0..}}, steps: [set: x = 0, {step}]}}}}",
        {"game.yaml": "format: 1\ntitle: T\nlanguage: de\n", "translations/de.po": entry},
    )
    steps = printed_steps(game.rules["a"].body.steps, game.language)
    assert [each.opens_else for each in steps] == [False, marked]
