"""`check` tries every case of closed ranges, and says where it could not."""

import json
import re
import shlex

import pytest

from refgen import limits
from tests.support import run, write_game

MELEE = """
rules:
  melee:
    inputs: {attack: 1..40, cover: 0..10, defence: 1..40, wall: 0..5, die: d10}
    outputs: {loss: 0..9}
    formula: |
      even = attack + cover == defence + wall
      loss = die if even and attack == 3 * cover and wall == cover else die // 2
"""
SHARES = """
rules:
  closed: {inputs: {a: 1..6, b: 1..5}, outputs: {c: integer}, formula: c = a * b}
  open: {inputs: {men: 0..}, outputs: {c: integer}, formula: c = men // 2}
  chart: {inputs: {roll: integer}, outputs: {c: 1..2}, table: [[roll, c], [≤3, 1], [4+, 2]]}
"""


@pytest.fixture
def command(tmp_path):
    def ran(rules, *words):
        return run(*words, "--content", write_game(tmp_path, rules).parent)

    return ran


def tried(result):
    rows = json.loads(result.stdout)["tried"]
    return {f"{row['game']}/{row['rule']}": (row["cases"], row["of"]) for row in rows}


def test_five_failures_in_a_million_cases(check, command):
    # Attack equals defence there, and is three times the cover, which is 1 to 5 like the wall.
    ranges = "; ".join(
        f"attack {3 * n} and cover {n} and defence {3 * n} and wall {n} and die 10"
        for n in range(1, 5)
    )
    assert check(MELEE) == [
        f"2 error no-answer: 'melee' has no answer for {ranges}; and others. "
        "With attack=3 cover=1 defence=3 wall=1 die=10: "
        "melee, output 'loss': 10 is not allowed: it takes a whole number from 0 to 9."
    ]
    assert tried(command(MELEE, "check", "--json")) == {"demo/melee": (1_056_000, 1_056_000)}


def test_only_what_was_sampled_is_listed(command):
    told = tried(command(SHARES, "check", "--json"))
    sample = told["demo/open"][0]
    assert told == {"demo/closed": (30, 30), "demo/open": (sample, None), "demo/chart": (2, 2)}
    result = command(SHARES, "check", "--strict")
    assert result.exit_code == 0
    assert result.stdout.splitlines() == [
        "Only sampled, so a fault may remain in 1 rule:",
        f"  demo/open: {sample} cases of an open range",
        "Checked 1 game: 3 rules and 0 examples.",
    ]


@pytest.mark.parametrize("limit", ["WHOLE_WORK", "INPUT_VALUES"])
def test_past_a_limit_it_says_how_many_it_tried(command, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1_500)
    rules = MELEE.replace("0..9", "0..10").replace("attack: 1..40", "attack: 1..2000")
    assert tried(command(rules, "check", "--json")) == {"demo/melee": (600, 52_800_000)}
    assert "  demo/melee: 600 of 52,800,000 cases\n" in command(rules, "check").stdout


def test_a_case_with_only_some_rolls_is_not_counted_as_tried(command):
    rules = """
        rules:
          horde:
            outputs: {faces: list of 1..6}
            steps: [{roll: "faces = pool(200, d6)"}]
    """
    assert tried(command(rules, "check", "--json")) == {"demo/horde": (0, 1)}
    assert "0 of 1 case, and 1 with only some rolls\n" in command(rules, "check").stdout


@pytest.mark.parametrize(
    ("step", "rare"),
    [
        ("roll: x = 2d6", "x == 11"),
        ("roll: 'x = explode(d6, 3)'", "x == 20"),
        ("roll: 'x = pool(3, d6)'", "x == [6, 5, 1]"),
        ("roll: 'x = successes(9, d6, 6)'", "x == 8"),
        ("roll: x = d20, until: x != 20", "x == 19"),
        ("roll: 'x = draw(3, d6)'", "x == [5, 2, 1]"),
        ("roll: \"x = draw(2, [{'a': 1}, {'a': 2}, {'a': 2}])\"", "x[0].a + x[1].a == 4"),
        ("roll: 'x = {digits: [4, 8]}'", "x == 37"),
        ("roll: x = luck()", "x == 35"),
    ],
)
def test_the_case_that_is_named_fails_in_eval(command, step, rare):
    rules = f"""
        rules:
          luck: {{inputs: {{a: d6, b: d6}}, outputs: {{x: 0..}}, formula: x = a * b - 1}}
          raid:
            inputs: {{men: 1..300, dark: yes/no}}
            outputs: {{loot: 0..0}}
            steps:
              - {{{step}}}
              - set: loot = 1 if men == 217 and dark and {rare} else 0
    """
    (problem,) = json.loads(command(rules, "check", "--json").stdout)["problems"]
    start = r"'raid' has no answer on some rolls for men 217 and dark yes\. With (.*): (raid.*)"
    case, refusal = re.fullmatch(start, problem["message"]).groups()
    played = command(rules, "eval", "demo/raid", *shlex.split(case))
    assert (played.exit_code, "--rolls" in case) == (1, True)
    assert refusal in played.output


