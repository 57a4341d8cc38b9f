"""Reads a type from its short or long form."""

import re
from collections import ChainMap, Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, Protocol

from refgen import limits
from refgen.expressions.syntax import OWN_DIE, check_name
from refgen.loader import scalars
from refgen.loader.colours import read_colour
from refgen.loader.dice import die_type, read_digits, read_faces, written_in_line
from refgen.loader.rich import RichReader
from refgen.loader.scalars import flag, one_or_more, value_at
from refgen.loader.spans import read_band, read_ratio, read_span
from refgen.loader.wording import Translator
from refgen.problems import AlreadyReported, Fault, Place, Problems, RuleError, did_you_mean, listed
from refgen.source.nodes import Items, Mapping, Node, Text, text_at
from refgen.values import types
from refgen.values.cells import read_match
from refgen.values.dice import NOTATION, parse_die
from refgen.values.numbers import TOO_LONG, Number, open_ends, parse_number
from refgen.values.ranges import Span
from refgen.values.rich import original
from refgen.values.runtime import Value
from refgen.values.types import Tag, Type, titled, unit_forms

BUILT_IN = {
    "yes/no": types.YES_NO,
    "integer": types.INTEGER,
    "number": types.NUMBER,
    "text": types.TEXT,
    "hex": types.HEX,
}
PATTERNS = ("dots", "waves", "hatch", "cross", "blocks", "tufts", "rings")
BASES = ("type", "choices", "ratios", "bands", "fields", "faces", "digits", "hex_tags")
_WORDS = ("label", "suffix", "group")


class TypeNames(Protocol):
    """What a type may refer to. Types and values are defined in terms of each other."""

    problems: Problems
    words: Translator

    def defined(self, sort: str) -> Iterable[str]: ...
    def named_type(self, name: str) -> Type | None: ...
    def fill(self, node: Node) -> Node: ...
    def fill_label(self, text: Text) -> str: ...
    def learn(self, type: Type) -> None: ...


