from fractions import Fraction
from textwrap import indent

import pytest

import refgen
from refgen import limits
from refgen.engine import Engine
from refgen.problems import LimitError, place_of
from tests.support import game_model, write_game

RULE = """\
types:
  map: {hex_tags: [bog, wood], side_tags: [fence]}
  way: {fields: {path: list of hex, toll: number, muddy: yes/no}}
rules:
  walk:
    ref: 7
    inputs: {board: map, start: hex, goal: {type: hex, also: [north], default: north}}
    outputs: {ways: list of way}
    move:
      from: start
      toward: goal
      clauses:
"""
NORTH = "- {text: North., priority: \"direction(here, to) == 'n'\"}\n"


def rules(clauses):
    return RULE + indent(clauses, " " * 8)


@pytest.fixture
def walk(tmp_path):
    def evaluate(clauses, size=(1, 5), start="A5", hexes=(), **more):
        board = {"size": size, "hexes": dict(hexes)}
        game = refgen.load(write_game(tmp_path, rules(clauses)))
        return game.evaluate("walk", {"board": board, "start": start, **more})

    return evaluate


def paths(result):
    return [" ".join(way["path"]) for way in result.outputs["ways"]]


def test_paths_come_clockwise_from_north_and_end_anywhere_by_default(walk):
    found = walk("- {text: One., longest: 1}", (5, 5), "C3")
    assert paths(found) == ["C2", "D2", "D3", "C4", "B3", "B2"]


def test_no_path_enters_a_hex_twice_or_returns_to_the_start(walk):
    """Self-avoiding walks on the triangular lattice: 6, 30, 138, 618 (OEIS A001334)."""
    found = walk("- {text: Four., longest: 4}", (9, 9), "E5")
    counts = [sum(len(p.split()) == length for p in paths(found)) for length in (1, 2, 3, 4)]
    assert counts == [6, 30, 138, 618]


def test_the_least_longest_that_applies_wins(walk):
    clauses = "- {text: a, longest: 3}\n- {text: b, longest: 2}\n- {text: c, longest: 1, when: no}"
    assert paths(walk(clauses)) == ["A4", "A4 A3"]


def test_ends_are_alternatives_and_never_end_overrules_them(walk):
    clauses = """\
- {text: a, longest: 4, shortest: 3}
- {text: b, end: "has(board, to, 'wood')"}
- {text: c, never_end: "has(board, to, 'bog')"}"""
    found = walk(clauses, hexes={"A4": "wood", "A2": ["bog", "wood"]})
    assert paths(found) == ["A4", "A4 A3 A2 A1"]


def test_a_priority_that_leads_to_no_end_gives_way(walk):
    clauses = f"- {{text: a, longest: 2, shortest: 2}}\n{NORTH}- {{text: Other., priority: yes}}"
    assert paths(walk(clauses, start="A3")) == ["A2 A1"]
    assert paths(walk(clauses, start="A2")) == ["A3 A4"]


def test_off_ends_a_path_however_short_and_counts_as_a_hex(walk):
    clauses = (
        f"- {{text: a, longest: 3, shortest: 3}}\n{NORTH}- {{text: b, priority: no, off: yes}}"
    )
    assert paths(walk(clauses, start="A1")) == ["off"]
    assert paths(walk(clauses, start="A3")) == ["A2 A1 off"]
    assert paths(walk(clauses, start="A4")) == ["A3 A2 A1"]


def test_costs_add_up_along_each_path(walk):
    clauses = """\
- {text: a, cost: toll, add: step / 2}
- {text: b, cost: toll, add: 10, once: yes, when: step > 1}
- {text: c, cost: muddy, when: "has(board, here, 'bog')"}"""
    ways = walk(clauses, (1, 4), "A4", {"A3": "bog", "A2": "bog"}).outputs["ways"]
    wanted = [(Fraction(1, 2), False), (Fraction(23, 2), True), (13, True)]
    assert [(way["toll"], way["muddy"]) for way in ways] == wanted
    assert all(isinstance(way["muddy"], bool) for way in ways)


