"""What `diff` says of values and prose, and the order in which it tells the changes."""

import json

import pytest

from tests.support import run, write_game

RULES = """
values:
  toll: {value: 2, prose_only: yes}
  squad: 12
  platoon: '{{ 3 * squad }}'
  pay: {type: {fields: {foot: 0..9, horse: 0..9}}, value: {foot: 1, horse: 3}}
rules:
  wages:
    ref: 5.10
    inputs: {squads: 1..2}
    outputs: {coins: integer}
    formula: coins = squads * squad * rate(turn=1)
  rate:
    ref: 5.2
    inputs: {turn: {type: 1..2, label: Allied turn}}
    outputs: {coins: integer}
    table: [[turn, coins], [1, 1], [2, 5]]
  march:
    inputs: {days: 1..20}
    outputs: {bread: integer}
    formula: bread = days * days * rate(turn=2)
  attack:
    inputs: {flank: yes/no, night: yes/no, guns: 0..2}
    outputs: {total: integer}
    modifiers:
      - {add: +2, when: flank, text: From the flank}
      - {add: -1, when: night, text: At night}
    limit: ..3
cards:
  bridge:
    ref: 7
    body: ["Halt here. Pay **{{ toll }}** to cross. Then go on.", "It bears {{ platoon }} men."]
"""


@pytest.fixture
def lines(diff):
    return lambda *edit: [line[2:] for line in diff(RULES, *edit).stdout.splitlines()[1:]]


def test_a_value_that_only_prose_prints(diff, lines):
    assert lines({"value: 2": "value: 3"}) == [
        "Toll: was 2, now 3",
        "  §7 Bridge: now reads “Pay 3 to cross.” (was 2, now 3)",
    ]
    result = diff(RULES, {"value: 2": "value: 3"}, "--json", "--exit-code")
    (game,) = json.loads(result.stdout)["games"]
    assert (result.exit_code, game["status"], game["rules"]) == (1, "changed", [])
    assert game["values"] == [
        {"value": "toll", "title": "Toll", "how": "was 2, now 3", "causes": []}
    ]
    assert [(text["ref"], text["causes"]) for text in game["texts"]] == [("7", ["toll"])]


def test_other_words_around_the_same_figure_are_no_change(lines):
    assert lines({"to cross": "at the gate"}) == []


def test_another_sum_in_the_same_words_is_a_change(lines):
    assert lines({"{{ toll }}": "{{ toll + 1 }}"}) == [
        "§7 Bridge: now reads “Pay 3 to cross.” (was 2, now 3)"
    ]


def test_only_the_changed_fields_of_a_record_are_told(lines):
    assert lines({"horse: 3": "horse: 4"}) == ["Pay: horse was 3, now 4"]


def test_all_that_follows_from_a_value_is_under_it(lines):
    assert lines({"squad: 12": "squad: 10"}) == [
        "Squad: was 12, now 10",
        "  Platoon: was 36, now 30",
        "  §7 Bridge: now reads “It bears 30 men.” (was 36, now 30)",
        "  §5.10 Wages, squads 1: was 12, now 10",
        "  §5.10 Wages, squads 2: was 24, now 20",
    ]


def test_a_rule_that_only_follows_is_told_briefly_and_a_label_keeps_its_capital(lines):
    assert lines({"[2, 5]": "[2, 6]"}) == [
        "§5.2 Rate, Allied turn 2: was 5, now 6",
        "  March changes too. For example, days 1: was 5, now 6",
    ]
    assert lines({"[2, 5]": "[2, 6]"}, "--all")[20:] == ["  March, days 20: was 2000, now 2400"]


def test_what_follows_from_two_edits_comes_last(lines):
    assert lines({"squad: 12": "squad: 10", "[1, 1]": "[1, 2]"})[3:] == [
        "§5.2 Rate, Allied turn 1: was 1, now 2",
        "The changes to Squad and Rate together affect:",
        "  §5.10 Wages, squads 1: was 12, now 20",
        "  §5.10 Wages, squads 2: was 24, now 40",
    ]


def test_a_rule_that_was_edited_as_well_is_not_put_down_to_the_value(lines):
    assert lines({"squad: 12": "squad: 10", "= squads *": "= 3 *"})[3:] == [
        "§5.10 Wages, squads 1: was 12, now 30",
        "§5.10 Wages, squads 2: was 24, now 30",
        "§5.10 Wages: also changes through Squad",
    ]


def test_modifiers_are_told_by_their_printed_lines(lines):
    edits = {"+2": "+1", "-1, when: night, text: At night": "+1, per: guns, text: Guns"}
    assert lines(edits | {"..3": "..2"}) == [
        "Attack, “From the flank”: was +2, now +1",
        "Attack, “Guns”: is new, and adds +1 each",
        "Attack, “At night”: was removed (−1)",
        "Attack: the limit was ≤+3, now ≤+2",
    ]


def test_another_condition_under_the_same_words_is_told_by_its_cases(lines):
    assert lines({"when: night": "when: night and flank"}) == [
        "Attack, flank no, night yes: was −1, now 0"
    ]


def test_the_page_nests_its_list_and_links_its_sections(tmp_path, diff):
    page = diff(RULES, {"value: 2": "value: 3"}, "--markdown").stdout
    assert page.endswith(
        "- Toll: was 2, now 3\n  - §7 Bridge: now reads “Pay 3 to cross.” (was 2, now 3)\n"
    )
    content = write_game(tmp_path, RULES, {"errata.md": page}).parent
    assert run("check", "--strict", "--content", content).exit_code == 0