class TypeReader:
    def __init__(self, names: TypeNames, rich: RichReader) -> None:
        self.names, self.palette = names, rich.palette
        texts = ChainMap[str, Any](rich.shown, rich.found) if names.words.is_active else rich.found
        self.built_in = BUILT_IN | {"text": Type("text", texts=texts)}

    def read(self, node: Node, base: Type | None = None) -> Type:
        type = self._read(node, base)
        size, depth = type.parts
        if size > limits.TYPE_PARTS or depth > limits.NESTING:
            message = (
                f"This type is past the limit of {limits.TYPE_PARTS:,} fields "
                f"or {limits.NESTING} levels."
            )
            raise Fault(node.place, "limit", message)
        return self._with_named_choices(type, node.place) if self.names.words.is_active else type

    def _with_named_choices(self, type: Type, place: Place) -> Type:
        """A choice with no label prints as its name, so a translation gives it a label."""
        if type.item:
            return replace(type, item=self._with_named_choices(type.item, place))
        words, bare = self.names.words, (c for c in type.choices if c not in type.labels)
        named = {c: own for c in bare if (own := words.name(titled(c), place, "A choice."))}
        if not type.legend:
            plain = {choice: titled(choice) for choice in type.choices if named}
            words.tell_apart(plain | type.labels | named | type.also, self.names.problems)
        return replace(type, labels=type.labels | named) if named else type

    def labelled(self, fields: dict[str, Type], written: Mapping, place: Place) -> dict[str, Type]:
        """The same for inputs, outputs and fields. Those not in `written` are at `place`."""
        words = self.names.words
        if not words.is_active:
            return fields
        places = {name: name.place for name in written}
        labels = {
            name: type.label or words.name(titled(name), places.get(name, place), "A label.")
            for name, type in fields.items()
        }
        for group in dict.fromkeys(type.group for type in fields.values()):
            own = {n: labels[n] or titled(n) for n, type in fields.items() if type.group == group}
            words.tell_apart(own, self.names.problems)
        return {
            name: type if labels[name] == type.label else replace(type, label=labels[name])
            for name, type in fields.items()
        }

    def fields(self, written: dict[Text, Node], what: str) -> dict[str, Type]:
        """Names with their types. One that is broken is reported and left out."""
        fields = {}
        for name, node in written.items():
            with self.names.problems:
                check_name(name, what)
                fields[str(name)] = self.read(node)
        return fields

    def _read(self, node: Node, base: Type | None) -> Type:
        if isinstance(node, Text):
            return self._short(self.names.fill(node))
        if isinstance(node, Items):
            return self._choices(node)
        if node is None or node.damaged:
            raise AlreadyReported
        bases = [key for key in BASES if key in node]
        if not bases and "side_tags" in node:
            bases = ["hex_tags"]
        if "order" in node and "digits" not in node:
            raise Fault(node["order"].place, "type", "'order' goes with 'digits'.")
        if len(bases) == 1:
            base = self._base(bases[0], node)
        elif bases or base is None:
            message = f"A type's long form needs exactly one of {listed(BASES, 'or')}."
            raise Fault(node.place, "type", message)
        return self._dressed(base, node)

    def _short(self, text: Text) -> Type:
        if text in BUILT_IN:
            return self.built_in[text]
        if text.startswith("list of "):
            if text.count("list of ") > limits.NESTING:
                raise Fault(text.place, "limit", f"This is nested over {limits.NESTING} deep.")
            item = text.part(len("list of "))
            if item.startswith("[") and item.endswith("]"):
                choices = (item.part(*one.span()) for one in re.finditer(r"[^][,]+", item))
                return Type("list", item=self._choices(Items(item.place, choices)))
            return Type("list", item=self._short(item))
        if span := read_span(text):
            if any(end is not None and end.denominator != 1 for end in span[:2]):
                message = "A range holds whole numbers. For fractions the type is 'number'."
                raise Fault(text.place, "type", message)
            return _range_type(span)
        if named := self.names.named_type(text):
            return named
        try:
            if die := parse_die(str(text)):
                return die_type(die)
        except RuleError as error:
            raise scalars.fault_at(text.place, "type", error) from None
        if re.search(f"[0-9]{{{limits.DIGITS + 1}}}", text):
            raise Fault(text.place, "limit", TOO_LONG)
        if not text:
            raise Fault(text.place, "type", "A type is missing here, such as 0..5, yes/no or d6.")
        aliases = {"bool": "yes/no", "boolean": "yes/no", "string": "text", "int": "integer"}
        meant = aliases.get(text, re.sub(r"^(\d+)[-–](\d+)$", r"\1..\2", text))
        advice = did_you_mean(meant, [*BUILT_IN, *self.names.defined("types")])
        advice = f" Did you mean '{meant}'?" if meant != text else advice
        raise Fault(text.place, "unknown-type", f"'{text}' is not a type.{advice}")

    def _base(self, key: str, node: Mapping) -> Type:
        if key == "type":
            return self.read(node[key])
        if key == "choices":
            return self._choices(node[key])
        if key == "faces":
            self.names.learn(type := read_faces(self.names.fill(node[key])))
            return type
        if key == "digits":
            return read_digits(self.names.fill(node[key]), node)
        if key == "hex_tags":
            hex_tags, side_tags = (self._tags(node.get(k, [])) for k in ("hex_tags", "side_tags"))
            return Type("board", hex_tags=hex_tags, side_tags=side_tags)
        if key == "fields":
            fields = self.fields(node[key], "a field")
            if len(fields) < len(node[key]) or node[key].damaged:
                raise AlreadyReported
            if not fields:
                raise Fault(node[key].place, "type", "A record needs at least one field.")
            return Type("record", fields=self.labelled(fields, node[key], node.place))
        written = self.names.fill(node[key])
        numbers = [read_ratio(text) if key == "ratios" else read_band(text) for text in written]
        for before, after, text in zip(numbers, numbers[1:], written[1:], strict=False):
            if after < before or any(not is_low for _, is_low, _ in open_ends(text)):
                raise Fault(text.place, "type", f"'{text}' is out of order: {key} run upward.")
        return self._choices(written, numbers)

    def _choices(self, node: Items | Mapping, numbers: Sequence[Number] = ()) -> Type:
        _refuse_repeats(node, "choice")
        labels = {str(code): label for code, label in self._labels(node).items()}
        type = Type("choice", choices=tuple(map(str, node)), numbers=tuple(numbers), labels=labels)
        self.names.learn(type)
        return type

    def die(self, text: Text) -> Type | None:
        """The die that an expression names or spells out, if it does."""
        if re.fullmatch(OWN_DIE, text):
            return self.read(written_in_line(text))
        type = self.read(text) if NOTATION.fullmatch(text) else self.names.named_type(text)
        return type if type and type.die else None

    def _tags(self, node: Node) -> dict[str, Tag]:
        if node:
            _refuse_repeats(node, "tag")
        styles = node if isinstance(node, Mapping) else {name: name[:0] for name in node}
        return {
            str(name): self._tag(name, style, i) for i, (name, style) in enumerate(styles.items())
        }

    def _tag(self, name: Text, node: Node, index: int) -> Tag:
        if node is None:
            raise AlreadyReported
        own = node.get("label") if isinstance(node, Mapping) else node
        label = self.names.words.plain(own or text_at(titled(name), name.place))
        if not isinstance(node, Mapping):
            # With no style of its own, a tag is still told from the others.
            return Tag(label, pattern=PATTERNS[index % len(PATTERNS)])
        draws = Type("choice", choices=("ground", "counter", "marker"))
        draw = str(scalars.setting(node, "draw", draws, "ground"))
        symbol = scalars.words(node, "symbol", "" if draw == "ground" else name[0].upper())
        if len(symbol) > 2:
            raise Fault(node["symbol"].place, "value", "A symbol is one or two letters.")
        return Tag(
            label,
            draw,
            read_colour(node["colour"], self.palette) if "colour" in node else Tag.colour,
            str(scalars.setting(node, "pattern", Type("choice", choices=PATTERNS), "")),
            symbol,
        )

    def _dressed(self, type: Type, node: Mapping) -> Type:
        changes: dict[str, Any] = {k: self.names.fill_label(node[k]) for k in _WORDS if k in node}
        changes |= {key: flag(node, key) for key in ("signed", "legend") if key in node}
        if unit := one_or_more(node, "unit"):
            forms = (str(unit[0]), str(unit[1])) if unit[1:] else unit_forms(str(unit[0]))
            changes["unit"] = self.names.words.unit(forms, unit[0].place)
        if "also" in node:
            changes["also"] = type.also | self._also(type, node["also"])
        type = replace(type, **changes)
        if "labels" in node:
            written = self._labels(node["labels"]).items()
            labels = {value_at(type, self.names.fill(k), "labels"): v for k, v in written}
            type = replace(type, labels=type.labels | labels)
        if "colours" in node:
            type = replace(type, colours=type.colours | self._colours(type, node["colours"]))
        meanings = Counter(
            filter(None, map(original, [*type.labels.values(), *type.also.values()]))
        )
        shared = [label for label, uses in meanings.items() if uses > 1]
        if shared and not type.legend and node.keys() & {"labels", "also", "choices"}:
            message = f"Two values have the label '{shared[0]}', so readers cannot tell them apart."
            self.names.problems.warn(node.place, "duplicate", message)
        if "default" in node:
            default = value_at(type, self.names.fill(node["default"]), "default")
            type = replace(type, default=default)
        if "common" in node:
            type = replace(type, common=self.offered(type, node["common"]))
        return type

    def _labels(self, node: Items | Mapping) -> dict[Text, str]:
        if isinstance(node, Items):
            return {}
        if node.damaged:
            raise AlreadyReported
        return {key: self.names.fill_label(label) for key, label in node.items() if label}

    def _colours(self, type: Type, node: Mapping) -> dict[Value, str]:
        if node.damaged:
            raise AlreadyReported
        if type.compound:
            raise Fault(node.place, "type", "Only single values can have colours.")
        palette = {**self.palette, "none": ""}
        return {value_at(type, k, "colours"): read_colour(v, palette) for k, v in node.items()}

    def _also(self, type: Type, node: Items | Mapping) -> dict[str, str]:
        for code in node:
            if code in type.choices or (type.numeric and parse_number(code) is not None):
                raise Fault(code.place, "duplicate", f"'{code}' is already a value of this type.")
        labels = self._labels(node)
        plain = self.names.words.plain
        return {
            str(code): labels.get(code) or plain(text_at(titled(code), code.place)) for code in node
        }

    def offered(self, type: Type, node: Node) -> tuple[Value, ...]:
        """A list of values to offer, where a range stands for all its values."""
        node = self.names.fill(node)
        if isinstance(node, Mapping) or type.compound:
            raise Fault(node.place, "value", "Only single values can be offered, as a list.")
        values: list[Value] = []
        for text in [node] if isinstance(node, Text) else node:
            if type.kind == "integer" and isinstance(text, Text) and ".." in text:
                values += _spread(type, text)
            else:
                values.append(value_at(type, text))
        if not 0 < len(values) <= limits.OFFERED_VALUES:
            raise Fault(node.place, "limit", f"Offer from 1 to {limits.OFFERED_VALUES:,} values.")
        return tuple(dict.fromkeys(values))


# Equal types are one object, so that what is worked out about one serves every rule.
@lru_cache(maxsize=1024)
def _range_type(span: Span) -> Type:
    return Type("integer", span.low, span.high)


def _spread(type: Type, text: Text) -> list[Value]:
    try:
        low, high = (*read_match(type, text).spans, Span(None, None))[0][:2]
    except RuleError as error:
        raise Fault(text.place, "value", str(error)) from None
    if not (isinstance(low, int) and isinstance(high, int)):
        raise Fault(text.place, "value", "A range of values to offer needs both its ends.")
    numbers = range(low, high + 1)[: limits.OFFERED_VALUES + 1]
    faces = (number for number in numbers if not type.die or number in type.die.ways)
    return [value_at(type, text_at(str(number), text.place)) for number in faces]


def _refuse_repeats(node: Items | Mapping, what: str) -> None:
    if not node:
        raise Fault(node.place, "type", f"This needs at least one {what}.")
    seen: set[str] = set()
    for name in node:
        if name in seen or not name:
            fault = f"The {what} '{name}' is written twice." if name else f"A {what} is empty."
            raise Fault(name.place, "duplicate", fault)
        seen.add(name)
