"""The links from a page to the same page in the game's other variants and languages."""

from typing import NamedTuple

from refgen.model.family import Relative
from refgen.model.game import GameModel
from refgen.output import paths


class KinLink(NamedTuple):
    title: str
    language: str
    # From the top of the site.
    path: str
    is_here: bool


def kin_links(game: GameModel, path: str) -> dict[str, list[KinLink]]:
    page = path.removeprefix(f"{game.id}/")

    def link(other: Relative) -> KinLink:
        """A variant that lacks this page is entered at its first."""
        has_it = other.pages is None or page in other.pages
        there = f"{other.id}/{page}" if has_it else paths.game_page(other.id)
        return KinLink(other.title, other.language, there, other.id == game.id)

    return {
        "variants": list(map(link, game.kin.variants)),
        "languages": list(map(link, game.kin.languages)),
    }
