"""What a theme adds to a page, on the site and on paper: style sheets, classes and properties."""

from functools import lru_cache
from io import BytesIO
from pathlib import Path

from refgen.markup.colours import luminance, mixed, shades
from refgen.model.game import GameModel
from refgen.model.themes import STYLES, Theme

# Every colour of type can be read on a ground that is lighter by day, or darker by night.
_BY_DAY, _BY_NIGHT = 0.75, 0.04
# A background is judged in patches of about a millimetre.
_PATCHES = 240


def style_sheets(style: str, medium: str) -> tuple[str, ...]:
    """The templates that follow those of the cards style. `medium` is "web" or "print"."""
    names = ["all"] if style == STYLES[0] else ["all", style]
    return tuple(f"themes/{name}{end}.css" for name in names for end in ("", f"-{medium}"))


def body_classes(game: GameModel, theme: Theme) -> str:
    wanted = {
        f"game-{game.id}": True,
        f"style-{theme.style}": True,
        "titles-in-capitals": theme.capitals,
        "heading-font": "heading" in game.fonts,
        "on-picture": theme.background,
    }
    return " ".join(name for name, is_wanted in wanted.items() if is_wanted)


def body_properties(theme: Theme) -> str:
    """Whatever stands outside the cards takes the theme's colour from here."""
    return shades(theme.colour) if theme.colour else ""


def showing(picture: Path, ground: str) -> float:
    """How strongly a picture may show on this ground, from 0 to 1, with type still legible on it.

    Pale parchment may show whole on white. A photograph with black in it may show at a tenth.
    """
    is_light = luminance(ground) > 0.5
    # What an SVG holds is not known without drawing it, so the worst is assumed.
    extremes = ("#000000", "#ffffff")
    if picture.suffix.lower() != ".svg":
        extremes = _extremes(picture.read_bytes(), ground)
    for step in range(50, 0, -1):
        seen = luminance(mixed(ground, extremes[not is_light], step / 50))
        if seen >= _BY_DAY if is_light else seen <= _BY_NIGHT:
            return step / 50
    return 0


@lru_cache(maxsize=4)
def _extremes(data: bytes, ground: str) -> tuple[str, str]:
    """Colours as dark as any patch of a picture that lies on this ground, and as light."""
    from PIL import Image

    picture: Image.Image = Image.open(BytesIO(data))
    picture.draft("RGB", (_PATCHES, _PATCHES))
    if picture.mode == "I;16":
        picture = picture.point(lambda shade: shade / 257)
    picture = picture.convert("RGBA")
    picture.thumbnail((_PATCHES, _PATCHES), Image.Resampling.BOX)
    seen = Image.alpha_composite(Image.new("RGBA", picture.size, ground), picture)
    channels = [channel.tobytes() for channel in seen.split()[:3]]
    return "#" + bytes(map(min, channels)).hex(), "#" + bytes(map(max, channels)).hex()
