"""The running totals that stand above a calculator's answers."""

from collections.abc import Iterator

from refgen.language.spelling import Speller
from refgen.plan.calculators import Plan
from refgen.plan.calculators.totals import Total
from refgen.present.calculators.printed import RunningTotal
from refgen.values.numbers import Number


def running_totals(plan: Plan, spell: Speller) -> Iterator[RunningTotal]:
    for index, total in enumerate(plan.totals):
        label = total_label(total, spell)
        if plan.shows_past_limit(total):
            sums = ((f"s{index}-{total.sum_count(n)}", _sum(total, n, spell)) for n in total.told)
            yield RunningTotal(spell.say("{title}, before the limit", title=label), tuple(sums))
        if plan.shows_running(total):
            values = (
                (total_class(plan, total, value), spell.value(value, total.type))
                for value in total.reachable
            )
            yield RunningTotal(label, tuple(values))


def total_label(total: Total, spell: Speller) -> str:
    title = total.sum.rule.title
    return title if total.sum.whole else spell.say("{title}, subtotal", title=title)


def total_class(plan: Plan, total: Total, value: Number) -> str:
    return f"t{plan.totals.index(total)}-{total.count(value)}"


def _sum(total: Total, sum: Number, spell: Speller) -> str:
    figure, (low, high) = spell.number(sum, signed=total.type.signed), total.told_ends
    if total.sums[0] < low == sum:
        return spell.say("{high} or less", high=figure)
    return spell.say("{low} or more", low=figure) if sum == high < total.sums[-1] else figure
