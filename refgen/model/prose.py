"""Markdown with the format's own marks: {{ values }}, [[terms]], §sections, ^notes and :icons:."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from refgen.expressions.syntax import Expression
from refgen.frozen import frozen
from refgen.model.markdown import tokens_of
from refgen.problems import Place
from refgen.values.runtime import Value

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

# Each mark leaves a slot in the Markdown. Unicode reserves these two for a program's own use.
SLOT = re.compile("\ufdd0(\\d+)\ufdd1")
_PLAIN = re.compile(r"(?!\d+[.)](?: |$))[^\W_][^\n*_`\[\]<>&\\|~]*")


@dataclass(eq=False)
class Note:
    """A note of a rule or card, or a ruling of the game when it has a number."""

    name: str
    place: Place = field(repr=False)
    ruling: int = 0
    # Filled in once every note exists, since notes may cite each other.
    text: Prose = field(init=False, repr=False)
    # A ruling's reasons, which only the site's page of rulings gives.
    why: Prose | None = field(default=None, repr=False)


@frozen
class Term:
    name: str
    shown: str


@frozen
class Section:
    ref: str
    place: Place = field(repr=False)


@frozen
class Icon:
    file: str
    name: str


Mark = Expression | Term | Section | Note | Icon


@frozen(eq=False)
class Prose:
    markdown: str
    marks: tuple[Mark, ...]
    # A phrase, such as a step or a note, has no paragraphs or lists.
    phrase: bool
    place: Place = field(repr=False)
    # The inputs that its {{ values }} may read, where it is the caption of one case.
    given: dict[str, Value] = field(default_factory=dict, repr=False)

    @cached_property
    def is_plain(self) -> bool:
        """No Markdown in it, so that nothing needs parsing."""
        return bool(_PLAIN.fullmatch(self.markdown))

    @property
    def depth(self) -> int:
        """How deeply its lists, quotes and emphasis nest."""
        tokens = tokens_of(self.markdown, self.phrase)
        return max((t.level + c.level for t in tokens for c in t.children or ()), default=0)

    @cached_property
    def tree(self) -> SyntaxTreeNode:
        from markdown_it.tree import SyntaxTreeNode

        return SyntaxTreeNode(tokens_of(self.markdown, self.phrase))

    @property
    def notes(self) -> list[Note]:
        return [mark for mark in self.marks if isinstance(mark, Note)]

    @property
    def expressions(self) -> list[Expression]:
        return [mark for mark in self.marks if isinstance(mark, Expression)]

    def lines(self, spell: Callable[[Mark], str]) -> Iterator[str]:
        """The words of each paragraph, bullet or cell, with each mark spelt by the caller."""
        for text in self._texts:
            yield SLOT.sub(lambda slot: spell(self.marks[int(slot[1])]), text)

    @cached_property
    def _texts(self) -> list[str]:
        if self.is_plain:
            return [self.markdown]
        leaves = (n for n in self.tree.walk() if n.type in ("inline", "fence", "code_block"))
        return [_words(leaf) for leaf in leaves]


def _words(node: SyntaxTreeNode) -> str:
    if node.type in ("softbreak", "hardbreak"):
        return " "
    if node.type == "image":
        return ""
    return "".join(map(_words, node.children)) if node.children else node.content
