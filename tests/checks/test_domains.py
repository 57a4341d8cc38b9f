from textwrap import dedent

RESULTS = """\
rules:
  results:
    inputs: {roll: LOW..HIGH}
    outputs: {hit: yes/no}
    table: |
      roll | hit
      ≤3   | no
      4+   | yes
"""


def after_table(rules, low=1, high=7):
    """These rules from line 9 on, after a table that takes rolls from low to high."""
    table = RESULTS.replace("LOW", str(low)).replace("HIGH", str(high))
    return table + "".join(f"  {line}\n" for line in dedent(rules).strip().split("\n"))


ATTACK = """
    attack:
      inputs: {bonus: 0..3, die: d6}
      outputs: {hit: yes/no}
      formula: hit = results(roll=die + bonus)
"""
OFF_THE_TABLE = "results, input 'roll': {} is not allowed: it takes a whole number from {} to {}."


def test_a_modified_roll_that_runs_off_a_table(check):
    assert check(after_table(ATTACK)) == [
        "12 error no-answer: 'attack' has no answer for bonus 2 and die 6; bonus 3 and die 5–6. "
        f"With bonus=2 die=6: {OFF_THE_TABLE.format(8, 1, 7)}"
    ]
    assert check(after_table(ATTACK, high=9)) == []


def test_a_fails_example_declares_that_kind_of_refusal(check):
    declared = ATTACK + "      examples: [{given: {bonus: 3, die: 6}, fails: yes}]"
    assert check(after_table(declared)) == []


def test_inputs_that_their_type_refuses_declare_nothing(check):
    declared = ATTACK + "      examples: [{given: {bonus: 4, die: 6}, fails: yes}]"
    assert [found.split(":")[0] for found in check(after_table(declared))] == ["12 error no-answer"]


def test_declaring_one_refusal_excuses_no_other(check):
    assert check("""
        rules:
          share:
            inputs: {men: 0..4, boats: 0..2}
            outputs: {each: 0..3}
            formula: each = men // boats
            examples: [{given: {men: 1, boats: 0}, fails: yes}]
    """) == [
        "2 error no-answer: 'share' has no answer for men 4 and boats 1. With men=4 boats=1: "
        "share, output 'each': 4 is not allowed: it takes a whole number from 0 to 3."
    ]


def test_a_fault_is_told_where_it_is_and_not_again_by_callers(check):
    caller = """
    charge:
      inputs: {die: d6}
      outputs: {hit: yes/no}
      formula: hit = attack(bonus=3, die=die)"""
    (found,) = check(after_table(caller + ATTACK))
    assert found.startswith("16 error no-answer: 'attack' has no answer")


def test_the_one_worst_total_of_a_long_checklist_is_found(check):
    ticks = ", ".join(f"t{n}: {{type: yes/no, default: no}}" for n in range(24))
    lines = ", ".join(f"{{add: {(-1) ** n}, when: t{n}, text: Line}}" for n in range(24))
    rules = f"""
        total:
          inputs: {{{ticks}}}
          outputs: {{total: integer}}
          modifiers: [{lines}]
        attack:
          inputs_from: [total]
          inputs: {{die: d6}}
          outputs: {{hit: yes/no}}
          formula: hit = results(roll=die + total())
    """
    worst = " ".join(f"t{n}=yes" for n in range(0, 24, 2))
    assert check(after_table(rules, -11, 17)) == [
        f"17 error no-answer: 'attack' has no answer for some inputs. With {worst} die=6: "
        + OFF_THE_TABLE.format(18, -11, 17)
    ]
    assert check(after_table(rules, -11, 18)) == []


def test_a_number_that_a_rule_names_is_tried_in_a_wide_range(check):
    assert check("""
        rules:
          pay:
            inputs: {gold: 0..1000000}
            outputs: {share: number}
            formula: share = 1 / (gold - 77777)
    """) == [
        "5 error no-answer: 'pay' has no answer for some inputs. "
        "With gold=77777: This divides by zero."
    ]


def test_a_rare_roll_is_found(check):
    rules = """
        volley:
          outputs: {hit: yes/no}
          steps:
            - roll: total = 3d20
            - set: hit = results(roll=total)
    """
    assert check(after_table(rules, 3, 59)) == [
        "13 error no-answer: 'volley' has no answer on some rolls. With --rolls 60: "
        + OFF_THE_TABLE.format(60, 3, 59)
    ]


def test_a_rule_with_too_many_rolls_to_try_is_played(check):
    (found,) = check("""
        rules:
          horde:
            outputs: {best: 1..5}
            steps:
              - roll: faces = pool(200, d6)
              - set: best = faces[0] + 0 * faces[100]
    """)
    assert found == (
        "2 error no-answer: 'horde' has no answer on some rolls. With --seed 0: "
        "horde, output 'best': 6 is not allowed: it takes a whole number from 1 to 5."
    )


def test_what_no_type_can_rule_out_is_a_warning(check):
    assert check("""
        types:
          gun: {fields: {weight: 1..9}}
        rules:
          first:
            inputs: {guns: list of gun}
            outputs: {weight: 1..9}
            formula: weight = guns[0].weight
    """) == [
        "7 warning no-answer: 'first' has no answer for some inputs. "
        "With guns=[]: [] has no item 0; the first is item 0."
    ]


def test_following_an_open_range_past_a_limit_is_no_fault(check):
    assert not check("""
        rules:
          count_up:
            inputs: {n: 0..}
            outputs: {size: 0..}
            formula: size = len(range(n * 1000))
    """)


def test_declaring_that_one_output_overflows_does_not_excuse_another(check):
    (found,) = check("""
        rules:
          split:
            inputs: {men: 0..2}
            outputs: {left: 0..1, right: 0..1}
            formula: |
              left = men
              right = 2 - men
            examples: [{given: {men: 2}, fails: yes}]
    """)
    assert "for men 0. With men=0: split, output 'right': 2 is not allowed" in found


def test_a_line_of_the_trace_that_cannot_be_worked_out(check):
    assert check("""
        rules:
          share:
            inputs: {boats: 0..2}
            outputs: {left: 0..2}
            steps:
              - set: left = boats
                say: Each takes {{ 6 / boats }}.
    """) == ["7 error say: 'share' cannot tell its steps for boats=0: This divides by zero."]
