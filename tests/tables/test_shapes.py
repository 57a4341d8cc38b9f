"""Each way to lay a table out gives the same rule, in YAML, a CSV file and a workbook."""

import json
from textwrap import indent

import pytest

import refgen
from refgen.model.cards import Calculator
from refgen.plan.fingerprints import Fingerprints
from tests.support import game_model, run, write_game
from tests.tables.books import xlsx

FIND = "inputs: {roll: d4}, outputs: {find: text, hp: 0..9}"
FOUND = [("Rope", 1), ("Rope", 1), ("", 0), ("Lamp", 5)]
# A slash ends each row.
LAID_OUT = {
    "plain": "roll|find|hp / 1-2|Rope|1 / 3|-|0 / 4|Lamp|5",
    "an empty header row": "||| / Roll|Find|HP / 1-2|Rope|1 / 3||0 / 4|Lamp|5",
    "no header": "1-2|Rope|1 / 3|—|0 / 4|Lamp|5",
    "emphasis": "**Roll**|__Find__|*HP* / **1-2**|Rope|**1** / _3_|-|0 / ***4***|Lamp|5",
    "a die for a header": "Find|1D4|HP† / Rope|1 or 2|1 / -|3.|0 / Lamp|4+|5",
    "a die in a header": "Roll (d4)|Find|HP / 2-|Rope|1 / 3|-|0 / 4|Lamp|5",
    "two rows of header": "Roll|Haul| / |Find|HP / 1-2|Rope|1 / 3|-|0 / 4|Lamp|5",
    "halves": "d4|Find|HP|d4|Find|HP / 1-2|Rope|1|4|Lamp|5 / 3|-|0|||",
    "halves apart": "d4|Find|HP||d4|Find|HP / 1-2|Rope|1||4|Lamp|5 / 3|-|0||||",
    "halves with no header": "1|Rope|1|3|-|0 / 2|Rope|1|4|Lamp|5",
    "on its side": "Roll|1-2|3|4 / Find|Rope|-|Lamp / HP|1|0|5",
    "on its side in halves": "Roll|1|2 / Find|Rope|Rope / HP|1|1 / Roll|3|4 / Find|-|Lamp / HP|0|5",
    "a remark": "Roll|Find|HP / 1-2|Rope|1 / -|Never a crown|- / 3|-|0 / 4|Lamp|5",
}


def rows_of(text):
    return [row.split("|") for row in text.split(" / ")]


def saved(form, rows):
    """The rule's `table` or `grid`, and the files that it needs."""
    if form == "yaml":
        return "|\n" + indent("".join(f"| {' | '.join(row)} |\n" for row in rows), " " * 6), {}
    if form == "csv":
        return "t.csv", {"t.csv": "A title\n\n" + "".join(",".join(row) + "\n" for row in rows)}
    return "t.xlsx", {"t.xlsx": xlsx({"A": [[None, *(c or None for c in row)] for row in rows]})}


def game_with(tmp_path, fields, text, form="yaml", key="table", more=""):
    body, files = saved(form, rows_of(text))
    head = fields.replace("}, outputs", "}\n    outputs")
    return write_game(tmp_path, f"rules:\n  x:\n    {head}\n    {more}\n    {key}: {body}\n", files)


def rule_of(tmp_path, *arguments, **named):
    game_with(tmp_path, *arguments, **named)
    return game_model(tmp_path, (tmp_path / "content/demo/rules.yaml").read_bytes()).rules["x"]


@pytest.mark.parametrize("form", ["yaml", "csv", "xlsx"])
@pytest.mark.parametrize("laid_out", LAID_OUT)
def test_the_loader_reads_it(tmp_path, laid_out, form):
    game = refgen.load(game_with(tmp_path, FIND, LAID_OUT[laid_out], form))
    assert [tuple(game.evaluate("x", {"roll": n}).outputs.values()) for n in (1, 2, 3, 4)] == FOUND


