"""Lengths and colours, as nearly as is needed to tell whether text can be seen."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import tinycss2
from tinycss2.color4 import parse_color

_UNITS = {"px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 37.8, "mm": 3.78, "q": 0.945, "rem": 16}
_UNITS |= {"deg": 1, "turn": 360, "rad": 57.3, "grad": 0.9}
_IN_EMS = {"em": 1, "ex": 0.5, "ch": 0.5, "cap": 0.7, "ic": 1, "lh": 1.3}
# What a hundredth of the window or of a container is taken for.
_OF_THE_WINDOW = 10


class Colour(NamedTuple):
    """Each part runs from 0 to 1."""

    red: float
    green: float
    blue: float
    alpha: float = 1

    def over(self, ground: "Colour") -> "Colour":
        pairs = zip(self[:3], ground[:3], strict=True)
        return Colour(*(own * self.alpha + under * (1 - self.alpha) for own, under in pairs))

    @property
    def luminance(self) -> float:
        linear = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in self[:3])
        return sum(p * share for p, share in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))

    def __str__(self) -> str:
        return "#" + "".join(f"{round(255 * part):02x}" for part in self[:3])


BLACK, WHITE, NIGHT = Colour(0, 0, 0), Colour(1, 1, 1), Colour(0.07, 0.07, 0.07)


def contrast(one: Colour, other: Colour) -> float:
    """As WCAG has it: 1 for the same colour, and 21 for black on white."""
    darker, lighter = sorted((one.luminance, other.luminance))
    return (lighter + 0.05) / (darker + 0.05)


def significant(tokens: Sequence[Any]) -> list[Any]:
    return [token for token in tokens if token.type not in ("whitespace", "comment")]


@lru_cache(maxsize=4096)
def tokens_of(value: str) -> list[Any]:
    return significant(tinycss2.parse_component_value_list(value))


@lru_cache(maxsize=4096)
def words_of(value: str) -> list[str]:
    """The parts of a value, with each function whole: "0 calc(1em + 2px)" has two."""
    return [token.serialize() for token in tokens_of(value) if token != ","]


def calls_of(value: str) -> list[tuple[str, list[str]]]:
    """Each function in a value, with the parts of its arguments."""
    calls = (token for token in tokens_of(value) if token.type == "function")
    return [(call.lower_name, words_of(tinycss2.serialize(call.arguments))) for call in calls]


@lru_cache(maxsize=4096)
def pixels(value: str, em: float = 16, whole: float = 1) -> float | None:
    """Also a bare number, or an angle in degrees. `whole` is what 100% stands for."""
    try:
        return _sum(tokens_of(value), em, whole)
    except (ValueError, ArithmeticError):
        return None


def _sum(tokens: list[Any], em: float, whole: float) -> float:
    for signs in (("+", "-"), ("*", "/")):
        for at in range(len(tokens) - 2, 0, -1):
            if tokens[at].type == "literal" and (sign := tokens[at].value) in signs:
                a, b = _sum(tokens[:at], em, whole), _sum(tokens[at + 1 :], em, whole)
                return a / b if sign == "/" else {"+": a + b, "-": a - b, "*": a * b}[sign]
    (token,) = tokens
    if token.type in ("number", "percentage"):
        return float(token.value * (whole / 100 if token.type == "percentage" else 1))
    if token.type == "dimension":
        unit = token.lower_unit
        size = em * _IN_EMS[unit] if unit in _IN_EMS else _UNITS.get(unit, _OF_THE_WINDOW)
        return float(token.value * size)
    if token.type == "() block":
        return _sum(significant(token.content), em, whole)
    if token.type != "function" or token.lower_name not in ("calc", "min", "max", "clamp"):
        raise ValueError
    sizes = sorted(_sum(part, em, whole) for part in _arguments(token))
    return sizes[{"min": 0, "max": -1}.get(token.lower_name, len(sizes) // 2)]


def _arguments(call: Any) -> list[list[Any]]:
    parts: list[list[Any]] = [[]]
    for token in significant(call.arguments):
        parts.append([]) if token == "," else parts[-1].append(token)
    return parts


@lru_cache(maxsize=4096)
def colour_of(value: str, current: Colour | None = None, dark: bool = False) -> Colour | None:
    """None for what is no colour, or one that cannot be worked out."""
    tokens = tokens_of(value)
    if len(tokens) != 1:
        return None
    token, paper, ink = tokens[0], NIGHT if dark else WHITE, WHITE if dark else BLACK
    if value in ("currentcolor", "canvas", "canvastext"):
        return {"canvas": paper, "canvastext": ink}.get(value, current)
    if token.type == "function" and token.lower_name == "light-dark":
        return colour_of(tinycss2.serialize(_arguments(token)[-dark]), current, dark)
    if token.type == "function" and token.lower_name == "color-mix":
        return _mixed(_arguments(token)[-2:], current, dark)
    try:
        found = parse_color(token)
    except (ValueError, TypeError, IndexError):
        return None
    if not hasattr(found, "space"):
        return None
    parts = [part or 0 for part in found.coordinates]
    if found.space in ("hsl", "hwb"):
        parts = list(found.to("srgb").coordinates)
    elif found.space in ("lab", "lch", "oklab", "oklch"):
        # Contrast lies in lightness alone, so a grey stands in.
        root = parts[0] if found.space.startswith("ok") else (parts[0] + 16) / 116
        parts = [math.pow(min(1, max(0, root)), 3 / 2.2)] * 3
    red, green, blue = (min(1, max(0, part)) for part in parts[:3])
    return Colour(red, green, blue, found.alpha or 0)


def _mixed(halves: list[list[Any]], current: Colour | None, dark: bool) -> Colour | None:
    colours, shares = [], []
    for half in halves:
        named = tinycss2.serialize([token for token in half if token.type != "percentage"])
        colours.append(colour_of(named, current, dark))
        shares.append(next((t.value / 100 for t in half if t.type == "percentage"), None))
    if len(colours) != 2 or colours[0] is None or colours[1] is None:
        return None
    share = next((s if at == 0 else 1 - s for at, s in enumerate(shares) if s is not None), 0.5)
    first, second = share * colours[0].alpha, (1 - share) * colours[1].alpha
    mixed = colours[0]._replace(alpha=first / (first + second or 1)).over(colours[1])
    return mixed._replace(alpha=first + second)
