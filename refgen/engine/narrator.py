"""Tells the steps of a procedure. Each method gives the note that a traced program runs."""

from __future__ import annotations

import ast
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from refgen.engine.account import Account
from refgen.expressions.closures import RUN, Variables
from refgen.language.spelling import english, field_label
from refgen.model.rules import Procedure, Rule
from refgen.model.steps import Line, Step
from refgen.problems import RuleError, counted
from refgen.values.reading import accept
from refgen.values.runtime import Value, quoted
from refgen.values.types import Type, titled

if TYPE_CHECKING:
    from refgen.engine.rulebook import Rulebook

Note = Callable[[Variables], None]
_LONG_LIST = 40
_LONG_WORDS = 80


def brief_words(values: Variables, types: dict[str, Type]) -> str:
    """Values after their labels. A long list is only counted."""

    def words(value: Value, type: Type) -> str:
        is_list = isinstance(value, tuple)
        whole = english.value(value[:_LONG_WORDS] if is_list else value, type)
        return counted(len(value), "item") if is_list and len(whole) > _LONG_WORDS else whole

    return "; ".join(f"{field_label(n, types[n])}: {words(v, types[n])}" for n, v in values.items())


def _account(variables: Variables) -> Account:
    account: Account = variables[RUN].account
    return account


def _loops(step: Step) -> bool:
    return step.action in ("each", "repeat")


class Narrator:
    def __init__(self, rule: Rule, book: Rulebook) -> None:
        self.rule, self.book = rule, book
        steps = rule.body.steps if isinstance(rule.body, Procedure) else ()
        # What this sets is told with the rule's result.
        self._last_line = steps[-1].lines[-1] if steps and steps[-1].lines else None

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
        name = step.names[0] if len(step.names) == 1 else ""

        def note(variables: Variables) -> None:
            account = _account(variables)
            # "Gun 2" is the second gun, but "Cost 2" would be read as a cost of 2.
            noun = titled(name) if name[1:] and isinstance(variables[name], dict) else "Pass"
            account.open(f"{noun} {len(account.current.inner) + 1}", account.current.ref)

        return note

    def end_pass(self, step: Step, cut_short: bool) -> Note:
        def note(variables: Variables) -> None:
            (self._say_if_able if cut_short else self._say)(step, variables)
            passage = _account(variables).close()
            if not passage.said and (not passage.inner or any(p.said for p in passage.inner)):
                passage.text = ""
            passage.detail = not (passage.said or passage.is_told)

        return note

    def value(self, line: Line, printed: bool) -> Note | None:
        """An output that a printed step sets is part of the account. Other values are detail."""
        name, outputs, tree = line.name, self.rule.outputs, line.expressions[0].tree
        is_call = isinstance(tree, ast.Call) and not tree.args
        only_starts = not (printed or line.expressions[0].reads or line.expressions[0].calls)
        if is_call or only_starts or (line is self._last_line and name in outputs and not printed):
            return None

        def note(variables: Variables) -> None:
            value = variables[name]
            if printed and name in outputs:
                # Until the rule ends, an output may hold what its type does not allow.
                with suppress(RuleError):
                    words = brief_words({name: accept(outputs[name], value)}, outputs)
                    _account(variables).add(words).working = True
                    return
            is_long = isinstance(value, tuple) and len(value) > _LONG_LIST
            shown = f"a list of {len(value):,}" if is_long else quoted(value)
            _account(variables).add(f"{name} = {shown}", detail=True).working = True

        return note

    def _say(self, step: Step, variables: Variables) -> None:
        if step.say and (words := self.book.said(step.say, variables)):
            _account(variables).say(words)

    def _say_if_able(self, step: Step, variables: Variables) -> None:
        """The steps that were skipped may be the ones that set what the `say` reads."""
        with suppress(RuleError):
            self._say(step, variables)
