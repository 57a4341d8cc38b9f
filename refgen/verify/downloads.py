"""Checks what the links to a game's PDFs say of them."""

from collections.abc import Iterator, Mapping
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser

from refgen.language.catalogue import Language
from refgen.model.game import GameModel
from refgen.model.sheets import Edition
from refgen.output import paths
from refgen.verify.read.html import visible_text
from refgen.verify.read.text import folded, quote


def sides_in(pdf: bytes) -> int:
    import pypdfium2

    with pypdfium2.PdfDocument(pdf) as document:
        return len(document)


def download_faults(game: GameModel, html: bytes, sides: Mapping[str, int]) -> Iterator[str]:
    """`sides` has those of each PDF that is sound, by its path."""
    editions = {
        paths.sheet_pdf(game.id, sheet.id, edition): edition
        for sheet in game.sheets.values()
        for edition in sheet.editions
    }
    for link in LexborHTMLParser(html.decode("utf-8", "replace")).css(".downloads a.pdf"):
        path = unquote(link.attributes.get("href") or "").removeprefix("../")
        shown = visible_text(link)
        if path not in editions:
            yield f"The link {quote(shown)} leads to {path}, which is no sheet."
        elif path in sides:
            size = game.language.count("PDF, {count} side", "PDF, {count} sides", sides[path])
            if folded(shown) != folded(meant := f"{_named(editions[path], game.language)} {size}"):
                yield f"The link to {path} should say {quote(meant)}, not {quote(shown)}."


def _named(edition: Edition, language: Language) -> str:
    name = language.say(edition.paper.capitalize())
    if edition.large:
        name = language.say("{edition}, large print", edition=name)
    inks = "{edition}, black and white" if edition.mono else "{edition}, colour"
    return language.say(inks, edition=name)
