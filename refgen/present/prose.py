"""An author's prose, with its values worked out and its marks settled."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, assert_never

from refgen.engine import Engine
from refgen.expressions.syntax import Expression
from refgen.frozen import frozen
from refgen.language.spelling import ref_words
from refgen.model.looks import picture_look, span_element
from refgen.model.prose import SLOT, Icon, Mark, Note, Prose, Section, Term
from refgen.present.printed import Paragraph, Sentence
from refgen.values.rich import Element, Words

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

Piece = str | Element


def joined(*parts: Words | Element) -> Words:
    pieces = [p for part in parts for p in ([part] if isinstance(part, str | Element) else part)]
    return tuple(piece for piece in pieces if piece)


def with_ref(words: Words, ref: str) -> Words:
    return joined(words, "\N{NO-BREAK SPACE}", Element("ref", ref_words(ref))) if ref else words


def led(style: str, lead: str, words: Words) -> Sentence:
    """A line that opens with a few bold words."""
    return Sentence(style, joined(Element("strong", lead), " ", words))


@frozen
class Writer:
    engine: Engine
    # Gives a note's mark, which links to its text.
    mark: Callable[[Note], Element]

    def marked(self, words: str, notes: Iterable[Note]) -> Words:
        marks = tuple(map(self.mark, notes))
        return (words, *marks) if marks else words

    def phrase(self, prose: Prose) -> Words:
        if prose.is_plain:
            return tuple(self._filled(prose.markdown, prose))
        return self._children(prose.tree, prose)

    def blocks(self, prose: Prose | None) -> list[Paragraph]:
        if prose is None:
            return []
        if prose.is_plain:
            return [Paragraph(Element("p", self.phrase(prose)))]
        pieces = self._children(prose.tree, prose)
        return [Paragraph(piece) for piece in pieces if isinstance(piece, Element)]

    def _children(self, node: SyntaxTreeNode, prose: Prose) -> tuple[Piece, ...]:
        return tuple(piece for child in node.children for piece in self._node(child, prose))

    def _node(self, node: SyntaxTreeNode, prose: Prose) -> Iterable[Piece]:
        if node.type == "text":
            return self._filled(node.content, prose)
        if node.type == "softbreak":
            return [" "]
        if node.type in ("code_inline", "code_block", "fence"):
            tag = "code" if node.type == "code_inline" else "pre"
            return [Element(tag, tuple(self._filled(node.content, prose)))]
        children = self._children(node, prose)
        if node.type == "inline" or node.hidden:
            return children
        if node.type in ("link", "image"):
            address = node.attrs.get("href", node.attrs.get("src"))
            return [Element(node.type, children, str(address), picture_look(node))]
        if node.type == "span":
            return [span_element(node, children, self.engine.game.palette)]
        if node.type.startswith("container_"):
            return [Element("box", children, node.type.removeprefix("container_"))]
        if "type" in node.attrs:
            return [Element("ol", children, str(node.attrs["start"]), (str(node.attrs["type"]),))]
        setting = node.attrs.get("start", node.attrs.get("style", ""))
        return [Element(node.tag, children, str(setting).removeprefix("text-align:"))]

    def _filled(self, text: str, prose: Prose) -> Iterator[Piece]:
        for index, part in enumerate(SLOT.split(text)):
            if index % 2:
                yield self._mark(prose.marks[int(part)], prose)
            elif part:
                yield part

    def _mark(self, mark: Mark, prose: Prose) -> Element:
        match mark:
            case Expression():
                value = self.engine.value(mark, prose.given)
                return Element("value", str(self.engine.spell.in_prose(value, mark.type)))
            case Term():
                return Element("term", mark.shown, mark.name)
            case Section():
                return Element("section", f"§{mark.ref}", mark.ref)
            case Icon():
                return Element("icon", mark.name, mark.file)
            case Note():
                return self.mark(mark)
        assert_never(mark)
