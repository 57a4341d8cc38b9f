"""The game that has every kind of block, translated letter for letter into Hebrew."""

import pypdfium2
import pytest

from refgen.language.direction import ISOLATE, isolated, mirrored
from tests.build.projects import build, options
from tests.pango import needs_pango
from tests.support import ROOT, run, write_game
from tests.variants.families import command, disguiser, fill_in

HEBREW = disguiser("אבגדהוזחטיכלמנסעפצקרשתךםןף")


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("אב +1 גד", "אב [+1] גד"),
        ("1–3, 4+ ≤2 50%", "[1–3], [4+] [≤2] [50%]"),
        ("ב-3:1 §5.2", "ב-[3:1] [§5.2]"),
        ('<b title="+1">Tiger II</b>', '<b title="+1">[Tiger II]</b>'),
        ('אב<span class="value"> 4</span>+', 'אב [<span class="value">4</span>+]'),
    ],
)
def test_a_figure_and_its_signs_run_from_the_left(text, marked):
    assert isolated(text, ("[", "]")) == marked


def test_a_style_sheet_is_mirrored_but_not_its_selectors():
    css = ".left { float: left; margin: 0 auto; padding: 1em 2em 3em 4em; margin-right: 0; }"
    turned = ".left { float: right; margin: 0 auto; padding: 1em 4em 3em 2em; margin-left: 0; }"
    assert mirrored(css) == turned
    whole = ".top { padding: 0 max(1rem, 50% - 36rem); }"
    assert mirrored(whole) == whole


@needs_pango
def test_it_builds_and_verifies_and_faults_are_caught(tmp_path):
    rules = (ROOT / "tests/language/zgame.yaml").read_text("utf-8").replace("{% LONG %}", "Zline.")
    picture = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    folder = write_game(tmp_path, rules, {"z.svg": picture}, id="z")
    command(tmp_path, "translate", "z", "he")
    fill_in(folder / "translations/he.po", HEBREW)
    assert (result := build(tmp_path, "--game", "z.he", pdf=True)).exit_code == 0, result.output

    def faults():
        return run("verify", *options(tmp_path)).output

    page = tmp_path / "site/z.he/zguns.html"
    right = page.read_text("utf-8")
    for printed, wrong, fault in [
        ("3+".join(ISOLATE), "3+", "'3+' would be shown backwards"),
        ("1–2".join(ISOLATE), "1–2", "'1–2' would be shown backwards"),
        ("1–2", "2–1", "2–1"),
        ('dir="rtl"', "", "should run from right to left"),
    ]:
        page.write_text(right.replace(printed, wrong), "utf-8")
        assert fault in faults()
    page.write_text(right, "utf-8")

    # The first column of a table stands on the right.
    with pypdfium2.PdfDocument(tmp_path / "site/z.he/print/zsheet-a4.pdf") as pdf:
        text = pdf[0].get_textpage()
        letters = [
            (text.get_text_range(n, 1), text.get_charbox(n)) for n in range(text.count_chars())
        ]
    dash = max((box for letter, box in letters if letter == "–"), key=lambda box: box[0])
    row = [(box[0], letter) for letter, box in letters if box[1] < dash[1] < box[3] + 4]
    assert "".join(letter for _, letter in sorted(row) if letter.isdigit()).endswith("0212")
