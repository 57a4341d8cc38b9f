"""Links in prose that lead to nothing that a build writes."""

import posixpath
import re
from urllib.parse import unquote

from refgen.checks.references import place_in
from refgen.model.game import GameModel
from refgen.output import paths
from refgen.problems import Problems, did_you_mean


def check_links(game: GameModel, problems: Problems) -> int:
    """Gives the number of relative links."""
    linking = (prose for prose in game.prose if "](" in prose.markdown or "]:" in prose.markdown)
    links = [
        (prose, unquote(address))
        for prose in linking
        for node in prose.tree.walk()
        if node.type == "link"
        and (address := re.split("[#?]", str(node.attrs["href"]))[0])
        and not (address.startswith("/") or ":" in address.partition("/")[0])
    ]
    files = _files(game) if links else set()
    for prose, address in links:
        if not _leads_somewhere(game, address, files):
            own = (posixpath.relpath(file, game.id) for file in sorted(files))
            advice = did_you_mean(address, [*own, *game.folder.ending(".md")])
            message = f"The link to '{address}' leads nowhere.{advice}"
            problems.warn(place_in(prose, re.escape(address)), "link", message)
    return len(links)


def _leads_somewhere(game: GameModel, address: str, files: set[str]) -> bool:
    target = posixpath.normpath(f"{game.id}/{unquote(paths.linked_page(address))}")
    if {target, posixpath.normpath(f"{target}/index.html")} & files:
        return True
    # Only the game's own files are known here. Of another game, its folder must be there.
    other = target.partition("/")[0]
    # A variant or a translation has its game's.
    roots = (other.rsplit(".", dots)[0] for dots in range(3))
    is_there = other == ".." or any((game.folder.path / ".." / root).is_dir() for root in roots)
    return other != game.id and is_there


def _files(game: GameModel) -> set[str]:
    files = {paths.HOME, paths.game_zip(game.id), *paths.html_pages(game)}
    files |= {paths.card_picture(game.id, card) for card in game.cards}
    files |= {paths.author_picture(game.id, name) for name in game.pictures}
    for sheet in game.sheets.values():
        files.add(paths.sheet_picture(game.id, sheet.id))
        files |= {paths.sheet_pdf(game.id, sheet.id, edition) for edition in sheet.editions}
    return files
