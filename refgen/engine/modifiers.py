"""Adds up the lines of a `modifiers` rule."""

from refgen.engine.account import Account
from refgen.engine.wording import Wording
from refgen.expressions.closures import RUN, Compiled, Compiler, Variables
from refgen.expressions.syntax import Expression
from refgen.language.catalogue import message
from refgen.model.rules import Modifier, Modifiers, Rule
from refgen.problems import RuleError, located
from refgen.values.numbers import Number, tidy
from refgen.values.runtime import number

_LIMITED = message("The sum of {sum} is limited to {limit}")


class ModifierSum:
    def __init__(self, rule: Rule, body: Modifiers, compiler: Compiler, wording: Wording) -> None:
        self.rule, self.limit, self.compiler, self.wording = rule, body.limit, compiler, wording
        (self._output,) = rule.outputs
        self._lines = [
            (line, self._compile(line.when), self._compile(line.per), self._compile(line.amount))
            for line in body.lines
        ]

    def _compile(self, part: Expression | Number | None) -> Compiled:
        if isinstance(part, Expression):
            return self.compiler.compile(part)
        return lambda _: 1 if part is None else part

    def __call__(self, variables: Variables) -> Variables:
        run, exercised = variables[RUN], self.compiler.exercised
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
        held = tidy(self.limit.nearest(total) if self.limit else total)
        if account and held != total:
            before, after = (account.spell.number(each, signed=True) for each in (total, held))
            words = account.language.say(_LIMITED, sum=before, limit=after)
            account.add(words, self.rule.ref)
        return {self._output: held}

    def _tell(self, account: Account, line: Modifier, each: Number, times: Number) -> None:
        passage, figure = account.close(), account.spell.number
        cause = self.wording.words(line.text)

        def words() -> str:
            product = f" ({figure(times)} × {figure(each, signed=True)})" if times != 1 else ""
            return f"{figure(each * times, signed=True)} {cause}{product}"

        passage.text, passage.detail = words, not each
