"""Words the difference between two answers, or between two sets of odds."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from refgen.audit.words import answer_words, label_words, was_now
from refgen.checks.samples import Case
from refgen.engine.outcomes import Outcomes, chances_of, mean_of
from refgen.frozen import frozen
from refgen.language.catalogue import message
from refgen.language.spelling import Speller, english, with_unit
from refgen.model.rules import Rule
from refgen.values.runtime import Value
from refgen.values.types import Type

# Why a rule gave no outputs.
NOT_ALLOWED, NO_ANSWER = message("not allowed"), message("refused")
_MOST_CHANCES = 4
_NEVER = Fraction(0)


class Difference(NamedTuple):
    subject: str
    how: str
    # For numbers, the same told as a step up or down, which many cases may share.
    step: str = ""


def _is_number(value: Value) -> bool:
    return isinstance(value, int | Fraction) and not isinstance(value, bool)


@frozen
class Answers:
    old: Rule
    new: Rule
    spell: Speller = english

    @property
    def outputs(self) -> list[str]:
        return [name for name in self.new.outputs if name in self.old.outputs]

    def _subject(self, name: str) -> str:
        return label_words(name, self.new.outputs[name]) if len(self.new.outputs) > 1 else ""

    def between(self, was: Case | str, now: Case | str) -> list[Difference]:
        if isinstance(was, str) or isinstance(now, str):
            how = was_now(self.spell, self._whole(self.old, was), self._whole(self.new, now))
            return [] if isinstance(was, str) and isinstance(now, str) else [Difference("", how)]
        return [self._value(n, was[n], now[n]) for n in self.outputs if was[n] != now[n]]

    def _value(self, name: str, was: Value, now: Value) -> Difference:
        old_type, type = self.old.outputs[name], self.new.outputs[name]
        spell, step = self.spell, ""
        before, after = answer_words(was, old_type, spell), answer_words(now, type, spell)
        if before == after:
            before, after = f"{before} ({was})", f"{after} ({now})"
        elif _is_number(was) and _is_number(now):
            size = with_unit(spell.number(abs(now - was)), type, now - was)
            more = spell.say("is now {amount} more", amount=size)
            step = more if now > was else spell.say("is now {amount} less", amount=size)
            if old_type.unit == type.unit and was not in old_type.labels:
                after = spell.value(now, type, unit=False)
        return Difference(self._subject(name), was_now(spell, before, after), step)

    def between_odds(self, was: Outcomes | str, now: Outcomes | str) -> list[Difference]:
        if isinstance(was, str) or isinstance(now, str):
            if isinstance(was, str) == isinstance(now, str):
                return []
            if isinstance(was, str):
                how = self.spell.say("was refused on some rolls, now answered on every roll")
            else:
                how = self.spell.say("was answered on every roll, now refused on some rolls")
            return [Difference("", how)]
        found = [each for name in self.outputs for each in self._chances(name, was, now)]
        if not found and self.joint(was) != self.joint(now):
            how = self.spell.say("each result keeps its odds, but they now combine differently")
            return [Difference("", how)]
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
            before, after = (self.spell.mean(mean_of(each, name)) for each in (was, now))
            if before != after:
                subject = self.spell.say("average {label}", label=label)
                yield Difference(subject, was_now(self.spell, before, after))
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
            subject = self.spell.say("chance of {outcome}", outcome=outcome)
            yield Difference(subject, _chance_change(self.spell, *chances))

    def _outcome(self, label: str, value: Value, type: Type) -> str:
        if value is True and value not in type.labels:
            return label
        words = answer_words(value, type, self.spell)
        speaks_for_itself = len(self.new.outputs) == 1 and isinstance(value, str)
        return words if speaks_for_itself else f"{label} {words}"

    def _whole(self, rule: Rule, answer: Case | str) -> str:
        if isinstance(answer, str):
            return self.spell.say(answer)
        words = {n: answer_words(answer[n], type, self.spell) for n, type in rule.outputs.items()}
        if len(words) == 1:
            return "".join(words.values())
        named = (f"{label_words(name, rule.outputs[name])} {words[name]}" for name in words)
        return reduce(lambda first, last: self.spell.language.listed([first, last]), named)


def _chance_change(spell: Speller, was: Fraction, now: Fraction) -> str:
    before, after = spell.percent(was), spell.percent(now)
    if before == after:
        figures = [spell.mean(100 * chance) for chance in (was, now)]
        before, after = (spell.say("{percent}%", percent=figure) for figure in figures)
        if before == after or {*figures} & {spell.mean(0), spell.mean(100)}:
            before, after = str(was), str(now)
    return was_now(spell, before, after)
