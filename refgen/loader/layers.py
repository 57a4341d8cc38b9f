"""A game as it is written, in layers: its folder's files, then whatever changes them."""

from dataclasses import field

from refgen.expressions.syntax import check_name
from refgen.frozen import frozen
from refgen.loader.project import GAME_FILES
from refgen.loader.types import BASES, BUILT_IN
from refgen.loader.yaml_files import KnownFiles, read_file
from refgen.model.sheets import NEW_PAGE
from refgen.problems import ContentError, Fault, Place, Problems, did_you_mean, whole_file
from refgen.source import layout
from refgen.source.files import YAML_SUFFIXES, Folder
from refgen.source.nodes import Items, Mapping, Node, Text
from refgen.source.shapes import NodeShape, conform
from refgen.values.dice import NOTATION

_SHARED = {"types": "a type", "values": "a value", "rules": "a rule"}
# Where each name was first defined.
_Claims = dict[tuple[str, str], Place]


@frozen
class Layer:
    # The keys of game.yaml, such as the title.
    head: Mapping
    # By section, the definitions and the names to remove from the layers below.
    written: dict[str, Mapping]
    removed: dict[str, list[Text]] = field(default_factory=dict)
    # False when a file could not be read at all.
    whole: bool = True
    # Each is a layer of its own.
    variants: Mapping = field(default_factory=lambda: Mapping(whole_file("")))

    @property
    def nodes(self) -> dict[str, Node]:
        return {**self.head, **self.written, "variants": self.variants}


def read_layer(folder: Folder, problems: Problems, known: KnownFiles | None = None) -> Layer:
    """game.yaml, and each section gathered from all the folder's files."""
    heads = [name for name in folder.files if name.lower() in GAME_FILES]
    if len(heads) != 1:
        message = "A game's folder needs one game.yaml, with 'format: 1' and a title."
        message = message if folder.path.is_dir() else "There is no such folder."
        problems.error(whole_file(folder.path), "file", message)
        problems.raise_errors()
    files: list[Mapping | None] = []
    for name in dict.fromkeys(heads + folder.ending(*YAML_SUFFIXES)):
        files.append(None)
        with problems:
            shape = layout.GAME if name in heads else layout.GAME_PART
            files[-1] = read_file(folder.find(name), shape, problems, known)
    head = files[0] or Mapping(whole_file(folder.path / heads[0]))
    if any(problem.code == "format" for problem in problems):
        raise ContentError(problem for problem in problems if problem.code == "format")

    written = {section: Mapping(head.place) for section in layout.GAME_PART.keys}
    claims: _Claims = {}
    for file in filter(None, files):
        for section in (key for key in file if key in written):
            for name, node in file[section].items():
                with problems:
                    # A name that is refused stays known, so that its users are not reported too.
                    written[section].setdefault(name, None)
                    _claim(section, name, claims)
                    written[section][name] = node
    variants, whole = written.pop("variants"), all(file is not None for file in files)
    own = Mapping(head.place, (i for i in head.items() if i[0] not in layout.GAME_PART.keys))
    return Layer(own, written, whole=whole, variants=variants)


def laid_over(below: Layer, above: Layer, problems: Problems) -> Layer:
    """One layer for both, neither of which is changed. Every node keeps its own place.

    `repair: {table: b.csv}` over `repair: {title: Repair, table: a.csv}` keeps the title. Such a
    part of a definition has no shape of its own, so it is checked here, once it is whole.
    """
    written = {}
    for section, old in below.written.items():
        gone = above.removed.get(section, [])
        for name in (name for name in gone if name not in old):
            message = f"'{name}' is not among the {section}.{did_you_mean(name, old)}"
            problems.error(name.place, "unknown-name", message)
        written[section] = Mapping(old.place, (item for item in old.items() if item[0] not in gone))
    if cards := above.removed.get("cards"):
        written["sheets"] = _without(written["sheets"], cards)
    claims = {_key(section, name): name.place for section in written for name in written[section]}
    for section, definitions in above.written.items():
        shape = layout.GAME_PART.keys[section][0].entries
        assert shape
        for name, node in definitions.items():
            with problems:
                if name not in written[section]:
                    _claim(section, name, claims)
                written[section][name] = _changed(written[section].get(name), node, shape, problems)
    head = Mapping(below.head.place, below.head.items())
    for key, node in above.head.items():
        if (own := _changed(head.get(key), node, layout.GAME.keys[key][0], problems)) is not None:
            head[key] = own
    return Layer(head, written, whole=below.whole and above.whole, variants=below.variants)


def _without(node: Node, cards: list[Text], key: str = "") -> Node:
    """Sheets, less the cards that are gone. Whatever that leaves with no cards goes too."""
    if isinstance(node, Items):
        kept = (_without(item, cards) for item in node if key != "cards" or item not in cards)
        return Items(node.place, (item for item in kept if not _is_emptied(item)))
    if not isinstance(node, Mapping):
        return node
    items = [(k, v) for k, v in node.items() if key != "backs" or not (k in cards or v in cards)]
    inner = ((name, _without(value, cards, name)) for name, value in items)
    return Mapping(node.place, (item for item in inner if not _is_emptied(item[1])), node.damaged)


def _is_emptied(node: Node) -> bool:
    listed = node.get("cards", node.get("columns")) if isinstance(node, Mapping) else None
    return isinstance(listed, Items) and all(each == NEW_PAGE for each in listed)


def _changed(old: Node, new: Node, shape: NodeShape, problems: Problems) -> Node:
    if isinstance(old, Mapping) and "value" in old and isinstance(new, Text | Items):
        # A value's short form keeps the type and the label that its long form gave it.
        new = Mapping(new.place, [(old.key("value"), new)])
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        if old.damaged:
            return old
        displaced = {*new, *_displaced(old, new, shape)}
        kept = [(key, node) for key, node in old.items() if key not in displaced]
        new = Mapping(new.place, [*kept, *new.items()], new.damaged)
    return None if new is None else conform(new, shape, problems)


def _displaced(old: Mapping, new: Mapping, shape: NodeShape) -> set[str]:
    """A `formula` takes the place of a `table` and its `otherwise`, and `bands` that of `type`."""
    is_type = shape in (layout.TYPE, layout.CONSTANT)
    kinds, belongs_to = (
        (BASES, {"order": ("digits",)}) if is_type else (shape.one_of, layout.BESIDE_BODY)
    )
    kind = next((key for key in new if key in kinds), None)
    if kind is None or kind in old:
        return set()
    return {*kinds, *(key for key, owners in belongs_to.items() if kind not in owners)}


def _key(section: str, name: str) -> tuple[str, str]:
    # Ids become file names, and some file systems ignore letter case.
    return "names" if section in _SHARED else section, name.casefold()


def _claim(section: str, name: Text, claims: _Claims) -> None:
    if (key := _key(section, name)) in claims:
        places = [claims[key], name.place]
        if places[0].file is places[1].file:
            places.sort(key=lambda place: place[1:])
        message = f"'{name}' is defined twice: here and at {places[0]}."
        raise Fault(places[1], "duplicate", message)
    claims[key] = name.place
    if section in _SHARED:
        check_name(name, _SHARED[section])
    if section == "types" and (name in BUILT_IN or NOTATION.fullmatch(name)):
        raise Fault(name.place, "duplicate", f"'{name}' is a built-in type. Choose another name.")
