"""Cutting and folding a card's HTML."""

import re
from itertools import pairwise

import pytest
from selectolax.lexbor import LexborHTMLParser

from refgen.language.catalogue import ENGLISH
from refgen.print.cutting import marked, piece_html
from refgen.print.placing.pieces import CardPiece, Cut, Measured, TablePlan

SPANNED = """<article><h2>Fate</h2><section><h3>Guns</h3><table>
<thead><tr><th>Kind</th><th>Roll</th><th>Fate</th></tr></thead><tbody>
<tr><th rowspan="5">Gun</th><th>1</th><td rowspan="3">Lost</td></tr>
<tr><th>2</th></tr><tr><th>3</th></tr><tr><th>4</th><td>Kept</td></tr><tr><th>5</th><td>Sold</td></tr>
<tr><th>Tank</th><th>6</th><td>Towed</td></tr>
</tbody></table><ul class="notes"><li>A note</li></ul></section><footer>Data</footer></article>"""


def cuts(html):
    """The text that each cut comes before."""
    return [node.text().split()[0] for node in LexborHTMLParser(marked(html)).css("[data-cut]")]


def pieces(html, marks, plan=None):
    card = Measured("card", marked(html), 90, 9, 100, tables={0: plan} if plan else {})
    ends = [None, *(Cut(mark, 0) for mark in marks), None]
    return [
        LexborHTMLParser(piece_html(CardPiece(card, *pair), ENGLISH)) for pair in pairwise(ends)
    ]


def rows(node):
    return [
        [cell.text() + "*" * (int(cell.attrs.get("rowspan", 1)) - 1) for cell in row.iter()]
        for row in node.css("tr")
    ]


def test_a_table_keeps_two_rows_at_each_end_and_its_notes():
    assert cuts(SPANNED) == ["3", "4Kept", "5Sold"]


def test_no_cut_parts_a_heading_or_an_item_from_what_it_heads():
    html = """<article><h2>T</h2><section><p>a</p><h4>b</h4><p>c</p></section>
    <section><h3>d</h3></section>
    <section><ul><li>e <ul><li>f</li><li>g</li></ul></li></ul></section>"""
    assert cuts(html) == ["b", "d", "g"]


@pytest.mark.parametrize("style", ["given", "shows", "lead"])
def test_no_cut_parts_a_table_from_the_line_that_introduces_it(style):
    table = "<div><table><tr><td>{}</td></tr></table></div>"
    html = f"""<article><section><p>a</p><p class="{style}">b</p>{table.format("c")}
    <p class="remark">d</p>{table.format("e")}</section></article>"""
    assert cuts(html) == ["b", "d", "e"]
    assert cuts(html.replace(">b<", f">{'b ' * 200}<")) == ["b", "c", "d", "e"]


def test_a_cut_repeats_the_titles_the_header_and_cells_that_span_it():
    first, rest = pieces(SPANNED, [0])
    assert rows(first) == [["Kind", "Roll", "Fate"], ["Gun*", "1", "Lost*"], ["2"]]
    assert rows(rest) == [
        ["Kind", "Roll", "Fate"],
        ["Gun**", "3", "Lost"],
        ["4", "Kept"],
        ["5", "Sold"],
        ["Tank", "6", "Towed"],
    ]
    assert [node.text() for node in first.css("h2, h3, li, footer")] == ["Fate", "Guns"]
    assert [node.text() for node in rest.css("h2, h3, li, footer")] == [
        "Fate (continued)",
        "Guns (continued)",
        "A note",
        "Data",
    ]


def test_a_middle_piece_is_cut_at_both_ends():
    _, middle, _ = pieces(SPANNED, [0, 2])
    assert rows(middle)[1:] == [["Gun*", "3", "Lost"], ["4", "Kept"]]


def test_a_fold_runs_down_each_part_under_its_own_header():
    [card] = pieces(SPANNED, [], TablePlan((10, 10, 10), 3))
    assert [rows(part) for part in card.css("table")] == [
        [["Kind", "Roll", "Fate"], ["Gun*", "1", "Lost*"], ["2"]],
        [["Kind", "Roll", "Fate"], ["Gun*", "3", "Lost"], ["4", "Kept"]],
        [["Kind", "Roll", "Fate"], ["Gun", "5", "Sold"], ["Tank", "6", "Towed"]],
    ]


def test_a_cut_list_goes_on_counting():
    html = '<article><h2>T</h2><ol start="3"><li>a</li><li>b<ul><li>c</li><li>d</li></ul></li><li>e'
    first, rest = pieces(html, [1])
    assert first.css_first("ol").text() == "abc"
    assert rest.css_first("ol").text() == "de"
    assert rest.css_first("ol").attrs["start"] == "4"
    assert "data-carried" in rest.css_first("li").attrs


def test_marking_changes_no_text():
    html = "<article><p>a &lt;b&gt; <strong>c</strong> &amp; <em>d</em></p></article>"
    assert re.sub("<[^>]+>", "", marked(html)) == "a &lt;b&gt; c &amp; d"
