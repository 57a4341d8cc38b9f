"""Where each file of a build lies, under the output folder."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

if TYPE_CHECKING:
    from refgen.model.game import GameModel
    from refgen.model.sheets import Edition

HOME = "index.html"
NOT_FOUND = "404.html"
SITEMAP = "sitemap.xml"
MANIFEST = "refgen-manifest.json"
DRAFT_REPORT = "draft.html"
# Among the assets, the folder for copies of the project's files that its style sheets name.
BORROWED = "project/"
MIRRORED = "-rtl"


def asset(name: str) -> str:
    return f"assets/{name}"


def look(game: GameModel) -> str:
    """The name of its style sheet: that of its style, or of that style mirrored."""
    return game.theme.style + MIRRORED * game.right_to_left


def style_sheet(style: str) -> str:
    return asset("site.css" if style == "cards" else f"{style}.css")


def game_page(game: str) -> str:
    return f"{game}/index.html"


def card_page(game: str, id: str) -> str:
    """The page of a card, or a prose page."""
    return f"{game}/{id}.html"


def page_id(file: str) -> str:
    """The name of a Markdown file's page, safe as a file name and in an address."""
    id = re.sub(r"[^\w-]+", "-", file.rpartition(".")[0]).strip("-_") or "page"
    return "introduction" if id.casefold() == "index" else id


def linked_page(address: str) -> str:
    """An author's link from the game's folder, with a Markdown file standing for its page."""
    if not address.lower().endswith(".md"):
        return address
    return quote(page_id(unquote(address).removeprefix("./")) + ".html")


def about_page(game: str, name: str) -> str:
    """The glossary and its like have a folder of their own, so that no card can clash with one."""
    return f"{game}/about/{name}.html"


def about_pages(game: GameModel) -> list[str]:
    wanted = {"glossary": game.terms, "rulings": game.rulings, "index": True, "checked": True}
    return [name for name, needed in (wanted | {"changes": game.kin.variant}).items() if needed]


def html_pages(game: GameModel) -> list[str]:
    """Every page of a game."""
    own = [card_page(game.id, id) for id in (*game.cards, *game.pages)]
    return [game_page(game.id), *own, *(about_page(game.id, name) for name in about_pages(game))]


def sheet_pdf(game: str, sheet: str, edition: Edition) -> str:
    endings = ("-large" if edition.large else "") + ("-mono" if edition.mono else "")
    return f"{game}/print/{sheet}-{edition.paper}{endings}.pdf"


def sheet_picture(game: str, sheet: str) -> str:
    return f"{game}/print/{sheet}.png"


def card_picture(game: str, card: str) -> str:
    return f"{game}/images/{card}.png"


def author_picture(game: str, name: str) -> str:
    """A picture or icon, by its name in the game's folder."""
    return f"{game}/pictures/{name}"


def author_font(game: str, face: str, suffix: str) -> str:
    return f"{game}/fonts/{face}{suffix.lower()}"


def game_zip(game: str) -> str:
    return f"{game}/{game}.zip"
