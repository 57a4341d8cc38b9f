"""A game as it is written, in layers: its folder's files, then whatever changes them."""

from dataclasses import dataclass, field

from refgen.expressions.syntax import check_name
from refgen.loader.project import GAME_FILES
from refgen.loader.types import BUILT_IN
from refgen.loader.yaml_files import KnownFiles, read_file
from refgen.problems import ContentError, Fault, Place, Problems, did_you_mean, whole_file
from refgen.source import layout
from refgen.source.files import YAML_SUFFIXES, Folder
from refgen.source.nodes import Mapping, Node, Text
from refgen.source.shapes import NodeShape, conform
from refgen.values.dice import NOTATION

_SHARED = {"types": "a type", "values": "a value", "rules": "a rule"}
# Where each name was first defined.
_Claims = dict[tuple[str, str], Place]


@dataclass(frozen=True)
class Layer:
    # The keys of game.yaml, such as the title.
    head: Mapping
    # By section, the definitions and the names to remove from the layers below.
    written: dict[str, Mapping]
    removed: dict[str, list[Text]] = field(default_factory=dict)
    # False when a file could not be read at all.
    whole: bool = True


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
    return Layer(head, written, whole=all(file is not None for file in files))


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
    claims = {_key(section, name): name.place for section in written for name in written[section]}
    for section, definitions in above.written.items():
        shape = layout.GAME_PART.keys[section][0].entries
        assert shape
        for name, node in definitions.items():
            with problems:
                if name not in written[section]:
                    _claim(section, name, claims)
                written[section][name] = _changed(written[section].get(name), node, shape, problems)
    head = _changed(below.head, above.head, layout.GAME, problems) if above.head else below.head
    return Layer(head, written, whole=below.whole and above.whole)


def _changed(old: Node, new: Node, shape: NodeShape, problems: Problems) -> Node:
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        if old.damaged:
            return old
        kept = [(key, node) for key, node in old.items() if key not in new]
        new = Mapping(new.place, [*kept, *new.items()], new.damaged)
    return None if new is None else conform(new, shape, problems)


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
