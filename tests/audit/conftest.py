import json

import pytest

from tests.support import run, write_game

RULES = """
types:
  odds: {ratios: [1:2, 1:1, 2:1]}
  result: {choices: {AE: Attacker lost, EX: Exchange, DR: Defender retreats, NE: No effect}}
  gun: {fields: {weight: 1..9}}
rules:
  repair:
    title: Gun damage
    ref: 4.1
    inputs: {roll: d100}
    outputs: {back_in: {type: 1..3, unit: turns, also: {lost: Lost for good}}}
    table: [[roll, back_in], [01-50, 1], [51-75, 2], [76-00, lost]]
  combat:
    inputs: {roll: integer, column: odds}
    outputs: {result: result}
    grid: |
      roll | 1:2 | 1:1 | 2:1
      ≤1   | AE  | AE  | EX
      2-3  | -   | EX  | DR
    blank: NE
    otherwise: {result: DR}
  cost:
    inputs: {ground: [clear, woods], road: yes/no}
    outputs: {points: number, shift: {type: integer, signed: yes}}
    table: |
      ground | road | points | shift
      clear  | no   | 1      | +1
      woods  | no   | 2      | -1
      any    | yes  | 1/2    | 0
  hits:
    inputs: {guns: 1..4, crews: 1..4, elite: {type: yes/no, default: no}}
    outputs: {hits: 0..}
    formula: hits = guns // crews + elite
  load:
    inputs: {guns: list of gun, carts: 0..}
    outputs: {weight: integer}
    formula: weight = sum(gun.weight for gun in guns) - carts
  volley:
    inputs: {shots: 1..3}
    outputs: {hits: 0..3}
    steps: [{roll: 'hits = successes(shots, d6, 5)'}]
"""


@pytest.fixture
def content(tmp_path):
    return write_game(tmp_path, RULES).parent


@pytest.fixture
def compare(tmp_path, content):
    """Each problem with a file, as 'LINE CODE: MESSAGE', without the engine's reason."""

    def compared(rule, text, *options, name="theirs.csv"):
        (tmp_path / name).write_bytes(text.encode())
        result = run(
            "compare", f"demo/{rule}", tmp_path / name, "--content", content, "--json", *options
        )
        problems = json.loads(result.stdout)["problems"]
        assert result.exit_code == any(problem["severity"] == "error" for problem in problems)
        return [
            f"{p['line']} {p['code']}: {p['message'].split(' Its reason')[0]}" for p in problems
        ]

    return compared


@pytest.fixture
def diff(tmp_path):
    def diffed(rules, edits, *options):
        write_game(tmp_path / "old", rules)
        for before, after in edits.items():
            assert before in rules
            rules = rules.replace(before, after)
        write_game(tmp_path / "new", rules)
        return run("diff", tmp_path / "old/content", tmp_path / "new/content", *options)

    return diffed
