"""Reads a calculator's form. Every element and word in it must have a known part to play."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from refgen.verify.read.html import visible_text
from refgen.verify.read.text import Mismatch, quote

_TAGS = "form style header h3 h4 button p div fieldset legend label input select option span small"
_TAGS += " b ul li cite"
# What a title, a label or a text may hold. It holds nothing else in turn.
_RICH = "strong, em, s, code, br, img, span.colour, span.tint, span.pill, span.range"
_RICH_TAGS = {each.partition(".")[0] for each in _RICH.split(", ")}
_FRAME = ".answer > i[class=frame]:empty"
_HIDING = "hidden popover disabled inert dir form multiple label for name=''"
# Whatever could hide, change or disconnect a part. A diagram has its own reading.
_STRANGE = (
    f":is(:not({','.join(_TAGS.split())}, {_RICH}, {_FRAME}),"
    f"[style]:not(li, img, .colour, .tint, {_FRAME}),"
    f"{','.join(f'[{name}]' for name in _HIDING.split())}, style:is([media], [type]),"
    f":is(b, span, small, cite, {_RICH}) > :not(small, {_RICH}),"
    f":is(.controls *, .answer *, {_RICH}):is(.case, .unless-adds),"
    "[class*=show]:not(.answers div.case),"
    ":is(.case, .unless-adds):not(.answers *), [data-output]:not(.result > b, .odds > ul)"
    "):not(.drawing *), .drawing :is(style, input, option, .case, .unless-adds, [data-output])"
)
# The classes, label and figure of each value of a running total.
Running = list[tuple[list[str], str, str]]


class ReadOption(NamedTuple):
    value: str | None
    text: str
    css_class: str
    chosen: bool


class ReadControl(NamedTuple):
    name: str
    group: str
    label: str
    options: tuple[ReadOption, ...]
    is_menu: bool = False


@dataclass(eq=False, slots=True)
class Node:
    """An answer, or a fork. The style tells by which `axis` a fork shows which of its children."""

    classes: list[str]
    caption: str = ""
    answer: LexborNode | None = None
    children: list[Node] = field(default_factory=list)
    axis: str = ""
    branches: dict[int, Node] = field(default_factory=dict)


def children(node: LexborNode) -> list[LexborNode]:
    """The elements inside one that may hold no words of its own."""
    found = []
    for child in node.iter(include_text=True):
        if child.is_element_node:
            found.append(child)
        elif child.is_text_node and (child.text_content or "").strip():
            raise Mismatch(f"The calculator has stray text: {quote(child.text_content or '')}.")
    return found


def classes(node: LexborNode) -> list[str]:
    return (node.attrs.get("class") or "").split()


def strange(node: LexborNode) -> Mismatch:
    return Mismatch(f"The calculator has markup that cannot be proved: {quote(node.html or '')}.")


def shaped(node: LexborNode, *tags: str) -> list[LexborNode]:
    """Its elements, which must be exactly these."""
    found = children(node)
    if tuple(child.tag for child in found) != tags:
        raise strange(node)
    return found


class FormParts:
    def __init__(self, form: LexborNode) -> None:
        if (found := form.css_first(_STRANGE)) is not None:
            raise strange(found)
        between = ["p"] if len(children(form)) == 4 else []
        style, header, *given, panes = shaped(form, "style", "header", *between, "div")
        title, reset = shaped(header, "h3", "button")
        self.controls, answers = shaped(panes, "div", "div")
        parts = children(answers)
        if reset.attrs.get("type") != "reset":
            raise strange(reset)
        if not parts or classes(answers) != ["answers"] or classes(self.controls) != ["controls"]:
            raise strange(panes)
        self.id, self.rule = form.id or "", form.attrs.get("data-rule") or ""
        self.css, self.title, self.reset = style.text(), _words(title), _words(reset)
        self.given = _words(given[0]) if given else ""
        self.by_hand = _words(parts.pop(0), "by-hand", "unless-adds") if parts[0].tag == "p" else ""
        if not parts or classes(parts[-1]):
            raise strange(answers)
        self.running, self.tree = list(map(_running, parts[:-1])), _branch(parts[-1], 0)


def _words(node: LexborNode, *wanted: str) -> str:
    """The text of an element that holds nothing else, and has these classes if any are named."""
    has_more = any(inner.tag not in _RICH_TAGS for inner in node.iter())
    if has_more or (wanted and classes(node) != list(wanted)):
        raise strange(node)
    return visible_text(node)


def _running(node: LexborNode) -> Running:
    if classes(node) != ["running"]:
        raise strange(node)
    values = ((classes(value), shaped(value, "span", "b")) for value in children(node))
    return [(names, visible_text(label), visible_text(figure)) for names, (label, figure) in values]


# Far more levels than there can be controls, and well short of Python's stack.
_DEEPEST = 100


def _branch(node: LexborNode, depth: int) -> Node:
    branch, parts = Node(classes(node)), children(node)
    if parts and parts[0].tag == "p":
        branch.caption = _words(parts.pop(0), "caption", "unless-adds")
    if not parts or depth > _DEEPEST or node.tag != "div":
        raise strange(node)
    if len(parts) == 1 and parts[0].attrs.get("class") == "answer":
        branch.answer = parts[0]
    else:
        branch.children = [_branch(part, depth + 1) for part in parts]
    return branch


@lru_cache(maxsize=64)
def read_controls(html: str) -> list[ReadControl]:
    """From their markup, since many tables have the very same die."""
    controls = []
    for group in children(LexborHTMLParser(html).css(".controls")[0]):
        parts = children(group)
        title = _words(parts.pop(0)) if parts and parts[0].tag == "h4" else ""
        if not parts:
            raise strange(group)
        controls += [(_menu if p.tag == "label" else _buttons)(p, title) for p in parts]
    return controls


def _menu(node: LexborNode, group: str) -> ReadControl:
    label, select = shaped(node, "span", "select")
    options = tuple(_option(each, _words(each), "selected") for each in children(select))
    if any(each.tag != "option" for each in children(select)):
        raise strange(select)
    return ReadControl(select.attrs.get("name") or "", group, visible_text(label), options, True)


def _buttons(node: LexborNode, group: str) -> ReadControl:
    legend, row = shaped(node, "legend", "div")
    pairs = [shaped(label, "input", "span") for label in children(row)]
    kinds = {(radio.attrs.get("type"), radio.attrs.get("name")) for radio, _ in pairs}
    if [type for type, _ in kinds] != ["radio"] or any(c.tag != "label" for c in children(row)):
        raise strange(row)
    options = tuple(_option(radio, visible_text(face), "checked") for radio, face in pairs)
    return ReadControl(kinds.pop()[1] or "", group, _words(legend), options)


def _option(node: LexborNode, text: str, chosen: str) -> ReadOption:
    attributes = node.attributes
    value = attributes["value"] or "" if "value" in attributes else None
    return ReadOption(value, text, attributes.get("class") or "", chosen in attributes)
