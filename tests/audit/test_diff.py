import json
import re
from random import Random

import pytest

from refgen import limits
from refgen.engine import Engine
from tests.support import game_model, run, write_game

REPAIR = """
rules:
  repair:
    title: Gun damage
    inputs: {roll: d100}
    outputs: {back_in: {type: 1..3, unit: turns}}
    table: [[roll, back_in], [01-50, 1], [51-75, 2], [76-00, 3]]
"""
SHOOT = """
values: {needs: 5}
rules:
  shoot:
    inputs: {shots: 1..1}
    outputs: {hit: yes/no}
    steps:
      - {text: Roll a die., roll: face = d6}
      - set: hit = face >= needs
"""


def formula(inputs, expression):
    head = f"rules:\n  cost:\n    inputs: {{{inputs}}}\n    outputs: {{points: integer}}\n"
    return f"{head}    formula: points = {expression}\n"


TICKS = [f"tick_{n}" for n in range(16)]
TICKED = formula(", ".join(f"{t}: {{type: yes/no, default: no}}" for t in TICKS), " + ".join(TICKS))


def in_json(result):
    (game,) = json.loads(result.stdout)["games"]
    return game["status"], game["rules"]


@pytest.fixture
def changes(diff):
    return lambda *edit: [line.strip() for line in diff(*edit).stdout.splitlines()[1:]]


def test_a_moved_range_end(changes):
    assert changes(REPAIR, {"01-50": "01-55", "51-75": "56-75"}) == [
        "Gun damage, roll 51–55: was 2 turns, now 1"
    ]


def test_other_text_with_the_same_answers_is_no_change(diff):
    same = {"[01-50, 1]": "[21-50, 1], [≤20, 1]", "Gun damage": "Repairs"}
    result = diff(REPAIR, same, "--exit-code")
    assert (result.exit_code, result.stdout) == (0, "No answer has changed.\n")
    open_ended = formula("men: 0..", "men") + "    text: Count them."
    assert diff(open_ended, {"Count": "Tally"}).stdout == "No answer has changed.\n"


def test_tables_are_compared_exactly_however_wide(changes):
    wide = REPAIR.replace("d100", "0..").replace("76-00", "76+")
    assert changes(wide, {"[76+, 3]": "[76-999999, 3], [1000000+, 1]"}) == [
        "Gun damage, roll 1000000+: was 3 turns, now 1"
    ]


def test_the_lines_cover_exactly_the_rolls_that_changed(changes):
    random = Random(7)
    for _ in range(15):
        a, b = sorted(random.sample(range(1, 100), 2))
        turns = random.choices([1, 2, 3], k=3)
        rows = "[1-{}, {}], [{}-{}, {}], [{}+, {}]"
        rows = rows.format(a, turns[0], a + 1, b, turns[1], b + 1, turns[2])
        told = {}
        for line in changes(REPAIR, {"[01-50, 1], [51-75, 2], [76-00, 3]": rows}):
            rolls, was, now = re.fullmatch(r".*roll (.*): was (\d) turns?, now (\d)", line).groups()
            for low, high in re.findall(r"(\d+)–?(\d*)", rolls):
                told |= dict.fromkeys(range(int(low), int(high or low) + 1), (int(was), int(now)))
        every = {n: (1 + (n > 50) + (n > 75), turns[(n > a) + (n > b)]) for n in range(1, 101)}
        assert told == {roll: pair for roll, pair in every.items() if pair[0] != pair[1]}


def test_another_die(changes):
    assert changes(REPAIR, {"d100": "d120", "76-00": "76+"}) == [
        "Gun damage: roll was a roll of d100, now a roll of d120",
        "Gun damage, roll 101–120: was not allowed, now 3 turns",
    ]


def test_a_change_through_a_called_rule(changes):
    caller = """  delay:
    inputs: {die: d100, depot: yes/no}
    outputs: {turns: 0..3}
    formula: turns = 0 if depot else repair(roll=die)
"""
    assert changes(REPAIR + caller, {"01-50": "01-55", "51-75": "56-75"})[1:] == [
        "Delay, die 51–55, depot no: was 2, now 1",
    ]


def test_odds_that_change_through_a_value(changes):
    assert changes(SHOOT, {"needs: 5": "needs: 4"}) == [
        "Needs: was 5, now 4",
        "Shoot: chance of hit was 33%, now 50%",
    ]


def test_odds_that_round_alike_get_more_figures(changes):
    assert changes(SHOOT.replace("d6", "d1000").replace("5}", "501}"), {"501": "502"})[1] == (
        "Shoot: chance of hit was 50.00%, now 49.90%"
    )


