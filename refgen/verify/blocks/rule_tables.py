"""What the table of a `table` or `grid` rule must tell a player, and the lines around it."""

from collections.abc import Mapping, Sequence

from refgen.model.cards import RuleBlock
from refgen.model.rules import Row, Rule, Table
from refgen.plan.labels import NOTHING, REF, header, input_titles, unit_in_header
from refgen.plan.tables import TableLayout, printed_rule
from refgen.problems import LimitError, RuleError
from refgen.values.runtime import Value
from refgen.values.types import Type
from refgen.verify.blocks.headings import TableContent
from refgen.verify.blocks.printed_table import Head
from refgen.verify.blocks.proof import Proof
from refgen.verify.blocks.ranges_in_cells import check_ranges
from refgen.verify.blocks.tables import check_table
from refgen.verify.read.text import as_read
from refgen.verify.words.values import Said, Wording


def check_rule_table(proof: Proof, block: RuleBlock) -> None:
    rule, say = printed_rule(block), proof.say
    body = rule.body
    assert isinstance(body, Table)
    content = _content(proof, rule, TableLayout(rule.inputs, body, block.shape), block.given)
    name, type = next(iter(rule.outputs.items()))
    proof.given(block.given, block.rule.inputs)
    if body.cells:
        check, headings = check_ranges(proof, rule, content), None
    else:
        marks = proof.marks(body.header_notes.get(name, ()))
        if content.layout.across and not content.results[1:] and (marks or unit_in_header(type)):
            proof.shows([header(name, type), marks])
        headings = (check := check_table(proof, content)).headings
    proof.tables.add(block, check.readings())
    if body.otherwise and (headings is None or headings.otherwise is None):
        named = proof.named(body.otherwise, rule.outputs)
        alone: Wording = [NOTHING if (value := body.otherwise[name]) == "" else Said(value, type)]
        what = named if len(rule.outputs) > 1 else alone
        proof.line(proof.language.weave("Otherwise: {what}", what=what), "the line under the grid")
    if body.first_wins:
        words = say("Use the first row that fits.")
        if headings and headings.across:
            words = say("Use the first row and the first column that fits.")
        elif headings and headings.table.turned:
            words = say("Use the first column that fits.")
        proof.line([words], "the line under the table")


def output_head(name: str, type: Type, marks: str = "") -> Head:
    title = [header(name, type), marks]
    return [[type.group], title] if type.group else [title]


def _content(
    proof: Proof, rule: Rule, layout: TableLayout, given: Mapping[str, Value]
) -> TableContent:
    body = layout.body
    marks = {n: proof.marks(body.header_notes.get(n, ())) for n in rule.inputs | rule.outputs}
    own = input_titles(rule.inputs, "" if body.cells else body.caption)
    titles = {name: as_read(title) + marks[name] for name, title in own.items()}
    results = [output_head(name, type, marks[name]) for name, type in rule.outputs.items()]
    if has_refs := any(body.refs):
        results.append([[REF]])

    def ask(inputs: dict[str, Value]) -> tuple[Value, ...] | None:
        proof.counts["question to the engine"] += 1
        try:
            answer = proof.engine.answer(rule.name, {**given, **inputs})
        except LimitError:
            raise
        except RuleError:
            return None
        return tuple(map(answer.get, rule.outputs))

    def worded(outputs: Sequence[Value], row: Row | None) -> list[Wording]:
        notes = row.notes[len(titles) :] if row else [()] * len(outputs)
        cells = list(map(proof.result, outputs, rule.outputs.values(), notes))
        return [*cells, [(row and row.ref) or NOTHING]] if has_refs else cells

    implied = bool(layout.across) or not any(map(unit_in_header, rule.outputs.values()))
    otherwise = tuple(map(body.otherwise.get, rule.outputs)) if body.otherwise else None
    return TableContent(layout, titles, results, implied, worded, ask, otherwise)
