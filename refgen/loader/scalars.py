"""Small typed settings, read from located text."""

import re
from collections.abc import Collection

from refgen.problems import Fault, LimitError, Place, RuleError, did_you_mean, listed, place_of
from refgen.source.nodes import Mapping, Node, Text
from refgen.values.reading import read
from refgen.values.runtime import Value
from refgen.values.types import YES_NO, Type


def value_at(type: Type, node: Node, subject: str = "", code: str = "value") -> Value:
    try:
        return read(type, node)
    except RuleError as error:
        raise fault_at(place_of(error, node.place), code, error, subject) from None


def fault_at(place: Place, code: str, error: RuleError, subject: str = "") -> Fault:
    message = f"{subject}: {error}" if subject else str(error)
    return Fault(place, "limit" if isinstance(error, LimitError) else code, message)


def unknown(name: Text, sentence: str, known: Collection[str], or_list: bool = False) -> Fault:
    """The name fills the sentence's {}, and the nearest known one is suggested."""
    advice = did_you_mean(name, known) or (f" It has {listed(known) or 'none'}." if or_list else "")
    return Fault(name.place, "unknown-name", sentence.format(name) + advice)


def setting(node: Mapping, key: str, type: Type, default: Value) -> Value:
    return value_at(type, node[key], key) if key in node else default


def flag(node: Mapping, key: str) -> bool:
    return bool(setting(node, key, YES_NO, False))


def words(node: Mapping, key: str, default: str = "") -> str:
    """One line of plain text, such as a title."""
    return " ".join(node.get(key, "").split()) or default


def ref(node: Mapping) -> str:
    return words(node, "ref").lstrip("§ ")


def one_or_more(node: Mapping, key: str) -> list[Text]:
    value = node.get(key, [])
    return list(value) if isinstance(value, list) else [value]


def language(node: Mapping, default: str = "") -> str:
    tag = words(node, "language", default)
    if tag and not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*", tag):
        message = f"'{tag}' is not a language tag such as en, de or pt-BR."
        raise Fault(node["language"].place, "value", message)
    return tag
