"""Finds numbers that were typed into prose, where no change to the rules would reach them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from refgen.checks.references import every_prose, known_sections, place_in
from refgen.model.game import GameModel
from refgen.model.prose import SLOT, Prose
from refgen.problems import Problems
from refgen.values.numbers import VULGAR

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

_FIGURE = rf"(?:\d+(?:[.,/:]\d+)*[{VULGAR}]?|[{VULGAR}])"
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_MONTH += "(?:uary|ruary|ch|il|e|y|ust|tember|ober|ember)?"
_POINTERS = "section|rule|case|clause|step|page|chapter|figure|diagram|table|phase|version|edition"
_SCAN = re.compile(
    # What only looks like a quantity: an address, a date, a pointer, a list number, a die.
    r"\w+://\S+"
    rf"|\b(?:\d\d? )?{_MONTH}(?: \d\d?,)? \d{{4}}\b|\b\d\d? {_MONTH}\b|\b\d{{4}}-\d\d-\d\d\b"
    rf"|(?i:\b(?:(?:{_POINTERS})s?|pp?\.) )\d[\w.]*(?:(?:[-–]|, | and | or | to )\d[\w.]*)*"
    r"|^\d+[.)] |(?<!\S)\(\d+\)(?= \w)"
    r"|\b\d*[dD](?:\d+|%)"
    rf"|(?P<number>(?:(?<=\bx)|(?<![\w.,/:]))(?>{_FIGURE})(?:(?!\w)|(?=x\b)))"
)
_QUOTATION = re.compile(r'“[^”]*”|"[^"]*"')


def find_typed_numbers(game: GameModel, problems: Problems) -> None:
    sections = {ref for ref in known_sections(game) if "." in ref}
    rulings = {text for ruling in game.rulings.values() for text in (ruling.text, ruling.why)}
    names = _names(game)
    for prose in every_prose(game):
        for line in _lines(prose):
            # A ruling may quote the rulebook, whose figures are the very thing in doubt.
            words = _QUOTATION.sub(" ", line) if prose in rulings else line
            for found in _SCAN.finditer(names.sub(" ", words)):
                if (number := found["number"]) and number not in sections:
                    message = (
                        f"The number {number} is typed into prose, tied to no rule data. "
                        "Write {{ }} with a value or a rule call."
                    )
                    pattern = rf"(?:(?<![\w.§])|(?<=\bx)){re.escape(number)}(?![^\Wx]|\.\d)"
                    problems.warn(place_in(prose, pattern), "typed-number", message)


def _names(game: GameModel) -> re.Pattern[str]:
    """Titles, terms, choices and labels that hold a digit beside a letter, such as K/2."""
    fields = (t for rule in game.rules.values() for t in (rule.inputs | rule.outputs).values())
    names = {game.about.title, *game.terms}
    for type in (*game.types.values(), *fields):
        names |= {*type.words, *type.labels.values(), *type.also.values()}
    named = (name for name in names if re.match(r"[^\W\d].*\d", name))
    choices = "|".join(map(re.escape, sorted(named, key=len, reverse=True)))
    return re.compile(rf"(?<!\w)(?:{choices or '(?!)'})(?!\w)")


def _lines(prose: Prose) -> Iterator[str]:
    if re.search(rf"[\d{VULGAR}]", SLOT.sub("", prose.markdown)):
        leaves = (node for node in prose.tree.walk() if node.type == "inline")
        yield from (SLOT.sub("§", _words(leaf)) for leaf in leaves)


def _words(node: SyntaxTreeNode) -> str:
    if node.type == "text":
        return node.content
    return "".join(map(_words, node.children)) if node.children and node.type != "image" else " "
