"""Checks a printed list of modifiers: each line's words, amount and sign, and the limit."""

import ast
from itertools import groupby

from refgen.expressions.syntax import Expression
from refgen.model.cards import RuleBlock
from refgen.model.rules import Modifier, Modifiers
from refgen.values.ranges import Span
from refgen.values.types import Type
from refgen.verify.blocks.proof import Proof
from refgen.verify.blocks.rule_tables import check_rule_table
from refgen.verify.read.text import Mismatch, quote
from refgen.verify.words.values import Said, Wording, cited

_SIGNED = Type("number", signed=True)


def check_modifiers(proof: Proof, modifiers: Modifiers) -> None:
    for group, run in groupby(modifiers.lines, key=lambda line: line.group):
        lines = list(run)
        if rows := [_row(proof, line) for line in lines if not line.table]:
            proof.listing([[group or proof.say("Condition")], [proof.say("Modifier")]], rows)
        for line in (line for line in lines if line.table):
            rule, words = proof.engine.game.rules[line.table], proof.phrase(line.text)
            if line.per:
                words = proof.language.weave("{line} (each)", line=words)
            lead = [proof.language.label(group) if group else "", " ", *words]
            proof.line([*lead, cited(line.ref or rule.ref)], "the line over a modifier's table")
            check_rule_table(proof, RuleBlock(rule, "", ""))
    proof.counts["modifier"] += len(modifiers.lines)
    if modifiers.limit:
        proof.line(_limit(proof, modifiers.limit), "the limit")


def check_left_out(proof: Proof, block: RuleBlock) -> None:
    """A sheet's `given` may take away only the lines that the engine could then never count."""
    engine, rule = proof.engine, block.rule
    whole, free = engine.game.rules[rule.name].body, rule.inputs.keys() - block.given.keys()
    assert isinstance(whole, Modifiers)
    assert isinstance(rule.body, Modifiers)

    def fails(when: Expression, part: ast.expr) -> bool:
        if isinstance(part, ast.BoolOp) and isinstance(part.op, ast.And):
            return any(fails(when, each) for each in part.values)
        reads = {node.id for node in ast.walk(part) if isinstance(node, ast.Name)}
        return not reads & free and not engine.value(Expression(when.source, part), block.given)

    proof.given(block.given, rule.inputs)
    for line in (line for line in whole.lines if line not in rule.body.lines):
        if not (line.when and fails(line.when, line.when.tree)):
            raise Mismatch(
                f"the modifier {quote(engine.words(line.text))} is left out, but may count."
            )


def _row(proof: Proof, line: Modifier) -> list[Wording]:
    amount: Wording = [Said(line.amount, _SIGNED)]
    if line.per:
        amount = proof.language.weave("{amount} each", amount=amount)
    return [[*proof.phrase(line.text), cited(line.ref)], amount]


def _limit(proof: Proof, span: Span) -> Wording:
    weave, low, high = proof.language.weave, [Said(span.low, _SIGNED)], [Said(span.high, _SIGNED)]
    if span.low is None:
        return weave("The total is kept at {high} or less.", high=high)
    if span.high is None:
        return weave("The total is kept at {low} or more.", low=low)
    return weave("The total is kept between {low} and {high}.", low=low, high=high)
