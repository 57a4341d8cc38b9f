"""The manual's links lead somewhere, and its lists agree with the code."""

import re
from typing import get_args
from urllib.parse import unquote, urlsplit

import pytest

from refgen import limits
from refgen.expressions.functions import FUNCTIONS, THROWS
from refgen.loader.colours import PALETTE
from refgen.model.cards import Block
from refgen.model.rules import Body
from refgen.source import layout
from tests.docs.manual import PAGES, tokens_of
from tests.support import ROOT, game_model


def page_text(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def links(page):
    inlines = (
        child for token in tokens_of(page.read_text("utf-8")) for child in token.children or ()
    )
    addresses = (urlsplit(t.attrs.get("href") or t.attrs.get("src") or "") for t in inlines)
    return [link for link in addresses if not link.scheme and (link.path or link.fragment)]


def anchors(page):
    """As GitHub names headings."""
    tokens = tokens_of(page.read_text("utf-8"))
    titles = (
        tokens[n + 1].content for n, token in enumerate(tokens) if token.type == "heading_open"
    )
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def target(page, link):
    return (page.parent / unquote(link.path)).resolve() if link.path else page


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_link_leads_somewhere(page):
    broken = [
        link.geturl()
        for link in links(page)
        if not target(page, link).exists()
        or (link.fragment and link.fragment not in anchors(target(page, link)))
    ]
    assert broken == []


def test_the_readme_leads_to_every_page():
    readme, *pages = PAGES
    assert set(pages) - {target(readme, link) for link in links(readme)} == set()


def test_the_limits_are_the_codes_own():
    rows = re.findall(r"^\|.*\| ([\d,]+) \| `(\w+)` \|$", page_text("limits"), re.MULTILINE)
    stated = {name: int(figure.replace(",", "")) for figure, name in rows}
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}


def test_every_key_function_and_colour_is_in_the_manual():
    shapes, keys = [layout.GAME, layout.SITE], set()
    for shape in shapes:
        inner = {shape.items, shape.entries, *(each for each, _ in shape.keys.values())}
        shapes += [each for each in inner if each and each not in shapes]
        keys |= shape.keys.keys()
    text = "".join(
        map(
            page_text,
            [
                "format",
                "shapes",
                "hexes",
                "printing",
                "themes",
                "calculators",
                "variants",
                "flowcharts",
            ],
        )
    )
    code = " ".join(re.findall(r"`+([^`]+)`+", text))
    assert {*keys, *FUNCTIONS, *THROWS, *PALETTE} - set(re.findall(r"\w+", code)) == set()


def test_the_gallery_has_a_picture_of_each_card_and_a_card_for_each_block_and_body(tmp_path):
    text = page_text("gallery")
    examples = {f"{n}.yaml": t.content for n, t in enumerate(tokens_of(text)) if t.info == "yaml"}
    game = game_model(tmp_path, "", examples)
    assert {type(block) for card in game.cards.values() for block in card.body} >= {
        *get_args(Block)
    }
    assert {type(rule.body) for rule in game.rules.values()} == {*get_args(Body)}
    pictures = re.findall(r'<img src="pictures/(\w+)\.png"', text)
    assert sorted(pictures) == sorted(game.cards)
    assert all((ROOT / f"docs/pictures/{name}.png").is_file() for name in pictures)
