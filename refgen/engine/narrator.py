"""Tells the steps of a procedure. A traced program calls these between its operations."""

import ast
from collections.abc import Sequence
from contextlib import suppress

from refgen.engine.account import Account
from refgen.engine.wording import Wording
from refgen.expressions.closures import RUN, Variables
from refgen.language.spelling import BETWEEN_FACTS, Speller
from refgen.model.rules import Rule
from refgen.model.steps import Line, Step
from refgen.problems import RuleError
from refgen.values.reading import accept
from refgen.values.runtime import Value, quoted
from refgen.values.types import Type, titled

_LONG_LIST = 40
_LONG_WORDS = 80


def brief_words(spell: Speller, values: Variables, types: dict[str, Type]) -> str:
    """Values as facts. A long list is only counted."""

    def words(name: str, value: Value) -> str:
        is_list = isinstance(value, tuple)
        shown = spell.value(value[:_LONG_WORDS] if is_list else value, types[name])
        if is_list and len(shown) > _LONG_WORDS:
            shown = spell.language.count("{count} item", "{count} items", len(value))
        return spell.fact(name, value, types[name], shown)

    return BETWEEN_FACTS.join(map(words, values, values.values()))


def result_words(spell: Speller, outputs: Variables, types: dict[str, Type]) -> str:
    """After the rule's title, one word such as "Rain" needs no label."""
    (name, value), *others = outputs.items()
    if isinstance(value, str) and value and not others:
        return str(spell.value(value, types[name]))
    return brief_words(spell, outputs, types)


def _account(variables: Variables) -> Account:
    account: Account = variables[RUN].account
    return account


class Narrator:
    def __init__(self, rule: Rule, steps: Sequence[Step], wording: Wording) -> None:
        self.rule, self.wording, self.language = rule, wording, wording.spell.language
        # What this sets is told with the rule's result.
        self._last_line = steps[-1].lines[-1] if steps and steps[-1].lines else None

    def begin(self, step: Step, ref: str, variables: Variables) -> None:
        text = self.wording.words(step.text) if step.text else ""
        account = _account(variables)
        account.open(text, ref)
        if text:
            account.decided(text, ref)

    def end(self, step: Step, cut_short: bool, variables: Variables) -> None:
        """A step is cut short when a `break_if` or `stop_if` inside it leaves it."""
        # A loop's `say` tells each pass, not the whole.
        if step.action not in ("each", "repeat"):
            self._say(step, variables, cut_short)
        _account(variables).close()

    def begin_pass(self, step: Step, variables: Variables) -> None:
        name = step.names[0] if len(step.names) == 1 else ""
        account = _account(variables)
        number = len(account.current.inner) + 1
        # Translators: One time through the steps of a loop.
        words = self.language.say("Pass {number}", number=number)
        # "Gun 2" is the second gun, but "Cost 2" would be read as a cost of 2.
        if name[1:] and isinstance(variables[name], dict) and not self.language.is_translation:
            words = f"{titled(name)} {number}"
        account.open(words, account.current.ref)

    def end_pass(self, step: Step, cut_short: bool, variables: Variables) -> None:
        self._say(step, variables, cut_short)
        passage = _account(variables).close()
        if not passage.said and (not passage.inner or any(p.said for p in passage.inner)):
            passage.text = ""
        passage.detail = not (passage.said or passage.is_told)

    def tells(self, line: Line, printed: bool) -> bool:
        """Not if a call tells the value, it only starts a count, or it is the rule's result."""
        (value,) = line.expressions
        is_call = isinstance(value.tree, ast.Call) and not value.tree.args
        is_result = line is self._last_line and line.name in self.rule.outputs
        return not is_call and (printed or (bool(value.reads or value.calls) and not is_result))

    def value(self, name: str, printed: bool, variables: Variables) -> None:
        """An output that a printed step sets is part of the account. Other values are detail."""
        account, value, outputs = _account(variables), variables[name], self.rule.outputs
        if printed and name in outputs:
            # Until the rule ends, an output may hold what its type does not allow.
            with suppress(RuleError):
                fact = {name: accept(outputs[name], value)}
                account.add(lambda: brief_words(self.wording.spell, fact, outputs)).working = True
                return
        account.add(lambda: f"{name} = {self._written(value)}", detail=True).working = True

    def _written(self, value: Value) -> str:
        """A variable has no type to word it by, so it is shown as an author would write it."""
        if isinstance(value, tuple) and len(value) > _LONG_LIST:
            return self.language.count("a list of {count}", "a list of {count}", len(value))
        return self.wording.spell.in_prose(value, None) if type(value) is bool else quoted(value)

    def _say(self, step: Step, variables: Variables, cut_short: bool) -> None:
        try:
            if step.say and (words := self.wording.said(step.say, variables)):
                _account(variables).tell_as(words)
        except RuleError:
            # The steps that were skipped may be the ones that set what the `say` reads.
            if not cut_short:
                raise