def test_a_failure_that_only_the_odds_reach_still_names_its_case(check, monkeypatch):
    monkeypatch.setattr(limits, "WHOLE_WORK", 3_000)
    (found,) = check("""
        rules:
          raid:
            inputs: {men: 1..60, ships: 1..60}
            outputs: {loot: integer}
            steps: [{roll: x = d2}, {set: loot = 1 // (men * 60 + ships + x - 2000)}]
    """)
    assert found.endswith("With men=33 ships=18 --rolls 2: This divides by zero.")


def test_cases_that_cannot_happen_hide_no_other_failure(check):
    (found,) = check("""
        rules:
          landing:
            inputs: {wave: 1..999, tanks: yes/no}
            outputs: {delay: 0..2}
            otherwise: refuse
            table: [[wave, tanks, delay], [1-999, no, 0], [2-999, yes, 2]]
          arrival:
            inputs: {wave: 1..999, tanks: yes/no, turn: 1..99}
            outputs: {at: 1..100}
            formula: at = turn + landing(wave=wave, tanks=tanks)
    """)
    assert "'arrival' has no answer for wave 2–999 and tanks yes and turn 99. With wave=2" in found


def test_records_and_also_codes_are_cases_too(command):
    rules = """
        types:
          gun: {fields: {weight: 1..9, towed: yes/no}}
        rules:
          haul:
            inputs: {gun: gun, trucks: {type: 1..2000, also: {rail: By rail}}}
            outputs: {load: 0..}
            formula: load = gun.weight if trucks != 'rail' else 0
    """
    assert tried(command(rules, "check", "--json")) == {"demo/haul": (18 * 2001, 18 * 2001)}


def test_a_case_that_passes_the_limit_of_play_is_found(check):
    (found,) = check("""
        rules:
          count:
            inputs: {n: 0..1}
            outputs: {size: 0..}
            steps:
              - repeat: 120
                do: [{set: "size = len([1 for i in range(9000 * n) if no])"}]
    """)
    assert "With n=1: This takes over 1,000,000 steps" in found


@pytest.mark.parametrize(
    "step",
    [
        "{set: left = 1, SAY}",
        "{if: men > 0, then: [{set: left = 1}], SAY}",
        "{if: men < 0, then: [{set: left = 1}], else: [{set: left = 0}], SAY}",
        "{repeat: 2, do: [{set: left = 1}], SAY}",
        "{stop_if: men > 0, SAY}",
    ],
)
def test_a_say_that_fails_in_one_case_of_many(check, step):
    say = "say: 'Each takes {{ 6 / (men * 20 + boats + face - 459) }}.'"
    rules = f"""
        rules:
          share:
            inputs: {{men: 0..29, boats: 0..16}}
            outputs: {{left: 0..2}}
            steps:
              - set: left = 0
              - roll: face = d3
              - {step.replace("SAY", say)}
    """
    assert check(rules) == [
        "8 error say: 'share' cannot tell its steps for men=22 boats=16 --rolls 3: "
        "This divides by zero."
    ]
    assert check(rules.replace("0..16", "0..15")) == []


def test_a_say_is_no_fault_where_the_rule_refuses_anyway(check):
    assert not check("""
        rules:
          share:
            inputs: {boats: 0..2}
            outputs: {each: 0..6}
            steps:
              - {set: men = 6, say: "Each takes {{ men / boats }}."}
              - set: each = men // boats
            examples: [{given: {boats: 0}, fails: yes}]
    """)
