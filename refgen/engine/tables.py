"""Looks a row up in a table or grid."""

from refgen.engine.account import Account
from refgen.expressions.closures import RUN, Variables
from refgen.language.spelling import Speller
from refgen.model.rules import Row, Rule, Table
from refgen.problems import RuleError, listed, located
from refgen.values.ranges import Cuts, bits
from refgen.values.runtime import Value, typed
from refgen.values.types import Type


class RowFinder:
    def __init__(self, rule: Rule, table: Table, exercised: set[int] | None) -> None:
        self.rule, self.table, self.exercised = rule, table, exercised
        self._every_row = (1 << len(table.rows)) - 1
        self._wordings: dict[Row | None, tuple[dict[str, str], str, str]] = {}
        self._columns = [
            (name, Cuts(type, [row.matches[index] for row in table.rows]).holding)
            for index, (name, type) in enumerate(rule.inputs.items())
        ]

    def __call__(self, variables: Variables) -> Variables:
        # A set of rows is a number with a bit for each, so `held & -held` is the first of them.
        held = self._every_row
        for name, holding in self._columns:
            held &= holding(variables[name])
        lowest, table, row = held & -held, self.table, None
        if held != lowest and not table.first_wins:
            lines = dict.fromkeys(table.rows[index].place.line for index in bits(held))
            where = f"{'lines' if len(lines) > 1 else 'line'} {listed(lines)}"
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
        spell, types = account.spell, self.rule.inputs
        if row not in self._wordings:
            matches = zip(types, row.matches, strict=True) if row else ()
            cells = {n: spell.match(cell, types[n]) for n, cell in matches if not cell.anything}
            result = spell.named(found, self.rule.outputs)
            # The reason names the row alone, so that it is the same for every value in the row.
            self._wordings[row] = cells, result, self._sentence(spell, row, cells, result)
        cells, result, reason = self._wordings[row]
        asked = {name: _within(spell, given[name], cells.get(name), types[name]) for name in types}
        ref = (row and row.ref) or self.rule.ref
        account.add(self._sentence(spell, row, asked, result), ref)
        account.decided(reason, ref)

    def _sentence(self, spell: Speller, row: Row | None, shown: dict[str, str], result: str) -> str:
        say, label, types = spell.say, spell.language.label, self.rule.inputs
        inputs = "; ".join(f"{label(types[n].full_label(n))} {shown[n]}" for n in shown)
        parts = {"table": self.rule.title, "inputs": inputs, "result": result}
        if row and inputs:
            return say("{table}. {inputs} → {result}", **parts)
        if row:
            return say("{table}. → {result}", **parts)
        if inputs:
            return say("{table}. {inputs}, otherwise → {result}", **parts)
        return say("{table}. otherwise → {result}", **parts)


def _within(spell: Speller, value: Value, cell: str | None, type: Type) -> str:
    """The value, and the cell that holds it where that says more."""
    words = spell.value(value, type)
    is_same = cell in (None, words) or cell == spell.value(value, type, unit=False)
    return words if is_same else f"{words} ({cell})"
