"""The shades that go with a card's colour, whatever an author chooses."""

from functools import cache

_READABLE = 4.6
_PALE = 0.58
_DARKEST_ROW = "#e6e6e6"


def mixed(colour: str, other: str, share: float) -> str:
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + (its - own) * share) for own, its in channels).hex()


def luminance(colour: str) -> float:
    """As WCAG defines it."""
    parts = (channel / 255 for channel in bytes.fromhex(colour[1:]))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _contrast(one: str, other: str) -> float:
    dark, light = sorted((luminance(one), luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def _readable(colour: str, ground: str) -> str:
    """The colour, darkened until it can be read on a light ground."""
    darker = (mixed(colour, "#000000", step / 10) for step in range(11))
    return next(shade for shade in darker if _contrast(shade, ground) >= _READABLE)


@cache
def shades(colour: str) -> str:
    """CSS properties: the band, type on it, a wash for headers, and type on that wash."""
    on_band = max("#ffffff", "#000000", key=lambda ink: _contrast(colour, ink))
    wash = mixed(colour, "#ffffff", 0.85)
    return f"--band:{colour};--on-band:{on_band};--wash:{wash};--deep:{_readable(colour, wash)}"


@cache
def hues(colour: str) -> str:
    """CSS properties for a colour that an author chose: itself, as a ground, and as type."""
    # A colour that is pale already is the ground that its author meant.
    pales = (mixed(colour, "#ffffff", step / 20) for step in range(21))
    ground = next(pale for pale in pales if luminance(pale) >= _PALE)
    return f"--hue:{colour};--pale:{ground};--strong:{_readable(colour, _DARKEST_ROW)}"


@cache
def chart_paints(colour: str) -> dict[str, tuple[str, str, float]]:
    """The fill, the stroke and its width for each kind of outline in a flowchart of this colour."""
    wash, line, paper = mixed(colour, "#ffffff", 0.85), "#44484e", "#ffffff"
    deep = _readable(colour, wash)
    return {
        "line": ("none", line, 1.5),
        "head": (line, "", 0),
        "start": (line, "", 0),
        "plate": (paper, "", 0),
        "question": (wash, deep, 1.4),
        "roll": (wash, deep, 1.4),
        "action": (paper, line, 1),
        "end": (paper, deep, 2.8),
        "connector": (paper, deep, 1.4),
    }
