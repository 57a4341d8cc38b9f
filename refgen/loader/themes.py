"""Reads a game's theme, and what a sheet changes in it."""

from dataclasses import replace
from typing import Any

from refgen.loader import scalars
from refgen.loader.colours import read_colour
from refgen.loader.namespace import Namespace
from refgen.model.themes import STYLES, Theme
from refgen.source.nodes import Mapping
from refgen.values.types import Type

_STYLE = Type("choice", choices=STYLES)
_NO_PICTURE = ("no", "none", "false")


def read_theme(owner: Mapping, below: Theme, names: Namespace) -> Theme:
    """`owner` is game.yaml or a sheet. The keys that its theme leaves out are those `below`."""
    node = owner.get("theme", {})
    changes: dict[str, Any] = {}
    for key, text in node.items():
        with names.problems:
            if key == "style":
                changes[key] = scalars.value_at(_STYLE, text, key)
            elif key == "colour":
                changes[key] = read_colour(text, names.types.palette)
            elif key == "capitals":
                changes[key] = scalars.flag(node, key)
            elif text.lower() in _NO_PICTURE:
                changes[key] = ""
            else:
                changes[key] = names.rich.pictures.take(text, text.place)
    return replace(below, **changes)
