"""A modifiers rule as it is printed: a table for each group, and added tables in place."""

from itertools import groupby

from refgen.expressions.syntax import Expression
from refgen.language.spelling import Speller
from refgen.model import rules
from refgen.model.cards import TableShape
from refgen.model.rules import Modifier, Modifiers
from refgen.present.cells import Cells
from refgen.present.printed import Cell, CellTable, Part, Row, Sentence
from refgen.present.prose import joined, with_ref
from refgen.present.tables import table_parts
from refgen.values.ranges import Span


def modifier_parts(modifiers: Modifiers, cells: Cells) -> list[Part]:
    parts: list[Part] = []
    say = cells.spell.say
    for group, run in groupby(modifiers.lines, key=lambda line: line.group):
        lines = list(run)
        # The order of a sum is free, and a group reads best with its plain lines together.
        if plain := [_row(line, cells) for line in lines if not line.table]:
            titles = (
                Cell(group or say("Condition"), "text", header=True),
                Cell(say("Modifier"), "amount", header=True),
            )
            parts.append(CellTable("modifiers", (titles,), tuple(plain)))
        for line in lines:
            parts += _added_table(line, cells) if line.table else []
    return [*parts, _limit(modifiers.limit, cells.spell)] if modifiers.limit else parts


def _row(line: Modifier, cells: Cells) -> Row:
    assert not isinstance(line.amount, Expression)
    amount = cells.spell.number(line.amount, signed=True)
    if line.per:
        # Translators: A modifier that counts once for each of something, as in "+1 each".
        amount = cells.spell.say("{amount} each", amount=amount)
    return Cell(with_ref(cells.writer.phrase(line.text), line.ref), "text"), Cell(amount, "amount")


def _added_table(line: Modifier, cells: Cells) -> list[Part]:
    rule = cells.writer.engine.game.rules[line.table]
    assert isinstance(rule.body, rules.Table)
    words, language = cells.writer.phrase(line.text), cells.spell.language
    if line.per:
        # Translators: Stands over a table of modifiers that count once for each of something.
        words = tuple(language.weave("{line} (each)", line=words))
    if line.group:
        words = joined(language.label(line.group), " ", words)
    lead = Sentence("lead", with_ref(words, line.ref or rule.ref))
    return [lead, *table_parts(rule, cells, TableShape())]


def _limit(span: Span, spell: Speller) -> Sentence:
    low, high = ("" if end is None else spell.number(end, signed=True) for end in span[:2])
    if low and high:
        words = spell.say("The total is kept between {low} and {high}.", low=low, high=high)
    elif low:
        words = spell.say("The total is kept at {low} or more.", low=low)
    else:
        words = spell.say("The total is kept at {high} or less.", high=high)
    return Sentence("remark", words)
