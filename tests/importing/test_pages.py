"""What `refgen import` makes of Markdown and HTML."""

import pytest

from refgen.loader.game import load_game


def table(text, title="Find"):
    """A Markdown table, with a slash after each row."""
    header, *rows = (f"| {row} |" for row in text.split(" / "))
    return "\n".join([f"## {title}", "", header, "|---" * header.count("|"), *rows, "", ""])


def test_the_yaml_is_what_a_person_would_type(project):
    page = table(
        " | |  / **2d6** | **Sky** | **HP** / 2-4 | A _black_ squall | -2 / 5-12 | Clear | +1"
    )
    assert project.checked(page.replace("Find", "Weather at sea")).splitlines()[:2] == [
        "Wrote 1 table to content/g/page.yaml:",
        "  weather_at_sea: 2 rows, by 2d6.",
    ]
    assert project.yaml().splitlines()[2:] == [
        "rules:",
        "  weather_at_sea:",
        "    inputs: {roll: 2d6}",
        "    outputs: {sky: text, hp: {type: integer, signed: yes}}",
        "    table: |",
        "      2d6  | Sky              | HP",
        "      2-4  | A _black_ squall | -2",
        "      5-12 | Clear            | +1",
    ]


@pytest.mark.parametrize(
    ("header", "cells", "type"),
    [
        ("Roll", "1-3 4-8", "d8"),
        ("", "2-6 7 8-12", "2d6"),
        ("Die", "3-10 11-18", "3d6"),
        ("Roll", "01-50 51-00", "d100"),
        ("Roll", "1-7 8-0", "d10"),
        ("Roll", "11-36 41-66", "d66"),
        ("d88", "11-48 51-88", "{digits: [8, 8], label: d88}"),
        ("d100", "00-39 40-99", "{faces: 0..99, label: d100}"),
        ("Roll", "1--2 3--6", "d6"),
        ("d6", "1-5 6+", "d6"),
        ("d6", "≤0 1-6 7+", "{type: integer, label: d6, common: 0..7}"),
        ("Modified roll", "1-3 4-6", "1..6"),
        ("Level", "1-4 5-20", "1..20"),
        ("Hit dice", "1/2 1 2", "text"),
        ("Odds", "1-2 1-1 3-1", "{ratios: [1-2, 1-1, 3-1]}"),
        ("Tool", "Spade Any", "[Spade, Any]"),
    ],
)
def test_the_type_of_the_first_column(project, header, cells, type):
    rows = (f"{cell} | Thing {number}" for number, cell in enumerate(cells.split()))
    project.checked(table(" / ".join([f"{header} | Find", *rows])))
    assert f": {type}}}\n    outputs" in project.yaml()


def test_a_guess_is_told(project):
    said = project.checked(table(" | | |  / 1 | Ash | 3 | Cob / 2 | Bay | 4 | Dun", "Name (d4)"))
    assert said.splitlines()[2] == (
        "    Guessed: the die is d4; the headers 'Roll' and 'Result'; "
        "its 2 parts side by side are one table."
    )
    assert project.answer("name", roll=3) == {"result": "Cob"}


@pytest.mark.parametrize(
    ("text", "inputs", "outputs"),
    [
        ("d2 | Load /  | kg / 1 | 5 / 2 | 9", {"roll": 2}, [9]),
        ("Find | d4 / Rope | 1-3 / Lamp | 4", {"roll": 4}, ["Lamp"]),
        (" | | |  / 2 | 3-7 | 8-11 | 12 / Foe | Wary | Kind | Ally", {"roll": 9}, ["Kind"]),
        ("d6 | 1-3 | 4-5 | 6 / Hits | 0 | 1 | 2 / Jam | a | b | c", {"roll": 5}, [1, "b"]),
        ("Die \\ Odds | 1:2 | 2:1 / 1-3 | A | B / 4-6 | C | D", {"die": 4, "odds": "2:1"}, ["D"]),
        ("Find | A | B / a | 1-4 | 1-5 / b | 5 | - / c | 6 | 6", {"column": "A", "roll": 5}, ["b"]),
        ("Kind | Size | Cost / A | S | 5 /  | L | 9 / B | S | 2", {"kind": "A", "size": "L"}, [9]),
        (
            "d2 | d4 | Find / 1 | 1-2 | a / 1 | 3-4 | b / 2 | 1-3 | c / 2 | 4 | d",
            {"roll": 2, "roll_2": 4},
            ["d"],
        ),
        ("Class | If | If / A, low | a | b / B | - | c", {"class_": "A, low"}, ["a", "b"]),
        ("d2 | Find / **Low** |  / 1 | a \\| b / - | No / 2 | {{ x }} ^y", {"roll": 1}, ["a | b"]),
    ],
)
def test_shapes(project, text, inputs, outputs):
    project.checked(table(text))
    assert list(project.answer("find", **inputs).values()) == outputs


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("d20 | Find / 1-3 | Rope / 4-6 | Lamp", "gap"),
        ("Roll | Find / 2-6 | Rope / 8-12 | Lamp", "gap"),
        ("d6 | Find / 1-4 | Rope / 4-6 | Lamp", "overlap"),
        ("d6 | Find / 1-3 | Rope / 6-4 | Lamp", "cell"),
        ("d6 | Find / 03-Jan | Rope / 4-6 | Lamp", "cell"),
    ],
)
def test_a_true_fault_is_left_for_check_to_name(project, text, code):
    project.imported(table(text))
    result = project.run("check")
    assert (result.exit_code, result.stdout.count(f"[{code}]")) == (1, 1)


