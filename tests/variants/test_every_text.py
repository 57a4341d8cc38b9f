"""A game with every kind of block is translated letter for letter, and no source word is left."""

import re

import pytest

from tests.build.projects import build
from tests.pango import needs_pango
from tests.support import ROOT, write_game
from tests.variants.families import command, disguiser, fill_in, words_on

HEAD = """
format: 1
title: Zgame
summary: Zsummary
edition: Zfirst
credit: Zcredit
licence: Zfree
sections: {4: Zguns}
variants:
  zclub:
    values: {zweight: 1.3}
    rules:
      zheight: {table: [zlevel | zmod, 0 | 0, 1 | +2]}
      zshift: {limit: -2..3}
"""


def test_translate_finds_every_text_that_a_reader_sees(tmp_path):
    rules = (ROOT / "tests/language/zgame.yaml").read_text("utf-8").replace("{% LONG %}", "Zline.")
    picture = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    files = {"game.yaml": HEAD, "zpage.md": "# Zpage\n\nZone.\n\nZtwo.", "z.svg": picture}
    folder = write_game(tmp_path, rules, files, id="z")
    assert command(tmp_path, "translate", "z", "ru").exit_code == 0
    fill_in(folder / "translations/ru.po", disguiser("абцдефгхийклмнопярстувшжыз"))
    assert " 0 untranslated, 0 stale." in command(tmp_path, "translate", "z", "ru").stdout
    assert (result := build(tmp_path, "--game", "z.zclub.ru")).exit_code == 0, result.output

    pages = [*(tmp_path / "site/z.zclub.ru").rglob("*.html")]
    assert "changes.html" in [path.name for path in pages]
    for path in pages:
        text = re.sub(r"\b([0-9a-f]{7}){1,2}\b", "", words_on(tmp_path, path, "body", forms=True))
        # A language has its own name, and a legend's codes are the same in all.
        assert {*re.findall(r"[A-Za-z]{2,}", text)} - {"English", "ZA", "ZB"} == set(), path


@needs_pango
@pytest.mark.parametrize(
    "tag", ["fr", *(pytest.param(tag, marks=pytest.mark.thorough) for tag in ("de", "es"))]
)
def test_the_shipped_words_print_and_verify_in_every_kind_of_block(tmp_path, tag):
    rules = (ROOT / "tests/language/zgame.yaml").read_text("utf-8").replace("{% LONG %}", "Zline.")
    picture = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    write_game(tmp_path, rules, {"game.yaml": f"{HEAD}language: {tag}", "z.svg": picture}, id="z")
    result = build(tmp_path, "--game", "z.zclub", pdf=True)
    assert result.exit_code == 0, result.output
    otherwise = {"de": "Sonst", "es": "En otro caso", "fr": "Sinon"}[tag]
    assert otherwise in words_on(tmp_path, "z.zclub/zguns.html")
