import pytest

from tests.support import run

REPAIR = "roll,back_in\n1-50,1\n51-75,2\n76-100,lost\n"
COMBAT = "Die,1:2,1:1,2:1\n≤1,AE,AE,EX\n2-3,,EX,DR\n"


@pytest.mark.parametrize(
    "text",
    [
        REPAIR,
        "\ufeff" + REPAIR.replace("\n", "\r\n"),
        REPAIR.replace(",", ";"),
        REPAIR.replace(",", "\t"),
        "Repairs, by our club\n\n" + REPAIR + ",\n",
        "Back in (turns),Roll (d100)\n1 turn,01–50\n2 turns†,51 to 75\nLost for good,76+\n",
        "roll,back_in\n1-20,1.0\n21-50,1e0\n51-75,2\notherwise,lost\n",
        "Roll,1-50,51-75,76-00\nBack in,1,2,lost\n",
    ],
)
def test_a_right_list_agrees_and_a_wrong_one_does_not(compare, text):
    assert compare("repair", text) == []
    (found,) = compare("repair", text.replace("lost", "3").replace("Lost for good", "3"))
    assert found.endswith(
        "mismatch: For roll 76–100 the file has '3', but the engine gives Lost for good."
    )


def test_a_shifted_range_end_is_named_with_the_engines_reason(tmp_path, content):
    file = tmp_path / "theirs.csv"
    file.write_text(REPAIR.replace("1-50", "1-55").replace("51-", "56-"))
    result = run("compare", "demo/repair", file, "--content", content)
    assert result.exit_code == 1
    assert result.stdout.split("\n")[0] == (
        f"{file}:2:1: error: For roll 51–55 the file has '1', but the engine gives 2 turns. "
        "Its reason: Gun damage: Roll 51–75 gives Back in 2 turns (§4.1). [mismatch]"
    )
    file.write_text(REPAIR)
    result = run("compare", "demo/repair", file, "--content", content)
    assert (result.exit_code, result.stdout) == (0, "No disagreement in 3 cells.\n")


def test_missing_extra_and_repeated_rows(compare):
    text = "roll,back_in\n1-50,1\n76-100,lost\n101-120,3\n1-50,1\nTotal,4\nSee the errata\n"
    assert compare("repair", text) == [
        "1 missing: The file has nothing for roll 51–75.",
        "4 extra: The rule has no such row. roll: 101-120 is not allowed: it takes a roll of d100.",
        "5 extra: The file has roll 1–50 twice: here and on line 2.",
        "6 extra: The rule has no such row. roll: 'Total' is not a value or range of this input, "
        "which takes a roll of d100.",
        "7 row: 'See the errata' has no answers, so its row is left out.",
    ]
    assert compare("repair", "roll,back_in\n1-50,1\n", "--partial") == []


def test_other_headers_are_taken_by_position(compare):
    assert compare("repair", REPAIR.replace("roll,back_in", "Dice,Delay")) == [
        "1 column: The column 'Dice' is taken to be 'roll', from its position.",
        "1 column: The column 'Delay' is taken to be 'back_in', from its position.",
    ]


def test_a_misspelt_column_is_not_passed_over_in_silence(compare):
    assert compare("hits", "guns,crews,elit,hits\n1,1,no,1\n", "--partial") == [
        "1 column: The column 'elit' is left out: the rule has no such input or output. "
        "Did you mean 'elite'?"
    ]


def test_swapped_columns_and_a_reversed_sign(compare):
    head = "road;ground;points;shift\n"
    assert compare("cost", head + "no;Clear;1;+1\n;Woods;2;−1\nyes;any;0,5;0\n") == []
    assert compare("cost", head + "no;clear;1;-1\nno;woods;-1;2\nyes;any;;0\n") == [
        "2 mismatch: For ground Clear, road no the file has '-1' for shift, "
        "but the engine gives +1.",
        "3 mismatch: For ground Woods, road no the file has '-1' for points, "
        "but the engine gives 2.",
        "3 mismatch: For ground Woods, road no the file has '2' for shift, "
        "but the engine gives −1.",
        "4 mismatch: For road yes the file has nothing for points, but the engine gives ½.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        COMBAT,
        "Combat results\n\n" + COMBAT.replace("Die", ""),
        "Odds,≤1,2-3\n1:2,AE,No effect\n1:1,AE,EX\n2:1,EX,DR\n",
    ],
)
def test_a_grid_either_way_up(compare, text):
    assert compare("combat", text) == []
    (found,) = compare("combat", text.replace("DR", "EX"))
    assert found.endswith(
        "mismatch: For roll 2–3, column 2:1 the file has 'EX', "
        "but the engine gives Defender retreats."
    )


@pytest.mark.parametrize("mark", ["-", "–", " to ", " : "])
def test_ratios_may_be_spelt_another_way(compare, mark):
    text = COMBAT.replace(":", mark)
    assert compare("combat", text) == []
    (found,) = compare("combat", text.replace("DR", "EX"))
    assert "mismatch: For roll 2–3, column 2:1 the file has 'EX'" in found


@pytest.mark.parametrize(("yes", "no"), ["YN", "✓✗", "10"])
def test_yes_and_no_may_be_ticks(compare, yes, no):
    text = "ground,road,points\nclear,{no},1\nwoods,{no},2\nany,{yes},0.5\n"
    assert compare("cost", text.format(yes=yes, no=no)) == []
    assert compare("cost", text.format(yes=no, no=yes))


