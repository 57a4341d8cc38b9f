"""Looks a row up in a table or grid."""

from __future__ import annotations

from refgen.engine.account import Account
from refgen.expressions.closures import RUN, Variables
from refgen.model.rules import Row, Rule, Table
from refgen.problems import RuleError, listed, located
from refgen.values.ranges import Cuts, Match, bits
from refgen.values.runtime import Value, typed
from refgen.values.types import Type
from refgen.values.wording import field_label, match_words, named_words, value_words


class Lookup:
    def __init__(self, rule: Rule, table: Table, exercised: set[int] | None) -> None:
        self.rule, self.table, self.exercised = rule, table, exercised
        self._every_row = (1 << len(table.rows)) - 1
        self._columns = [
            (name, Cuts(type, [row.matches[index] for row in table.rows]).holding)
            for index, (name, type) in enumerate(rule.inputs.items())
        ]

    def __call__(self, variables: Variables) -> Variables:
        held = self._every_row
        for name, holding in self._columns:
            held &= holding(variables[name])
        lowest, table, row = held & -held, self.table, None
        if held != lowest and not table.first_wins:
            lines = dict.fromkeys(table.rows[index].place.line for index in bits(held))
            where = f"line{'s' * (len(lines) > 1)} {listed(lines)}"
            raise self._refusal("more than one row", variables, f": see {where}")
        if held:
            row = table.rows[lowest.bit_length() - 1]
            outputs = dict(zip(self.rule.outputs, row.outputs, strict=True))
        elif table.otherwise is not None:
            outputs = dict(table.otherwise)
        else:
            raise self._refusal("no row", variables)
        if self.exercised is not None:
            self.exercised.add(id(row or table.otherwise))
        if account := variables[RUN].account:
            self._tell(account, row, variables, outputs)
        return outputs

    def _refusal(self, found: str, variables: Variables, ending: str = "") -> RuleError:
        asked = ", ".join(f"{name}={typed(variables[name])}" for name in self.rule.inputs)
        error = RuleError(f"{self.rule.name} has {found} for {asked}{ending}.")
        return located(error, self.rule.place)

    def _tell(self, account: Account, row: Row | None, given: Variables, found: Variables) -> None:
        rule, asked, cells = self.rule, [], []
        for index, (name, type) in enumerate(rule.inputs.items()):
            label, match = field_label(name, type), row.matches[index] if row else None
            asked.append(f"{label}: {_within(given[name], match, type)}")
            if match and not match.anything:
                cells.append(f"{label}: {match_words(match, type)}")
        result = f"{'' if row else 'otherwise '}→ {named_words(found, rule.outputs)}"
        ref = (row and row.ref) or rule.ref
        account.add(f"{rule.title}. {'; '.join(asked)}{' ' if row else ', '}{result}", ref)
        # A reason names the row alone, so that it is the same for every value in the row.
        account.decided(" ".join(filter(None, [f"{rule.title}.", "; ".join(cells), result])), ref)


def _within(value: Value, match: Match | None, type: Type) -> str:
    """The value, and the cell that holds it where that says more."""
    words = value_words(value, type)
    if match is None or match.anything:
        return words
    cell = match_words(match, type)
    return words if cell == value_words(value, type, unit=False) else f"{words} ({cell})"
