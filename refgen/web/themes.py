"""What the templates of a game's pages are told of its theme."""

from typing import NamedTuple
from urllib.parse import quote

from refgen.markup.themes import body_classes, body_properties, showing
from refgen.model.game import GameModel
from refgen.output import paths

# Near enough the ground behind the cards, in every style.
_GROUNDS = {"--by-day": "#f4f2ec", "--by-night": "#141619"}


class PageTheme(NamedTuple):
    """Addresses lead from the site's folder, and are empty where there is no such file."""

    style_sheet: str
    heading_font: str
    logo: str
    background: str
    # For the <body>.
    classes: str
    properties: str


def page_theme(game: GameModel, heading_font: str) -> PageTheme:
    theme = game.theme
    logo, background = (
        name and quote(paths.author_picture(game.id, name))
        for name in (theme.logo, theme.background)
    )
    properties = [body_properties(theme)]
    for name, ground in _GROUNDS.items() if background else ():
        properties.append(f"{name}:{showing(game.pictures[theme.background], ground):g}")
    files = paths.style_sheet(paths.look(game)), quote(heading_font), logo, background
    return PageTheme(*files, body_classes(game, theme), ";".join(filter(None, properties)))
