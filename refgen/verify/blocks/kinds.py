"""Goes through a card's blocks in order, and hands each to the check for its kind."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping

from refgen.engine import Engine
from refgen.model import cards, rules
from refgen.model.cards import Block, Card, Sheet
from refgen.model.prose import Note, Prose
from refgen.plan import phrases
from refgen.plan.notes import CardNotes
from refgen.plan.steps import printed_clauses, printed_steps
from refgen.problems import RuleError
from refgen.verify.blocks.cursor import Cursor
from refgen.verify.blocks.examples import check_example
from refgen.verify.blocks.lookups import ComputedTable
from refgen.verify.blocks.modifiers import check_modifiers
from refgen.verify.blocks.proof import Proof, cited
from refgen.verify.blocks.tables import check_table
from refgen.verify.read.parts import Mismatch


def check_blocks(engine: Engine, card: Card, cursor: Cursor, sheet: Sheet | None) -> Counter[str]:
    """On a `sheet` the card is on paper, and has no calculators."""
    notes = CardNotes(engine.game, card, sheet)
    proof = Proof(engine, cursor, notes.mark)
    for index, block in enumerate(card.body):
        if sheet and isinstance(block, cards.Calculator):
            continue
        try:
            _block(proof, block)
            proof.legend()
            check_notes(proof, notes.under[index])
        except Mismatch as fault:
            raise Mismatch(f"{_name(index, block)}, {fault}") from None
        except RuleError as error:
            raise Mismatch(f"{_name(index, block)} cannot be worked out. {error}") from None
    check_notes(proof, notes.foot)
    cursor.finish()
    return proof.counts


def check_notes(proof: Proof, notes: Iterable[Note]) -> None:
    for note in notes:
        what = f"the {'ruling' if note.ruling else 'note'} '{note.name}'"
        proof.line([f"{proof.mark(note)} ", *proof.phrase(note.text)], what)
        proof.counts["note"] += 1


def check_terms(proof: Proof, terms: Mapping[str, Prose]) -> None:
    for name, meaning in terms.items():
        proof.line([f"{name} ", *proof.phrase(meaning)], f"the term '{name}'")


def _name(index: int, block: Block) -> str:
    rule = getattr(block, "rule", None)
    return f"block {index + 1} ({rule.name})" if rule else f"block {index + 1}"


def _heading(proof: Proof, title: str, ref: str = "") -> None:
    if title:
        proof.line([title, cited(ref)], "the heading")


def _block(proof: Proof, block: Block) -> None:
    match block:
        case cards.TextBlock():
            proof.prose(block.prose)
        case cards.Heading():
            _heading(proof, block.title, block.ref)
        case cards.RuleBlock():
            _heading(proof, block.title, block.ref)
            _rule(proof, block)
        case cards.Lookup():
            _heading(proof, block.title)
            ComputedTable(proof, block).check()
        case cards.WorkedExample():
            _heading(proof, ": ".join(filter(None, (phrases.EXAMPLE, block.example.title))))
            check_example(proof, block)
        case cards.Terms():
            check_terms(proof, block.terms)
        case cards.Rulings():
            check_notes(proof, block.rulings)
        case cards.Diagram():
            _heading(proof, block.title)
            _diagram(proof, block)
        case cards.Calculator():
            _calculator(proof, block)


def _rule(proof: Proof, block: cards.RuleBlock) -> None:
    rule, body = block.rule, block.rule.body
    if not block.group:
        proof.prose(rule.text)
    if isinstance(body, rules.Table):
        check_table(proof, rule)
    elif isinstance(body, rules.Modifiers):
        check_modifiers(proof, body)
    elif isinstance(body, rules.Move):
        for index, (rank, clause) in enumerate(printed_clauses(block), 1):
            proof.line(
                [f"{rank} ", *proof.phrase(clause.text), cited(clause.ref)], f"clause {index}"
            )
            proof.counts["clause"] += 1
    else:
        steps = list(printed_steps(body.steps, proof.engine.game.about.language))
        for number, _, text, ref, opens_else in steps:
            lead = f"{number} " + f"{phrases.OTHERWISE}: " * opens_else
            proof.line([lead, *proof.phrase(text), cited(ref)], f"step {number}")
            proof.counts["step"] += 1
        if not steps and not (rule.text and rule.text.markdown):
            proof.line([phrases.summary(rule)], "the summary")


def _diagram(proof: Proof, block: cards.Diagram) -> None:
    from refgen.verify.diagrams import check_diagram

    cursor, ends = proof.cursor, proof.cursor.section_ends()
    for end in ends:
        try:
            parts = cursor.parts[cursor.position : end]
            check_diagram(proof.engine, block.rule, block.given, block.path, block.title, parts)
        except Mismatch:
            if end == ends[-1]:
                raise
        else:
            cursor.position = end
            break
    proof.counts["diagram"] += 1


def _calculator(proof: Proof, block: cards.Calculator) -> None:
    from refgen.verify.calculators import check_calculator

    form = proof.cursor.form()
    proof.counts["calculator answer"] += check_calculator(
        proof.engine, block, form.node if form else None
    )
