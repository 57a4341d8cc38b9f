"""Reads a calculator's <style>. Only a few forms of rule are known; any other is a mismatch."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import tinycss2

from refgen.frozen import frozen
from refgen.verify.read.text import Mismatch, quote

# Stands for the form's own id, so that forms with the same controls share one reading.
_FORM = "#\ue000"
_CHECKED = r"\.(c\d+-\d+):checked"
_PICKED = re.compile(rf"{_FORM} \.controls:has\({_CHECKED}\)\+\* \.(v\d+-\d+)")
_CONDITION = re.compile(rf"{_FORM} \.controls(:has\({_CHECKED}(,{_CHECKED})*\))*\+\*")
_COUNTED = re.compile(rf"{_FORM} \.answers \.([st]\d+-\d+)")
_SHOWN = re.compile(rf"{_FORM} \.answers \.(show\d+)")
_SWITCH = re.compile(r"--way\d+|--stage\d+-\d+")
_TOTAL = r"--(?:total|sum)\d+"
# Browsers follow brackets at least this deep.
_DEEPEST = 20
_QUERY = re.compile(rf"style\((--adds|{_TOTAL}):(\d{{1,9}})\)")
_WHOLE = r"-?\d{1,9}"
_SUM = re.compile(
    rf"(?:min\((?P<high>{_WHOLE}),)?(?:max\((?P<low>{_WHOLE}),)?"
    rf"calc\((?P<offset>{_WHOLE})(?P<lines>(?: \+ var\(--line\d+-\d+,0\))*)\)(?(low)\))(?(high)\))"
)
_INTEGER = [("syntax", '"<integer>"'), ("inherits", "true"), ("initial-value", "0")]

# Holds when one option of each set is chosen. Options are known by their classes.
Condition = tuple[frozenset[str], ...]
# A switch's value. It is on when one switch of each group is.
Switch = list[list[str]]


@frozen
class Addition:
    offset: int
    lines: list[str]
    low: int | None
    high: int | None


@dataclass
class Style:
    # Whether a `case` is hidden until some rule shows it.
    hides: bool = False
    # The options that show each class, and the total and count that show each class.
    picked: dict[str, list[str]] = field(default_factory=dict)
    counted: dict[str, list[tuple[str, int]]] = field(default_factory=dict)
    switches: dict[str, list[tuple[Condition, Switch]]] = field(default_factory=dict)
    # The classes that show by a switch: its value, and those for which `display` follows it.
    shows: dict[str, Switch] = field(default_factory=dict)
    switched: set[str] = field(default_factory=set)
    lines: dict[str, list[tuple[Condition, int]]] = field(default_factory=dict)
    totals: dict[str, Addition] = field(default_factory=dict)
    registered: set[str] = field(default_factory=set)
    # The two halves of the test that a browser can add, which hides the table of totals.
    tests_adding: bool = False
    hides_fallback: bool = False

    def line(self, variable: str, checked: Collection[str]) -> int:
        """What a line adds. As in a browser, the most specific rule wins, then the last."""
        amount, specificity = 0, 0
        for condition, each in self.lines.get(variable, ()):
            if len(condition) >= specificity and not any(c.isdisjoint(checked) for c in condition):
                amount, specificity = each, len(condition)
        return amount

    def total(self, variable: str, checked: Collection[str]) -> int:
        addition = self.totals[variable]
        total = addition.offset + sum(self.line(line, checked) for line in addition.lines)
        total = total if addition.low is None else max(addition.low, total)
        return total if addition.high is None else min(addition.high, total)


def read_style(css: str, id: str) -> Style:
    if not re.fullmatch(r"[A-Za-z_][\w-]*", id) or _FORM[1] in css or "\\" in css:
        raise Mismatch(f"The calculator's style cannot be tied to its id, {quote(id)}.")
    return _read(css.replace(f"#{id}", _FORM))


@lru_cache(maxsize=64)
def _read(css: str) -> Style:
    style = Style()
    for rule in tinycss2.parse_stylesheet(css, True, True):
        if rule.type == "error":
            raise Mismatch(f"The calculator's style cannot be read: {rule.message}")
        if not (_at_rule if rule.type == "at-rule" else _plain_rule)(style, rule):
            text = " ".join(rule.serialize().replace(_FORM, "#FORM").split())
            raise Mismatch(f"The calculator's style has a rule that is not known: {quote(text)}.")
    return style


def _text(tokens: Any) -> str:
    """Without the spaces that mean nothing."""
    text = " ".join(tinycss2.serialize(tokens).split())
    return re.sub(r"(?<=[(,]) | (?=[),])", "", text)


def _declared(rule: Any) -> list[tuple[str, str]]:
    parts = tinycss2.parse_blocks_contents(rule.content or [], True, True)
    return [
        (part.name, _text(part.value))
        if part.type == "declaration" and not part.important
        else ("", "")
        for part in parts
    ]


def _plain_rule(style: Style, rule: Any) -> bool:
    selector, declared = _text(rule.prelude), _declared(rule)
    if _CONDITION.fullmatch(selector):
        sets = (frozenset(re.findall(_CHECKED, part)) for part in selector.split(":has")[1:])
        condition = tuple(sets)
        return all(_conditional(style, condition, name, value) for name, value in declared)
    if len(declared) != 1:
        return False
    name, value = declared[0]
    if (selector, name, value) == (f"{_FORM} .case", "display", "none"):
        style.hides = True
    elif (selector, name, value) == (_FORM, "--adds", "calc(0 + 1)"):
        style.tests_adding = True
    elif (name, value) == ("display", "block"):
        for each in selector.split(","):
            if not (found := _PICKED.fullmatch(each)):
                return False
            style.picked.setdefault(found[2], []).append(found[1])
    elif (found := _SHOWN.fullmatch(selector)) and name == "display":
        style.switched.add(found[1])
        return value == f"var(--{found[1]},none)"
    elif selector == f"{_FORM} .answers" and re.fullmatch(_TOTAL, name):
        if not (sum := _SUM.fullmatch(value)):
            return False
        low, high = (None if sum[end] is None else int(sum[end]) for end in ("low", "high"))
        lines = re.findall(r"--line\d+-\d+", sum["lines"])
        style.totals[name] = Addition(int(sum["offset"]), lines, low, high)
    else:
        return False
    return True


def _conditional(style: Style, condition: Condition, name: str, value: str) -> bool:
    """One declaration on the answers: what a line adds, or a switch."""
    if re.fullmatch(r"--line\d+-\d+", name) and re.fullmatch(_WHOLE, value):
        style.lines.setdefault(name, []).append((condition, int(value)))
    elif _SWITCH.fullmatch(name) and (switch := _switch(value)) is not None:
        style.switches.setdefault(name, []).append((condition, switch))
    elif re.fullmatch(r"--show\d+", name) and value.endswith(" block"):
        switch = _switch(value.removesuffix(" block"))
        if condition or switch is None or name[2:] in style.shows:
            return False
        style.shows[name[2:]] = switch
    else:
        return False
    return True


def _switch(value: str) -> Switch | None:
    """From `var(--a,var(--b)) var(--c)`, which is on when c is, and a or b."""
    groups = [_SWITCH.findall(part) for part in value.split()]
    written = (",".join(f"var({name}" for name in names) + ")" * len(names) for names in groups)
    is_shallow = all(len(names) <= _DEEPEST for names in groups)
    return groups if is_shallow and " ".join(written) == value else None


def _at_rule(style: Style, rule: Any) -> bool:
    head = _text(rule.prelude)
    if rule.at_keyword == "property":
        style.registered.add(head)
        return bool(re.fullmatch(f"--adds|{_TOTAL}", head)) and _declared(rule) == _INTEGER
    query = _QUERY.fullmatch(head.replace(": ", ":"))
    inner = tinycss2.parse_rule_list(rule.content or [], True, True)
    if rule.at_keyword != "container" or not query or [r.type for r in inner] != ["qualified-rule"]:
        return False
    selector, declared = _text(inner[0].prelude), _declared(inner[0])
    if query[1] == "--adds":
        style.hides_fallback = True
        hides = selector == f"{_FORM} .unless-adds" and declared == [("display", "none")]
        return hides and query[2] == "1"
    if not (found := _COUNTED.fullmatch(selector)) or declared != [("display", "block")]:
        return False
    style.counted.setdefault(found[1], []).append((query[1], int(query[2])))
    return True
