"""Walks every path from the start. At each hex the first priority that leads anywhere wins."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from refgen import limits
from refgen.engine.moves.clauses import SEARCH, STEP, Clauses, Test
from refgen.engine.moves.result import HexStep, Search
from refgen.expressions.closures import RUN, Budget, Compiler, Variables
from refgen.language.spelling import Speller
from refgen.model.prose import Prose
from refgen.model.rules import Clause, Move, Rule
from refgen.problems import LimitError, RuleError, located
from refgen.values.hexes import EDGES, OFF, Board
from refgen.values.numbers import Number, tidy
from refgen.values.reading import about
from refgen.values.runtime import Record, Value
from refgen.values.types import Type


def compile_move(
    rule: Rule, move: Move, compiler: Compiler, words: Callable[[Prose], str], spell: Speller
) -> Callable[[Budget, dict[str, Value]], Search]:
    clauses = Clauses(move, compiler)
    (output,) = rule.outputs.values()
    fields = output.item.fields if output.item else {}

    def search(run: Budget, inputs: dict[str, Value]) -> Search:
        board, start = inputs[move.board], str(inputs[move.start])
        goal = str(inputs[move.toward]) if move.toward else ""
        _require(board, start, move.start)
        if goal and goal not in EDGES:
            _require(board, goal, move.toward)
        try:
            steps = _PathFinder(clauses, board, start, {**inputs, RUN: run}).onward(None)
        except LimitError as error:
            raise located(error, rule.place) from None
        options = tuple(_options(steps, fields, clauses, {}))
        return Search(rule, move, inputs, board, start, goal, options, steps, words, spell)

    return search


def _require(board: Board, name: str, input: str) -> None:
    try:
        board.require(name)
    except RuleError as error:
        raise about(input, error) from None


class _PathFinder:
    """One search. It looks only at the hexes that paths touch, whatever the board's size."""

    def __init__(self, clauses: Clauses, board: Board, start: str, variables: Variables) -> None:
        self.clauses, self.board, self.start, self.variables = clauses, board, start, variables
        variables[SEARCH] = variables
        self.left = limits.PATH_STEPS
        lengths = [each for each in clauses.lengths if each.applies(variables)]
        self.longest = min(
            ((each.longest(variables), each.clause) for each in lengths),
            key=lambda limit: limit[0],
            default=None,
        )
        self.shortest = [(e.shortest(variables), e.clause) for e in lengths if e.shortest]

    def onward(self, last: HexStep | None) -> list[HexStep]:
        """Every step from the end of a path, each with its verdict."""
        path = last.path if last else ()
        here = path[-1] if path else self.start
        around = [n for n in self.board.neighbours(here) if n != self.start and n not in path]
        if self.clauses.may_leave and self.board.borders(here):
            around.append(OFF)
        if self.longest and len(path) >= self.longest[0]:
            self.clauses.took_effect(self.longest[1])
            return [] if path else [HexStep((to,), "barred", self.longest[1]) for to in around]
        self._count(len(around), len(path))
        common = self.variables | {
            "here": here,
            "previous": path[-2] if path[1:] else self.start,
            "path": path,
            "step": len(path) + 1,
            "may_stop": bool(last and last.may_end),
        }
        ranks: dict[int, list[tuple[HexStep, Variables]]] = {}
        steps = []
        for to in around:
            variables = common | {"to": to}
            variables[STEP] = variables
            step, rank = self._judge((*path, to), variables)
            steps.append(step)
            if step.verdict == "outranked":
                ranks.setdefault(rank, []).append((step, variables))
        for rank in sorted(ranks):
            if sum(self._follow(step, variables) for step, variables in ranks[rank]):
                break
        return steps

    def _count(self, steps: int, length: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise LimitError(
                f"This search tries over {limits.PATH_STEPS:,} steps, the limit. "
                "Shorten the paths with 'longest', or narrow them with 'never' or 'priority'."
            )
        if length >= limits.PATH_HEXES:
            raise LimitError(
                f"A path has reached {limits.PATH_HEXES} hexes, the limit. "
                "Shorten the paths with 'longest'."
            )

    def _judge(self, path: tuple[str, ...], variables: Variables) -> tuple[HexStep, int]:
        """A step and its rank. One that has a rank stays outranked unless it is followed."""
        if barring := self._first(self.clauses.nevers, variables):
            return HexStep(path, "barred", barring), 0
        if not self.clauses.priorities:
            return HexStep(path, "outranked", None), 0
        for rank, priority in enumerate(self.clauses.priorities):
            test = priority.to_off if path[-1] == OFF else priority.to_hex
            if test and test(variables):
                return HexStep(path, "outranked", priority.clause), rank
        return HexStep(path, "unranked", None, would_fit=partial(self._withheld, variables)), 0

    def _withheld(self, variables: Variables) -> Clause | None:
        """The priority that only its `when` keeps from a step. It is asked for just a reason."""
        for priority in self.clauses.priorities if variables["to"] != OFF else ():
            # A `when` may be there to guard a test that cannot be worked out.
            with suppress(RuleError):
                if priority.fits(variables):
                    return priority.clause
        return None

    def _follow(self, step: HexStep, variables: Variables) -> bool:
        """Look ahead: a step is open only if the path can end there or go on to an end."""
        step.may_end = self._may_end(step, variables)
        step.onward = [] if step.to == OFF else self.onward(step)
        if not step.may_end and all(each.verdict != "open" for each in step.onward):
            step.verdict, step.onward = "dead end", []
            return False
        step.verdict = "open"
        step.costs = [
            (cost.clause, cost.amount(variables))
            for cost in self.clauses.costs
            if cost.applies(variables)
        ]
        if step.clause:
            self.clauses.took_effect(step.clause)
        return True

    def _may_end(self, step: HexStep, variables: Variables) -> bool:
        enough = next((c for hexes, c in self.shortest if len(step.path) >= hexes), None)
        if enough:
            self.clauses.took_effect(enough)
        allowed = (
            enough
            or step.to == OFF
            or self.clauses.ends_anywhere
            or self._first(self.clauses.ends, variables)
        )
        return bool(allowed) and not self._first(self.clauses.never_ends, variables)

    def _first(self, tests: list[Test], variables: Variables) -> Clause | None:
        for clause, holds in tests:
            if holds(variables):
                self.clauses.took_effect(clause)
                return clause
        return None


def _options(
    steps: list[HexStep], fields: dict[str, Type], clauses: Clauses, paid: dict[Clause, Number]
) -> Iterator[Record]:
    """The paths clockwise from north, each before those that go on from it."""
    for step in steps:
        if step.verdict != "open":
            continue
        owed = dict(paid)
        for clause, amount in step.costs:
            clauses.took_effect(clause)
            if not (clause.once and clause in owed):
                owed[clause] = owed.get(clause, 0) + amount
        if step.may_end:
            yield Record(
                (name, step.path if name == "path" else _total(owed, name, type))
                for name, type in fields.items()
            )
        yield from _options(step.onward, fields, clauses, owed)


def _total(owed: dict[Clause, Number], name: str, type: Type) -> Value:
    total = sum(amount for clause, amount in owed.items() if clause.name == name)
    return bool(total) if type.kind == "yes/no" else tidy(total)
