"""Asks for a rule's odds with its inputs rolled like dice, which meets every case.

The odds engine knows many short cuts for pools and long fights, and forgets how it came to each
state. So this is the quickest way to learn that such a rule never fails, but it names no case.
"""

from collections.abc import Mapping, Sequence
from copy import copy
from math import prod

from refgen import limits
from refgen.engine.odds import Oddsmaker
from refgen.engine.rolls import NO_DICE
from refgen.engine.rulebook import Call, CompiledRule
from refgen.engine.run import Run
from refgen.engine.throws import Single
from refgen.problems import LimitError, RuleError
from refgen.values.dice import Die
from refgen.values.runtime import Value
from refgen.values.types import Type


def can_fail(rule: CompiledRule, values: Mapping[str, Sequence[Value]]) -> bool | None:
    """None where this is no short cut."""
    # A flowchart's question is forgotten once it has been answered, so it multiplies no states.
    kept = (len(each) for name, each in values.items() if name not in rule.rule.body.asked)
    if not rule.has_roll_step or prod(kept) > limits.STATES:
        return None
    rolled = copy(rule)
    rolled.dice = {
        name: Single(Type("choice", die=Die(name, dict.fromkeys(each, 1))))
        for name, each in values.items()
    }
    try:
        Oddsmaker().ways(Run(NO_DICE), Call(rolled, (None,) * len(values)))
    except LimitError:
        return None
    except RuleError:
        return True
    return False


def failing_case(rule: CompiledRule, values: Mapping[str, Sequence[Value]]) -> dict[str, Value]:
    """For a rule that can fail: halves each input's values, keeping a half in which it does."""
    left = dict(values)
    for name in left:
        while half := len(left[name]) // 2:
            lower, upper = left[name][:half], left[name][half:]
            left[name] = upper if can_fail(rule, left | {name: lower}) is False else lower
    return {name: each[0] for name, each in left.items()}
