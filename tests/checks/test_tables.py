from itertools import product
from random import Random

import pytest

from refgen import limits

ADD = "Add one, or 'otherwise'."


def table(inputs, *rows, key="table", more=""):
    """A rule whose header is on line 6, so that its rows start on line 7."""
    head = f"rules:\n  fire:\n    inputs: {inputs}\n    outputs: {{hits: 0..9}}\n    {key}: |\n"
    return head + "".join(f"      {row}\n" for row in rows) + f"    {more}\n"


def rolls(type, *cells, more=""):
    return table(f"{{roll: {type}}}", "roll | hits", *(f"{c} | 1" for c in cells), more=more)


@pytest.mark.parametrize(
    ("type", "cells", "line", "gap"),
    [
        ("d100", ["01-50", "56-00"], 8, "51–55"),
        ("d6", ["1-2", "4-5"], 8, "3, 6"),
        ("d6", ["1-5"], 7, "6"),
        ("d66", ["11-26", "41-66"], 8, "31–36"),
        ("integer", ["1-6"], 7, "≤0, 7+"),
        ("0..1000000000", ["0-5", "7+"], 8, "6"),
        ("number", ["<1", ">1"], 8, "1"),
        ("number", ["≤1", "2+"], 8, ">1 to <2"),
        ("[open, deep_woods]", ["open"], 7, "deep_woods"),
        ("yes/no", ["yes"], 7, "no"),
        ("{type: 1..2, also: {lost: Lost}}", ["1-2"], 7, "lost"),
    ],
)
def test_a_gap_names_what_no_row_holds_at_the_row_beside_it(check, type, cells, line, gap):
    assert check(rolls(type, *cells)) == [
        f"{line} error gap: No row of 'fire' holds roll {gap}. {ADD}"
    ]


def test_the_texts_of_a_column_are_all_that_there_are(check):
    assert check(rolls("text", "Tiger")) == []
    rule = "rules: {x: {inputs: {gun: text, far: yes/no}, outputs: {hits: 0..2}, table: %s}}"
    assert check(rule % "[[Tiger, no, 2], [Tiger, yes, 1], [Puma, no, 1]]") == [
        f"1 error gap: No row of 'x' holds gun Puma and far yes. {ADD}"
    ]


def test_cases_that_cannot_happen_are_no_gap_but_an_overlap_is_still_one(check):
    assert check(rolls("1..6", "1-2", "5", more="otherwise: refuse")) == []
    (found,) = check(rolls("1..6", "1-2", "2", more="otherwise: refuse"))
    assert found.startswith("8 error overlap")


def test_a_rule_may_pass_on_a_case_that_cannot_happen(check):
    rules = """
        rules:
          lands:
            inputs: {unit: [tank, foot, guns]}
            outputs: {turn: 1..9}
            table: [[tank, 1]]
            otherwise: refuse
          leaves: {inputs_from: lands, outputs: {turn: 2..10}, formula: turn = lands() + 1}
    """
    assert check(rules) == []


def test_a_gap_among_ranges_in_cells(check):
    rule = """
        rules:
          x:
            inputs: {region: [coast, hills], roll: d6}
            outputs: {place: text}
            cells: roll
            grid: [Place | Coast | Hills, Hut | 1-4 | 1-5, Town | 5-6 | -]
    """
    assert check(rule) == [f"6 error gap: No row of 'x' holds region hills and roll 6. {ADD}"]


def test_whole_tables_pass(check):
    assert check(rolls("d66", "11-16", "21-66")) == []
    assert check(rolls("integer", "1-6", more="otherwise: {hits: 0}")) == []
    assert check(rolls("d6", "1-4", "any", more="match: first")) == []


def test_a_gap_names_only_the_inputs_that_matter(check):
    rows = ["gun | roll | hits", "light | 1-6 | 1", "heavy | 1-3 | 1", "heavy | 5-6 | 2"]
    assert check(table("{gun: [light, heavy, siege], roll: d6}", *rows)) == [
        f"9 error gap: No row of 'fire' holds gun heavy and roll 4. {ADD}",
        f"9 error gap: No row of 'fire' holds gun siege. {ADD}",
    ]


def test_many_gaps_are_cut_short(check):
    found = check(table("{a: 1..12, b: 1..12}", "a|b|hits", *(f"{n}|{n}|1" for n in range(1, 13))))
    assert len(found) == 11
    assert found[-1].endswith("error gap: 'fire' has 2 more gaps.")


def test_an_overlap_names_both_rows_and_the_rolls(check):
    assert check(rolls("d100", "01-55", "51-00")) == [
        "8 error overlap: In 'fire', this row and the row on line 7 both hold roll 51–55."
    ]


def test_many_overlaps_are_cut_short(check):
    found = check(rolls("d100", *(f"{n}+" for n in range(1, 31))))
    assert len(found) == 21
    assert found[-1] == "28 error overlap: 'fire' has 9 more overlapping rows."


