"""Runs the examples that authors write beside their rules."""

import re
from collections.abc import Iterator

from refgen.engine import Engine, Play
from refgen.engine.outcomes import Outcomes, chances_of, mean_of
from refgen.engine.tables import CannotHappen
from refgen.language.spelling import ref_words
from refgen.model.rules import Example, Rule
from refgen.problems import Place, Problems, RuleError, place_of
from refgen.values.runtime import quoted

# Where a rule refuses, and its message without the values.
Refusal = tuple[Place, str]

# The name of an input or output stays, since it tells one refusal from another.
_VALUE = re.compile(r"\[.*\]|\{.*\}|(?<!\w)(?<!put )'[^']*'|[-−]?\d[\d/.,]*(?<![.,])")
_CANNOT_HAPPEN = "cannot happen"


def refusal(rule: Rule, error: RuleError) -> Refusal:
    """What two errors share when they are the same refusal of different inputs."""
    words = _CANNOT_HAPPEN if isinstance(error, CannotHappen) else _VALUE.sub("", str(error))
    return place_of(error, rule.place), words


def check_examples(engine: Engine, rule: Rule, problems: Problems) -> set[Refusal]:
    """Report the examples that do not hold, and give the refusals that the others declare."""
    # A table's `otherwise: refuse` declares its own, for the rules that call it.
    declared: set[Refusal] = {(rule.place, _CANNOT_HAPPEN)}
    for position, example in enumerate(rule.examples, 1):
        name = f"'{example.title}'" if example.title else position
        if example.fails:
            faults = _unrefused(engine, rule, example, declared)
        else:
            faults = _unmet(engine, rule, example)
        for fault in faults:
            problems.error(example.place, "example", f"Example {name} of '{rule.name}' {fault}")
    return declared


def _unrefused(
    engine: Engine, rule: Rule, example: Example, declared: set[Refusal]
) -> Iterator[str]:
    try:
        inputs = engine.read_inputs(rule.name, example.given)
    except RuleError:
        # The types keep such inputs out, so this excuses no failure of the rule itself.
        return
    try:
        # Playing without rolls would be refused for that alone, which proves nothing.
        if not example.rolls and engine.rolls_dice(rule.name, inputs):
            engine.odds(rule.name, inputs)
            yield "should fail, but every roll has an answer."
        else:
            outputs = engine.play(rule.name, inputs, example.rolls).outputs
            yield f"should fail, but the engine gives {quoted(outputs)}."
    except RuleError as error:
        declared.add(refusal(rule, error))


def _unmet(engine: Engine, rule: Rule, example: Example) -> Iterator[str]:
    try:
        if example.expect:
            yield from _unexpected(engine, rule, example)
        if example.odds or example.mean:
            yield from _wrong_odds(example, engine.odds(rule.name, example.given))
    except RuleError as error:
        yield f"has no answer: {error}"


def _unexpected(engine: Engine, rule: Rule, example: Example) -> Iterator[str]:
    play = engine.play(rule.name, example.given, example.rolls)
    # This tells the play, so a `say` that cannot be worked out shows here.
    reason = reason_text(play)
    for name, expected in example.expect.items():
        if play.outputs[name] != expected:
            found = f"the engine gives {quoted(play.outputs[name])}"
            yield f"expects {name} {quoted(expected)}, but {found}.{reason}"


def _wrong_odds(example: Example, outcomes: Outcomes) -> Iterator[str]:
    for name, expected in example.odds.items():
        found = chances_of(outcomes, name)
        for value, chance in expected.items():
            if found.get(value, 0) != chance:
                yield (
                    f"expects {name} {quoted(value)} with a chance of {chance}, "
                    f"but the engine gives {found.get(value, 0)}."
                )
    for name, mean in example.mean.items():
        if (exact := mean_of(outcomes, name)) != mean:
            yield f"expects {name} to average {mean}, but the engine gives {exact}."


def reason_text(play: Play) -> str:
    """The engine's reason, as a sentence to follow another."""
    if not play.reason:
        return ""
    ref = f" ({ref_words(play.reason.ref)})" if play.reason.ref else ""
    return f" Its reason: {play.reason.text.rstrip('.')}{ref}."
