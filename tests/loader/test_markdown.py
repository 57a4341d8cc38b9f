"""What refgen adds to Markdown leaves all other text as it was."""

import re

import pytest

from refgen.problems import ContentError
from refgen.source.drawings import read_picture
from tests.support import game_model
from tests.verify.pieces import DRAWN, FILES
from tests.verify.showcase import pages_of


def html_of(tmp_path, markdown):
    game = game_model(tmp_path, "", FILES | {"notes.md": markdown})
    page = pages_of(game, tmp_path)["demo/notes.html"]
    html = re.search("(?s)<section[^>]*>(.*)</section>", page)[1].strip()
    return re.sub(' id="[^"]*"', "", html), game.warnings


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("A. Smith wrote it.", "<p>A. Smith wrote it.</p>"),
        ("A. Smith\nC. Jones", "<p>A. Smith C. Jones</p>"),
        ("```\nA. x\nB. y\n```", "<pre>A. x\nB. y\n</pre>"),
        (
            "Do:\nC. x\nD. y",
            '<p>Do:</p><ol class="capitals" type="A" start="3"><li>x</li><li>y</li></ol>',
        ),
        ("::: aside\nx\n:::", "<p>::: aside x :::</p>"),
        ("f(x){y} and [a]{b}", "<p>f(x){y} and [a]{b}</p>"),
        ("On 2026-12-26 or 1-2-3", "<p>On 2026-12-26 or 1-2-3</p>"),
    ],
)
def test_text_that_only_looks_like_more(tmp_path, markdown, html):
    assert html_of(tmp_path, markdown) == (html, ())


@pytest.mark.parametrize("braces", ["{width=20}", "{width=0mm}", "{height=2cm}", "{.middle}"])
def test_a_picture_that_cannot_be_placed_so_is_pointed_out(tmp_path, braces):
    html, (warning,) = html_of(tmp_path, f"![x](dump.svg){braces}")
    assert html.endswith(f'alt="x">{braces}</p>')
    assert "A picture takes .left, .right or .centre, and a width" in warning.message


@pytest.mark.parametrize(
    ("card", "message"),
    [("{class: 'a\"b', body: x}", "cannot be a class"), ("{body: [{strip: []}]}", "short facts")],
)
def test_faults_in_a_class_or_strip(tmp_path, card, message):
    with pytest.raises(ContentError, match=message):
        game_model(tmp_path, f"cards: {{c: {card}}}")


def drawing(tmp_path, svg):
    return game_model(tmp_path, "", {"dump.svg": svg, "notes.md": "![x](dump.svg)"})


def test_a_draw_io_picture_keeps_its_plain_labels_and_loses_its_html(tmp_path):
    game = drawing(tmp_path, DRAWN)
    passed_on = read_picture(game.pictures["dump.svg"]).data.decode()
    assert re.findall(r">([^<\s][^<]*)<", passed_on) == ["Supply dump"]
    assert "fill: rgb(218, 232, 252);" in passed_on
    assert not re.search("foreignObject|xhtml|onclick|href|mxfile", passed_on)
    assert game.warnings == ()


def test_a_label_that_draw_io_cut_short_is_pointed_out(tmp_path):
    (warning,) = drawing(tmp_path, DRAWN.replace(">Supply dump<", ">Supply d...<")).warnings
    assert "cut the label 'Supply d...' short" in warning.message


@pytest.mark.parametrize("new", ["", "<script>x()</script>", '<text onclick="x()">A</text>'])
def test_html_with_no_sound_fallback_is_still_refused(tmp_path, new):
    with pytest.raises(ContentError, match="may not run code"):
        drawing(tmp_path, re.sub('<text x="60".*?</text>', new, DRAWN))