def test_many_moved_chances_are_told_as_an_average(changes):
    total = SHOOT.replace("hit: yes/no", "hit: integer").replace(" >= needs", "")
    assert changes(total, {"d6": "d8"}) == ["Shoot: average hit was 3.50, now 4.50"]


def test_the_same_odds_from_other_rolls(changes):
    (line,) = changes(SHOOT, {"face >= needs": "face <= 2"})
    assert line in [f"Shoot: with rolls {face} it was no, now yes" for face in (1, 2)] + [
        f"Shoot: with rolls {face} it was yes, now no" for face in (5, 6)
    ]


def test_a_changed_modifier_is_one_line_not_one_for_each_total(changes):
    rules = formula("men: 0..20, mud: yes/no", "men + 2 * mud")
    assert changes(rules, {"2 * mud": "1 * mud"}) == ["Cost, mud yes: is now 1 less"]


def test_inputs_that_come_and_go(changes):
    rules = formula("men: {type: 0..2, default: 1}, snow: yes/no", "men")
    edits = {"snow": "mud", "= men": "= men * (1 + mud)", "0..2, default: 1": "0..1, default: 0"}
    assert changes(rules, edits) == [
        "Cost: now asks for mud",
        "Cost: no longer asks for snow",
        "Cost: men was a whole number from 0 to 2, now a whole number from 0 to 1",
        "Cost: the default for men was 1, now 0",
        "Cost, men 1, mud yes: was 1, now 2",
    ]


def test_an_open_range_is_sampled_and_says_so(changes):
    rules = formula("men: 0..", "1 if men < 500 else 2")
    moved, sampled = changes(rules, {"500": "600"})
    assert moved == "Cost, men 500–599: was 2, now 1"
    assert sampled.startswith("Cost: only ")
    assert sampled.endswith(" sampled cases compared; there may be more changes")
    (line,) = changes(rules, {"men < 500": "500 > men"})
    assert line.endswith(" sampled cases compared; no change was found")


def test_a_sample_is_told_by_its_plainest_cases(changes, monkeypatch):
    monkeypatch.setattr(limits, "WHOLE_WORK", 100)
    assert changes(TICKED, {"+ tick_7": "- tick_7"}) == [
        "Cost, tick 7 yes: was 1, now −1",
        "Cost: only 3,000 of 65,536 cases compared; there may be more changes",
    ]


def test_closed_ranges_are_compared_in_every_case(diff, changes):
    assert changes(TICKED, {"+ tick_7": "- tick_7"}) == ["Cost, tick 7 yes: is now 2 less"]
    assert diff(TICKED, {"tick_3 + tick_4": "tick_4 + tick_3"}, "--exit-code").exit_code == 0


def test_one_changed_answer_in_a_million(diff, changes):
    rules = formula("a: 1..100, b: 1..100, c: 1..100", "1 + (a + b == 90 and b + c > 188)")
    assert changes(rules, {"188": "189"}) == ["Cost, a 1, b 89, c 100: was 2, now 1"]
    status, (rule,) = in_json(diff(rules, {"188": "189"}, "--json"))
    assert (status, rule["sampled"]) == ("changed", None)
    assert rule["tried"] == {"cases": 1_000_000, "of": 1_000_000}


def test_too_many_changes_to_list_are_counted(changes, monkeypatch):
    monkeypatch.setattr(limits, "DIFF_CASES", 20)
    lines = changes(formula("a: 0..9, b: 0..9", "a * b"), {"a * b": "2 * a * b"})
    assert lines[0] == "Cost, a 1, b 1: was 1, now 2"
    assert lines[-1] == "Cost: 81 of 100 cases changed; only the plainest are listed"


def test_a_sample_that_finds_nothing_proves_nothing(diff):
    rules, edit = formula("men: 0..", "men + 1"), {"men + 1": "1 + men"}
    result = diff(rules, edit, "--json", "--exit-code")
    status, (rule,) = in_json(result)
    assert (result.exit_code, status, rule["status"]) == (1, "unproved", "unproved")
    assert rule["tried"] == {"cases": rule["sampled"], "of": None}


def test_an_open_rule_is_the_same_if_all_that_it_calls_is(diff):
    rules = REPAIR + formula("men: 0.., roll: d100", "men * repair(roll=roll)").removeprefix(
        "rules:\n"
    )
    result = diff(rules, {"[01-50, 1]": "[1-9, 1], [10-50, 1]"}, "--exit-code")
    assert (result.exit_code, result.stdout) == (0, "No answer has changed.\n")


