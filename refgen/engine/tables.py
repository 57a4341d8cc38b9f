"""Looks a row up in a table or grid."""

from __future__ import annotations

from typing import NamedTuple

from refgen.engine.account import Account
from refgen.expressions.closures import RUN, Variables
from refgen.language.spelling import english, field_label
from refgen.model.rules import Row, Rule, Table
from refgen.problems import RuleError, listed, located
from refgen.values.ranges import Cuts, bits
from refgen.values.runtime import Value, typed
from refgen.values.types import Type


class _Wording(NamedTuple):
    cells: dict[str, str]
    result: str
    # It names the row alone, so that it is the same for every value in the row.
    reason: str


class Lookup:
    def __init__(self, rule: Rule, table: Table, exercised: set[int] | None) -> None:
        self.rule, self.table, self.exercised = rule, table, exercised
        self._every_row = (1 << len(table.rows)) - 1
        self._wordings: dict[Row | None, _Wording] = {}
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
        if row not in self._wordings:
            self._wordings[row] = self._wording(row, found)
        cells, result, reason = self._wordings[row]
        rule, ref = self.rule, (row and row.ref) or self.rule.ref
        asked = "; ".join(
            f"{field_label(name, type)}: {_within(given[name], cells.get(name), type)}"
            for name, type in rule.inputs.items()
        )
        account.add(f"{rule.title}. {asked}{' ' if row else ', '}{result}", ref)
        account.decided(reason, ref)

    def _wording(self, row: Row | None, found: Variables) -> _Wording:
        types = self.rule.inputs
        matches = zip(types, row.matches, strict=True) if row else ()
        cells = {
            name: english.match(cell, types[name]) for name, cell in matches if not cell.anything
        }
        result = f"{'' if row else 'otherwise '}→ {english.named(found, self.rule.outputs)}"
        held = "; ".join(f"{field_label(name, types[name])}: {cells[name]}" for name in cells)
        return _Wording(
            cells, result, " ".join(filter(None, [f"{self.rule.title}.", held, result]))
        )


def _within(value: Value, cell: str | None, type: Type) -> str:
    """The value, and the cell that holds it where that says more."""
    words = english.value(value, type)
    is_same = cell in (None, words) or cell == english.value(value, type, unit=False)
    return words if is_same else f"{words} ({cell})"
