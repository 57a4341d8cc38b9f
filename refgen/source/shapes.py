"""Describes what a file may hold, and drops and reports whatever does not fit."""

from __future__ import annotations

from dataclasses import dataclass, field

from refgen.problems import Problems, did_you_mean, listed
from refgen.source import yaml_traps
from refgen.source.nodes import Items, Mapping, Node, Text


@dataclass(eq=False)
class NodeShape:
    """The forms a node may take: text, a list, a mapping of any names, or one of fixed keys."""

    name: str
    text: bool = False
    items: NodeShape | None = None
    entries: NodeShape | None = None
    # Each key with its shape and a line of help for editors.
    keys: dict[str, tuple[NodeShape, str]] = field(default_factory=dict)
    required: tuple[str, ...] = ()
    # With this key, the others are not required.
    required_unless: str = ""
    # For editors; the readers have better messages of their own for these two.
    words: tuple[str, ...] = ()
    one_of: tuple[str, ...] = ()

    @property
    def expected(self) -> str:
        forms = {
            "text": self.text,
            "a list": self.items,
            "'name: value' entries": self.entries or self.keys,
        }
        return listed((form for form, allowed in forms.items() if allowed), "or")


def conform(node: Node, shape: NodeShape, problems: Problems, what: str = "") -> Node:
    """The node without its misshapen parts, or None when it is misshapen itself."""
    if isinstance(node, Text):
        if shape.text:
            return node
        if not node:  # a key with nothing after it
            node = Items(node.place) if shape.items else Mapping(node.place)
    if isinstance(node, Items) and shape.items:
        kept = (conform(item, shape.items, problems) for item in node)
        return Items(node.place, (item for item in kept if item is not None))
    if isinstance(node, Mapping) and (shape.entries or shape.keys):
        return _conform_mapping(node, shape, problems)
    if not (isinstance(node, Mapping) and node.damaged):
        message = f"{what or shape.name.capitalize()} should be {shape.expected}."
        problems.error(node.place, "shape", message + _hint(node, shape))
    return None


def _hint(node: Node, shape: NodeShape) -> str:
    if not shape.text:
        is_sentence = isinstance(node, Text) and "text" in shape.keys
        return " For words alone, write 'text:' before them." if is_sentence else ""
    if isinstance(node, Items) and node.place.excerpt[node.place.column - 1 :][:1] != "[":
        return " To keep several lines as text, put | after the key."
    # Several names in brackets, or names with values, were not meant as words.
    if isinstance(node, Items) and node[1:] and all(str(item).isidentifier() for item in node):
        return " It takes one name, not a list."
    first = node.place.excerpt[node.place.column - 1 : node.place.column]
    if first == "{" and isinstance(node, Mapping) and shape.items and all(node.values()):
        return ""
    return " " + (yaml_traps.BARE.format(first) if first in ("[", "{") else yaml_traps.COLON)


def _conform_mapping(node: Mapping, shape: NodeShape, problems: Problems) -> Mapping:
    mapping = Mapping(node.place, damaged=node.damaged)
    for key, value in node.items():
        inner = shape.entries or (shape.keys[key][0] if key in shape.keys else None)
        if inner is None:
            problems.error(key.place, "unknown-key", _unknown_key(key, shape))
            mapping.damaged = True
        elif (kept := conform(value, inner, problems, f"'{key}'")) is None:
            mapping.damaged = True
            if shape.entries:  # keep the name, so that its users are not reported too
                mapping[key] = None
        else:
            mapping[key] = kept
    required = () if shape.required_unless and shape.required_unless in node else shape.required
    for key in required:
        if key not in mapping and not mapping.damaged:
            problems.error(node.place, "missing-key", f"{shape.name.capitalize()} needs '{key}'.")
    if any(key not in mapping for key in required):
        mapping.damaged = True
    return mapping


def _unknown_key(key: str, shape: NodeShape) -> str:
    message = f"'{key}' is not a key of {shape.name}."
    suggestion = did_you_mean(key, shape.keys)
    if "text" in shape.keys and shape.text and (" " in key or not key.islower()):
        return f"{message}{suggestion} {yaml_traps.COLON}"
    return message + (suggestion or f" It takes {listed(shape.keys, most=30)}.")