@pytest.mark.parametrize("laid_out", LAID_OUT)
def test_compare_reads_it_and_finds_a_slip(tmp_path, laid_out):
    content = game_with(tmp_path, FIND, LAID_OUT["plain"]).parent
    for text, codes in (
        (LAID_OUT[laid_out], []),
        (LAID_OUT[laid_out].replace("5", "6"), ["mismatch"]),
    ):
        (file := tmp_path / "theirs.xlsx").write_bytes(xlsx({"Notes": [["a"]], "B": rows_of(text)}))
        result = run("compare", "demo/x", file, "--content", content, "--json")
        assert [problem["code"] for problem in json.loads(result.stdout)["problems"]] == codes


def test_headers_are_printed_as_typed_unless_there_is_a_label(tmp_path):
    fields = (
        "inputs: {roll: 2d6}, outputs: {hp: 0..9, men_lost: 0..9, xp: {type: 0..9, label: Fame}}"
    )
    rule = rule_of(tmp_path, fields, "**2D6**|HP|men_lost|XP / any|1|2|3")
    labels = [type.label_for(name) for name, type in (rule.inputs | rule.outputs).items()]
    assert labels == ["2D6", "HP", "Men lost", "Fame"]


def test_a_header_may_have_a_label_or_be_one_that_is_prose(tmp_path):
    fields = "inputs: {roll: d2}, outputs: {a: {type: 0..9, label: Cost *now*}, wait: 0..9}"
    rule = rule_of(tmp_path, fields, "Roll|Wait (*days*)|Cost *now* / any|1|2")
    assert rule.body.rows[0].outputs == (2, 1)
    assert str(rule.outputs["wait"].label) == "Wait (days)"


def test_the_upper_row_of_a_header_gives_groups(tmp_path):
    fields = "inputs: {roll: d2}, outputs: {red_min: 0..9, red_max: 0..9, blue_min: 0..9}"
    rule = rule_of(tmp_path, fields, "|Red||Blue / Roll|Min|Max|Min / any|1|2|3")
    heads = [(type.group, type.label) for type in rule.outputs.values()]
    assert heads == [("Red", "Min"), ("Red", "Max"), ("Blue", "Min")]
    assert rule.body.rows[0].outputs == (1, 2, 3)


def test_labels_that_repeat_are_no_halves(tmp_path):
    sides = [f"{s}_{e}: {{type: 0..9, group: {s}, label: {e}}}" for s in "ab" for e in ("lo", "hi")]
    rule = rule_of(
        tmp_path, f"inputs: {{}}, outputs: {{{', '.join(sides)}}}", "lo|hi|lo|hi / 1|2|3|4"
    )
    assert [row.outputs for row in rule.body.rows] == [(1, 2, 3, 4)]


def test_a_remark_keeps_its_place_and_a_table_its_side(tmp_path):
    table = rule_of(tmp_path, FIND, LAID_OUT["a remark"]).body
    assert [(r.text.markdown, r.after) for r in table.remarks] == [("Never a crown", 1)]
    assert not table.on_its_side
    assert rule_of(tmp_path, FIND, LAID_OUT["on its side"]).body.on_its_side


def test_each_new_shape_has_a_fingerprint_of_its_own(tmp_path):
    plain, codes = "roll|find|hp / 1-2|Rope|1 / 3|-|0", set()
    side = "roll|1-2|3 / find|Rope|- / hp|1|0"
    for text, more in [
        (plain, ""),
        (plain, "otherwise: refuse"),
        (side, ""),
        (f"{plain} / -|A|-", ""),
    ]:
        game_with(tmp_path, FIND, text, more=more)
        model = game_model(tmp_path, (tmp_path / "content/demo/rules.yaml").read_bytes())
        codes.add(Fingerprints(model).rule(model.rules["x"]))
    assert len(codes) == 4


def test_a_line_end_stays_in_a_text_cell(tmp_path):
    rule = "rules: {x: {inputs: {roll: d2}, outputs: {event: text}, table: t.csv}}"
    model = game_model(tmp_path, rule, {"t.csv": 'Roll,Event\n1-2,"Lose 1 \n2 wolves"\n'})
    assert model.rules["x"].body.rows[0].outputs == ("Lose 1\n2 wolves",)


