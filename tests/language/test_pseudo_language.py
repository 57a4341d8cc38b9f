"""A game with every kind of block, in a made-up language with decimal commas."""

import re
from io import BytesIO
from pathlib import Path
from typing import get_args

import pypdfium2
import pytest
from babel.messages.pofile import read_po, write_po
from selectolax.lexbor import LexborHTMLParser

from refgen.loader.game import load_game
from refgen.model.cards import Block
from refgen.model.rules import Body
from tests.build.projects import build, options
from tests.pango import needs_pango
from tests.support import run, write_game
from tools.make_catalogue import CATALOGUE

pytestmark = needs_pango

CYRILLIC = "абцдефгхийклмнопярстувшжыз"
LETTERS = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", CYRILLIC + CYRILLIC.upper()
)
# Other marks, other spellings of a range, and parts in another order.
OWN = {
    "{whole}.{decimals}": "{whole},{decimals}",
    "{thousands},{units}": "{thousands}.{units}",
    "{percent}%": "%{percent}",
    "{low}+": "от {low}",
    "≤{high}": "макс {high}",
    "{low}–{high}": "{low}…{high}",
    "{amount} each": "по {amount}",
    "Page {page} of {pages}": "Из {pages} стр {page}",
}
HEAD = "format: 1\ntitle: Zgame\nlanguage: ru\nversion: 2\nlicence: Zfree\n"


def disguised(english):
    parts = re.split(r"(\{\w+\})", english)
    return OWN.get(english) or "".join(p if p[:1] == "{" else p.translate(LETTERS) for p in parts)


def pseudo_catalogue():
    catalogue, text = read_po(BytesIO(CATALOGUE.read_bytes())), BytesIO()
    for entry in filter(lambda entry: entry.id, catalogue):
        entry.string = (
            tuple(map(disguised, entry.id)) if entry.pluralizable else disguised(entry.id)
        )
    catalogue.fuzzy = False
    write_po(text, catalogue)
    return text.getvalue()


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project, words = tmp_path_factory.mktemp("pseudo"), pseudo_catalogue()
    rules = Path(__file__).with_name("zgame.yaml").read_text("utf-8")
    files = {
        "game.yaml": HEAD,
        "translations/ru.po": words,
        "../translations/ru.po": words,
        "../site.yaml": "language: ru",
        "zpage.md": "Ztext.",
        "z.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
    }
    write_game(project, rules.replace("{% LONG %}", r"Zline.\n\n" * 90), files, id="z")
    result = build(project, pdf=True)
    assert result.exit_code == 0, result.output
    return project


def readers_text(path):
    if path.suffix == ".pdf":
        with pypdfium2.PdfDocument(path) as pdf:
            pages = [page.get_textpage().get_text_range() for page in pdf]
            return " ".join([pdf.get_metadata_value("Title"), *pages])
    page = LexborHTMLParser(path.read_text("utf-8"))
    page.strip_tags(["style"])
    spoken = ("alt", "aria-label", "data-too-old")
    named = [node.attributes[name] for name in spoken for node in page.css(f"[{name}]")]
    named += [node.attributes["content"] for node in page.css("meta[name=description]")]
    return " ".join([page.root.text(separator=" "), *named])


def test_it_builds_and_verifies_with_no_english_left(project):
    """One test, so that the game is printed once however the tests are shared out."""
    game = load_game(project / "content/z")
    blocks = {type(block) for card in game.cards.values() for block in card.body}
    assert set(get_args(Block)) <= blocks
    assert set(get_args(Body)) == {type(rule.body) for rule in game.rules.values()}

    site = project / "site"
    texts = {p: readers_text(p) for p in (*site.rglob("*.html"), *site.rglob("*.pdf"))}
    assert len(texts) == 15 + 8
    for path, text in texts.items():
        without_codes = re.sub(r"\b([0-9a-f]{7}){1,2}\b", "", text)
        assert re.findall(r"\b(?![Zz])[A-Za-z]{2,}", without_codes) == [], path

    for name in ("index.html", "print/zsheet-a4.pdf"):
        text = " ".join(texts[site / "z" / name].split())
        for words in ("0,2; 1,4", "<0,1", "от 3", "макс 1", "1…2", "−2,2", "по +1", "%33", "0,67"):
            assert words in text, name
    assert disguised("(continued)") in texts[site / "z/print/zsheet-a4.pdf"]

    # The verifier reads by the language too: the English spelling is not the printed one.
    assert run("verify", *options(project)).exit_code == 0
    page = site / "z/zguns.html"
    right = page.read_text("utf-8")
    for printed, wrong in [("1,4", "1.4"), ("от 3", "3+"), ("0,2; 1,4", "0,2,1,4"), ("%33", "33%")]:
        page.write_text(right.replace(printed, wrong), "utf-8")
        assert "[mismatch]" in run("verify", *options(project)).stdout, wrong