def test_row_heads_on_both_edges_and_dressed_results(compare):
    text = "Die,1:2,1:1,2:1,Die\n≤1,AE.,\uff21\uff25,EX,≤1\n2-3,,EX,DR,2-3\n"
    assert compare("combat", text) == []


def test_a_grid_with_other_columns(compare):
    text = "Die,1:2,1:1,3:1,Notes\n≤1,AE,AE,EX,Bad luck\n2-3,,EX,DR,\n"
    assert compare("combat", text) == [
        "1 missing: The file has nothing for roll ≤3, column 2:1.",
        "1 extra: The rule has no such column. column: '3:1' is not a value or range of this "
        "input, which takes 1:2, 1:1 or 2:1. Did you mean '2:1'?",
        "1 column: 'Notes' has no answers, so its column is left out.",
    ]


def test_edges_that_look_alike_are_told_apart_by_the_corner_or_an_option(compare):
    turned = ",1,2\n1,1,2\n2,0,1\n"
    assert len(compare("hits", turned, "--partial")) == 2
    assert compare("hits", "crews" + turned, "--partial") == []
    assert compare("hits", "guns →" + turned, "--partial") == []
    assert compare("hits", "guns → / crews ↓" + turned, "--partial") == []
    assert len(compare("hits", "crews →" + turned, "--partial")) == 2
    assert compare("hits", turned, "--partial", "--columns", "guns") == []


def test_a_grid_of_one_of_several_outputs(compare):
    text = "ground,no,yes\nclear,1,½\nwoods,2,½\n"
    assert compare("cost", text) == [
        "1 table: Say with --show which output this grid holds: points or shift."
    ]
    assert compare("cost", text, "--show", "points") == []


def test_a_grid_with_two_inputs_down(compare):
    assert compare("hits", "elite,guns,1,2\nno,2,2,1\nyes,2,3,1\n", "--partial") == [
        "3 mismatch: For guns 2, crews 2, elite yes the file has '1', but the engine gives 2."
    ]


def test_the_right_table_of_a_markdown_page(compare):
    page = """# Our aids

## Truck damage

| Roll | Back in |
|------|---------|
| any  | 3       |

## Gun damage

Roll | Back in
:-: | --:
01–50 | **1**
51–75 | 3 ^depot
76–00 | lost
"""
    assert compare("repair", page, name="aids.md") == [
        "14 mismatch: For roll 51–75 the file has '3 ^depot', but the engine gives 2 turns."
    ]


def test_a_formula_is_tried_for_every_value_of_a_range(compare):
    assert compare("hits", "guns,hits\n1,1\n2-4,2\n", "crews=2", "elite=yes") == [
        "3 mismatch: For guns 4 the file has '2', but the engine gives 3."
    ]
    assert compare("hits", "guns,hits\n1,1\n4,4\n", "crews=1") == [
        "1 missing: The file has nothing for guns 2–3."
    ]


def test_lists_in_cells_and_open_ranges(compare):
    text = 'guns,carts,weight\n"[{weight: 2}, {weight: 3}]",1,4\n[],0,1\n'
    assert compare("load", text) == [
        "3 mismatch: For guns [], carts 0 the file has '1', but the engine gives 0."
    ]
    assert compare("load", "carts,weight\n0+,0\n", "guns=[]")[-1] == (
        "2 sampled: This covers too many inputs to try them all, so only a sample was compared."
    )


def test_a_table_cannot_hold_a_rule_that_rolls(compare):
    assert compare("volley", "shots,hits\n1,1\n") == [
        "1 chance: 'volley' rolls dice that no column holds. "
        "Compare results that give their rolls, as JSON Lines."
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "1 table: There is no table here with a header and a row."),
        (
            "ground,points\nclear,1\n",
            "1 table: The header has 'ground' and 'points', but no column for road. "
            "Head each column with its name or label, or fix an input with name=value.",
        ),
        (
            "ground;road;points\nany;yes;1,500\n",
            "2 cell: In '1,500' the ',' may mark thousands or decimals. "
            "Leave out a thousands mark, or write another number of decimals.",
        ),
        (
            "ground;road;points\nany;yes;1;2\n",
            "2 table: This row has 4 cells, and the header has 3.",
        ),
    ],
)
def test_files_that_cannot_be_compared(compare, text, message):
    assert compare("cost", text, "--partial") == [message]


def test_a_file_past_the_limit(compare, monkeypatch):
    monkeypatch.setattr("refgen.limits.COMPARE_CASES", 2)
    assert compare("repair", REPAIR) == [
        "1 limit: This file covers over 2 cases, the limit. Compare it in parts, with --partial."
    ]


@pytest.mark.parametrize("option", [("--show", "turns"), ("--columns", "die"), ("roll=0",)])
def test_wrong_calls(content, option):
    assert run("compare", "demo/repair", "x.csv", "--content", content, *option).exit_code == 2


def test_a_header_that_is_missing_or_names_another_unit(compare):
    rows = "01-50,1\n51-75,2\n76-00,lost\n"
    assert compare("repair", f"Roll,Back in (days)\n{rows}") == [
        "1 column: This column is headed 'days', but the rule's is in turns."
    ]
    assert compare("repair", rows) == []
    assert compare("hits", "2,9\n3,9\n", "crews=1")[0] == (
        "1 row: The first row is taken for the header. If it is not one, add one above it."
    )


def test_a_range_that_runs_past_the_die(compare):
    assert compare("repair", REPAIR.replace("76-100", "76-110")) == [
        "4 past-die: roll: '76-110' reaches 110, but d100 rolls from 1 to 100."
    ]
