import json

from refgen.checks import check_game
from refgen.engine import Engine
from refgen.problems import Problems
from tests.support import game_model, run, write_game

SOUND = """
rules:
  shot:
    inputs: {roll: d6}
    outputs: {hit: yes/no}
    table: [[roll, hit], [1-4, no], [5-6, yes]]
    examples: [{given: {roll: 5}, expect: {hit: yes}}]
"""


def check(project, *options):
    return run("check", "--content", project / "content", *options)


def codes(result):
    return [problem["code"] for problem in json.loads(result.stdout)["problems"]]


def test_a_sound_game_passes(tmp_path):
    write_game(tmp_path, SOUND)
    result = check(tmp_path, "--strict")
    assert (result.exit_code, result.stdout) == (0, "Checked 1 game: 1 rule and 1 example.\n")


def test_json_locates_each_problem(tmp_path):
    folder = write_game(tmp_path, SOUND.replace("1-4", "1-3"))
    result = check(tmp_path, "--json")
    (problem,) = json.loads(result.stdout)["problems"]
    assert result.exit_code == 1
    assert (
        problem.items()
        >= {
            "severity": "error",
            "code": "gap",
            "file": str(folder / "rules.yaml"),
            "line": 5,
            "message": "No row of 'shot' holds roll 4. Add one, or 'otherwise'.",
        }.items()
    )


def test_warnings_and_coverage_fail_only_when_strict(tmp_path):
    write_game(tmp_path, SOUND)
    assert codes(check(tmp_path, "--coverage", "--json")) == ["uncovered-row"]
    assert check(tmp_path, "--coverage").exit_code == 0
    assert check(tmp_path, "--coverage", "--strict").exit_code == 1


def test_every_game_and_the_site_are_reported_in_one_run(tmp_path):
    write_game(tmp_path, SOUND.replace("d6", "dice"), id="a")
    write_game(tmp_path, SOUND.replace("1-4", "1-5"), id="b")
    spare = SOUND.replace("[[roll, hit], [1-4, no], [5-6, yes]]", "shot.csv")
    write_game(tmp_path, spare, {"shot.csv": "roll,hit,remark\n1-6,yes,easy"}, id="c")
    (tmp_path / "content/site.yaml").write_text("url: nowhere")
    problems = json.loads(check(tmp_path, "--json").stdout)["problems"]
    names = [problem["file"].partition("content/")[2] for problem in problems]
    assert list(dict.fromkeys(names)) == ["a/rules.yaml", "b/rules.yaml", "c/shot.csv", "site.yaml"]


def test_one_game_can_be_chosen(tmp_path):
    write_game(tmp_path, SOUND, id="good")
    write_game(tmp_path, SOUND.replace("1-4", "1-3"), id="bad")
    assert check(tmp_path, "--game", "good").exit_code == 0
    assert check(tmp_path, "--game", "bad").exit_code == 1
    assert check(tmp_path, "--game", "ugly").exit_code == 2


def test_the_counts_are_of_what_was_done(tmp_path):
    rules = """
  aim:
    ref: 2
    text: See §2, [the table](shot.html) and {{ shot(roll=6) }}.
    inputs: {bonus: 0..1, die: d6}
    outputs: {hit: yes/no}
    formula: hit = shot(roll=min(6, die + bonus))
cards:
  shot: {body: [{lookup: {rule: shot, rows: roll}}]}
"""
    assert check_game(Engine(game_model(tmp_path, SOUND + rules)), Problems()).counts == {
        "table": 1,
        "table case": 2,
        "example": 1,
        "trial run": 12,
        "prose value": 1,
        "card answer": 6,
        "section reference": 1,
        "link": 1,
    }
