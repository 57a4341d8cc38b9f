"""Tells the steps of a procedure. Each method gives the note that a traced program runs."""

from __future__ import annotations

import ast
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from refgen.engine.account import Account
from refgen.expressions.closures import RUN, Variables
from refgen.model.rules import Rule
from refgen.model.steps import Line, Step
from refgen.problems import RuleError
from refgen.values.reading import accept
from refgen.values.runtime import quoted
from refgen.values.types import titled
from refgen.values.wording import named_words

if TYPE_CHECKING:
    from refgen.engine.rulebook import Rulebook

Note = Callable[[Variables], None]


def _account(variables: Variables) -> Account:
    account: Account = variables[RUN].account
    return account


def _loops(step: Step) -> bool:
    return step.action in ("each", "repeat")


class Narrator:
    def __init__(self, rule: Rule, book: Rulebook) -> None:
        self.rule, self.book = rule, book

    def begin(self, step: Step, ref: str) -> Note:
        text = self.book.words(step.text) if step.text else ""

        def note(variables: Variables) -> None:
            account = _account(variables)
            account.open(text, ref)
            if text:
                account.decided(text, ref)

        return note

    def end(self, step: Step, applied: bool) -> Note:
        def note(variables: Variables) -> None:
            account = _account(variables)
            if not applied and account.current.text:
                account.passed_over()
            elif applied and not _loops(step):
                self._say(step, variables)
            account.close()

        return note

    def cut_short(self, step: Step) -> Note:
        """Ends a step that `break_if` or `stop_if` leaves."""

        def note(variables: Variables) -> None:
            if not _loops(step):
                self._say_if_able(step, variables)
            _account(variables).close()

        return note

    def begin_pass(self, step: Step) -> Note:
        noun = titled(step.names[0]) if len(step.names) == 1 and step.names[0][1:] else "Pass"

        def note(variables: Variables) -> None:
            account = _account(variables)
            loop = account.current
            account.open(f"{noun} {len(loop.inner) + 1}", loop.ref)

        return note

    def end_pass(self, step: Step, cut_short: bool) -> Note:
        def note(variables: Variables) -> None:
            (self._say_if_able if cut_short else self._say)(step, variables)
            passage = _account(variables).close()
            passage.detail = not (passage.said or passage.is_told)

        return note

    def value(self, line: Line, printed: bool) -> Note:
        """An output that a printed step sets is part of the account. Other values are detail."""
        name, outputs, tree = line.name, self.rule.outputs, line.expressions[0].tree
        told_by_call = isinstance(tree, ast.Call) and not tree.args

        def note(variables: Variables) -> None:
            value = variables[name]
            if printed and name in outputs and not told_by_call:
                # Until the rule ends, an output may hold what its type does not allow.
                with suppress(RuleError):
                    words = named_words({name: accept(outputs[name], value)}, outputs)
                    _account(variables).add(words)
                    return
            _account(variables).add(f"{name} = {quoted(value)}", detail=True)

        return note

    def _say(self, step: Step, variables: Variables) -> None:
        if step.say and (words := self.book.words(step.say, variables)):
            _account(variables).say(words)

    def _say_if_able(self, step: Step, variables: Variables) -> None:
        """The steps that were skipped may be the ones that set what the `say` reads."""
        with suppress(RuleError):
            self._say(step, variables)
