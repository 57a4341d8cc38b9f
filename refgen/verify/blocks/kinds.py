"""Goes through a card's blocks in order, and hands each to the check for its kind."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import assert_never

from selectolax.lexbor import LexborNode

from refgen.engine import Engine
from refgen.model import cards, rules
from refgen.model.cards import Block, Card, block_rule
from refgen.model.prose import Note, Prose
from refgen.model.sheets import Sheet
from refgen.plan.keys import keyed_moves
from refgen.plan.notes import CardNotes
from refgen.plan.steps import printed_clauses, printed_steps
from refgen.problems import RuleError
from refgen.values.rich import RichText
from refgen.verify.blocks.cursor import Cursor
from refgen.verify.blocks.examples import check_example
from refgen.verify.blocks.lookups import check_lookup, check_odds
from refgen.verify.blocks.modifiers import check_left_out, check_modifiers
from refgen.verify.blocks.proof import Proof
from refgen.verify.blocks.rule_tables import check_rule_table
from refgen.verify.details import DetailCheck
from refgen.verify.read.text import Mismatch
from refgen.verify.words.values import cited, plainly


def check_blocks(
    engine: Engine, card: Card, cursor: Cursor, sheet: Sheet | None, details: DetailCheck
) -> Proof:
    """On a `sheet` the card is on paper, and has no calculators."""
    card = sheet.as_printed(card) if sheet else card
    notes = CardNotes(engine.game, card, sheet)
    proof = Proof(engine, cursor, notes.mark, details)
    keyed = keyed_moves(engine.game, card, sheet)
    forms = []
    for index, block in enumerate(card.body):
        if isinstance(block, cards.Calculator):
            forms += [] if sheet else [(index, block, cursor.form())]
            continue
        with _blamed(index, block):
            _block(proof, block, keyed)
            proof.legend()
            check_notes(proof, notes.under[index])
    # Last, since they point into the tables.
    for index, calculator, form in forms:
        with _blamed(index, calculator):
            _calculator(proof, calculator, form)
    if sheet and not sheet.deck and cursor.next is None:
        proof.left_to_the_side = notes.foot
    else:
        check_notes(proof, notes.foot)
    cursor.finish()
    return proof


@contextmanager
def _blamed(index: int, block: Block) -> Iterator[None]:
    rule = block_rule(block)
    name = f"block {index + 1} ({rule.name})" if rule else f"block {index + 1}"
    try:
        yield
    except Mismatch as fault:
        raise Mismatch(f"{name}, {fault}") from None
    except RuleError as error:
        raise Mismatch(f"{name} cannot be worked out. {error}") from None


def check_notes(proof: Proof, notes: Iterable[Note]) -> None:
    for note in notes:
        what = f"the {'ruling' if note.ruling else 'note'} '{note.name}'"
        proof.line([f"{proof.mark(note)} ", *proof.phrase(note.text)], what)
        proof.counts["note"] += 1


def check_terms(proof: Proof, terms: Mapping[str, Prose]) -> None:
    for name, meaning in terms.items():
        proof.line([f"{name} ", *proof.phrase(meaning)], f"the term '{name}'")


def _heading(proof: Proof, title: str, ref: str = "") -> None:
    # The released template prints a title's plain words.
    wording = [title, cited(ref)]
    if isinstance(title, RichText) and (
        text := proof.cursor.takes(plainly(wording), proof.language)
    ):
        proof.details.compare(text, wording, "heading", "the heading")
    elif title:
        proof.line(wording, "the heading", "heading")


def _block(proof: Proof, block: Block, keyed: set[str]) -> None:
    match block:
        case cards.TextBlock():
            proof.prose(block.prose)
        case cards.Heading():
            _heading(proof, block.title, block.ref)
        case cards.FactStrip():
            for number, fact in enumerate(block.facts, 1):
                proof.line(proof.phrase(fact), f"fact {number} of the strip")
        case cards.RuleBlock():
            _heading(proof, block.title, block.ref)
            _rule(proof, block)
        case cards.Lookup():
            _heading(proof, block.title)
            proof.given(block.given, block.rule.inputs, block.caption)
            if isinstance(block, cards.OddsTable):
                check_odds(proof, block)
            else:
                check_lookup(proof, block)
        case cards.WorkedExample():
            own, say = block.example.title, proof.say
            _heading(proof, say("Example: {title}", title=own) if own else say("Example"))
            check_example(proof, block)
        case cards.Terms():
            check_terms(proof, block.terms)
        case cards.Rulings():
            check_notes(proof, block.rulings)
        case cards.Diagram():
            _heading(proof, block.title)
            _diagram(proof, block, keyed)
        case cards.MapKey():
            _diagram(proof, block, keyed)
        case cards.Calculator():
            raise AssertionError(block)
        case _:
            assert_never(block)


def _rule(proof: Proof, block: cards.RuleBlock) -> None:
    rule, body = block.rule, block.rule.body
    if not block.group:
        proof.prose(rule.text)
    match body:
        case rules.Table():
            check_rule_table(proof, block)
        case rules.Modifiers():
            check_left_out(proof, block)
            check_modifiers(proof, body)
        case rules.Move():
            for index, (rank, clause) in enumerate(printed_clauses(block), 1):
                wording = [f"{rank} ", *proof.phrase(clause.text), cited(clause.ref)]
                proof.line(wording, f"clause {index}")
                proof.counts["clause"] += 1
        case rules.Procedure() if not block.chart:
            _procedure(proof, rule, body)
        case rules.Procedure() | rules.Flowchart():
            from refgen.verify.blocks.flowcharts import check_flowchart

            assert block.chart
            check_flowchart(proof, block.chart)
        case _:
            assert_never(body)


def _procedure(proof: Proof, rule: rules.Rule, body: rules.Procedure) -> None:
    steps = list(printed_steps(body.steps, proof.language))
    for number, _, text, ref, opens_else in steps:
        words = proof.phrase(text)
        if opens_else:
            words = proof.language.weave("Otherwise: {what}", what=words)
        proof.line([f"{number} ", *words, cited(ref)], f"step {number}")
        proof.counts["step"] += 1
    if not steps and not (rule.text and rule.text.markdown):
        inputs, outputs = (
            proof.language.listed(type.label_for(name) for name, type in fields.items())
            for fields in (rule.inputs, rule.outputs)
        )
        whole = proof.say("Gives {outputs} from {inputs}.", outputs=outputs, inputs=inputs)
        summary = whole if inputs else proof.say("Gives {outputs}.", outputs=outputs)
        proof.line([summary], "the summary")


def _diagram(proof: Proof, block: cards.Diagram | cards.MapKey, keyed: set[str]) -> None:
    from refgen.verify.diagrams import check_diagram, check_map_key

    cursor, ends = proof.cursor, proof.cursor.section_ends()
    title, _ = cards.block_band(block)
    for end in ends:
        try:
            parts = cursor.parts[cursor.position : end]
            if isinstance(block, cards.MapKey):
                check_map_key(proof.engine, block.rule, parts)
            else:
                check_diagram(proof.engine, block.rule, block.given, block.path, parts, keyed)
        except Mismatch as fault:
            if end == ends[-1]:
                raise Mismatch(f"'{title}': {fault}" if title else fault) from None
        else:
            cursor.position = end
            break
    proof.counts["diagram"] += 1


def _calculator(proof: Proof, block: cards.Calculator, form: LexborNode | None) -> None:
    from refgen.verify.calculators import check_calculator

    cases = check_calculator(proof.engine, block, form, proof.details, proof.tables)
    proof.counts["calculator answer"] += cases
