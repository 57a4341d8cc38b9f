"""Types, values and rule signatures, each read when it is first asked for."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, NoReturn, TypeVar, cast

from refgen import limits
from refgen.expressions.calls import Signature
from refgen.expressions.checker import Scope
from refgen.expressions.closures import RUN, Budget, Compiler
from refgen.expressions.syntax import BRACES, parse
from refgen.loader.flow_signature import asked_inputs, end_output, require_readable
from refgen.loader.rich import RichReader
from refgen.loader.scalars import fault_at, flag, one_or_more, unknown, value_at
from refgen.loader.types import TypeReader
from refgen.loader.wording import Translator, one_line
from refgen.model.game import Constant
from refgen.problems import AlreadyReported, Fault, Place, Problems, RuleError
from refgen.source.layout import TYPE
from refgen.source.nodes import Items, Mapping, Node, Text, text_at
from refgen.values.numbers import parse_number
from refgen.values.runtime import Scale, typed
from refgen.values.types import INTEGER, NUMBER, Type, titled

T = TypeVar("T")
_BRACES = re.compile(BRACES)
_READING, _BROKEN = object(), object()


class Namespace:
    def __init__(
        self, written: dict[str, Mapping], rich: RichReader, words: Translator, problems: Problems
    ) -> None:
        self.written, self.rich, self.words, self.problems = written, rich, words, problems
        # What each text that was filled in was typed as.
        self.unfilled: dict[str, Text] = {}
        self.types = TypeReader(self, rich)
        self.filled: dict[str, set[str]] = {}
        self._read: dict[tuple[str, str], Any] = {}
        self._owners: list[str] = []
        self._scales: dict[str, list[Scale]] = {}
        self._learnt: set[object] = set()
        # One budget for all that is filled in, so that many dear cells cannot add up.
        self._budget = Budget()

    @cached_property
    def _keys(self) -> dict[str, Text]:
        return {key: key for sort in ("types", "values", "rules") for key in self.written[sort]}

    def defined(self, sort: str) -> Iterable[str]:
        return self.written[sort]

    def named_type(self, name: str) -> Type | None:
        return self._get("types", name, self.types.read)

    def die(self, text: Text) -> Type | None:
        return self.types.die(text)

    def constant(self, name: str) -> Constant | None:
        return self._get("values", name, self._constant)

    def value_type(self, name: str) -> Type | None:
        constant = self.constant(name)
        return constant.type if constant else None

    def signature(self, name: str) -> Signature | None:
        return self._get("rules", name, self._signature)

    def scales_with(self, word: str) -> list[Scale]:
        return self._scales.get(word, [])

    def learn(self, type: Type) -> None:
        """Remember the order of a type's choices, for choices written in expressions."""
        if (key := (type.choices, type.numbers, bool(type.die))) not in self._learnt:
            self._learnt.add(key)
            for word in type.choices:
                self._scales.setdefault(word, []).append(type.scale)

    @contextmanager
    def defining(self, name: str) -> Iterator[None]:
        """Values that are filled in meanwhile are put down to this name."""
        self._owners.append(str(name))
        try:
            yield
        finally:
            self._owners.pop()

    def _get(self, sort: str, name: str, reader: Callable[[Node], T]) -> T | None:
        if name not in self.written[sort]:
            return None
        if (sort, name) not in self._read:
            self._read[sort, name], result = _READING, _BROKEN
            with self.problems, self.defining(name):
                result = self._define(name, self.written[sort][name], reader)
            self._read[sort, name] = result
        result = self._read[sort, name]
        if result is _READING:
            raise Fault(self._keys[name].place, "cycle", f"'{name}' is defined in terms of itself.")
        if result is _BROKEN:
            raise AlreadyReported
        if self._owners and sort != "rules":
            uses = self.filled.setdefault(self._owners[-1], set())
            uses |= self.filled.get(name, set()) | ({str(name)} if sort == "values" else set())
        return cast(T, result)

    def _define(self, name: str, node: Node, reader: Callable[[Node], Any]) -> Any:
        if node is None:
            raise AlreadyReported
        # Deep definitions that are also deeply nested can run out of stack first.
        with suppress(RecursionError):
            if len(self._owners) <= limits.CALL_DEPTH:
                return reader(node)
        message = f"Definitions build on each other too deeply; the limit is {limits.CALL_DEPTH}."
        raise Fault(self._keys[name].place, "limit", message)

    def fill(self, node: Node) -> Node:
        """The node with each {{ expression }} over `values` filled in."""
        if isinstance(node, Text):
            if "{{" not in node:
                return node
            filled = self._filled(node)
            if len(filled) > len(node) + limits.FILLED_LENGTH:
                message = f"Values add over {limits.FILLED_LENGTH:,} characters here, the limit."
                raise Fault(node.place, "limit", message)
            self.unfilled[filled] = node
            return text_at(filled, node.place)
        if isinstance(node, Items):
            return Items(node.place, map(self.fill, node))
        if node is None or node.damaged:
            raise AlreadyReported
        return Mapping(node.place, [(key, self.fill(value)) for key, value in node.items()])

    def _filled(self, text: Text) -> str:
        parts: list[str] = []
        end = 0
        for found in _BRACES.finditer(text):
            parts += filter(None, [text[end : found.start()]])
            value, end = self._work_out(text.part(*found.span(1))), found.end()
            # 1{{ half }} is one and a half, and not 11/2.
            mixed = parts and parts[-1][-1:].isdigit() and re.fullmatch(r"\d+/\d+", value)
            parts.append(f" {value}" if mixed else value)
        return "".join(parts) + text[end:]

    def fill_label(self, text: Text) -> str:
        """A label's braces are filled in only where they name a value."""
        named = (word for found in _BRACES.findall(text) for word in re.findall(r"\w+", found))
        if not any(word in self.written["values"] for word in named):
            return self.line(text)
        return self.words.line(text, lambda own, source: self._line(self.fill(own), source))

    def line(self, text: Text) -> str:
        """A title or label, as one line of prose."""
        return self.words.line(text, self._line)

    def _line(self, text: Text, source: str) -> str:
        return self.rich.read(one_line(text), text.place, source)

    def title(
        self, node: Mapping, key: str = "title", default: str = "", named: Text | None = None
    ) -> str:
        """With none written it is the `default`, or is made from the name `named`."""
        own = (key in node and self.line(node[key])) or default
        return own or (self.titled(named, named.place) if named else "")

    def titled(self, name: str, place: Place) -> str:
        """A name or an id, as the title that is made from it."""
        words = titled(str(name).replace("-", " "))
        return self.words.name(words, place) or words

    def _work_out(self, source: Text) -> str:
        expression = parse(source)
        if expression.calls:
            message = "Here {{ }} may use values but not rules, since it is filled in at load."
            raise Fault(source.place, "expression", message)
        before = self.problems.error_count
        Scope(self, self.problems).check(expression)
        constants = {name: self.constant(name) for name in expression.reads}
        if self.problems.error_count > before:
            raise AlreadyReported
        values = {name: constant.value for name, constant in constants.items() if constant}
        try:
            return typed(Compiler(values, _no_rules).compile(expression)({RUN: self._budget}))
        except RuleError as error:
            raise fault_at(source.place, "expression", error) from None

    def _constant(self, node: Node) -> Constant:
        prose_only, type = False, None
        if isinstance(node, Mapping):
            if node.damaged:
                raise AlreadyReported
            prose_only = flag(node, "prose_only")
            declared = Mapping(node.place, [item for item in node.items() if item[0] in TYPE.keys])
            node = self.fill(node["value"])
            if declared:
                type = self.types.read(declared, _number_type(node, refuse=False))
        else:
            node = self.fill(node)
        type = type or _number_type(node)
        assert type
        return Constant(type, value_at(type, node), prose_only, node.place)

    def _signature(self, node: Mapping) -> Signature:
        inputs: dict[str, Type] = {}
        adopts: set[str] = set()
        for name in one_or_more(node, "inputs_from"):
            other = self.signature(name)
            if other is None:
                raise unknown(name, "There is no rule '{}'.", self.written["rules"])
            inputs |= {n: t for n, t in other.inputs.items() if not t.die and n not in inputs}
            adopts |= other.adopts | {str(name)}
        own = self.types.fields(node.get("inputs", {}), "an input")
        outputs = self.types.fields(node.get("outputs", {}), "an output")
        if "outputs" in node and not node["outputs"] and not node["outputs"].damaged:
            self.problems.error(node["outputs"].place, "missing-key", "A rule needs an output.")
        written = [node[key] for key in ("inputs", "outputs") if key in node]
        complete = len(own) + len(outputs) == sum(map(len, written))
        # Where an entry was dropped, it may have been the one that declared an input.
        unsure = any(part.damaged for part in written) or (node.damaged and "inputs" not in node)
        asked = {}
        if "flow" in node:
            require_readable(node["flow"])
            asked = asked_inputs(node["flow"], self.fill_label)
            if "outputs" not in node and not node.damaged:
                outputs = end_output(node["flow"], self.fill_label)
        if unsure or not (complete and outputs):
            raise AlreadyReported
        inputs = {name: type for name, type in inputs.items() if name not in own} | own
        for question in asked:
            self.learn(inputs.setdefault(question, asked[question]))
        inputs, outputs = (self._told_apart(each, node.place) for each in (inputs, outputs))
        return Signature(inputs, outputs, frozenset(adopts), frozenset(asked))

    def _told_apart(self, fields: dict[str, Type], place: Place) -> dict[str, Type]:
        """Where fields share a type's label, readers see their names instead."""
        if not any(type.label for type in fields.values()):
            return fields
        written = {name: type.as_written for name, type in fields.items()}
        uses = Counter((type.group, type.label_for(name)) for name, type in written.items())
        shared = (name for name, type in written.items() if uses[type.group, type.label] > 1)
        labels = {name: self.line(text_at(titled(name), place)) for name in shared}
        return fields | {name: replace(fields[name], label=own) for name, own in labels.items()}


def _no_rules(name: str) -> NoReturn:
    raise AssertionError(name)


def _number_type(node: Node, refuse: bool = True) -> Type | None:
    """The type of a short-form value: a number, or a list of numbers."""
    texts = node if isinstance(node, Items) else [node]
    numbers = [parse_number(text) if isinstance(text, Text) else None for text in texts]
    if None in numbers:
        if not refuse:
            return None
        message = (
            "The short form of a value is a number or a list of numbers. "
            "For anything else write {type: …, value: …}."
        )
        raise Fault(texts[numbers.index(None)].place, "value", message)
    type = INTEGER if all(isinstance(number, int) for number in numbers) else NUMBER
    return Type("list", item=type) if isinstance(node, Items) else type
