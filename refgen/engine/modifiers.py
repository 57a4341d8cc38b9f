"""Adds up the lines of a `modifiers` rule."""

from __future__ import annotations

from typing import TYPE_CHECKING

from refgen.engine.account import Account
from refgen.expressions.closures import RUN, Compiled, Variables
from refgen.expressions.syntax import Expression
from refgen.language.spelling import english
from refgen.model.rules import Modifier, Modifiers, Rule
from refgen.problems import RuleError, located
from refgen.values.numbers import Number, tidy
from refgen.values.runtime import number

if TYPE_CHECKING:
    from refgen.engine.rulebook import Rulebook


class Tally:
    def __init__(self, rule: Rule, body: Modifiers, book: Rulebook) -> None:
        self.rule, self.limit, self.book = rule, body.limit, book
        (self._output,) = rule.outputs
        self._lines = [
            (line, self._compile(line.when), self._compile(line.per), self._compile(line.amount))
            for line in body.lines
        ]

    def _compile(self, part: Expression | Number | None) -> Compiled:
        if isinstance(part, Expression):
            return self.book.compiler.compile(part)
        return lambda _: 1 if part is None else part

    def __call__(self, variables: Variables) -> Variables:
        run, exercised = variables[RUN], self.book.exercised
        run.spend(len(self._lines))
        account: Account | None = run.account
        total: Number = 0
        for line, when, per, amount in self._lines:
            try:
                if not when(variables) or not (times := number(per(variables))):
                    continue
                if account:
                    account.open(ref=line.ref or self.rule.ref)
                each = number(amount(variables))
            except RuleError as error:
                raise located(error, line.place) from None
            total += each * times
            if exercised is not None:
                exercised.add(id(line))
            if account:
                self._tell(account, line, each, times)
        held = self._held(tidy(total))
        if account and held != total:
            sums = (english.number(figure, signed=True) for figure in (total, held))
            account.add("The sum of {} is limited to {}".format(*sums), self.rule.ref)
        return {self._output: held}

    def _held(self, total: Number) -> Number:
        if self.limit and self.limit.low is not None:
            total = max(total, self.limit.low)
        if self.limit and self.limit.high is not None:
            total = min(total, self.limit.high)
        return total

    def _tell(self, account: Account, line: Modifier, each: Number, times: Number) -> None:
        passage = account.close()
        passage.text = f"{english.number(each * times, signed=True)} {self.book.words(line.text)}"
        if times != 1:
            passage.text += f" ({english.number(times)} × {english.number(each, signed=True)})"
        passage.detail = not each