def test_a_fault_on_the_edge_of_a_grid_is_told_once(check):
    rows = ["d6 | 1-2 | 2-3 | 9", "1-3 | 0 | 1 | 2", "5-6 | 1 | 2 | 3"]
    assert check(table("{roll: d6, guns: 1..4}", *rows, key="grid")) == [
        f"7 error gap: No column of 'fire' holds guns 4. {ADD}",
        "7 error overlap: In 'fire', column 2 and column 1 both hold guns 2.",
        "7 warning unreachable: Nothing reaches the column of 'fire' for guns 9: "
        "guns takes a whole number from 1 to 4.",
        f"8 error gap: No row of 'fire' holds roll 4. {ADD}",
    ]


def test_unreachable_rows(check):
    start = "8 warning unreachable: Nothing reaches the row of 'fire' for roll"
    assert check(rolls("d6", "1-6", "7-8")) == [f"{start} 7–8: roll takes a roll of d6."]
    assert check(rolls("d6", "any", "2-3", more="match: first")) == [
        f"{start} 2–3: earlier rows hold all of it."
    ]


def test_a_table_with_too_many_cases_is_refused(check, monkeypatch):
    monkeypatch.setattr("refgen.limits.TABLE_REGIONS", 3)
    assert check(rolls("d6", 1, 2, 3, "4-6")) == [
        f"2 error limit: This table cuts its inputs into over {limits.TABLE_REGIONS} cases. "
        "Split it in two."
    ]


def test_findings_agree_with_trying_every_input(check):
    random, seen = Random(1), set()
    for _ in range(60):
        spans = [[sorted(random.choices(range(4), k=2)) for _ in "ab"] for _ in range(3)]
        spans += [[[0, 3], [0, 3]]] * random.randint(0, 1)
        spans = spans[random.randint(0, len(spans) - 1) :]
        holders = {
            sum(a0 <= a <= a1 and b0 <= b <= b1 for (a0, a1), (b0, b1) in spans)
            for a, b in product(range(4), repeat=2)
        }
        rows = (f"{a0}-{a1} | {b0}-{b1} | 1" for (a0, a1), (b0, b1) in spans)
        codes = {p.split()[2] for p in check(table("{a: 0..3, b: 0..3}", "a|b|hits", *rows))}
        assert ("gap:" in codes, "overlap:" in codes) == (0 in holders, max(holders) > 1)
        seen.add(frozenset(codes))
    assert len(seen) == 4


@pytest.mark.parametrize(
    ("type", "cells", "line", "fault"),
    [
        ("d6", ["0-2", "3-6"], 7, "0–2 reaches 0, but d6 rolls from 1 to 6"),
        ("2d6", ["2-6", "7-20"], 8, "7–20 reaches 20, but 2d6 rolls from 2 to 12"),
        ("d6+1", ["1, 2", "3+"], 7, "1, 2 reaches 1, but d6+1 rolls from 2 to 7"),
    ],
)
def test_a_row_that_runs_past_its_die(check, type, cells, line, fault):
    assert check(rolls(type, *cells)) == [
        f"{line} warning past-die: The row of 'fire' for roll {fault}. "
        "Correct it, or make 'roll' an integer if the roll is modified."
    ]


def test_a_column_that_runs_past_its_die_is_told_once(check):
    rows = "men | 1-3 | 4-7", "1 | 0 | 1", "2 | 1 | 2"
    (found,) = check(table("{men: 1..2, roll: d6}", *rows, key="grid"))
    assert "past-die: The column of 'fire' for roll 4–7 reaches 7" in found


@pytest.mark.parametrize(
    ("type", "cells"),
    [("d6", ["≤2", "3+"]), ("-2..9", ["-5-2", "3-20"]), ("d66", ["11-30", "31-66"])],
)
def test_open_ends_and_modified_rolls_may_run_past_the_die(check, type, cells):
    assert check(rolls(type, *cells)) == []


def test_a_d88_whose_rows_look_like_digits(check):
    assert check(rolls("d88", "11-48", more="otherwise: {hits: 0}")) == [
        "7 warning digits: The rows of 'fire' suit dice that are read as digits, but d88 has 88 "
        "sides. If that is meant, make 'roll' {digits: [8, 8]}."
    ]
    assert "{digits: [6, 6, 6]}" in "".join(check(rolls("d666", "≤366", "411+")))


@pytest.mark.parametrize(
    ("type", "cells"),
    [
        ("d88", ["1-48", "49-88"]),
        ("d88", ["≤44", "45+"]),
        ("d88", ["11-50"]),
        ("{digits: [8, 8]}", ["11-48", "51-88"]),
        ("d66", ["11-36"]),
    ],
)
def test_rows_that_suit_their_die_are_not_taken_for_digits(check, type, cells):
    assert check(rolls(type, *cells, more="otherwise: {hits: 0}")) == []


@pytest.mark.parametrize(
    ("type", "cells", "cure"),
    [
        ("d66", ["11-16", "22-26", "33-36", "44-46", "55-56", "66"], "[6, 6], order: ascending"),
        ("d44", ["11", "21-22", "31-33", "41-44"], "[4, 4], order: descending"),
    ],
)
def test_gaps_that_sorted_digits_would_close(check, type, cells, cure):
    (warning,) = (each for each in check(rolls(type, *cells)) if "warning" in each)
    assert warning.endswith(f"make 'roll' {{digits: {cure}}}.")
    assert check(rolls(f"{{digits: {cure}}}", *cells)) == []
