"""Sets someone else's table beside the engine, over every input that the table speaks of."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product
from math import prod
from random import Random

from refgen import limits
from refgen.audit.cells import output_cell, says, value_of
from refgen.audit.claims import Claim, Claims
from refgen.audit.layouts import Wanted
from refgen.audit.words import answer_words, box_words, label_words
from refgen.checks.boxes import Box, a_few, cut, joined, just, merged
from refgen.checks.examples import reason_text
from refgen.checks.samples import REACH, Case
from refgen.engine import Engine
from refgen.model.rules import Table
from refgen.problems import Fault, LimitError, Problems, RuleError, counted
from refgen.values.ranges import Piece, bits, exactly, regions, union
from refgen.values.reading import hint
from refgen.values.runtime import Value
from refgen.values.types import TEXT, Type

_MOST_MISSING = 20
_REGION_CASES = 20_000
_REGION_SAMPLE = 1_000


@dataclass
class _Disagreement:
    first: Case
    boxes: list[Box] = field(default_factory=list)


class TableComparison:
    def __init__(self, engine: Engine, wanted: Wanted, claims: Claims, problems: Problems) -> None:
        self.engine, self.rule, self.claims, self.problems = engine, wanted.rule, claims, problems
        self.table = self.rule.body if isinstance(self.rule.body, Table) else None
        self.inputs = {n: TEXT if t.compound else t for n, t in claims.inputs.items()}
        self.types = list(self.inputs.values())
        defaults = {name: type.default for name, type in wanted.free.items()}
        self.fixed = {n: v for n, v in defaults.items() if n not in self.inputs} | wanted.given
        self.cases = 0
        self.sampled: dict[Claim, None] = {}
        # By claim, the engine's own row, and what is wrong.
        self._wrong: dict[tuple[Claim, int, str], _Disagreement] = {}

    def run(self, partial: bool) -> None:
        theirs = [claim for claim in self.claims.rows if claim.box is not None]
        rest = [claim for claim in self.claims.rows if claim.box is None]
        boxes = [claim.box or () for claim in theirs] + self._expected()
        missing, split = [], 1 << len(theirs)
        first_wins = [split - 1, -split] if self.table and self.table.first_wins else []
        for region, rows in regions(cut(self.types, boxes), len(boxes), first_wins):
            # The file's rows have the low bits, and the rule's own those from `split` up.
            own, rows = divmod(rows, split)
            holding = [theirs[index] for index in bits(rows)]
            if holding or rest:
                self._compare(region, holding or rest, own)
            elif own and not partial:
                missing.append(tuple(map(joined, self.types, region)))
        self._report_wrong()
        self._report_missing(missing)
        self._report_repeated(theirs)
        for claim in self.sampled:
            message = "This covers too many inputs to try them all, so only a sample was compared."
            self.problems.warn(claim.place, "sampled", message)

    def _expected(self) -> list[Box]:
        """What a whole table covers: the rule's own rows, or the values that it offers."""
        if self.table:
            rows = (dict(zip(self.rule.inputs, r.matches, strict=True)) for r in self.table.rows)
            live = (row for row in rows if all(row[n].holds(v) for n, v in self.fixed.items()))
            return [tuple(row[name] for name in self.inputs) for row in live]
        if not all(type.offered for type in self.types):
            return []
        return [tuple(union(t, map(exactly, t.offered or ())) for t in self.types)]

    def _compare(self, region: list[list[Piece]], claims: list[Claim], own: int) -> None:
        for values, box in self._cases(region, claims):
            self.cases += 1
            if self.cases > limits.COMPARE_CASES:
                raise LimitError(
                    f"This file covers over {limits.COMPARE_CASES:,} cases, the limit. "
                    "Compare it in parts, with --partial."
                )
            case = self.fixed | {
                name: value_of(value, type) if type.compound else value
                for (name, type), value in zip(self.claims.inputs.items(), values, strict=True)
            }
            for claim, fault in self._faults(case, claims):
                found = self._wrong.setdefault((claim, own, fault), _Disagreement(case))
                found.boxes.append(box)

    def _cases(
        self, region: list[list[Piece]], claims: list[Claim]
    ) -> Iterator[tuple[tuple[Value, ...], Box]]:
        if self.table:
            # Both tables treat all of a region alike, so one case stands for it.
            yield tuple(side[0].first for side in region), tuple(map(joined, self.types, region))
            return
        listed = [[_values(t, p) for p in side] for t, side in zip(self.types, region, strict=True)]
        sides = [[value for values, _ in side for value in values] for side in listed]
        whole = all(whole for side in listed for _, whole in side)
        every: Iterator[tuple[Value, ...]] = product(*sides)
        if prod(map(len, sides)) > _REGION_CASES:
            choose, whole = Random(0).choice, False
            every = (tuple(map(choose, sides)) for _ in range(_REGION_SAMPLE))
        if not whole:
            self.sampled |= dict.fromkeys(claims)
        yield from ((values, tuple(map(just, values))) for values in every)

    def _faults(self, case: Case, claims: list[Claim]) -> Iterator[tuple[Claim, str]]:
        outputs, blank = self.rule.outputs, self.table.blank if self.table else ""
        try:
            answer = self.engine.answer(self.rule.name, case)
        except RuleError:
            if self._needs_rolls(case):
                message = (
                    f"'{self.rule.name}' rolls dice that no column holds. "
                    "Compare results that give their rolls, as JSON Lines."
                )
                raise Fault(self.claims.place, "chance", message) from None
            yield from ((claim, "") for claim in claims)
            return
        for claim in claims:
            for name, cell in claim.cells.items():
                if not says(cell, outputs[name], answer[name], blank):
                    which = f" for {label_words(name, outputs[name])}" if len(outputs) > 1 else ""
                    said = f"'{cell}'" if cell else "nothing"
                    right = answer_words(answer[name], outputs[name])
                    fault = f"the file has {said}{which}, but the engine gives {right.rstrip('.')}."
                    unread = output_cell(cell, outputs[name]) is None
                    yield claim, fault + (hint(outputs[name], cell) if unread else "")

    def _needs_rolls(self, case: Case) -> bool:
        with suppress(RuleError):
            return bool(self.engine.play(self.rule.name, case, seed=0).rolls)
        return False

    def _words(self, boxes: list[Box]) -> list[str]:
        return [box_words(self.inputs, box) or "any input" for box in merged(self.types, boxes)]

    def _report_wrong(self) -> None:
        for (claim, _, fault), found in self._wrong.items():
            where = a_few(self._words(found.boxes))
            try:
                play = self.engine.play(self.rule.name, found.first, [])
                message = f"For {where} {fault}{reason_text(play)}"
            except RuleError as error:
                message = f"For {where} the file has an answer, but the engine has none: {error}"
            self.problems.error(claim.place, "mismatch", message)

    def _report_missing(self, boxes: list[Box]) -> None:
        # An aid for a formula may well print only the cases that its author thought useful.
        report = self.problems.error if self.table else self.problems.warn
        texts = self._words(boxes)
        for text in texts[:_MOST_MISSING]:
            report(self.claims.place, "missing", f"The file has nothing for {text}.")
        if more := len(texts[_MOST_MISSING:]):
            report(self.claims.place, "missing", f"The file has {counted(more, 'more gap')}.")

    def _report_repeated(self, claims: list[Claim]) -> None:
        first: dict[object, Claim] = {}
        own = self._expected() if self.table and self.table.first_wins else []
        for claim in claims:
            earlier = first.setdefault((claim.box, tuple(claim.cells)), claim)
            if earlier is not claim and own.count(claim.box or ()) < 2:
                words = box_words(self.inputs, claim.box or ()) or "any input"
                message = f"The file has {words} twice: here and on line {earlier.place.line}."
                self.problems.error(claim.place, "extra", message)


def _values(type: Type, piece: Piece) -> tuple[list[Value], bool]:
    """The values to try in a piece, and whether those are all of them."""
    if not piece.match.spans or type.kind == "number":
        return [piece.first], piece.match == exactly(piece.first)
    (span,) = piece.match.spans
    if type.die:
        return [face for face in reversed(type.die.ways) if span.holds(face)], True
    every = range(piece.first, piece.last + 1)
    if span.low is not None and span.high is not None and not every[_REGION_CASES:]:
        return list(every), True
    return [*every[:REACH], *every[-REACH:]], False
