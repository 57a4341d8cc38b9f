"""Looks a row up in a table or grid."""

from functools import reduce
from operator import itemgetter

from refgen.engine.account import Account
from refgen.engine.narrator import result_words
from refgen.expressions.closures import RUN, Variables
from refgen.language.spelling import Speller
from refgen.model.rules import Row, Rule, Table
from refgen.problems import RuleError, listed, located
from refgen.values.open_ends import numbers_in
from refgen.values.ranges import Cuts, bits
from refgen.values.runtime import OpenEnd, Value, typed
from refgen.values.types import Type

# The rows that are still in play. An open band has a set of them for each of its parts.
RowSets = tuple[int, ...]
# The cases that a table keeps the answers to. Most tables have fewer, and are asked them often.
_REMEMBERED = 1000


class CannotHappen(RuleError):
    """The case is in no row of a table that has `otherwise: refuse`."""


class RowFinder:
    def __init__(self, rule: Rule, table: Table, exercised: set[int] | None) -> None:
        self.rule, self.table, self.exercised = rule, table, exercised
        self._every_row = (1 << len(table.rows)) - 1
        self._case = itemgetter(*rule.inputs) if rule.inputs else lambda _: ()
        self._found: dict[object, tuple[Row | None, Variables]] = {}
        self._wordings: dict[Row | None, tuple[dict[str, str], str, str]] = {}
        self.columns = [
            (name, Cuts(type, [row.matches[index] for row in table.rows]))
            for index, (name, type) in enumerate(rule.inputs.items())
        ]

    def find(self, variables: Variables) -> Variables:
        row, outputs = self._found.get(self._case(variables)) or self._look_up(variables)
        if self.exercised is not None:
            self.exercised.add(id(row or self.table.otherwise))
        if account := variables[RUN].account:
            self._tell(account, row, variables, outputs)
        return outputs.copy()

    def _look_up(self, variables: Variables) -> tuple[Row | None, Variables]:
        # A set of rows is a number with a bit for each, so `held & -held` is the first of them.
        held = self._every_row
        for name, cuts in self.columns:
            if type(value := variables[name]) is OpenEnd:
                # Not remembered, so that it counts as the same work each time.
                return self._answer(self._held_with_open_ends(variables), variables)
            held &= cuts.holding(value)
        found = self._answer(held, variables)
        if len(self._found) < _REMEMBERED:
            self._found[self._case(variables)] = found
        return found

    def _answer(self, held: int, variables: Variables) -> tuple[Row | None, Variables]:
        lowest, table = held & -held, self.table
        if held != lowest and not table.first_wins:
            lines = dict.fromkeys(table.rows[index].place.line for index in bits(held))
            where = f"{'lines' if len(lines) > 1 else 'line'} {listed(lines)}"
            raise self._refusal("more than one row", variables, f": see {where}")
        if held:
            row = table.rows[lowest.bit_length() - 1]
            return row, dict(zip(self.rule.outputs, row.outputs, strict=True))
        if table.refuses:
            error = self._refusal("no row", variables, ": that cannot happen")
            raise located(CannotHappen(error), self.rule.place)
        if table.otherwise is None:
            raise self._refusal("no row", variables)
        return None, dict(table.otherwise)

    def _held_with_open_ends(self, variables: Variables) -> int:
        """The rows nearest to a band such as `<5`, if every number in it gets the same answer."""
        ways: RowSets = (self._every_row,)
        for name, cuts in self.columns:
            variables[RUN].spend(len(ways) * len(cuts.pieces) // 20)
            ways = narrowed(ways, holders(cuts, variables[name]))
        first, *others = (self._answer(held, variables)[1] for held in ways or [0])
        if other := next((outputs for outputs in others if outputs != first), None):
            ends = (variables[name] for name in self.rule.inputs)
            bands = listed(f"'{end}'" for end in ends if type(end) is OpenEnd and end.falls)
            answers = " and ".join(typed(each)[1:-1] for each in (other, first))
            cause = f": the numbers in {bands} get different answers, such as {answers}"
            advice = ". Split the band, or let the table take the bands themselves"
            raise self._refusal("no one answer", variables, cause + advice)
        return ways[0]

    def _refusal(self, found: str, variables: Variables, ending: str = "") -> RuleError:
        asked = ", ".join(f"{name}={typed(variables[name])}" for name in self.rule.inputs)
        error = RuleError(f"{self.rule.name} has {found} for {asked}{ending}.")
        return located(error, self.rule.place)

    def _tell(self, account: Account, row: Row | None, given: Variables, found: Variables) -> None:
        spell, types = account.spell, self.rule.inputs
        if row not in self._wordings:
            matches = zip(types, row.matches, strict=True) if row else ()
            cells = {n: spell.match(cell, types[n]) for n, cell in matches if not cell.anything}
            result = result_words(spell, found, self.rule.outputs)
            # The reason names the row alone, so that it is the same for every value in the row.
            self._wordings[row] = cells, result, self._sentence(spell, row, cells, result)
        cells, result, reason = self._wordings[row]
        inputs, ref = {name: given[name] for name in types}, (row and row.ref) or self.rule.ref

        def words() -> str:
            asked = {n: _within(spell, inputs[n], cells.get(n), types[n]) for n in types}
            return self._sentence(spell, row, asked, result)

        account.add(words, ref)
        account.decided(reason, ref)
        account.looked_up.append((self.rule.name, inputs))

    def _sentence(self, spell: Speller, row: Row | None, shown: dict[str, str], result: str) -> str:
        say, types = spell.say, self.rule.inputs
        parts = {"table": self.rule.title, "result": result}
        cases = [_case(spell, name, types[name], shown[name]) for name in shown]
        if row and self.table.grid_width and len(cases) == 2:
            parts |= {"row": cases[0], "column": [*shown.values()][1]}
            if types[[*shown][1]].kind != "yes/no":
                return say("{table}: {row} on the {column} column is {result}.", **parts)
        if not cases:
            every = say("{table}: every case gives {result}.", **parts)
            return every if row else say("{table}: any other case gives {result}.", **parts)
        # Translators: Joins the inputs of a table, as in "Infantry with Range 3".
        case = reduce(lambda a, b: say("{first} with {last}", first=a, last=b), cases)
        if row:
            return say("{table}: {case} gives {result}.", case=case, **parts)
        return say("{table}: {case} is in no row, and so gives {result}.", case=case, **parts)


def _case(spell: Speller, name: str, type: Type, words: str) -> str:
    """An input as its row has it. After the table's title, "Marsh" needs no label."""
    if type.kind == "yes/no":
        return spell.fact(name, words == spell.value(True, type), type, words)
    return spell.fact(name, None, type, words) if type.numeric or type.numbers else str(words)


def holders(cuts: Cuts, value: Value) -> RowSets:
    """The rows that hold each part of a value, starting at an open band's written end."""
    if type(value) is not OpenEnd:
        return (cuts.holding(value),)
    touched = cuts.touching(numbers_in(value))
    return tuple(touched[::-1] if value.falls else touched[:1])


def narrowed(ways: RowSets, more: RowSets) -> RowSets:
    return tuple(dict.fromkeys(held & each for held in ways for each in more))


def _within(spell: Speller, value: Value, cell: str | None, type: Type) -> str:
    """The value, and the cell that holds it where that says more."""
    words = spell.value(value, type)
    is_same = cell in (None, words) or cell == spell.value(value, type, unit=False)
    return words if is_same else f"{words} ({cell})"
