"""Checks a worked example by playing it again."""

from refgen.model.cards import WorkedExample
from refgen.verify.blocks.lookups import mean
from refgen.verify.blocks.proof import Proof
from refgen.verify.words.values import Said, Wording, chances_of, cited, joined, percentage


def check_example(proof: Proof, block: WorkedExample) -> None:
    rule, example = block.rule, block.example
    play = proof.engine.play(rule.name, example.given, example.rolls or None, example.seed)
    proof.given(example.given, rule.inputs, block.caption)
    section = ""
    for number, entry in enumerate((entry for entry in play.trace if not entry.detail), 1):
        ref, section = entry.ref if entry.ref != section else "", entry.ref
        proof.line([entry.text, cited(ref)], f"line {number} of the walk")
    outcome = proof.named(play.outputs, rule.outputs)
    proof.line([proof.say("Outcome:"), " ", *outcome], "the outcome")
    for name in example.odds:
        type = rule.outputs[name]
        odds = chances_of(proof.engine.odds(rule.name, example.given), name)
        proof.owe(type, odds)
        each: list[Wording] = [
            [Said(value, type), f" ({percentage(odds[value], proof.language)})"]
            for value in sorted(odds, key=type.order)
        ]
        lead = proof.say("{label} could have been:", label=type.full_label(name))
        proof.line([lead, " ", *joined(each, "; ")], "the odds")
    for name in example.mean:
        lead = proof.say("{label}, on average:", label=rule.outputs[name].full_label(name))
        proof.line([lead, " ", mean(proof, rule.name, example.given, name)], "the mean")
    if example.odds or example.mean:
        proof.stops(rule.name, [example.given])
    proof.counts["worked example"] += 1
