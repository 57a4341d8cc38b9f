"""Which steps and clauses are printed, and with which numbers."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from refgen.language.catalogue import Language, message
from refgen.model.cards import RuleBlock
from refgen.model.prose import Prose
from refgen.model.rules import Clause, Move
from refgen.model.steps import Step, walk, with_text

# Translators: Never printed. A step that starts with one of these gets no "Otherwise:" before it.
_OTHERWISE = message("otherwise, else, or else, if not, failing that")


class PrintedStep(NamedTuple):
    # 1, 2, 2a, 2a.1
    number: str
    depth: int
    text: Prose
    ref: str
    # It starts an `else`, and its own words do not say so.
    opens_else: bool


def printed_steps(steps: Sequence[Step], language: Language) -> Iterator[PrintedStep]:
    words = "|".join(map(re.escape, re.findall(r"[^,\s][^,]*", language.say(_OTHERWISE))))
    otherwise = re.compile(rf"\W*(?<!\w)({words})(?!\w)", re.IGNORECASE)
    openers = {_unmarked_else(step, otherwise) for step in walk(steps)}
    for number, depth, step in _numbered(steps):
        assert step.text
        yield PrintedStep(number, depth, step.text, step.ref, step in openers)


def _unmarked_else(step: Step, otherwise: re.Pattern[str]) -> Step | None:
    first = next(with_text(step.otherwise), None)
    if not (first and first.text) or otherwise.match(first.text.markdown):
        return None
    if any(with_text(step.steps)):
        return first
    # With no word of the condition either, "otherwise" would answer nothing.
    return first if step.text and not otherwise.search(step.text.markdown) else None


def _numbered(steps: Sequence[Step], prefix: str = "") -> Iterator[tuple[str, int, Step]]:
    depth = 0 if not prefix else 1 if prefix.isdigit() else 2 + prefix.count(".")
    for index, step in enumerate(with_text(steps)):
        if depth == 1:
            number = prefix + chr(ord("a") + index % 26) * (index // 26 + 1)
        else:
            number = f"{prefix}.{index + 1}" if prefix else str(index + 1)
        yield number, depth, step
        yield from _numbered((*step.steps, *step.otherwise), number)


def printed_clauses(block: RuleBlock) -> list[tuple[str, Clause]]:
    """A priority comes with its rank in the whole move, the others with ''."""
    every = block.rule.body.clauses if isinstance(block.rule.body, Move) else ()
    priorities = (clause for clause in every if clause.effect == "priority")
    ranks = {clause: str(rank) for rank, clause in enumerate(priorities, 1)}
    return [(ranks.get(clause, ""), clause) for clause in block.clauses]
