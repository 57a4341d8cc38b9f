"""A rule's odds as the engine gives them, and what follows from them for one output."""

from fractions import Fraction

from refgen.values.runtime import Value, number

Outcomes = list[tuple[dict[str, Value], Fraction]]


def chances_of(outcomes: Outcomes, output: str) -> dict[Value, Fraction]:
    chances: dict[Value, Fraction] = {}
    for outputs, chance in outcomes:
        chances[outputs[output]] = chances.get(outputs[output], 0) + chance
    return chances


def mean_of(outcomes: Outcomes, output: str) -> Fraction:
    return sum((number(outputs[output]) * chance for outputs, chance in outcomes), Fraction())