HTML = """<!doctype html><title>Charts</title><script>"<table>"</script>
<table><tr><td><h2>Fire <a class="headerlink" href="#fire">¶</a></h2>
<table>
  <caption>Table 3-1: Losses</caption>
  <tfoot><tr><td colspan="3">* Guns are lost first.</tfoot>
  <thead>
    <tr><th rowspan="2">1d6<th colspan="2">Lost
    <tr><th>Men<th>Guns
  <tbody>
    <tr><td>1&ndash;3<td colspan="2"><b>None </b>at <i>all</i>
    <tr><td>4–5<td rowspan="2">2*3<sup>1</sup><td><ul><li>One<li>A <a href="/gun">limber</a></ul>
    <tr><td>6<td><img src="x.png" alt="Skull"> &lt;all&gt; *five*
</table>
<p>Then roll a d4.</p>
<table><tr><td>1-2<td>Rout<tr><td>3-4<td><a href="https://example.org/a">Rally</a></table>
</table>"""


def test_a_web_page_with_a_caption_spans_and_two_rows_of_header(project):
    said = project.checked(HTML, "page.html")
    assert "1 picture" in said
    assert "1 link" in said
    assert "{rule: losses, span: yes}" in project.yaml()
    assert [tuple(project.answer("losses", roll=roll).values()) for roll in (1, 4, 6)] == [
        ("**None** at *all*", "**None** at *all*"),
        ("2*3¹", "- One<br>- A limber"),
        ("2*3¹", "Skull <all> \\*five*"),
    ]
    assert project.answer("fire", roll=3) == {"result": "[Rally](https://example.org/a)"}
    losses = load_game(project.content / "g").rules["losses"]
    assert [(t.group, t.label) for t in losses.outputs.values()] == [
        ("Lost", "Men"),
        ("Lost", "Guns"),
    ]
    assert [remark.text.markdown for remark in losses.body.remarks] == ["* Guns are lost first."]


def test_tables_among_the_rest_of_a_markdown_page(project):
    page = """---
title: Front
---
| d2 | First |
|-|-|
| 1 | a<br>b |
| 2 | <b>c</b> &amp; <Name> |

A sentence with a | in it.

```sh
cat a | wc
cat b | wc
```

Setext
======

> d2 | Quoted
> ---|---
> 1 | a
> 2 | b | spare

**Table: Inline**

<table><tr><th>d2<th>Tag<tr><td>1<td>a<tr><td>2<td>b</table>
"""
    project.checked(page)
    assert project.answer("front", roll=2) == {"first": "**c** & <Name>"}
    assert project.answer("setext", roll=2) == {"quoted": "b", "result": "spare"}
    assert project.answer("inline", roll=2) == {"tag": "b"}
    assert len(load_game(project.content / "g").rules) == 3


def test_a_roll_that_starts_again_under_each_section_is_a_table_for_each(project):
    project.checked(
        table("d2 | Spell / Low |  / 1 | Light / 2 | Mend / High |  / 1 | Fly / 2 | Wish")
    )
    assert project.answer("low", roll=2) == {"spell": "Mend"}
    assert project.answer("high", roll=2) == {"spell": "Wish"}


def test_a_table_that_is_no_look_up_is_printed_and_every_rule_keeps_its_card(project):
    project.checked(table("d2 | Find / 1 | Rope / 2 | Lamp"))
    page = table("STR | DEX / 10 | 14", "Wolf") + table("d2 | Sky / 1 | Rain / 2 | Sun", "Index")
    assert "wolf: 1 row, only printed" in project.checked(page, "more.md")
    site = project.folder / "site"
    assert project.run("build", "--no-pdf", "--out", site).exit_code == 0
    pages = {id: (site / f"g/{id}.html").read_text("utf-8") for id in ("find", "wolf", "index_2")}
    assert ">14<" in pages["wolf"]
    assert "<form" in pages["find"]
    assert "<form" in pages["index_2"]
