"""Words the condition of an odds table. The verifier has its own reading of it."""

import ast
from functools import reduce

from refgen.language.catalogue import JOINTS, message
from refgen.language.spelling import Speller
from refgen.model.cards import Comparison, OddsTable

_COMPARISONS: dict[type[ast.cmpop], str] = {
    ast.Eq: message("{label} is {value}"),
    ast.NotEq: message("{label} is not {value}"),
    ast.Lt: message("{label} is under {value}"),
    ast.LtE: message("{label} is at most {value}"),
    ast.Gt: message("{label} is over {value}"),
    ast.GtE: message("{label} is at least {value}"),
    ast.In: message("{label} is {value}"),
    ast.NotIn: message("{label} is not {value}"),
}


def chance_words(block: OddsTable, spell: Speller) -> str:
    condition, fields, say = block.condition, block.rule.inputs | block.rule.outputs, spell.say

    def label(name: str) -> str:
        return fields[name].label_for(name)

    def joined(parts: list[str], joint: str) -> str:
        return reduce(lambda first, last: say(JOINTS[joint], first=first, last=last), parts)

    def compared(comparison: Comparison) -> str:
        name, operator, operands = comparison
        values = [label(other) if other else spell.value(v, fields[name]) for other, v in operands]
        return say(_COMPARISONS[operator], label=label(name), value=joined(values, "or"))

    if condition is None:
        return say("Chance")
    if condition.flag:
        return say("Chance of “{label}”", label=label(condition.flag))
    words = joined([compared(each) for each in condition.comparisons], condition.joint)
    return say("Chance that {condition}", condition=words)
