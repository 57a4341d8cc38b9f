"""What all games share: the home page, the 404 page, the sitemap and the assets."""

import re
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import quote

from refgen.language.locales import is_right_to_left
from refgen.markup.templates import Templates, directed
from refgen.model.game import GameModel, SiteSettings
from refgen.output import paths
from refgen.output.manifest import on_the_home_page
from refgen.web.assets import Assets

_TO_KIN = re.compile(
    rb'<ul class="(?:variants|languages)".*?</ul>\n?|<link rel="alternate" hreflang[^>]*>\n?',
    re.DOTALL,
)
# The folders under the site's own from which the 404 page finds its way home.
_DEEPEST = 5


def listing(game: GameModel, pdf: bool) -> dict[str, str]:
    """What the home page says of a game."""
    sheet = next(iter(game.sheets.values()), None) if pdf else None
    return {
        "title": game.about.title,
        "summary": game.about.summary,
        "language": game.about.language,
        "colour": game.theme.colour or next((c.colour for c in game.cards.values()), "#46525f"),
        "style": paths.look(game),
        "picture": paths.sheet_picture(game.id, sheet.id) if sheet else "",
        "cards": str(len(game.cards)),
        "of": game.kin.root or game.id,
        "variant": game.kin.variant,
    }


def assets(templates: Templates, listings: Mapping[str, Mapping[str, str]]) -> Assets:
    return Assets(templates, (listed["style"] for listed in listings.values() if "style" in listed))


def standing_alone(page: bytes) -> bytes:
    """A page for a game's zip, which holds none of the other variants and languages."""
    return _TO_KIN.sub(b"", page)


def home_page(
    templates: Templates, settings: SiteSettings, listings: Mapping[str, Mapping[str, str]]
) -> bytes:
    shown = ((id, listings[id]) for id in on_the_home_page(listings, settings.language))
    games = sorted(shown, key=lambda entry: (settings.words.order(entry[1]["title"]), entry[0]))
    picture = next((game["picture"] for _, game in games if game["picture"]), "")
    context: dict[str, Any] = {"site": settings, "path": paths.HOME, "root": "", "game": None}
    context |= {"popovers": [], "games": games, "picture": picture, "theme": None}
    html = templates.render("web/home.html", settings.words, **context)
    return directed(html, is_right_to_left(settings.language))


def _not_found(templates: Templates, settings: SiteSettings) -> dict[str, bytes]:
    """From a wrong address two folders down, only ../../assets/up/2.css is a file.

    It shows the link that leads two folders up, and hides the others.
    """
    ways, files = [], {}
    for depth in () if settings.url else range(_DEEPEST + 1):
        path = paths.asset(f"up/{depth}.css")
        files[path] = (
            f"a[class] {{ display: none }} a.up{depth} {{ display: inline-block }}".encode()
        )
        ways.append(("../" * depth, path))
    page = templates.render("web/404.html", settings.words, site=settings, ways_home=ways)
    return files | {paths.NOT_FOUND: directed(page, is_right_to_left(settings.language))}


def site_files(
    templates: Templates,
    settings: SiteSettings,
    listings: Mapping[str, Mapping[str, str]],
    game_files: Iterable[str],
) -> dict[str, bytes]:
    """All but the assets."""
    files = {paths.HOME: home_page(templates, settings, listings)}
    files |= _not_found(templates, settings)
    if settings.url:
        pages = [paths.HOME, *sorted(path for path in game_files if path.endswith(".html"))]
        addresses = [settings.url + quote(page) for page in pages]
        files[paths.SITEMAP] = templates.render("web/sitemap.xml", addresses=addresses).encode()
    return files
