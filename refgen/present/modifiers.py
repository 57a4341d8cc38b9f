"""A modifiers rule as it is printed: a table for each group, and added tables in place."""

from __future__ import annotations

from itertools import groupby

from refgen.expressions.syntax import Expression
from refgen.language.spelling import english
from refgen.model import rules
from refgen.model.rules import Modifier, Modifiers
from refgen.plan import phrases
from refgen.present.cells import Cells
from refgen.present.printed import Cell, Line, Part, Row, Table
from refgen.present.prose import joined, with_ref
from refgen.present.tables import table_parts
from refgen.values.ranges import Span


def modifier_parts(modifiers: Modifiers, cells: Cells) -> list[Part]:
    parts: list[Part] = []
    for group, run in groupby(modifiers.lines, key=lambda line: line.group):
        lines = list(run)
        # The order of a sum is free, and a group reads best with its plain lines together.
        if plain := [_row(line, cells) for line in lines if not line.table]:
            titles = (
                Cell(group or phrases.CONDITION, "text", header=True),
                Cell(phrases.MODIFIER, "amount", header=True),
            )
            parts.append(Table("modifiers", (titles,), tuple(plain)))
        for line in lines:
            parts += _added_table(line, cells) if line.table else []
    return [*parts, _limit(modifiers.limit)] if modifiers.limit else parts


def _row(line: Modifier, cells: Cells) -> Row:
    assert not isinstance(line.amount, Expression)
    amount = english.number(line.amount, signed=True) + (f" {phrases.EACH}" if line.per else "")
    return Cell(with_ref(cells.writer.phrase(line.text), line.ref), "text"), Cell(amount, "amount")


def _added_table(line: Modifier, cells: Cells) -> list[Part]:
    rule = cells.writer.engine.game.rules[line.table]
    assert isinstance(rule.body, rules.Table)
    words = joined(
        line.group and f"{line.group}: ",
        cells.writer.phrase(line.text),
        f" ({phrases.EACH})" if line.per else "",
    )
    lead = Line("lead", with_ref(words, line.ref or rule.ref))
    return [lead, *table_parts(rule, rule.body, cells)]


def _limit(span: Span) -> Line:
    low, high = (end is not None and english.number(end, signed=True) for end in span[:2])
    if low and high:
        return Line("remark", f"{phrases.LIMIT} between {low} and {high}.")
    return Line("remark", f"{phrases.LIMIT} at {low or high} or {'more' if low else 'less'}.")
