"""Words the difference between two answers, or between two sets of odds."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from refgen.audit.words import answer_words, label_words
from refgen.checks.samples import Case
from refgen.engine.outcomes import Outcomes, chances_of, mean_of
from refgen.language.spelling import english, with_unit
from refgen.model.rules import Rule
from refgen.values.runtime import Value
from refgen.values.types import Type

# Why a rule gave no outputs.
NOT_ALLOWED, NO_ANSWER = "not allowed", "refused"
_MOST_CHANCES = 4
_NEVER = Fraction(0)


class Difference(NamedTuple):
    subject: str
    how: str
    # For numbers, the same told as a step up or down, which many cases may share.
    step: str = ""


def _is_number(value: Value) -> bool:
    return isinstance(value, int | Fraction) and not isinstance(value, bool)


@dataclass(frozen=True)
class Answers:
    old: Rule
    new: Rule

    @property
    def outputs(self) -> list[str]:
        return [name for name in self.new.outputs if name in self.old.outputs]

    def _subject(self, name: str) -> str:
        return label_words(name, self.new.outputs[name]) if len(self.new.outputs) > 1 else ""

    def between(self, was: Case | str, now: Case | str) -> list[Difference]:
        if isinstance(was, str) or isinstance(now, str):
            how = f"was {_whole(self.old, was)}, now {_whole(self.new, now)}"
            return [] if isinstance(was, str) and isinstance(now, str) else [Difference("", how)]
        return [self._value(n, was[n], now[n]) for n in self.outputs if was[n] != now[n]]

    def _value(self, name: str, was: Value, now: Value) -> Difference:
        old_type, type = self.old.outputs[name], self.new.outputs[name]
        before, after, step = answer_words(was, old_type), answer_words(now, type), ""
        if before == after:
            before, after = f"{before} ({was})", f"{after} ({now})"
        elif _is_number(was) and _is_number(now):
            size = with_unit(english.number(abs(now - was)), type, abs(now - was) == 1)
            step = f"is now {size} {'more' if now > was else 'less'}"
            if old_type.unit == type.unit and was not in old_type.labels:
                after = english.value(now, type, unit=False)
        return Difference(self._subject(name), f"was {before}, now {after}", step)

    def between_odds(self, was: Outcomes | str, now: Outcomes | str) -> list[Difference]:
        if isinstance(was, str) or isinstance(now, str):
            if isinstance(was, str) == isinstance(now, str):
                return []
            before, after = (
                "refused on some rolls" if isinstance(each, str) else "answered on every roll"
                for each in (was, now)
            )
            return [Difference("", f"was {before}, now {after}")]
        found = [each for name in self.outputs for each in self._chances(name, was, now)]
        if not found and self.joint(was) != self.joint(now):
            return [Difference("", "each result keeps its odds, but they now combine differently")]
        return found

    def joint(self, outcomes: Outcomes) -> dict[Value, Fraction]:
        names = self.outputs
        together = [({"": tuple(each[n] for n in names)}, chance) for each, chance in outcomes]
        return chances_of(together, "")

    def _chances(self, name: str, was: Outcomes, now: Outcomes) -> Iterator[Difference]:
        old, new = chances_of(was, name), chances_of(now, name)
        type, label = self.new.outputs[name], label_words(name, self.new.outputs[name])
        moved = [value for value in new | old if old.get(value) != new.get(value)]
        if moved and len(old) == len(new) == 1:
            yield self._value(name, *old, *new)
            return
        if moved[2:] and all(map(_is_number, new | old)):
            before, after = mean_of(was, name), mean_of(now, name)
            if english.mean(before) != english.mean(after):
                how = f"was {english.mean(before)}, now {english.mean(after)}"
                yield Difference(f"average {label}", how)
                return
        if set(moved) == {False, True} and type.kind == "yes/no":
            moved = [True]
        largest = sorted(
            moved, key=lambda value: -abs(old.get(value, _NEVER) - new.get(value, _NEVER))
        )
        for value in (value for value in moved if value in largest[:_MOST_CHANCES]):
            own = type if value in new else self.old.outputs[name]
            chances = old.get(value, _NEVER), new.get(value, _NEVER)
            outcome = self._outcome(label, value, own)
            yield Difference(f"chance of {outcome}", _chance_change(*chances))

    def _outcome(self, label: str, value: Value, type: Type) -> str:
        if value is True and value not in type.labels:
            return label
        words = answer_words(value, type)
        speaks_for_itself = len(self.new.outputs) == 1 and isinstance(value, str)
        return words if speaks_for_itself else f"{label} {words}"


def _chance_change(was: Fraction, now: Fraction) -> str:
    before, after = english.percent(was), english.percent(now)
    if before == after:
        before, after = (f"{english.mean(100 * chance)}%" for chance in (was, now))
    if before == after or {before, after} & {"0.00%", "100.00%"}:
        before, after = str(was), str(now)
    return f"was {before}, now {after}"


def _whole(rule: Rule, answer: Case | str) -> str:
    if isinstance(answer, str):
        return answer
    words = {name: answer_words(answer[name], type) for name, type in rule.outputs.items()}
    if len(words) == 1:
        return "".join(words.values())
    return " and ".join(f"{label_words(name, rule.outputs[name])} {words[name]}" for name in words)
