"""Composes located nodes from the events of PyYAML's C parser.

Composing here, not in C, lets nesting and aliases be refused before they cost anything.
"""

from dataclasses import dataclass, field
from typing import Any

import yaml

from refgen import limits
from refgen.problems import Fault, Place, Problems
from refgen.source import yaml_traps
from refgen.source.files import tidied
from refgen.source.nodes import Items, Mapping, Node, Text, text_at


@dataclass
class _Open:
    """A list or mapping whose end has not been reached."""

    node: Items | Mapping
    anchor: str | None
    in_braces: bool
    # As the inner half of a bare {{ }} is.
    is_key: bool
    size_before: int
    key: Node = None
    depth: int = 1
    # The keys written here, which may override merged ones but not each other.
    key_places: dict[str, Place] = field(default_factory=dict)


def parse_yaml(source: Text, problems: Problems) -> Node:
    """The file's one document, or None when it is empty."""
    try:
        return _Composer(source, problems).compose()
    except yaml.MarkedYAMLError as error:
        raise yaml_traps.explain(error, source.place.file) from error


class _Composer:
    def __init__(self, source: Text, problems: Problems) -> None:
        self.source, self.file, self.problems = source, source.place.file, problems
        self.stack: list[_Open] = []
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.unused_anchors: dict[str, Place] = {}
        self.size = self.copied = 0
        self.documents: list[Node] = []

    def compose(self) -> Node:
        for event in yaml.parse(str(self.source), Loader=yaml.CBaseLoader):
            if isinstance(event, yaml.NodeEvent):
                self._begin(event)
            elif isinstance(event, yaml.CollectionEndEvent):
                done = self.stack.pop()
                self._add(done.node, done.anchor, self.size - done.size_before, done.depth)
        for name, place in self.unused_anchors.items():
            self.problems.warn(place, "yaml", yaml_traps.UNUSED_ANCHOR.format(name))
        documents = [document for document in self.documents if document != ""]
        if documents[1:]:
            message = "A file holds one YAML document. Remove the '---' above this line."
            raise Fault(documents[1].place, "yaml", message)
        return documents[0] if documents else None

    def _begin(self, event: Any) -> None:
        place = Place(self.file, event.start_mark.line + 1, event.start_mark.column + 1)
        if isinstance(event, yaml.AliasEvent):
            self._alias(str(event.anchor), place)
            return
        if event.tag:
            raise Fault(place, "yaml", yaml_traps.BARE.format("!"))
        if isinstance(event, yaml.ScalarEvent):
            # Long text costs as much to read again as many short entries.
            size = 1 + len(event.value) // 50
            self.size += size
            self._add(self._scalar(event, place), event.anchor, size, 0)
            return
        self.size += 1
        self._refuse_depth(1, place)
        node = Mapping(place) if isinstance(event, yaml.MappingStartEvent) else Items(place)
        is_key = any(isinstance(o.node, Mapping) and o.key is None for o in self.stack[-1:])
        self.stack.append(_Open(node, event.anchor, bool(event.flow_style), is_key, self.size - 1))

    def _refuse_depth(self, more: int, place: Place) -> None:
        if len(self.stack) + more > limits.NESTING:
            raise Fault(place, "limit", yaml_traps.TOO_DEEP)

    def _alias(self, name: str, place: Place) -> None:
        if name not in self.anchors:
            raise Fault(place, "yaml", yaml_traps.BARE.format("*"))
        node, size, depth = self.anchors[name]
        self.unused_anchors.pop(name, None)
        self.size += size
        self.copied += size
        self._refuse_depth(depth, place)
        if self.copied > limits.ALIAS_NODES:
            message = f"Aliases in this file copy over {limits.ALIAS_NODES:,} entries, the limit."
            raise Fault(place, "limit", message)
        self._add(node, None, size, depth)

    def _scalar(self, event: Any, place: Place) -> Text:
        text = text_at(event.value, place)
        if not event.style:
            return yaml_traps.past_comment(text, event.end_mark, self.problems)
        if event.style == ">" and not text:
            self.problems.error(place, "yaml", yaml_traps.BARE.format(">"))
            return text_at(place.excerpt[place.column - 1 :].strip(), place)
        if event.style in "|>":
            body = self.file.lines[place.line : event.end_mark.line + 1]
            indent = next((len(line) - len(line.lstrip()) for line in body if line.strip()), 0)
            text.place = Place(self.file, place.line + 1, indent + 1)
            text.line_for_line = event.style == "|"
        else:
            text.place = Place(self.file, place.line, place.column + 1)
            if not text.isprintable():
                yaml_traps.check_escapes(text)
            if not text.isascii():  # escapes can spell what the file itself was cleaned of
                text = text_at(tidied(text), text.place)
        return text

    def _add(self, node: Node, anchor: str | None, size: int, depth: int) -> None:
        if anchor:
            self.anchors[anchor] = (node, size, depth)
            self.unused_anchors[anchor] = node.place
        if not self.stack:
            self.documents.append(node)
            return
        parent = self.stack[-1]
        parent.depth = max(parent.depth, depth + 1)
        if isinstance(parent.node, Items):
            parent.node.append(node)
        elif parent.key is None:
            parent.key = node
        else:
            self._set(parent, parent.node, node)
            parent.key = None

    def _set(self, parent: _Open, mapping: Mapping, value: Node) -> None:
        key, merged = parent.key, value if isinstance(value, Items) else [value]
        if not isinstance(key, Text):
            bare = "[" if isinstance(key, Items) else "{{"
            self.problems.error(mapping.place, "yaml", yaml_traps.BARE.format(bare))
            mapping.damaged = True
        elif parent.in_braces and not parent.is_key and (cut := yaml_traps.cut_entry(key, value)):
            self.problems.error(key.place, "yaml", cut)
            mapping.damaged = True
        elif key == "<<" and all(isinstance(other, Mapping) for other in merged):
            for other in merged:
                mapping.update({name: item for name, item in other.items() if name not in mapping})
                mapping.damaged |= other.damaged
        elif key in parent.key_places:
            message = f"'{key}' is written twice here; the first is at {parent.key_places[key]}."
            self.problems.error(key.place, "duplicate", message)
        else:
            parent.key_places[key] = key.place
            mapping[key] = value
