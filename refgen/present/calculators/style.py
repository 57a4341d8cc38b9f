"""The CSS that picks an answer. verify/calculators accepts these forms of rule and no others.

Each `:has()` hangs on the controls and not on the form, or a browser would search every answer for
every option at each tap.
"""

from collections.abc import Callable, Iterable, Iterator

from refgen.plan.calculators import Plan
from refgen.plan.calculators.totals import SummedLine, Total
from refgen.present.calculators.switches import Switchboard, has_one_of
from refgen.present.calculators.tree import Fork, fold
from refgen.values.numbers import Number

_INTEGER = '{syntax:"<integer>";inherits:true;initial-value:0}'


def picking_style(id: str, plan: Plan, switchboard: Switchboard) -> str:
    form = f"#{id}"
    rules = [f"{form} .case{{display:none}}"]
    for name in plan.listed:
        options = (f"{plan.numbers[name]}-{pick}" for pick in range(len(plan.form.offered[name])))
        shown = ",".join(f"{form} .controls:has(.c{o}:checked)+* .v{o}" for o in options)
        rules.append(shown + "{display:block}")
    rules += switchboard.rules(form)
    if plan.totals:
        rules += [
            f"@property --adds{_INTEGER}",
            f"{form}{{--adds:calc(0 + 1)}}",
            f"@container style(--adds:1){{{form} .unless-adds{{display:none}}}}",
        ]
    for index, total in enumerate(plan.totals):
        rules += _total_rules(form, index, total, plan)
    return "\n".join(rules)


def _total_rules(form: str, index: int, total: Total, plan: Plan) -> Iterator[str]:
    variables = [f"--line{index}-{place}" for place in range(len(total.lines))]
    for variable, line in zip(variables, total.lines, strict=True):
        for condition, amount in _conditions(total, line, plan.numbers):
            yield f"{form} .controls{condition}+*{{{variable}:{amount}}}"

    def adding(
        name: str,
        count: Callable[[Number], int],
        ends: Iterable[Number | None],
        shown: list[Number],
    ) -> Iterator[str]:
        added = f"calc({' + '.join([str(count(0)), *(f'var({each},0)' for each in variables)])})"
        for function, end in zip(("max", "min"), ends, strict=True):
            added = added if end is None else f"{function}({count(end)},{added})"
        yield f"@property --{name}{index}{_INTEGER}"
        yield f"{form} .answers{{--{name}{index}:{added}}}"
        for each in map(count, shown):
            rule = f"{form} .answers .{name[0]}{index}-{each}{{display:block}}"
            yield f"@container style(--{name}{index}:{each}){{{rule}}}"

    yield from adding("total", total.count, total.limit[:2], total.reachable)
    if plan.shows_past_limit(total):
        yield from adding("sum", total.sum_count, total.told_ends, total.told)


def _conditions(
    total: Total, line: SummedLine, numbers: dict[str, int]
) -> Iterator[tuple[str, int]]:
    """Selectors that never hold together, each with what the line then adds."""

    def paths(tree: Fork | int, above: str) -> Iterator[tuple[str, int]]:
        if isinstance(tree, Fork):
            number = numbers[line.controls[tree.axis]]
            for picks, below in tree.branches:
                yield from paths(below, above + has_one_of(number, picks))
        elif tree:
            yield above, tree

    sizes = [len(total.offered[name]) for name in line.controls]
    steps = tuple(int((amount or 0) * total.scale) for amount in line.amounts.values())
    return paths(fold(sizes, steps), "")