@pytest.mark.parametrize(
    ("text", "tens"), [("1-9|a / 0|b", "b"), ("1-8|a / 9, 0|b", "b"), ("0|b / 1-10|a", "a")]
)
def test_0_is_10_on_a_d10_that_has_no_other(tmp_path, text, tens):
    game = refgen.load(game_with(tmp_path, "inputs: {roll: d10}, outputs: {hit: text}", text))
    assert game.evaluate("x", {"roll": 10}).outputs == {"hit": tens}


GRID = "inputs: {roll: d2, range: 1..3}, outputs: {hits: 0..9}"


@pytest.mark.parametrize("form", ["yaml", "csv", "xlsx"])
@pytest.mark.parametrize(
    "text",
    [
        "||| / **Roll**|**1**|**2**|**3** / **1**|4|5|6 / **2**|7|8|9",
        "Roll|Range|| / |1|2|3 / 1|4|5|6 / -|Twice at night|| / 2|7|8|9",
        "Roll|1|2|3|Roll / 1|4|5|6|1 / 2|7|8|9|2",
        "Roll|1|2|3|Roll|1|2|3 / 1|4|5|6|2|7|8|9",
    ],
)
def test_a_grid(tmp_path, text, form):
    table = rule_of(tmp_path, GRID, text, form, "grid").body
    cells = [(*(m.spans[0].low for m in row.matches), *row.outputs) for row in table.rows]
    assert cells == [(1, 1, 4), (1, 2, 5), (1, 3, 6), (2, 1, 7), (2, 2, 8), (2, 3, 9)]
    assert table.caption == "Roll"


PLACES = "Place|Coast|Hills / Nothing|1-4|1-8 / Hut|5-9|9-0 / Town|0|-"


@pytest.mark.parametrize("inputs", ["region: [coast, hills], roll: d10", "roll: d10, region: text"])
def test_ranges_in_the_cells(tmp_path, inputs):
    fields = f"inputs: {{{inputs}}}, outputs: {{place: text}}"
    folder = game_with(tmp_path, fields, PLACES, key="grid", more="cells: roll")
    game = refgen.load(folder)
    for region, places in (("Coast", "NNNNHHHHHT"), ("Hills", "NNNNNNNNHH")):
        found = (game.evaluate("x", {"region": region, "roll": n}) for n in range(1, 11))
        assert "".join(each.outputs["place"][0] for each in found) == places
    (file := tmp_path / "theirs.csv").write_text(PLACES.replace("|", ",").replace(" / ", "\n"))
    result = run("compare", "demo/x", file, "--content", folder.parent)
    assert result.stdout == "No disagreement in 5 cells.\n"
    assert (
        run("export", "demo", "--content", folder.parent, "--out", tmp_path / "out").exit_code == 0
    )
    result = run("compare", "demo/x", tmp_path / "out/tables/x.csv", "--content", folder.parent)
    assert result.stdout == "No disagreement in 5 cells.\n"


def test_the_engine_refuses_a_case_that_cannot_happen(tmp_path):
    fields = "inputs: {turn: 1..3}, outputs: {fate: text}"
    game = refgen.load(game_with(tmp_path, fields, "1-2|Lands", more="otherwise: refuse"))
    with pytest.raises(refgen.RuleError, match="x has no row for turn=3: that cannot happen"):
        game.evaluate("x", {"turn": 3})


def test_a_calculator_offers_the_rows_of_a_text_input_and_so_does_a_rule_that_takes_it(tmp_path):
    rules = """
        rules:
          price:
            inputs: {tool: text}
            outputs: {cost: 0..9}
            table: [Tool | Cost, 'Spade, Hoe | 4', '**Ladder** | 9']
          bill:
            inputs_from: price
            inputs: {many: 1..2}
            outputs: {total: integer}
            formula: total = many * price()
    """
    for card in game_model(tmp_path, rules).cards.values():
        assert isinstance(card.body[1], Calculator)
        assert card.body[1].offered["tool"] == ("Spade", "Hoe", "Ladder")
    assert run("check", "--strict", "--content", tmp_path / "content").exit_code == 0
    result = run("build", "--no-pdf", "--content", tmp_path / "content", "--out", tmp_path / "site")
    assert result.exit_code == 0, result.output
