"""The CSS that picks an answer. verify/calculators accepts these forms of rule and no others.

Each `:has()` hangs on the controls and not on the form, or a browser would search every answer for
every option at each tap.
"""

from collections.abc import Iterator

from refgen.plan.calculators import Plan
from refgen.plan.totals import SummedLine, Total
from refgen.present.calculators.tree import Fork, fold

_INTEGER = '{syntax:"<integer>";inherits:true;initial-value:0}'


def picking_style(id: str, plan: Plan) -> str:
    form, numbers = f"#{id}", {name: number for number, name in enumerate(plan.offered)}
    rules = [f"{form} .case{{display:none}}"]
    for name in plan.listed:
        options = (f"{numbers[name]}-{pick}" for pick in range(len(plan.offered[name])))
        shown = ",".join(f"{form} .controls:has(.c{o}:checked)+* .v{o}" for o in options)
        rules.append(shown + "{display:block}")
    if plan.totals:
        rules += [
            f"@property --adds{_INTEGER}",
            f"{form}{{--adds:calc(0 + 1)}}",
            f"@container style(--adds:1){{{form} .unless-adds{{display:none}}}}",
        ]
    for index, total in enumerate(plan.totals):
        rules += _total_rules(form, index, total, numbers)
    return "\n".join(rules)


def _total_rules(form: str, index: int, total: Total, numbers: dict[str, int]) -> Iterator[str]:
    terms = [str(total.count(0))]
    for place, line in enumerate(total.lines):
        variable = f"--line{index}-{place}"
        terms.append(f"var({variable},0)")
        for condition, amount in _conditions(total, line, numbers):
            yield f"{form} .controls{condition}+*{{{variable}:{amount}}}"
    added = f"calc({' + '.join(terms)})"
    for function, end in zip(("max", "min"), total.limit[:2], strict=True):
        added = added if end is None else f"{function}({total.count(end)},{added})"
    yield f"@property --total{index}{_INTEGER}"
    yield f"{form} .answers{{--total{index}:{added}}}"
    for count in map(total.count, total.reachable):
        shown = f"{form} .answers .t{index}-{count}{{display:block}}"
        yield f"@container style(--total{index}:{count}){{{shown}}}"


def _conditions(
    total: Total, line: SummedLine, numbers: dict[str, int]
) -> Iterator[tuple[str, int]]:
    """Selectors that never hold together, each with what the line then adds."""

    def paths(tree: Fork | int, above: str) -> Iterator[tuple[str, int]]:
        if isinstance(tree, Fork):
            number = numbers[line.controls[tree.axis]]
            for picks, below in tree.branches:
                checked = ",".join(f".c{number}-{pick}:checked" for pick in picks)
                yield from paths(below, f"{above}:has({checked})")
        elif tree:
            yield above, tree

    sizes = [len(total.offered[name]) for name in line.controls]
    steps = tuple(int((amount or 0) * total.scale) for amount in line.amounts.values())
    return paths(fold(sizes, steps), "")