def test_clauses_see_the_step(walk):
    seen = "[here, to, previous] == ['A3', 'A2', 'A4'] and path == ['A4', 'A3'] and step == 3"
    clauses = f'- {{text: a, end: step == 2}}\n- {{text: b, end: "{seen} and may_stop"}}'
    assert paths(walk(clauses)) == ["A4 A3", "A4 A3 A2"]


def test_a_fact_is_worked_out_only_when_read_and_is_not_captured_by_a_loop(walk):
    clauses = """\
- {text: a, fact: broken = 1 / 0}
- {text: b, fact: "boggy = has(board, to, 'bog')"}
- {text: c, never: "any(boggy for to in ['A1'])"}"""
    assert paths(walk(clauses, hexes={"A2": "bog"})) == ["A4", "A4 A3"]


def test_the_trace_says_why_each_neighbour_is_open_or_barred(walk):
    clauses = """\
- {text: Two hexes., longest: 2, shortest: 2}
- {text: Keep out of **bog**., ref: 7.1, never: "has(board, to, 'bog')"}
- text: In order
  ref: 7.2
  clauses:
    - {text: Sideways., label: Sidestep, priority: "step == 1 and direction(here, to) == 'ne'"}
    - {text: Straight on., priority: "direction(here, to) == 'n' and here != 'D2'"}
    - {text: Back., ref: 7.3, priority: "direction(here, to) == 's'"}"""
    trace = walk(clauses, (5, 5), "C3", {"D3": "bog"}).trace
    assert [entry["text"] for entry in trace[-8:]] == [
        "From C3:",
        "C2, to the north, is open. Straight on.",
        "D2, to the north-east, is barred. Sidestep; leads to no legal end.",
        "D3, to the south-east, is barred. Keep out of bog.",
        "C4, to the south, is barred. Back; a better way is open.",
        "B3, to the south-west, is barred. Away from the goal.",
        "B2, to the north-west, is barred. No priority allows this step.",
        "1 legal path, ending in C1.",
    ]
    assert [entry["ref"] for entry in trace[-7:-2]] == ["7.2", "7.2", "7.1", "7.3", "7.2"]


def test_no_length_at_all_bars_every_neighbour(walk):
    result = walk("- {text: Pinned., longest: 0}")
    assert paths(result) == []
    assert [entry["text"] for entry in result.trace[-2:]] == [
        "A4, to the north, is barred. Pinned.",
        "No legal path.",
    ]


def test_the_work_does_not_depend_on_the_size_of_the_board(tmp_path):
    clauses = (
        "- {text: a, longest: 3}\n- {text: b, never: 'any(no for h in neighbours(board, to))'}"
    )
    model, spent = game_model(tmp_path, rules(clauses)), set()
    for side in (9, 200):
        engine = Engine(model)
        given = engine.read_inputs("walk", {"board": {"size": [side, side]}, "start": "E5"})
        engine.answer("walk", given)
        spent.add(engine.spent)
    assert len(spent) == 1
    assert spent != {0}


def test_a_search_past_the_limit_is_refused_at_the_rule(walk):
    with pytest.raises(LimitError, match=f"over {limits.PATH_STEPS:,} steps") as refusal:
        walk("- {text: Far., longest: 30}", (26, 40), "M20")
    assert place_of(refusal.value, None).line == 5


def test_a_path_past_the_limit_is_refused(walk):
    assert len(paths(walk("- {text: a, longest: 100}", (1, 150), "A1"))) == limits.PATH_HEXES
    with pytest.raises(LimitError, match="A path has reached 100 hexes"):
        walk("- {text: Anywhere.}", (1, 150), "A1")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"start": "B1"}, "B1 is off the map, which runs from A1 to A5."),
        ({"start": "off"}, "start: 'off' is not a hex."),
        ({"goal": "A6"}, "A6 is off the map, which runs from A1 to A5."),
        ({"hexes": {"A9": "bog"}}, "A9 is off the map"),
        ({"hexes": {"A1": "bogg"}}, "'bogg' is not a hex tag. Did you mean 'bog'?"),
    ],
)
def test_bad_inputs_are_refused(walk, given, message):
    with pytest.raises(refgen.RuleError) as refusal:
        walk(NORTH, **given)
    assert message in str(refusal.value)


