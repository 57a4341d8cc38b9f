"""Reads the body of a `modifiers` rule."""

import re
from dataclasses import replace

from refgen.expressions.checker import Scope
from refgen.expressions.syntax import Expression, parse
from refgen.language.catalogue import Language, message
from refgen.loader import scalars
from refgen.loader.context import RuleContext
from refgen.loader.spans import read_span
from refgen.loader.translations import supplied
from refgen.model.rules import Modifier, Modifiers
from refgen.problems import AlreadyReported, Fault, did_you_mean
from refgen.source.nodes import Mapping, Text, text_at
from refgen.values.numbers import parse_number
from refgen.values.types import titled

_OPERATORS = {
    " or ": message("{first} or {last}"),
    " and ": message("{first} and {last}"),
    # Translators: A condition, as in "terrain is woods".
    "==": message("{first} is {last}"),
}


def read_modifiers(context: RuleContext) -> Modifiers:
    node, (total, *more) = context.node, context.signature.outputs.values()
    if more or not total.numeric:
        raise Fault(node["outputs"].place, "shape", "Modifiers have one output, a number.")
    lines, scope = [], context.scope()
    for line in node["modifiers"]:
        with context.problems:
            lines.append(_line(line, context, scope))
    limit = None
    if "limit" in node and (limit := read_span(context.names.fill(node["limit"]))) is None:
        raise Fault(node["limit"].place, "value", "A limit is a range such as -3..3 or ..5.")
    return Modifiers(tuple(lines), limit)


def _line(node: Mapping, context: RuleContext, scope: Scope) -> Modifier:
    if node.damaged:
        raise AlreadyReported
    when, per = (parse(node[key]) if key in node else None for key in ("when", "per"))
    if when:
        scope.condition(when)
    if per:
        scope.check(per)
    add = context.names.fill(node["add"])
    number = parse_number(add)
    written = node.get("text") or _stand_in(node, number is None, context.prose.written_in)
    text = context.prose.phrase(written, context.notes)
    if not node.get("text"):
        terms = " ".join(word for key in ("when", "per") for word in node.get(key, "").split())
        text = replace(text, markdown=supplied(text.markdown, terms))
    return Modifier(
        table=str(add) if number is None else "",
        amount=_table_call(add, context, scope) if number is None else number,
        when=when,
        per=per,
        text=text,
        group=context.names.title(node, "group"),
        ref=scalars.ref(node),
        place=node.place,
    )


def _stand_in(node: Mapping, is_table: bool, language: Language) -> Text:
    """What a line with no text prints: its own terms, as a name with no label does."""
    terms = [node["add"]] if is_table else []
    if "when" in node:
        terms.append(_worded(node["when"], language))
    if "per" in node:
        # Translators: A modifier that counts once for each, as in "per hex".
        terms.append(language.say("per {thing}", thing=_worded(node["per"], language)))
    words = titled(", ".join(terms)) or language.say("Always")
    return text_at(re.sub(r"[][*<>{^`]", r"\\\g<0>", words), node.place)


def _worded(expression: str, language: Language) -> str:
    words = " ".join(expression.replace("'", "").split())
    for operator, pattern in _OPERATORS.items():
        if operator in words:
            first, last = (_worded(part, language) for part in words.split(operator, 1))
            return language.say(pattern, first=first, last=last)
    if words.startswith("not "):
        return language.say("not {condition}", condition=words.removeprefix("not "))
    return words


def _table_call(name: Text, context: RuleContext, scope: Scope) -> Expression:
    table, rules = context.names.signature(name), context.names.written["rules"]
    if table is None:
        advice = did_you_mean(name, rules)
        if name in context.names.written["values"]:
            advice = f" For the value, write '{{{{ {name} }}}}'."
        fault = f"'{name}' is neither a number nor the name of a table.{advice}"
        raise Fault(name.place, "unknown-name", fault)
    total, *more = table.outputs.values()
    if more or not total.numeric or not {"table", "grid"} & rules[name].keys():
        raise Fault(name.place, "value", f"'{name}' is not a table with one number as its output.")
    if name not in context.signature.adopts:
        raise Fault(name.place, "value", f"To add '{name}', list it in this rule's inputs_from.")
    call = parse(text_at(f"{name}()", name.place))
    scope.check(call)
    return call