def test_another_order_of_quoted_choices_is_a_change(changes):
    rules = "types: {rank: [low, high]}\n" + formula("a: yes/no", "0 + (own < 'high')")
    rules = rules.replace("formula: ", "formula: |\n      own = 'low' if a else 'high'\n      ")
    assert changes(rules, {"[low, high]": "[high, low]"}) == ["Cost, a yes: was 1, now 0"]


def test_one_roll_that_moved_in_one_case_with_the_same_odds(changes):
    rules = """
rules:
  shoot:
    inputs: {range: 1..500}
    outputs: {hit: yes/no}
    steps:
      - {if: range < 1, then: [{roll: aim = d4}]}
      - {roll: face = d6, until: face > 1}
      - set: hit = face == (5 if range == 371 else 6)
"""
    edits = {"(5 if": "(4 if", "[{roll: aim = d4}]": "[{roll: aim = d4}, {roll: aim = d4}]"}
    assert changes(rules, edits) == ["Shoot, range 371: with rolls 5 it was yes, now no"]


def test_a_rule_that_is_refused_on_some_rolls_in_both_versions(changes):
    rules = SHOOT.replace("face >= needs", "6 // (face - 1) >= needs")
    assert changes(rules, {">= needs": ">= 2"}) == [
        "Shoot: is still refused on some rolls, but its odds have changed"
    ]


def test_rolls_that_were_only_sampled_are_told(diff, changes):
    rules = """
rules:
  shoot:
    outputs: {faces: list of 1..6}
    steps: [{roll: "faces = pool(200, d6)"}]
"""
    edit = {"200": "199 + 1"}
    assert changes(rules, edit) == [
        "Shoot: 1 of 1 case compared with only some rolls; no change was found"
    ]
    assert in_json(diff(rules, edit, "--json"))[1][0]["tried"] == {"cases": 0, "of": 1}


def test_long_lists_are_cut_short_unless_all_are_asked_for(changes):
    rules = formula("men: 1..50", "men")
    assert changes(rules, {"= men": "= men * 2"})[40:] == ["Cost: and 10 more changes"]
    assert changes(rules, {"= men": "= men * 2"}, "--all")[49:] == ["Cost, men 50: was 50, now 100"]


def test_added_and_removed_rules_and_games(tmp_path, diff):
    write_game(tmp_path / "old", REPAIR, id="gone")
    result = diff(SHOOT, {"shoot:": "fire:"}, "--exit-code")
    assert result.exit_code == 1
    assert result.stdout == (
        "Test game\n  Fire: this rule was added\n  Shoot: this rule was removed\n\n"
        "Test game\n  The game was removed.\n"
    )


def test_json_and_single_games(tmp_path, diff):
    result = diff(REPAIR, {"76-00, 3": "76-00, 2"}, "--json")
    ((rule,),) = (game["rules"] for game in json.loads(result.stdout)["games"])
    assert (result.exit_code, rule["status"], rule["sampled"]) == (0, "changed", None)
    assert rule["changes"] == [{"where": "roll 76–100", "subject": "", "how": "was 3 turns, now 2"}]
    for new in ("new/content/demo", "new/content"):
        assert run("diff", tmp_path / "old/content/demo", tmp_path / new, "--json").stdout == (
            result.stdout
        )


def test_the_errata_page_loads_as_prose_with_its_text_intact(tmp_path, diff):
    title = "1. * Gun_ <b> {{ x }} [[y]] ^z :i: §9"
    rules = REPAIR.replace("Gun damage", f"'{title}'")
    page = diff(rules, {"76-00, 3": "76-00, 2"}, "--markdown").stdout
    game = game_model(tmp_path, REPAIR, {"errata.md": page})
    assert game.pages["errata"].title == "Errata"
    words = Engine(game).words(game.pages["errata"].prose)
    assert words.endswith(f"{title}, roll 76–100: was 3 turns, now 2")


def test_wrong_calls(tmp_path, diff):
    assert diff(REPAIR, {}, "--game", "other").exit_code == 2
    assert diff(REPAIR, {}, "--json", "--markdown").exit_code == 2
    assert run("diff", tmp_path / "old/content", tmp_path / "nowhere").exit_code == 2


def test_another_unit_or_a_label_that_moved_is_a_change(changes):
    assert changes(REPAIR, {"turns": "days"}) == ["Gun damage: back in was in turns, now in days"]
    labelled = REPAIR.replace("unit: turns", "labels: {1: Soon, 3: Late}")
    assert changes(labelled, {"Soon": "Early"}) == []
    assert changes(labelled, {"1: Soon, 3: Late": "1: Late, 3: Soon"}) == [
        "Gun damage: back in 1 meant Soon, now Late",
        "Gun damage: back in 3 meant Late, now Soon",
    ]