def test_a_length_must_be_whole(walk):
    with pytest.raises(refgen.RuleError, match="5/2 is not a whole number") as refusal:
        walk("- {text: a, longest: 5 / 2}")
    assert place_of(refusal.value, None).line == 13


def load_error(tmp_path, text):
    with pytest.raises(refgen.ContentError) as refusal:
        refgen.load(write_game(tmp_path, text))
    (problem,) = refusal.value.problems
    return problem


@pytest.mark.parametrize(
    ("clause", "message"),
    [
        ("cost: tol", "An option has no cost 'tol'. Did you mean 'toll'?"),
        ("longest: step", "A length is settled before the first step"),
        ("longest: \"'far'\"", "This must be a number."),
        ("fact: here = 1", "'here' already has a meaning in this move."),
        ("fact: a = not a", "'a' is defined in terms of itself."),
        ("never: hear == to", "'hear' is not known here. Did you mean 'here'?"),
        ("never: \"has(board, to, 'wod')\"", "Did you mean 'wood'?"),
        ("never: yes, end: yes", "never"),
        ("never: yes, once: yes", "once"),
        ("fact: a = 1, when: yes", "when"),
    ],
)
def test_a_bad_clause_is_a_located_error(tmp_path, clause, message):
    problem = load_error(tmp_path, rules(f"- {{text: a, {clause}}}"))
    assert message in problem.message
    assert problem.line == 13


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("board: map, ", "", "A move needs exactly one input that is a board."),
        ("from: start", "from: stat", "'stat' is not an input. Did you mean 'start'?"),
        ("from: start", "from: board", "'board' must have the type hex."),
        (
            "also: [north], default: north",
            "also: [up]",
            "'goal' must have a type of hexes or edges",
        ),
        ("board: map", "board: map, step: hex", "'step' is the name of part of a step"),
        ("path: list of hex", "path: text", "a list of records with 'path: list of hex'"),
        ("toll: number", "toll: text", "'toll' is a cost of the path"),
    ],
)
def test_a_bad_move_is_refused(tmp_path, old, new, message):
    assert message in load_error(tmp_path, rules(NORTH).replace(old, new)).message


def test_facts_may_not_pile_up_past_the_limit(tmp_path):
    facts = "".join(f"- {{text: a, fact: f{n + 1} = f{n}}}\n" for n in range(limits.CALL_DEPTH))
    problem = load_error(tmp_path, rules("- {text: a, fact: f0 = 1}\n" + facts))
    assert problem.code == "limit"


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ("hexes: {A1: [swamp]}", "'swamp' is not a hex tag."),
        ("hexes: {F1: [bog]}", "F1 is off the map, which runs from A1 to C3."),
        ("sides: {A1-C1: [fence]}", "A1-C1 is not a side between two hexes that touch."),
        ("sides: {A1-A2: [bog]}", "'bog' is not a side tag."),
    ],
)
def test_a_bad_board_in_a_file_is_located(tmp_path, board, message):
    example = f"""
    examples:
      - expect: {{ways: []}}
        given:
          start: A1
          board:
            size: [3, 3]
            {board}
"""
    problem = load_error(tmp_path, rules(NORTH.strip()) + example)
    assert message in problem.message
    assert problem.excerpt.strip() == board


def test_a_step_with_no_priority_is_told_what_it_lacks(walk):
    clauses = """\
- {text: One hex., longest: 1}
- text: In order
  clauses:
    - {text: Straight on., priority: "direction(here, to) == 'n'"}
    - {text: Veer right., label: Veer, when: step > 1, priority: "direction(here, to) == 'ne'"}
    - {text: Guarded., when: step > 1, priority: "1 / (step - 1) > 0"}"""
    told = [entry["text"] for entry in walk(clauses, (5, 5), "C3", {}).trace]
    assert "D2, to the north-east, is barred. Veer; not allowed at this point." in told
    assert "B2, to the north-west, is barred. No priority allows this step." in told
