"""Reads style sheets as a flat list of rules, however they are nested, grouped or imported."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import tinycss2

from refgen import limits
from refgen.frozen import frozen
from refgen.problems import Fault, Place, whole_file
from refgen.verify.styles.measures import significant, words_of
from refgen.verify.styles.properties import is_watched
from refgen.verify.styles.selectors import Selector, nested, selectors
from refgen.verify.styles.situations import ALWAYS, When, combined, read_query, split_at_commas
from refgen.verify.styles.sources import SiteStyles, StyleSheet


class Declaration(NamedTuple):
    name: str
    value: str
    important: bool = False
    # Where the author typed it, or None if it is refgen's own, and the selector over it.
    place: Place | None = None
    heading: str = ""
    order: int = 0


@frozen(eq=False)
class StyleRule:
    selector: Selector
    when: When
    # The higher layer wins. Rules in none are above all.
    layer: float
    declarations: tuple[Declaration, ...]


@frozen
class _Context:
    sheet: StyleSheet
    when: When = ALWAYS
    layer: float = float("inf")
    selector: str = ""
    heading: str = ""
    depth: int = 0


class RuleReader:
    def __init__(self, site: SiteStyles, out: Path) -> None:
        self._site, self._out = site, out
        self._blocks: list[tuple[_Context, list[Declaration]]] = []
        self._layers: dict[str, int] = {}
        # What each animation leaves behind, if it is told to.
        self._last_frames: dict[str, list[Declaration]] = {}
        self._open: list[str] = []
        self._count = 0

    def read(self, sheets: Sequence[StyleSheet]) -> list[StyleRule]:
        for sheet in sheets:
            self._sheet(_Context(sheet))
        return [
            StyleRule(selector, combined([context.when, selector.when]), context.layer, whole)
            for context, declarations in self._blocks
            if (whole := (*declarations, *self._animated(declarations)))
            for selector in selectors(context.selector)
        ]

    def _sheet(self, context: _Context) -> None:
        media = read_query(tinycss2.parse_component_value_list(context.sheet.media))
        context = replace(context, when=combined([context.when, media]))
        self._open.append(context.sheet.path)
        rules = tinycss2.parse_stylesheet(context.sheet.text, True, True)
        # A browser heeds @import only before the first rule.
        for rule in rules:
            if getattr(rule, "content", None) is not None:
                break
            if getattr(rule, "lower_at_keyword", "") == "import":
                self._import(significant(rule.prelude), context)
        self._contents(rules, context)
        self._open.pop()

    def _import(self, prelude: list[Any], context: _Context) -> None:
        named = significant(getattr(prelude[0], "arguments", prelude[:1])) if prelude else []
        rest = [token.serialize() for token in prelude[1:]]
        media = " ".join(word for word in rest if not word.startswith(("layer", "supports")))
        address = str(getattr(named[0], "value", "")) if named else ""
        sheet = self._site.linked(context.sheet.path, address, media)
        if address and sheet and sheet.path not in self._open:
            layers = [self._layer(word[6:-1]) for word in rest if word.startswith("layer")]
            self._sheet(_Context(sheet, context.when, min([context.layer, *layers])))

    def _contents(self, nodes: Sequence[Any], context: _Context) -> None:
        if context.selector:
            self._blocks.append((context, self._declarations(nodes, context)))
        for node in nodes:
            if node.type == "qualified-rule":
                self._inside(node, self._under(node.prelude, context))
            elif node.type == "at-rule":
                self._at_rule(node, node.lower_at_keyword, context)

    def _under(self, prelude: Sequence[Any], context: _Context) -> _Context:
        own = " ".join(tinycss2.serialize(prelude).split())
        return replace(context, selector=nested(context.selector, prelude), heading=own)

    def _inside(self, rule: Any, context: _Context) -> None:
        if context.depth > limits.NESTING or len(context.selector) > limits.FILLED_LENGTH:
            place = self._place(rule, context) or whole_file(self._out / context.sheet.path)
            raise Fault(place, "limit", "These rules are nested too deeply to be checked.")
        nodes = tinycss2.parse_blocks_contents(rule.content, True, True)
        self._contents(nodes, replace(context, depth=context.depth + 1))

    def _at_rule(self, rule: Any, keyword: str, context: _Context) -> None:
        name = tinycss2.serialize(rule.prelude).strip()
        if keyword == "layer":
            names = (tinycss2.serialize(each).strip() for each in split_at_commas(rule.prelude))
            context = replace(context, layer=max(map(self._layer, names)))
        if rule.content is None:
            return
        if keyword in ("media", "supports", "container"):
            when = read_query(rule.prelude, widths=keyword == "media")
            self._inside(rule, replace(context, when=combined([context.when, when])))
        elif keyword == "layer":
            self._inside(rule, context)
        elif keyword == "scope":
            roots = [token.content for token in rule.prelude if token.type == "() block"]
            self._inside(rule, self._under(roots[0], context) if roots else context)
        elif keyword.endswith("keyframes"):
            for frame in tinycss2.parse_rule_list(rule.content, True, True):
                if re.search("to|100%", tinycss2.serialize(getattr(frame, "prelude", []))):
                    nodes = tinycss2.parse_blocks_contents(frame.content, True, True)
                    under = replace(context, heading=f"@keyframes {name}")
                    self._last_frames[name.lower()] = self._declarations(nodes, under)
        elif keyword == "property":
            for node in tinycss2.parse_blocks_contents(rule.content, True, True):
                if getattr(node, "lower_name", "") == "initial-value":
                    node.name = node.lower_name = name
                    root = replace(context, selector=":root", heading=f"@property {name}", layer=-1)
                    self._blocks.append((root, self._declarations([node], root)))

    def _layer(self, name: str) -> int:
        return self._layers.setdefault(name or f" {len(self._layers)}", len(self._layers))

    def _declarations(self, nodes: Sequence[Any], context: _Context) -> list[Declaration]:
        found = []
        for node in nodes:
            if node.type == "declaration" and is_watched(node.lower_name):
                self._count += 1
                own = declared(node)._replace(heading=context.heading, order=self._count)
                found.append(own._replace(place=self._place(node, context)))
        return found

    def _place(self, node: Any, context: _Context) -> Place | None:
        return self._site.origin(context.sheet, self._out, node.source_line, node.source_column)

    def _animated(self, declarations: list[Declaration]) -> Iterator[Declaration]:
        values = (each.value for each in declarations if each.name.startswith("animation"))
        words = [word.lower() for value in values for word in words_of(value)]
        for word in words if {"forwards", "both"} & set(words) else ():
            yield from (each._replace(important=True) for each in self._last_frames.get(word, ()))


def declared(node: Any) -> Declaration:
    """Only the name of a custom property keeps its capitals."""
    name = node.name if node.name.startswith("--") else node.lower_name.removeprefix("-webkit-")
    value = tinycss2.serialize([token for token in node.value if token.type != "comment"])
    return Declaration(name, value.strip(), node.important)
