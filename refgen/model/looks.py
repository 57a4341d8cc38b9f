"""What the attributes in {braces} make of some words or of a picture."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from refgen.model.markdown import PILL, SIDES, classes_of, colour_name
from refgen.values.rich import Element, Words

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode


def span_element(node: SyntaxTreeNode, words: Words, palette: Mapping[str, str]) -> Element:
    """A pill lies inside its colour, from which it takes its ground."""
    pill, colour = Element(PILL, words), colour_name(node)
    inner = (pill,) if PILL in classes_of(node) else words
    return Element("colour", inner, palette[colour]) if colour else pill


def picture_look(node: SyntaxTreeNode) -> tuple[str, ...]:
    side = next((name for name in classes_of(node) if name in SIDES), "")
    width = str(node.attrs.get("width", ""))
    return (side, width) if side or width else ()
