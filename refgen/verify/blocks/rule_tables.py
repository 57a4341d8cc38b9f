"""What the table of a `table` or `grid` rule must tell a player, and the lines around it."""

from collections.abc import Sequence

from refgen.model.rules import Row, Rule, Table
from refgen.plan.labels import NOTHING, REF, corner, header, unit_in_header
from refgen.problems import LimitError, RuleError
from refgen.values.runtime import Value
from refgen.values.types import Type
from refgen.verify.blocks.headings import TableContent
from refgen.verify.blocks.printed_table import Head
from refgen.verify.blocks.proof import Proof
from refgen.verify.blocks.tables import check_table
from refgen.verify.words.values import Said, Wording


def check_rule_table(proof: Proof, rule: Rule) -> None:
    body, say = rule.body, proof.say
    assert isinstance(body, Table)
    name, type = next(iter(rule.outputs.items()))
    if body.grid_width and unit_in_header(type):
        proof.shows([header(name, type)])
    headings = check_table(proof, _content(proof, rule, body))
    if body.otherwise and headings.otherwise is None:
        named = proof.named(body.otherwise, rule.outputs)
        alone: Wording = [NOTHING if (value := body.otherwise[name]) == "" else Said(value, type)]
        what = named if len(rule.outputs) > 1 else alone
        proof.line(proof.language.weave("Otherwise: {what}", what=what), "the line under the grid")
    if body.first_wins:
        both = say("Use the first row and the first column that fits.")
        words = both if headings.across else say("Use the first row that fits.")
        proof.line([words], "the line under the table")


def output_head(name: str, type: Type, marks: str = "") -> Head:
    title = [header(name, type) + marks]
    return [[type.group], title] if type.group else [title]


def _content(proof: Proof, rule: Rule, body: Table) -> TableContent:
    marks = {n: proof.marks(body.header_notes.get(n, ())) for n in rule.inputs | rule.outputs}
    titles = {n: header(n, type, always_unit=True) + marks[n] for n, type in rule.inputs.items()}
    if body.grid_width:
        first = next(iter(titles))
        titles[first] = corner(rule, body.caption) + marks[first]
    results = [output_head(name, type, marks[name]) for name, type in rule.outputs.items()]
    if has_refs := any(body.refs):
        results.append([[REF]])

    def ask(inputs: dict[str, Value]) -> tuple[Value, ...] | None:
        proof.counts["question to the engine"] += 1
        try:
            answer = proof.engine.answer(rule.name, inputs)
        except LimitError:
            raise
        except RuleError:
            return None
        return tuple(map(answer.get, rule.outputs))

    def worded(outputs: Sequence[Value], row: Row | None) -> list[Wording]:
        notes = row.notes[len(titles) :] if row else [()] * len(outputs)
        cells = list(map(proof.result, outputs, rule.outputs.values(), notes))
        return [*cells, [(row and row.ref) or NOTHING]] if has_refs else cells

    dice = [name for name, type in rule.inputs.items() if type.die]
    # Under `match: first` a row's own chance would mislead, so none is printed.
    rolled = dice[0] if len(dice) == 1 and not body.first_wins else ""
    implied = bool(body.grid_width) or not any(map(unit_in_header, rule.outputs.values()))
    otherwise = tuple(map(body.otherwise.get, rule.outputs)) if body.otherwise else None
    return TableContent(rule.inputs, titles, body, results, rolled, implied, worded, ask, otherwise)
