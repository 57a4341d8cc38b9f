"""Checks a worked example by playing it again."""

from __future__ import annotations

from refgen.model.cards import WorkedExample
from refgen.plan import phrases
from refgen.verify.blocks.lookups import chances, mean
from refgen.verify.blocks.proof import Proof, cited, labelled
from refgen.verify.words.values import Piece, Rounded, Said


def check_example(proof: Proof, block: WorkedExample) -> None:
    rule, example = block.rule, block.example
    seed = None if example.rolls else phrases.EXAMPLE_SEED
    play = proof.engine.play(rule.name, example.given, example.rolls or None, seed)
    proof.given(example.given, rule.inputs)
    section = ""
    for number, entry in enumerate((entry for entry in play.trace if not entry.detail), 1):
        ref, section = entry.ref if entry.ref != section else "", entry.ref
        proof.line([entry.text, cited(ref)], f"line {number} of the walk")
    proof.line([f"{phrases.RESULT} ", *proof.named(play.outputs, rule.outputs)], "the outcome")
    for name in example.odds:
        type, odds = rule.outputs[name], chances(proof, rule.name, example.given, name)
        proof.owe(type, odds)
        wording: list[Piece] = []
        for value in sorted(odds, key=type.order):
            wording += [
                "; " * bool(wording),
                Said(value, type),
                " (",
                Rounded(odds[value], True),
                ")",
            ]
        proof.line([f"{phrases.ODDS_OF} {labelled(name, type)}: ", *wording], "the odds")
    for name in example.mean:
        lead = f"{phrases.MEAN_LINE} {labelled(name, rule.outputs[name])}: "
        proof.line([lead, mean(proof, rule.name, example.given, name)], "the mean")
    proof.counts["worked example"] += 1
