"""Finds the elements of a page that hold rules, and merges those that no selector tells apart."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container, Iterable
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from refgen.frozen import frozen
from refgen.verify.read.text import words_in
from refgen.verify.styles.rules import StyleRule

DRAWN = frozenset(["g", "text", "path", "rect", "line", "circle", "polygon", "polyline"])
_UNSEEN = frozenset(["style", "script", "template", "title", "desc", "input", "hr", "br"])
# Where an element stands decides what may be done to it.
_ZONES = {
    "card": "article",
    "title": "article > h1, article > h2 .title, article > h2:not(:has(.title))",
    "rules": "article section, [popover]",
    "drawing": "article section .diagram, article section .chart",
    "calculator": "article section form",
    "switched": "article form .case, article form .unless-adds, article .walker .step",
    "free": "article form [type=reset], article > h2 .revision",
}
_LEFTWARD = re.compile("[\u0590-\u08ff]")
_DEEPEST = 150


class Traits(NamedTuple):
    """All that decides an element's fate, beside its parent."""

    tag: str
    zones: frozenset[str]
    rules: tuple[StyleRule, ...]
    style: str
    # Whether it has words of its own, and a word whose capitals matter among those.
    worded: bool
    cased: bool
    # Whether words stand before it, and after it, in its parent.
    follows: bool
    precedes: bool
    hidden: bool


@frozen(eq=False)
class Likeness:
    """Elements that look the same in every situation."""

    parent: Likeness | None
    traits: Traits


class Outline:
    """What is found is kept from page to page, since most pages repeat the game's own."""

    def __init__(self, rules: list[StyleRule], cased: Container[str]) -> None:
        self._rules, self._cased = rules, cased
        self._kinds: dict[tuple[Likeness | None, Traits], Likeness] = {}

    def new_kinds(self, page: LexborHTMLParser) -> dict[Likeness, LexborNode]:
        """Those that no earlier page had, parents first, each with an element of that kind."""
        self._matched: dict[int, list[StyleRule]] = defaultdict(list)
        for rule in self._rules:
            for id in _ids(_matching(page, rule.selector.text)):
                self._matched[id].append(rule)
        self._zones: dict[int, set[str]] = defaultdict(set)
        self._holders: set[int] = set()
        for zone, selector in _ZONES.items():
            for node in page.css(selector):
                self._zones[node.mem_id].add(zone)
                if zone in ("title", "rules"):
                    self._hold(node)
        self._new: dict[Likeness, LexborNode] = {}
        if page.root and self._holders:
            if _LEFTWARD.search(page.root.text()):
                self._zones[page.root.mem_id].add("right to left")
            self._visit(page.root, None, False, False, 0)
        return self._new

    def _hold(self, node: LexborNode | None) -> None:
        while node is not None and node.mem_id not in self._holders:
            self._holders.add(node.mem_id)
            node = node.parent

    def _visit(
        self, node: LexborNode, parent: Likeness | None, follows: bool, precedes: bool, depth: int
    ) -> None:
        id, tag, attributes = node.mem_id, node.tag or "", node.attributes
        zones = parent.traits.zones - {"switched"} if parent else frozenset()
        zones |= self._zones.get(id, set())
        guarded = bool(zones & {"title", "rules"})
        if "free" in zones or depth > _DEEPEST or not (guarded or id in self._holders):
            return
        children = list(node.iter(include_text=True))
        texts = [
            (child.text_content or "").strip() if child.is_text_node else "" for child in children
        ]
        own = " ".join(texts).strip() if guarded else ""
        if guarded and not (own or tag in DRAWN or _has_content(node)):
            return
        traits = Traits(
            tag,
            zones,
            tuple(self._matched.get(id, ())),
            attributes.get("style") or "",
            bool(own) or tag == "img" or tag in DRAWN,
            bool(self._cased and any(word in self._cased for word in words_in(own))),
            follows,
            precedes,
            "hidden" in attributes,
        )
        if (kind := self._kinds.get((parent, traits))) is None:
            kind = self._kinds[parent, traits] = Likeness(parent, traits)
            self._new[kind] = node
        worded = [at for at, text in enumerate(texts) if text] or [len(texts), -1]
        for at, child in enumerate(children):
            if child.is_element_node and child.tag not in _UNSEEN:
                self._visit(child, kind, worded[0] < at, at < worded[-1], depth + 1)


def _has_content(node: LexborNode) -> bool:
    return bool(re.search(r"\S", node.text())) or node.css_first("img, svg") is not None


def _matching(page: LexborHTMLParser, selector: str) -> list[LexborNode]:
    """A browser drops a rule whose selector it cannot read."""
    try:
        return page.css(selector)
    except SelectolaxError:
        return []


def _ids(nodes: Iterable[LexborNode]) -> set[int]:
    return {node.mem_id for node in nodes}
