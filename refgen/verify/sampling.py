"""Checks what "How this was checked" says of the rules that were only sampled.

The build's record says how many cases it tried. How many there are is counted here, from the
rules, so a rule with an open range can never pass for one that was tried whole.
"""

from collections.abc import Iterator, Mapping
from math import prod
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser

from refgen.language.catalogue import Language
from refgen.model.game import GameModel
from refgen.model.rules import Table
from refgen.values.types import Type
from refgen.verify.read.html import visible_text
from refgen.verify.read.text import folded, quote
from refgen.verify.read.visibility import is_shown


class _Sample(NamedTuple):
    title: str
    cases: int
    played: int
    size: int | None


def has_sampling(html: bytes) -> bool:
    """A project's own template for the page may be older than this part of it."""
    return LexborHTMLParser(html.decode("utf-8", "replace")).css_first("#sampled") is not None


def sampling_faults(game: GameModel, tried: Mapping[str, list[int]], html: bytes) -> Iterator[str]:
    page = LexborHTMLParser(html.decode("utf-8", "replace"))
    shown = [visible_text(node) for node in page.css("#sampled p, #sampled li") if is_shown(node)]
    left = {index: folded(text) for index, text in enumerate(shown)}
    for line in _due(game, tried):
        index = next((index for index, text in left.items() if text == folded(line)), None)
        if index is None:
            yield f"This page should say {quote(line)}."
        else:
            del left[index]
    # A project's own template may leave the counts out.
    if counts := [folded(visible_text(node)) for node in page.css(".counts li") if is_shown(node)]:
        missing = (line for line in _totals(game, tried) if folded(line) not in counts)
        yield from (f"This page should count {quote(line)}." for line in missing)
    for index in left:
        yield f"This page says {quote(shown[index])}, which the build's record does not."


def _sampled(game: GameModel, tried: Mapping[str, list[int]]) -> Iterator[_Sample]:
    for name, rule in game.rules.items():
        (cases, played), size = tried.get(name, (0, 0)), _size(rule.inputs)
        if cases != size and not isinstance(rule.body, Table):
            yield _Sample(rule.title, cases, played, size)


def _totals(game: GameModel, tried: Mapping[str, list[int]]) -> Iterator[str]:
    count = game.language.count
    if cases := sum(map(sum, tried.values())):
        yield count("{count} case of a rule", "{count} cases of rules", cases)
    if rules := len([*_sampled(game, tried)]):
        yield count("{count} rule only sampled", "{count} rules only sampled", rules)


def _due(game: GameModel, tried: Mapping[str, list[int]]) -> list[str]:
    language = game.language
    lines = [line for each in _sampled(game, tried) for line in _rule_lines(language, each)]
    if not lines:
        return [language.say("Every rule was tried in every case, with every roll.")]
    lead = language.say(
        "These rules were only sampled, so a case with no answer may remain in them. "
        "Any other was tried in every case, with every roll."
    )
    return [lead, *lines]


def _rule_lines(language: Language, sample: _Sample) -> Iterator[str]:
    rule, cases, played, size = sample
    if size is None:
        one, many = (
            "{rule}: {count} case, out of endless ones",
            "{rule}: {count} cases, out of endless ones",
        )
        yield language.count(one, many, cases, rule=rule)
    else:
        one, many = "{rule}: {tried} of {count} case", "{rule}: {tried} of {count} cases"
        yield language.count(one, many, size, rule=rule, tried=language.figure(cases))
    if played:
        one = "{rule}: {count} further case, with only some rolls"
        many = "{rule}: {count} further cases, with only some rolls"
        yield language.count(one, many, played, rule=rule)


def _size(types: Mapping[str, Type]) -> int | None:
    sizes = []
    for type in types.values():
        own: int | None = None
        if type.kind == "record":
            own = _size(type.fields)
        elif type.kind == "integer" and not type.die and None not in (type.low, type.high):
            own = int((type.high or 0) - (type.low or 0)) + 1
        elif type.domain:
            own = len(type.domain) - len(type.also)
        if own is None:
            return None
        sizes.append(own + len(type.also))
    return prod(sizes)
