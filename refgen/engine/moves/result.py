"""What a search found, and why: the paths, and the verdict on every step that it tried."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from refgen.frozen import frozen
from refgen.language.catalogue import message, messages
from refgen.language.spelling import Speller
from refgen.model.prose import Prose
from refgen.model.rules import Clause, Move, Rule
from refgen.problems import RuleError
from refgen.values.hexes import EDGES, OFF, Board, direction, heading, position
from refgen.values.numbers import Number
from refgen.values.runtime import Record, Value
from refgen.values.types import Type

Verdict = Literal["open", "barred", "unranked", "outranked", "dead end"]

# A list of hexes names this many, and counts the rest.
MOST_LISTED = 40
_COMPASS = {
    # Translators: This and the other five fill the {direction} of a step from one hex to the next.
    "n": message("to the north"),
    "ne": message("to the north-east"),
    "se": message("to the south-east"),
    "s": message("to the south"),
    "sw": message("to the south-west"),
    "nw": message("to the north-west"),
}
_ENDING_IN = messages(
    "{count} legal path, ending in {hexes}.", "{count} legal paths, ending in {hexes}."
)
_ENDING_OFF = messages(
    "{count} legal path, ending off the map.", "{count} legal paths, ending off the map."
)
_ENDING_EITHER = messages(
    "{count} legal path, ending in {hexes}, or off the map.",
    "{count} legal paths, ending in {hexes}, or off the map.",
)


@dataclass(slots=True, eq=False)
class HexStep:
    """The last step of `path`. `clause` is the one that bars it, or else its priority."""

    path: tuple[str, ...]
    verdict: Verdict
    clause: Clause | None
    may_end: bool = False
    costs: list[tuple[Clause, Number]] = field(default_factory=list)
    onward: list[HexStep] = field(default_factory=list)
    # For a step with no rank: the priority that it would have at another time.
    would_fit: Callable[[], Clause | None] | None = None

    @property
    def to(self) -> str:
        return self.path[-1]


class Reason(NamedTuple):
    text: str
    ref: str
    # Its place among all that the move can give, so that every diagram letters it alike.
    number: int


@frozen(eq=False)
class Search:
    rule: Rule
    move: Move
    inputs: dict[str, Value]
    board: Board
    start: str
    # An edge, a hex, or empty when the move names no goal.
    goal: str
    options: tuple[Record, ...]
    steps: list[HexStep]
    words: Callable[[Prose], str]
    spell: Speller

    @property
    def board_type(self) -> Type:
        return self.rule.inputs[self.move.board]

    @cached_property
    def ends(self) -> list[str]:
        """The hexes where a path may end."""
        return _in_order({option["path"][-1] for option in self.options} - {OFF})

    @cached_property
    def exits(self) -> list[str]:
        """The hexes from which a path may leave the board."""
        paths = ((self.start, *option["path"]) for option in self.options)
        return _in_order({path[-2] for path in paths if path[-1] == OFF})

    @cached_property
    def crossed(self) -> list[str]:
        """The hexes that paths go through, but where none may end."""
        entered = {name for option in self.options for name in option["path"]}
        return _in_order(entered - {OFF, *self.ends})

    @cached_property
    def barred(self) -> dict[str, Reason]:
        """Hexes beside the paths that none enters, each with the reason met nearest the start.

        Past the first step, one that fits no priority is left out unless it looks like a way on.
        """
        found: dict[str, Reason] = {}
        settled = {OFF, *self.ends, *self.crossed}
        level = self.steps
        while level:
            for step in level:
                if step.to not in settled and self._worth_a_mark(step):
                    settled.add(step.to)
                    found[step.to] = self.reason(step)
            level = [later for step in level for later in step.onward]
        return found

    def _worth_a_mark(self, step: HexStep) -> bool:
        tempting = ("toward", "level") if self.goal in EDGES else ("toward",)
        return step.verdict != "unranked" or not step.path[1:] or self._heading(step) in tempting

    def _heading(self, step: HexStep) -> str:
        here = (self.start, *step.path)[-2]
        return heading(here, step.to, self.goal) if self.goal and step.to != OFF else ""

    @cached_property
    def barred_by_reason(self) -> dict[Reason, list[str]]:
        groups: dict[Reason, list[str]] = {}
        for name, reason in self.barred.items():
            groups.setdefault(reason, []).append(name)
        return {each: _in_order(groups[each]) for each in sorted(groups, key=lambda r: r.number)}

    def option(self, path: tuple[str, ...]) -> Record:
        """The option that takes this path. An illegal path is refused at its first wrong step."""
        steps = self.steps
        for index, to in enumerate(path):
            step = next((each for each in steps if each.to == to), None)
            if step is None or step.verdict != "open":
                here = path[index - 1] if index else self.start
                why = f": {self.reason(step).text}" if step else ""
                raise RuleError(f"No legal path goes on from {here} to {to}{why.rstrip('.')}.")
            steps = step.onward
        for option in self.options:
            if option["path"] == path:
                return option
        raise RuleError(f"This path may not end in {(self.start, *path)[-1]}.")

    def reason(self, step: HexStep) -> Reason:
        say, clause = self.spell.say, step.clause
        if step.verdict == "unranked":
            return self._without_rank(step)
        number = self._number(step.verdict, clause)
        if clause is None:
            is_open = step.verdict == "open"
            text = say("No clause bars it") if is_open else say("Leads to no legal end")
            return Reason(text, self.rule.ref, number)
        text = self._name(clause)
        if step.verdict == "outranked":
            text = say("{clause}; a better way is open", clause=text)
        elif step.verdict == "dead end":
            text = say("{clause}; leads to no legal end", clause=text)
        return Reason(text, clause.ref or self._ref_above(clause), number)

    def _name(self, clause: Clause) -> str:
        return clause.label or self.words(clause.text).rstrip(".:;")

    def _without_rank(self, step: HexStep) -> Reason:
        say, heading = self.spell.say, self._heading(step)
        if heading != "away" and step.would_fit and (clause := step.would_fit()):
            text = say("{clause}; not allowed at this point", clause=self._name(clause))
            ref = clause.ref or self._ref_above(clause)
            return Reason(text, ref, self._number("withheld", clause))
        first = next(clause for clause in self.move.clauses if clause.effect == "priority")
        texts = {"away": say("Away from the goal"), "level": say("No nearer to the goal")}
        text = texts.get(heading) or say("No priority allows this step")
        number = self._number(heading if heading in texts else "unranked", None)
        return Reason(text, self._ref_above(first), number)

    def _number(self, verdict: str, clause: Clause | None) -> int:
        """The likeliest reasons come first, and so have the first letters."""
        clauses = self.move.clauses
        priorities = [each for each in clauses if each.effect == "priority"]
        known: list[tuple[str, Clause | None]] = [
            *(("barred", each) for each in clauses if each.effect == "never"),
            *((own, None) for own in (("away", "level") if priorities else ("dead end",))),
            *((own, each) for own in ("outranked", "dead end") for each in priorities),
            *(("barred", each) for each in clauses if each.effect == "longest"),
            *(("withheld", each) for each in priorities if each.when),
        ]
        return [*known, (verdict, clause)].index((verdict, clause))

    def entries(self) -> Iterator[tuple[str, str, int]]:
        """The trace, as text, section number and depth."""
        yield self.spell.say("From {hex}:", hex=self.start), self.rule.ref, 0
        for step in self.steps:
            text, ref, _ = self.reason(step)
            yield self._verdict_words(step, text), ref, 1
        yield self.summary, self.rule.ref, 0

    def _verdict_words(self, step: HexStep, reason: str) -> str:
        say, is_open = self.spell.say, step.verdict == "open"
        if step.to == OFF and is_open:
            return say("Off the map is open. {reason}.", reason=reason)
        if step.to == OFF:
            return say("Off the map is barred. {reason}.", reason=reason)
        where = {"hex": step.to, "direction": say(_COMPASS[direction(self.start, step.to)])}
        if is_open:
            return say("{hex}, {direction}, is open. {reason}.", reason=reason, **where)
        return say("{hex}, {direction}, is barred. {reason}.", reason=reason, **where)

    @property
    def summary(self) -> str:
        language = self.spell.language
        if not self.options:
            return language.say("No legal path.")
        one, many = _ENDING_OFF if not self.ends else _ENDING_EITHER if self.exits else _ENDING_IN
        hexes = language.listed(self.ends, "or", MOST_LISTED)
        return language.count(one, many, len(self.options), hexes=hexes)

    def _ref_above(self, clause: Clause) -> str:
        """The section number of the nearest clause that this one is printed beneath."""
        depth = clause.depth
        for earlier in reversed(self.move.clauses[: self.move.clauses.index(clause)]):
            if earlier.depth < depth and earlier.ref:
                return earlier.ref
            depth = min(depth, earlier.depth)
        return self.rule.ref


def _in_order(names: Iterable[str]) -> list[str]:
    return sorted(names, key=position)
