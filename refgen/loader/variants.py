"""Reads the section `variants`: each is a layer over the game, or over another variant."""

from refgen import limits
from refgen.frozen import frozen
from refgen.loader import scalars
from refgen.loader.cards import check_id
from refgen.loader.layers import Layer
from refgen.problems import Fault, Problems
from refgen.source import layout
from refgen.source.nodes import Mapping, Text, text_at
from refgen.values.types import YES_NO, titled


@frozen
class Variant:
    name: Text
    title: Text
    # The name of the variant that it changes; empty for the game itself.
    base: str
    marked: bool
    layer: Layer
    node: Mapping


def read_variants(written: Mapping, problems: Problems) -> dict[str, Variant]:
    """Each comes after the one that it changes."""
    for name in list(written)[limits.VARIANTS :][:1]:
        message = f"A game has at most {limits.VARIANTS} variants."
        problems.error(name.place, "limit", message)
        return {}
    variants: dict[str, Variant] = {}
    for name in written:
        with problems:
            for each in reversed(_line_of(name, written)):
                if each not in variants:
                    own = written.key(each)
                    variants[str(own)] = _variant(own, written[own] or Mapping(own.place))
    return variants


def _line_of(name: Text, written: Mapping) -> list[str]:
    """A variant, the one that it is made from, and so on."""
    line = [str(name)]
    while base := (written[line[-1]] or {}).get("from"):
        if base not in written:
            sentence = f"The variant '{line[-1]}' is from '{{}}', and there is no such variant."
            raise scalars.unknown(base, sentence, written)
        if base in line:
            circle = line[line.index(base) :]
            # Told in the same way from wherever it is entered, so that it is told once.
            start = circle.index(next(each for each in written if each in circle))
            circle = [*circle[start:], *circle[: start + 1]]
            message = f"A variant cannot be made from itself: {' → '.join(circle)}."
            raise Fault(written[circle[0]]["from"].place, "cycle", message)
        line.append(str(base))
    return line


def _variant(name: Text, node: Mapping) -> Variant:
    check_id(name, "variant")
    head = Mapping(node.place, (item for item in node.items() if item[0] in layout.VARIANT_HEAD))
    written = {key: node[key] for key in layout.SECTIONS if key in node}
    gone = node.get("remove", {})
    removed = {str(section): scalars.one_or_more(gone, section) for section in gone}
    title = node.get("title") or text_at(titled(name.replace("-", " ")), name.place)
    marked = bool(scalars.setting(node, "marks", YES_NO, True))
    return Variant(
        name, title, str(node.get("from", "")), marked, Layer(head, written, removed), node
    )
