"""The words of a game that are values: the engine keeps them as typed, and readers see prose."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import replace

from refgen.expressions.syntax import Expression
from refgen.loader.namespace import Namespace
from refgen.loader.wording import Translator, one_line
from refgen.model.game import Constant
from refgen.model.rules import Rule
from refgen.problems import Place
from refgen.source.nodes import Mapping, Text, text_at
from refgen.values.runtime import Choice, Value
from refgen.values.types import Type, spaced, titled

_REMARK = "A result or an input. It reads the same in every place."


def read_texts(rules: Iterable[Rule], values: Iterable[Constant], names: Namespace) -> None:
    texts = [(text, each.place) for each in values for text in _texts_in(each.value, each.type)]
    for rule in rules:
        fields = rule.inputs | rule.outputs
        if any(map(_holds_text, fields.values())):
            texts += [(text, rule.place) for text in rule.body.cell_texts]
            if names.words.is_active:
                texts += [(text, rule.place) for text in _outside_cells(rule)]
    for text, place in texts:
        with names.problems:
            own = names.rich.read(text, place)
            if names.words.is_active and not isinstance(text, Choice):
                _translate(text, own, place, names)


def _translate(text: str, own: str, place: Place, names: Namespace) -> None:
    # The type `text` is one for the whole game, so its values lie where no context can name them.
    typed = text_at(names.unfilled.get(text, text), place._replace(column=0))
    if (other := names.words.text(typed, _REMARK)) is not typed:
        filled: Text = names.fill(other) if text in names.unfilled else other
        names.rich.shown[text] = names.rich.read(filled, other.place, own)


def _holds_text(type: Type) -> bool:
    inner = [type.item] if type.item else type.fields.values()
    return type.kind == "text" or any(map(_holds_text, inner))


def _texts_in(value: Value, type: Type) -> Iterator[str]:
    if isinstance(value, tuple) and type.item:
        for item in value:
            yield from _texts_in(item, type.item)
    elif isinstance(value, dict):
        for name, inner in type.fields.items():
            yield from _texts_in(value[name], inner)
    elif type.kind == "text" and isinstance(value, str):
        yield value


def _outside_cells(rule: Rule) -> Iterator[str]:
    """What a formula or an example may give as text, and what a calculator offers."""
    if any(map(_holds_text, rule.outputs.values())):
        nodes = (node for each in rule.expressions for node in ast.walk(each.tree))
        values = (node.value for node in nodes if isinstance(node, ast.Constant))
        yield from (str(v) for v in values if isinstance(v, str) and not getattr(v, "scales", ()))
    for name, type in rule.inputs.items():
        shown = (each.given.get(name) for each in rule.examples if not each.fails)
        for value in (type.default, *type.common, *shown):
            yield from _texts_in(value, type)


def translate_literals(expressions: Iterable[tuple[Expression, Place]], words: Translator) -> None:
    """The words that a {{ }} prints itself, as in {{ 'hit' if roll > 3 else 'miss' }}.

    A translation must keep the {{ }} as it is, so these are texts of their own. They are put in
    once all is checked, and a choice that has a label stays.
    """
    for expression, place in expressions:
        labelled = expression.type.labels | expression.type.also if expression.type else {}
        results = [expression.tree]
        for node in results:
            if isinstance(node, ast.IfExp):
                results += [node.body, node.orelse]
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                typed = text_at(spaced(node.value), place)
                remark = f"Words inside {{{{ {' '.join(expression.source.split())} }}}}"
                if node.value not in labelled and (own := words.text(typed, remark)) is not typed:
                    node.value = one_line(own)


def name_values(
    values: dict[str, Constant], variants: Mapping, names: Namespace
) -> dict[str, Constant]:
    """A variant's changes call a value by its name, so those that one changes are translated."""
    if not (variants and names.words.is_active):
        return values
    changed = {name for node in variants.values() for name in (node or {}).get("values", ())}
    named = dict(values)
    for name in names.written["values"]:
        if name in values and changed & {name, *names.filled.get(name, ())}:
            own = values[name]
            if label := names.words.name(titled(name), name.place, "A value's name."):
                named[name] = replace(own, title=str(label))
    return named
