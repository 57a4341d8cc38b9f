"""Turns a selector into plain ones that the page's parser can match."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import tinycss2
from cssselect2 import SelectorError, parser

from refgen.verify.styles.situations import When, combined, fact, split_at_commas, unless

# The markup alone decides these. Any other, such as :hover, may hold or not.
_SETTLED = re.compile(
    r"root|empty|(first|last|only)-(child|of-type)|(any-)?link|(en|dis)abled|is|where|not|has|nth-.*"
)
_PARTS = ("before", "after", "marker", "first-letter", "first-line")
_MOST_STATES = 4
# No element has this class, and it weighs as much as the pseudo-class that it stands in for.
_NONE = ".refgen-none"


class Selector(NamedTuple):
    text: str
    # "before" and the like, or "" for the element itself.
    part: str
    specificity: tuple[int, int, int]
    when: When


def nested(outer: str, prelude: Sequence[Any]) -> str:
    """A rule's selectors, written out in full."""
    own = [tinycss2.serialize(each).strip() for each in split_at_commas(prelude)]
    whole = f":is({outer or ':root'})"
    return ", ".join(
        each.replace("&", whole) if "&" in each or not outer else f"{whole} {each}" for each in own
    )


@lru_cache(maxsize=4096)
def selectors(written: str) -> list[Selector]:
    """One for each way that its states may stand: `tr:hover` is `tr`, while hovering."""
    return list(_selectors(written))


def _selectors(written: str) -> Iterator[Selector]:
    for tokens in split_at_commas(tinycss2.parse_component_value_list(written, True)):
        text = tinycss2.serialize(tokens).strip()
        ending = re.search(rf"::?({'|'.join(_PARTS)})$", text, re.IGNORECASE)
        text = text[: ending.start()] if ending else text
        # Scroll bars, a field's placeholder and the like hold none of a card's words.
        if "::" in text:
            continue
        states: list[str] = []
        text += "*" if text[-1:] in " >+~" else ""
        form = _form(tinycss2.parse_component_value_list(text), states)
        few = len(states) <= _MOST_STATES
        alike = [(on,) * len(states) for on in (False, True)]
        for ways in product((False, True), repeat=len(states)) if few else alike:
            plain, whens = form, []
            for number, (state, on) in enumerate(zip(states, ways, strict=True)):
                plain = plain.replace(f"\0{number}\0", f":not({_NONE})" if on else _NONE)
                whens.append(fact(state) if on else unless(fact(state)))
            part = ending[1].lower() if ending else ""
            yield Selector(plain, part, _specificity(plain), combined(whens))


def _form(tokens: Sequence[Any], states: list[str]) -> str:
    """The selector with a numbered gap for each state, which joins `states`."""
    text = ""
    for at, token in enumerate(tokens):
        if token == ":":
            # Lexbor tries a bare :is() on an element's parent only, not on all its ancestors.
            text += "*" if text[-1:] in " ,>+~" else ""
        elif not at or tokens[at - 1] != ":":
            text += token.serialize()
        else:
            text += _pseudo_class(token, states)
    return text


def _pseudo_class(token: Any, states: list[str]) -> str:
    name = getattr(token, "lower_name", None) or getattr(token, "lower_value", "")
    if name == "scope":
        return ":root"
    if name == "lang" and token.type == "function":
        own = f"[lang|={tinycss2.serialize(token.arguments)} i]"
        return f":is({own}, {own} *)"
    if _SETTLED.fullmatch(name):
        return (
            f":{name}({_form(token.arguments, states)})" if token.type == "function" else f":{name}"
        )
    if (state := f":{token.serialize().lower()}") not in states:
        states.append(state)
    return f"\0{states.index(state)}\0"


def _specificity(text: str) -> tuple[int, int, int]:
    try:
        ids, classes, tags = next(parser.parse(text)).specificity
    except (SelectorError, StopIteration):
        return 0, 0, 0
    return ids, classes, tags
