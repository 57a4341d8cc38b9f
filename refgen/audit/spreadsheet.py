"""Tables as CSV, spelt so that a spreadsheet neither runs a cell nor takes a range for a date."""

import csv
import io
import re
from decimal import Decimal
from fractions import Fraction

from refgen.checks.boxes import holds_some
from refgen.model.rules import Row, Rule, Table
from refgen.values.ranges import Match, Span
from refgen.values.runtime import Value, typed

OTHERWISE = "otherwise"

_SIGNED_NUMBER = re.compile(r"[-+]\d+(?:\.\d+)?")
# Apostrophes are allowed for, so that text which starts with one still reads back as it was.
_FORMULA = re.compile(r"['\s]*[-+=@＝＋－＠]")


def guarded(cell: str) -> str:
    """The cell, behind an apostrophe if a spreadsheet would take it for a formula."""
    return f"'{cell}" if _FORMULA.match(cell) and not _SIGNED_NUMBER.fullmatch(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def table_csv(rule: Rule, table: Table) -> bytes:
    rows = _grid(rule, table) if table.grid_width else _list(rule, table)
    text = io.StringIO()
    csv.writer(text).writerows([map(guarded, row) for row in rows])
    # Excel needs the mark to read UTF-8; plain ASCII is better without it.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def _possible(rule: Rule, row: Row) -> bool:
    """A row that lies outside its inputs' types says nothing about the rule."""
    return all(map(holds_some, rule.inputs.values(), row.matches))


def _list(rule: Rule, table: Table) -> list[list[str]]:
    rows = [[*rule.inputs, *rule.outputs, "ref"]]
    for row in (row for row in table.rows if _possible(rule, row)):
        rows.append([*map(match_cell, row.matches), *map(_value_cell, row.outputs), row.ref])
    if table.otherwise is not None:
        outputs = map(_value_cell, table.otherwise.values())
        rows.append([*[OTHERWISE] * len(rule.inputs), *outputs, ""])
    return rows if any(row.ref for row in table.rows) else [row[:-1] for row in rows]


def _grid(rule: Rule, table: Table) -> list[list[str]]:
    kept = ([cell for cell in line if _possible(rule, cell)] for line in table.grid_lines)
    lines = [line for line in kept if line] or table.grid_lines
    rows = [[" \\ ".join(rule.inputs), *(match_cell(cell.matches[1]) for cell in lines[0])]]
    for line in lines:
        rows.append([match_cell(line[0].matches[0]), *(_value_cell(c.outputs[0]) for c in line)])
    for value in (table.otherwise or {}).values():
        rows.append([OTHERWISE, *[_value_cell(value)] * len(lines[0])])
    return rows


def match_cell(match: Match) -> str:
    if match.anything:
        return "any"
    return ", ".join([*map(_span_cell, match.spans), *map(typed, match.words)])


def _span_cell(span: Span) -> str:
    if span.low is None:
        return f"{'<' if span.high_open else '<='}{_value_cell(span.high)}"
    if span.high is None:
        return f"{'>' if span.low_open else '>='}{_value_cell(span.low)}"
    return "..".join(map(_value_cell, dict.fromkeys(span[:2])))


def _value_cell(value: Value) -> str:
    # A spreadsheet would read 1/2 as a date.
    if isinstance(value, Fraction) and 10**6 % value.denominator == 0 and abs(value) < 10**15:
        return format(Decimal(value.numerator) / value.denominator, "f")
    return typed(value)
