"""The shades that go with a card's colour, whatever an author chooses."""

from functools import cache

_READABLE = 4.6


def _mixed(colour: str, other: int, share: float) -> str:
    return "#" + bytes(round(c + (other - c) * share) for c in bytes.fromhex(colour[1:])).hex()


def luminance(colour: str) -> float:
    """As WCAG defines it."""
    parts = (channel / 255 for channel in bytes.fromhex(colour[1:]))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _contrast(one: str, other: str) -> float:
    dark, light = sorted((luminance(one), luminance(other)))
    return (light + 0.05) / (dark + 0.05)


@cache
def shades(colour: str) -> str:
    """CSS properties: the band, type on it, a wash for headers, and type on that wash."""
    on_band = max("#ffffff", "#000000", key=lambda ink: _contrast(colour, ink))
    wash = _mixed(colour, 255, 0.85)
    darker = (_mixed(colour, 0, step / 10) for step in range(11))
    deep = next(shade for shade in darker if _contrast(shade, wash) >= _READABLE)
    return f"--band:{colour};--on-band:{on_band};--wash:{wash};--deep:{deep}"
