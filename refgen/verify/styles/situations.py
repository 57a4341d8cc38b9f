"""When a rule applies: on which screens, and while the reader is doing what."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, combinations
from typing import Any, NamedTuple

import tinycss2

from refgen.verify.styles.measures import pixels, significant

DARK = "dark mode"
# In pixels: no screen is narrower or wider, and one that no rule asks about is a laptop's.
_NARROWEST, _USUAL, _WIDEST = 240, 1024, 8000
_MOST_COMBINED = 4
_SIGNS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class Situation(NamedTuple):
    width: float
    # What is taken to be so, such as dark mode, ":hover" or "(orientation: portrait)".
    facts: frozenset[str]


class When(NamedTuple):
    holds: Callable[[Situation], bool]
    # The facts and the widths that it asks about.
    facts: frozenset[str] = frozenset()
    widths: frozenset[float] = frozenset()


ALWAYS, NEVER = When(lambda _: True), When(lambda _: False)


def fact(name: str) -> When:
    return When(lambda situation: name in situation.facts, frozenset([name]))


def unless(when: When) -> When:
    return when._replace(holds=lambda situation: not when.holds(situation))


def combined(parts: Sequence[When], joint: Callable[[Iterable[bool]], bool] = all) -> When:
    if joint is all:
        parts = [part for part in parts if part is not ALWAYS] or [ALWAYS]
    if len(parts) == 1:
        return parts[0]
    return When(
        lambda situation: joint(part.holds(situation) for part in parts),
        frozenset(name for part in parts for name in part.facts),
        frozenset(width for part in parts for width in part.widths),
    )


def situations(whens: Iterable[When]) -> list[Situation]:
    """Every way to meet or miss each one, by day and in dark mode. The plainest come first."""
    widths, facts = {float(_USUAL)}, {frozenset[str]()}
    for when in whens:
        widths |= {width + step for width in when.widths for step in (-1, 0, 1)}
        sizes = {*range(min(len(when.facts), _MOST_COMBINED)), len(when.facts)}
        facts |= set(map(frozenset, chain(*(combinations(when.facts, n) for n in sizes))))
    facts |= {each | {DARK} for each in facts}
    return [
        Situation(width, each)
        for each in sorted(facts, key=lambda each: (len(each), sorted(each)))
        for width in sorted(widths, key=lambda width: abs(width - _USUAL))
        if _NARROWEST <= width <= _WIDEST
    ]


def read_query(tokens: Sequence[Any], widths: bool = True) -> When:
    """Of @media, or without `widths` of @supports or @container. Paper is no situation."""
    parts = [_clause(significant(each), widths) for each in split_at_commas(tokens)]
    return combined(parts, any)


def split_at_commas(tokens: Sequence[Any]) -> Iterator[list[Any]]:
    part: list[Any] = []
    for token in tokens:
        if token == ",":
            yield part
            part = []
        else:
            part.append(token)
    yield part


def _clause(tokens: list[Any], widths: bool) -> When:
    words = [token.lower_value if token.type == "ident" else "" for token in tokens]
    if words[:1] == ["not"]:
        return unless(_clause(tokens[1:], widths))
    parts = [_test(token, widths) for token, word in zip(tokens, words, strict=True) if not word]
    if widths and set(words) - {"", "and", "or", "only", "screen", "all", "not"}:
        return NEVER
    if "not" in words and parts:
        parts[-1] = unless(parts[-1])
    return combined(parts, any if "or" in words else all)


def _test(token: Any, widths: bool) -> When:
    text = " ".join(tinycss2.serialize([token]).lower().split())
    if token.type == "function" and token.lower_name == "selector" and "::-" not in text:
        return ALWAYS
    inner = significant(token.content) if token.type == "() block" else []
    if any(each.type == "() block" for each in inner):
        return _clause(inner, widths)
    if "prefers-color-scheme" in text:
        return fact(DARK) if "dark" in text else unless(fact(DARK))
    return (widths and _width(text[1:-1])) or fact(text)


def _width(text: str) -> When | None:
    """For "min-width: 40em", "width < 600px" or "20em <= width < 40em"."""
    text = re.sub(r"^max-width ?:", "width <=", re.sub(r"^min-width ?:", "width >=", text))
    parts = [part.strip() for part in re.split("([<>]=?)", text)]
    sizes = [None if part == "width" else pixels(part) for part in parts[::2]]
    if not parts[1:] or "width" not in parts or sizes.count(None) != 1:
        return None

    def holds(situation: Situation) -> bool:
        known = [situation.width if size is None else size for size in sizes]
        return all(_SIGNS[sign](*known[at : at + 2]) for at, sign in enumerate(parts[1::2]))

    return When(holds, widths=frozenset(size for size in sizes if size is not None))
