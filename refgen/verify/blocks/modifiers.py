"""Checks a printed list of modifiers: each line's words, amount and sign, and the limit."""

from __future__ import annotations

from itertools import groupby

from refgen.model.rules import Modifier, Modifiers
from refgen.plan import phrases
from refgen.values.ranges import Span
from refgen.values.types import Type
from refgen.verify.blocks.proof import Proof, cited
from refgen.verify.blocks.tables import check_table
from refgen.verify.words.values import Said, Wording

_SIGNED = Type("number", signed=True)


def check_modifiers(proof: Proof, modifiers: Modifiers) -> None:
    for group, run in groupby(modifiers.lines, key=lambda line: line.group):
        lines = list(run)
        if rows := [_row(proof, line) for line in lines if not line.table]:
            head: list[list[Wording]] = [[[group or phrases.CONDITION]], [[phrases.MODIFIER]]]
            proof.table(head).holds_just(rows)
        for line in (line for line in lines if line.table):
            rule = proof.engine.game.rules[line.table]
            each = f" ({phrases.EACH})" * bool(line.per)
            lead = [
                f"{group}: " * bool(group),
                *proof.phrase(line.text),
                each,
                cited(line.ref or rule.ref),
            ]
            proof.line(lead, "the line over a modifier's table")
            check_table(proof, rule)
    proof.counts["modifier"] += len(modifiers.lines)
    if modifiers.limit:
        proof.line([phrases.LIMIT, *_limit(modifiers.limit)], "the limit")


def _row(proof: Proof, line: Modifier) -> list[Wording]:
    amount: Wording = [Said(line.amount, _SIGNED), f" {phrases.EACH}" * bool(line.per)]
    return [[*proof.phrase(line.text), cited(line.ref)], amount]


def _limit(span: Span) -> Wording:
    low, high = Said(span.low, _SIGNED), Said(span.high, _SIGNED)
    if span.low is None:
        return [" at ", high, " or less."]
    return (
        [" at ", low, " or more."] if span.high is None else [" between ", low, " and ", high, "."]
    )
