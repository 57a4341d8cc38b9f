"""Reads a title, a label or a text cell as a line of prose.

Such text is often pasted from elsewhere, so nothing in it is an error: an icon, term, picture or
colour that the game does not have stays as it was typed.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from pathlib import PurePath
from typing import TYPE_CHECKING
from urllib.parse import unquote

from refgen import limits
from refgen.loader.pictures import Pictures
from refgen.model.looks import picture_look, span_element
from refgen.model.markdown import PILL, SIDES, tokens_of
from refgen.model.prose import SLOT
from refgen.problems import Fault, Place
from refgen.values.rich import Element, RichText, Words, rich_text

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

TERM = r"\[\[(?P<term>[^][|]+)(?:\|(?P<shown>[^][]+))?\]\]"
ICON = r":(?P<icon>[a-z][a-z0-9_-]*):"
# What follows "[words]" or a picture. Braces that say nothing are escaped, so that they stay text.
ATTRIBUTES = r"(?<=[])])\{(?:(?P<attributes>[\w .=%-]{1,100})\})?"
_SIZING = re.compile(rf"\.({'|'.join(SIDES)})|width=(?=[\d.]*[1-9])\d{{1,3}}(\.\d+)?(mm|cm|em|%)")

_MAY_BE_RICH = re.compile(r"[*_`\[<\\\n]|~~|:[a-z][\w-]*:")
_BREAK = re.compile(r"\s*(?:<br\s*/?>|\n)\s*", re.IGNORECASE)
_MARKS = re.compile(
    r"(?P<literal>\\.|(?P<ticks>`+)[^`]+(?P=ticks)|\]\([^()\s]*\)|<[a-z]+:[^<>\s]*>)"
    # To Markdown, "2*3 and 4*5" has "3 and 4" in italics.
    r"|(?P<times>(?<=[^\W_]|\))\*(?=[^\W_]|\()|(?<=\d)\*+(?=\d))"
    rf"|{TERM}|{ICON}|{ATTRIBUTES}|&"
)
Piece = str | Element


class RichReader:
    """`terms` gives each term's name in the game's language, by the one that it was typed with."""

    def __init__(self, pictures: Pictures, terms: Mapping[str, str], palette: Mapping[str, str]):
        self.pictures, self.palette = pictures, palette
        named = [*zip(terms.values(), terms.values(), strict=True), *terms.items()]
        self.terms = {name.casefold(): own for name, own in named}
        # The translation of each value of the type `text`.
        self.shown: dict[str, str] = {}
        # All that turned out to be rich, by what was typed.
        self.found: dict[str, RichText] = {}

    def read(self, typed: str, place: Place, source: str = "") -> str:
        """For a translation, `source` is what the author's own text was read as."""
        if typed in self.found or not _MAY_BE_RICH.search(typed):
            return self.found.get(typed, str(typed))
        words: list[Piece] = []
        lines = _BREAK.split(typed.strip())
        for listed, run in groupby(lines, key=lambda line: bool(lines[1:]) and line[:2] == "- "):
            if listed:
                items = (Element("li", self._line(line[2:].strip(), place)) for line in run)
                words.append(Element("ul", tuple(items)))
            else:
                words += [p for line in run for p in (Element("br"), *self._line(line, place))][1:]
        if words == [typed]:
            return str(typed)
        # Where the source's words name its icons, those of its translation do too.
        is_named = isinstance(source, RichText) and str(source) == _plain(source.words, False)
        self.found[typed] = rich_text(_plain(words, not is_named) or typed, words, str(typed))
        return self.found[typed]

    def term(self, typed: str) -> str | None:
        return self.terms.get(" ".join(typed.split()).casefold())

    def attributes(self, found: re.Match[str]) -> str:
        """The braces as the Markdown parser takes them, if all that is in them means something."""
        words = (found["attributes"] or "").lower().split()
        if found.string[found.start() - 1] == ")":
            sound = words and all(map(_SIZING.fullmatch, words))
            # A point or a percent sign in a value needs quotes.
            return re.sub(r"=([^ }]+)", r'="\1"', found[0].lower()) if sound else ""
        names = [word[1:] if word[0] == "." else "" for word in words if word != f".{PILL}"]
        return found[0] if words and not names[1:] and self.palette.keys() >= {*names} else ""

    def _line(self, line: str, place: Place) -> tuple[Piece, ...]:
        from markdown_it.tree import SyntaxTreeNode

        marks: list[Element] = []

        def slot(found: re.Match[str]) -> str:
            if found["times"]:
                return "\\*" * len(found[0])
            # HTML stays text, and so do its entities.
            if found[0] == "&":
                return "\\&"
            if found[0][0] == "{":
                return self.attributes(found) or f"\\{found[0]}"
            if found["term"] and (name := self.term(found["term"])):
                marks.append(Element("term", (found["shown"] or found["term"]).strip(), name))
            elif found["icon"] and (icon := self.pictures.icon(found["icon"], place)):
                marks.append(Element("icon", icon.name, icon.file))
            else:
                return found[0]
            return f"\ufdd0{len(marks) - 1}\ufdd1"

        markdown = _MARKS.sub(slot, line)
        tokens = tokens_of(markdown, phrase=True)
        if max((c.level for t in tokens for c in t.children or ()), default=0) > limits.NESTING:
            raise Fault(place, "limit", f"This text is nested over {limits.NESTING} levels deep.")
        return _joined(self._pieces(SyntaxTreeNode(tokens), marks, place))

    def _pieces(self, node: SyntaxTreeNode, marks: list[Element], place: Place) -> Iterator[Piece]:
        if node.type in ("text", "text_special", "code_inline"):
            parts = enumerate(SLOT.split(node.content))
            own = tuple(marks[int(part)] if index % 2 else part for index, part in parts)
            yield from [Element("code", own)] if node.type == "code_inline" else own
            return
        inner = _joined(p for child in node.children for p in self._pieces(child, marks, place))
        if node.type in ("root", "inline"):
            yield from inner
        elif node.type == "image":
            name = unquote(str(node.attrs["src"]))
            if file := self.pictures.if_there(name, place):
                yield Element(
                    "image", _plain(inner) or PurePath(file).stem, file, picture_look(node)
                )
            else:
                yield from ("![", *inner, f"]({name})")
        elif node.type == "link":
            yield Element("pasted-link", inner, str(node.attrs["href"]))
        elif node.type == "span":
            yield span_element(node, inner, self.palette)
        else:
            yield Element(node.tag, inner)


def _joined(pieces: Iterable[Piece]) -> tuple[Piece, ...]:
    joined: list[Piece] = []
    for piece in filter(None, pieces):
        if joined and isinstance(piece, str) and isinstance(last := joined[-1], str):
            joined[-1] = last + piece
        else:
            joined.append(piece)
    return tuple(joined)


def _plain(words: Iterable[Piece], with_icons: bool = True) -> str:
    """An icon is given by its name, unless the words have that already, as ":tank: Tanks" has."""

    def spelt(words: Words, named: str) -> str:
        return words if isinstance(words, str) else "".join(piece(each, named) for each in words)

    def piece(each: Piece, named: str) -> str:
        if isinstance(each, str):
            return each
        inner = spelt(each.children, named)
        if each.tag in ("icon", "image"):
            return " " if not named or inner.casefold() in named else f" {inner} "
        return {"br": " ", "li": f" {inner};", "ul": f"{inner.rstrip(';')} "}.get(each.tag, inner)

    every = tuple(words)
    plain = spelt(every, (spelt(every, "").casefold() or " ") if with_icons else "")
    return re.sub(r" (?=[,.;:)](?: |$))|(?<=\() ", "", " ".join(plain.split()))
