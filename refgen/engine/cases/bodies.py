"""Takes a cohort through a table or a list of modifiers, leaving the outputs in its scope."""

from operator import add, itemgetter, mul

from refgen.engine.cases.cohorts import Cohort
from refgen.engine.cases.decisions import Decision
from refgen.engine.rulebook import CompiledRule
from refgen.engine.tables import RowSets, holders, narrowed
from refgen.expressions.closures import Variables
from refgen.expressions.syntax import Expression
from refgen.model.rules import Modifier, Modifiers
from refgen.values.numbers import Number, tidy
from refgen.values.ranges import Cuts
from refgen.values.runtime import Record, Value, number

# For each set of a table's rows, some inputs that leave it in play.
_Cases = dict[RowSets, Variables]
_ROWS = "$rows"


def through_whole_body(rule: CompiledRule, cohort: Cohort) -> None:
    """For a body that cannot be taken apart, such as a move."""
    found = cohort.act(lambda given: Record(rule.body(given)), rule.rule.place, cohort.scope)
    _set_outputs(rule, cohort, found)


def _set_outputs(rule: CompiledRule, cohort: Cohort, records: Decision) -> None:
    for name in rule.rule.outputs:
        cohort.scope[name] = cohort.work(itemgetter(name), rule.rule.place, records)


def through_table(rule: CompiledRule, cohort: Cohort) -> None:
    """Inputs that leave the same rows in play merge, and one case stands for them all."""
    finder, place = rule.finder, rule.rule.place

    def asked(rows: Decision, cases: _Cases, name: str, cuts: Cuts) -> tuple[Decision, _Cases]:
        values, fewer = dict[RowSets, Value](), _Cases()

        def holding(value: Value) -> RowSets:
            values.setdefault(held := holders(cuts, value), value)
            return held

        def both(before: RowSets, held: RowSets) -> RowSets:
            fewer.setdefault(left := narrowed(before, held), cases[before] | {name: values[held]})
            return left

        own = cohort.work(holding, place, cohort.scope[name])
        return cohort.work(both, place, rows, own), fewer

    # A set of rows is a number with a bit for each, so -1 is all of them.
    cases: _Cases = {(-1,): {}}
    rows = cohort.decisions.leaf((-1,))
    for name, cuts in finder.columns:
        rows, cases = asked(rows, cases, name, cuts)
    found = cohort.act(lambda at: Record(rule.body(at | cases[at[_ROWS]])), place, {_ROWS: rows})
    _set_outputs(rule, cohort, found)


def through_modifiers(rule: CompiledRule, body: Modifiers, cohort: Cohort) -> None:
    place, total = rule.rule.place, cohort.decisions.leaf(0)
    cohort.expressions.spend(len(body.lines))
    for line in body.lines:
        added = cohort.sift(_added(line, cohort), line.place)
        total = cohort.work(add, place, total, added)
    (name,) = rule.rule.outputs
    held = cohort.work(body.limit.nearest, place, total) if body.limit else total
    cohort.scope[name] = cohort.work(tidy, place, held)


def _added(line: Modifier, cohort: Cohort) -> Decision:
    made, nothing = cohort.decisions, cohort.decisions.leaf(0)

    def value(part: Expression | Number | None) -> Decision:
        if isinstance(part, Expression):
            return cohort.expressions.value(part, cohort.scope)
        return made.leaf(1 if part is None else part)

    times = made.strictly(number, value(line.per))
    product = made.strictly(mul, times, made.strictly(number, value(line.amount)))
    return made.choose(value(line.when), made.choose(times, product, nothing), nothing)
